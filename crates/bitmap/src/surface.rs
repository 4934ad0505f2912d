//! Bitmaps. Defining one or fetching an image into it copies nothing: a bitmap borrows pixels
//! until it is drawn on, and is transparent wherever it has none.

use std::rc::Rc;

use super::blend::blend_row;
use super::limits::RECOLOR_WORK;
use super::recolor::Recolor;

const ROW_WORK: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i64,
    pub y: i64,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub fn sized(width: u32, height: u32) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// What drawing on it costs, in pixels. Starting a row costs as much as several.
    pub fn work(self) -> u64 {
        Self { width: self.width + ROW_WORK, ..self }.area()
    }

    fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + i64::from(self.width)).min(other.x + i64::from(other.width));
        let bottom = (self.y + i64::from(self.height)).min(other.y + i64::from(other.height));
        (right > x && bottom > y).then(|| Self {
            x,
            y,
            width: (right - x) as u32,
            height: (bottom - y) as u32,
        })
    }

    /// Where each row of `part` lies among this rectangle's bytes.
    fn rows(self, part: Self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let (left, top) = ((part.x - self.x) as usize, (part.y - self.y) as usize);
        (top..top + part.height as usize).map(move |row| {
            let start = 4 * (row * self.width as usize + left);
            start..start + 4 * part.width as usize
        })
    }
}

/// Pixels at a place, of which only `shown` count.
#[derive(Clone)]
pub struct Patch {
    pixels: Rc<Vec<u8>>,
    place: Rect,
    shown: Rect,
}

impl Patch {
    pub fn new(pixels: Rc<Vec<u8>>, place: Rect) -> Self {
        Self { pixels, place, shown: place }
    }

    /// A whole image, moved to this offset.
    pub fn at(self, x: i32, y: i32) -> Self {
        Self::new(self.pixels, Rect { x: x.into(), y: y.into(), ..self.place })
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

    pub fn recolor(&mut self, recolor: &Recolor) -> u64 {
        let Some(patch) = &mut self.patch else { return 0 };
        let copied = patch.cost_to_make_unique(patch.shown);
        let row_length = 4 * patch.shown.width as usize;
        patch
            .make_unique(patch.shown)
            .chunks_mut(row_length)
            .for_each(|row| recolor.apply_to_row(row));
        copied + RECOLOR_WORK * patch.shown.work()
    }

    pub fn into_pixels(self) -> Vec<u8> {
        match self.patch {
            Some(mut patch) => std::mem::take(patch.make_unique(self.bounds)),
            None => vec![0; 4 * self.bounds.area() as usize],
        }
    }
}
