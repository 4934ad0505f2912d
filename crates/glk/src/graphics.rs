//! A graphics window. It keeps no pixels, only the marks that are still in sight.

use protocol::{Area, Caret, Color, DisplayList, Mark, Paint, Update, WindowId};

use crate::resources::Resources;
use crate::windows::Contents;
use crate::{Glk, Result, Stop, limits};

/// No mark reaches further, so no sum of edges overflows.
const FARTHEST: i64 = 1 << 24;

pub struct Graphics {
    pub bounds: Area,
    pub background: Color,
    pub marks: DisplayList<Mark>,
    pub has_changed: bool,
}

impl Default for Graphics {
    fn default() -> Self {
        let (bounds, marks) = Default::default();
        Self { bounds, background: Color([0xff; 3]), marks, has_changed: true }
    }
}

/// Cut down to a size that is safe to work with.
pub fn area(x: i32, y: i32, width: u32, height: u32) -> Area {
    let edges = |start: i32, length: u32| {
        let start = i64::from(start);
        let [start, end] =
            [start, start + i64::from(length)].map(|it| it.clamp(-FARTHEST, FARTHEST) as i32);
        (start, end - start)
    };
    let ((x, width), (y, height)) = (edges(x, width), edges(y, height));
    Area { x, y, width, height }
}

impl Graphics {
    /// What is cut off is lost, and what is new has the background colour. Gives the work done.
    pub fn resize(&mut self, [width, height]: [u32; 2]) -> u32 {
        let bounds = area(0, 0, width, height);
        let old = std::mem::replace(&mut self.bounds, bounds);
        if old == bounds {
            return 0;
        }
        let cut = |it: &Mark| Mark { visible: it.visible.within(bounds), ..it.clone() };
        self.marks = self.marks.iter().map(cut).filter(|it| !it.visible.is_empty()).collect();
        for new in bounds.around(old.within(bounds)) {
            self.draw(new, Paint::Fill(self.background), true);
        }
        self.has_changed = true;
        self.marks.len() as u32
    }

    pub fn clear(&mut self) {
        self.marks = DisplayList::default();
        self.draw(self.bounds, Paint::Fill(self.background), true);
    }

    /// Gives the work done.
    pub fn draw(&mut self, area: Area, paint: Paint, is_opaque: bool) -> u32 {
        let new = Mark::new(area, area.within(self.bounds), paint);
        if new.visible.is_empty() {
            return 0;
        }
        // A picture that is drawn again each turn must not pile up, even if it has clear parts.
        let is_hidden =
            |old: &Mark| is_opaque && old.visible.within(new.visible) == old.visible || *old == new;
        self.marks.replace(new.visible, is_hidden, |_, _| {});
        if self.marks.len() >= limits::MARKS {
            self.marks = self.marks.iter().skip(limits::MARKS / 4).cloned().collect();
        }
        self.marks.push(new);
        self.has_changed = true;
        self.marks.len() as u32 / 16
    }

    /// The height of a picture that is as wide as the window, if nothing is drawn below it.
    fn height_of_backdrop(&self) -> Option<i32> {
        let is_backdrop = |it: &&Mark| {
            let Area { x, y, width, .. } = it.area;
            matches!(it.paint, Paint::Picture(_)) && (x, y, width) == (0, 0, self.bounds.width)
        };
        let height = self.marks.iter().rfind(is_backdrop)?.area.height;
        let is_within =
            |it: &Mark| it.paint == Paint::Fill(self.background) || it.area.bottom() <= height;
        self.marks.iter().all(is_within).then_some(height)
    }

    /// `is_fixed` says that the story draws for one size of screen. A picture that was made to fill
    /// the window is then given whole and alone, and the screen fits it to the real window.
    pub fn take_update(&mut self, resources: &Resources, is_fixed: bool) -> Option<Update> {
        const MAX_CAPTIONS: usize = 50;
        if !std::mem::take(&mut self.has_changed) {
            return None;
        }
        let mut captions = Vec::new();
        for mark in self.marks.iter() {
            if let Paint::Picture(name) = &mark.paint
                && let Some(caption) = resources.description(name).map(|it| format!("[{it}]"))
                && captions.len() < MAX_CAPTIONS
                && !captions.contains(&caption)
            {
                captions.push(caption);
            }
        }
        let backdrop = is_fixed.then(|| self.height_of_backdrop()).flatten();
        let shown = Area { height: backdrop.unwrap_or(self.bounds.height), ..self.bounds };
        let marks = self.marks.iter().map(|it| match backdrop {
            Some(_) => Mark { visible: it.area.within(shown), ..it.clone() },
            None => it.clone(),
        });
        Some(Update::Canvas {
            width: shown.width,
            height: shown.height,
            marks: marks.collect(),
            caret: Caret { area: Area::default(), color: self.background, hidden: true },
            captions,
        })
    }
}

impl Glk {
    /// With no colour, it is filled with the background.
    pub fn fill_rectangle(&mut self, id: WindowId, area: Area, color: Option<Color>) -> Result<()> {
        let graphics = self.graphics(id)?;
        let paint = Paint::Fill(color.unwrap_or(graphics.background));
        self.batch.work += graphics.draw(area, paint, true);
        Ok(())
    }

    pub fn set_background(&mut self, id: WindowId, color: Color) -> Result<()> {
        let graphics = self.graphics(id)?;
        graphics.has_changed |= std::mem::replace(&mut graphics.background, color) != color;
        Ok(())
    }

    pub(crate) fn graphics(&mut self, id: WindowId) -> Result<&mut Graphics> {
        match &mut self.windows.get_mut(id)?.contents {
            Contents::Graphics(graphics) => Ok(graphics),
            _ => Err(Stop::Mistake("drew in a window that is not for graphics")),
        }
    }
}
