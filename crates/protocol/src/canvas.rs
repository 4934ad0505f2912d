//! A graphics window, or the screen of a version 6 story, as marks to paint.

use serde::Serialize;
use tsify::Tsify;

use super::{Color, Run};

/// A rectangle, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Area {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// Not negative.
    pub width: i32,
    /// Not negative.
    pub height: i32,
}

/// Something painted on the canvas.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Mark {
    /// Where the whole of it lies.
    pub area: Area,
    /// The part of that to paint.
    pub visible: Area,
    /// What it is.
    pub paint: Paint,
    /// The mark is running text or a picture in it, which has also come as `text` or `figure`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub running: bool,
}

/// What a mark is made of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Paint {
    /// One colour.
    Fill(Color),
    /// Characters of equal width. With no background, what is under them shows through.
    Text(Run),
    /// The name of a resource, to be stretched over the area.
    Picture(String),
}

/// Where typing goes on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Caret {
    /// From the cursor to the end of its line.
    pub area: Area,
    /// The colour of typed text.
    pub color: Color,
    /// The story wants no cursor shown while it waits for a key.
    pub hidden: bool,
}

impl Mark {
    pub fn new(area: Area, visible: Area, paint: Paint) -> Self {
        Self { area, visible, paint, running: false }
    }
}

impl Area {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Whether they share a pixel. It is asked of many marks for each new one.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.y.max(other.y) < self.bottom().min(other.bottom())
            && self.x.max(other.x) < self.right().min(other.right())
    }

    pub fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self { x, y, width: (right - x).max(0), height: (bottom - y).max(0) }
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// The parts above, beside and below `hole`, which must lie within this.
    pub fn around(self, hole: Self) -> impl Iterator<Item = Self> {
        let parts = [
            Self { height: hole.y - self.y, ..self },
            Self { x: self.x, width: hole.x - self.x, ..hole },
            Self { x: hole.right(), width: self.right() - hole.right(), ..hole },
            Self { y: hole.bottom(), height: self.bottom() - hole.bottom(), ..self },
        ];
        parts.into_iter().filter(|part| !part.is_empty())
    }
}
