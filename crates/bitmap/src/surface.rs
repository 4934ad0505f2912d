//! Bitmaps that are drawn on at once, an instruction at a time. This is the plain way, which
//! `recipe.rs` must agree with. A bitmap borrows pixels until it is drawn on, and is transparent
//! wherever it has none.

use std::rc::Rc;

use crate::blend::blend_row;
use crate::filter::Filter;
use crate::rect::Rect;

/// Pixels at a place, of which only `shown` count.
#[derive(Clone)]
pub struct Patch {
    pub pixels: Rc<Vec<u8>>,
    pub place: Rect,
    shown: Rect,
}

impl Patch {
    pub fn new(pixels: Rc<Vec<u8>>, place: Rect) -> Self {
        Self { pixels, place, shown: place }
    }

    fn clipped(&self, bounds: Rect) -> Option<Self> {
        Some(Self { shown: self.shown.overlap(bounds)?, ..self.clone() })
    }

    /// Pixels of its own for exactly `place`, which holds all that is shown.
    fn make_unique(&mut self, place: Rect) -> &mut Vec<u8> {
        if self.place != place || self.shown != place {
            let mut pixels = vec![0; 4 * place.area() as usize];
            for (to, from) in place.rows(self.shown).zip(self.place.rows(self.shown)) {
                pixels[to].copy_from_slice(&self.pixels[from]);
            }
            *self = Self::new(Rc::new(pixels), place);
        }
        Rc::make_mut(&mut self.pixels)
    }

    /// The work that [`Patch::make_unique`] would do.
    fn cost_to_make_unique(&self, place: Rect) -> u64 {
        let is_owned =
            self.place == place && self.shown == place && Rc::strong_count(&self.pixels) == 1;
        if is_owned { 0 } else { place.work() }
    }
}

/// The methods that draw return the work that they did.
#[derive(Clone)]
pub struct Surface {
    pub bounds: Rect,
    patch: Option<Patch>,
}

impl Surface {
    pub fn new(width: u32, height: u32) -> Self {
        Self { bounds: Rect::sized(width, height), patch: None }
    }

    pub fn replace(&mut self, image: Option<&Patch>) {
        self.patch = image.and_then(|image| image.clipped(self.bounds));
    }

    pub fn blend(&mut self, source: &Self) -> u64 {
        let Some(upper) = source.patch.as_ref().and_then(|it| it.clipped(self.bounds)) else {
            return 0;
        };
        // Over nothing, the source is the result. It is shared only if that keeps no more pixels
        // alive than this bitmap counts for.
        if self.patch.is_none() && upper.place.area() <= self.bounds.area() {
            self.patch = Some(upper);
            return 0;
        }
        let empty = Rect::sized(0, 0);
        let lower = self.patch.get_or_insert_with(|| Patch::new(Rc::default(), empty));
        let copied = lower.cost_to_make_unique(self.bounds);
        let pixels = lower.make_unique(self.bounds);
        for (to, from) in self.bounds.rows(upper.shown).zip(upper.place.rows(upper.shown)) {
            blend_row(&mut pixels[to], &upper.pixels[from]);
        }
        copied + upper.shown.work()
    }

    pub fn filter(&mut self, filter: &Filter) -> u64 {
        let Some(patch) = &mut self.patch else { return 0 };
        let copied = patch.cost_to_make_unique(patch.shown);
        filter.apply(patch.make_unique(patch.shown));
        copied + filter.work() * patch.shown.work()
    }

    pub fn into_pixels(self) -> Vec<u8> {
        match self.patch {
            Some(mut patch) => std::mem::take(patch.make_unique(self.bounds)),
            None => vec![0; 4 * self.bounds.area() as usize],
        }
    }
}
