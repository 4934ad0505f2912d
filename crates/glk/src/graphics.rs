//! A graphics window. It keeps no pixels, only the marks that are still in sight.

use protocol::{Area, Caret, Color, DisplayList, Mark, Paint, Update};

use crate::limits;
use crate::resources::Resources;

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

/// From a call's arguments, of which the first two are signed.
pub fn area(x: u32, y: u32, width: u32, height: u32) -> Area {
    let edges = |start: u32, length: u32| {
        let start = i64::from(start as i32);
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

    pub fn take_update(&mut self, resources: &Resources) -> Option<Update> {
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
        let Area { width, height, .. } = self.bounds;
        let caret = Caret { area: Area::default(), color: self.background, hidden: true };
        Some(Update::Canvas {
            width,
            height,
            marks: self.marks.iter().cloned().collect(),
            caret,
            captions,
        })
    }
}
