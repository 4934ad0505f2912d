//! Rectangles of pixels.

use std::ops::Range;

const ROW_WORK: u32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (right > x && bottom > y).then(|| Self {
            x,
            y,
            width: (right - x) as u32,
            height: (bottom - y) as u32,
        })
    }

    /// The least that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: (right - x) as u32, height: (bottom - y) as u32 }
    }

    pub fn right(self) -> i64 {
        self.x + i64::from(self.width)
    }

    pub fn bottom(self) -> i64 {
        self.y + i64::from(self.height)
    }

    /// Where each row of `part` lies among this rectangle's bytes.
    #[inline(always)]
    pub fn rows(self, part: Self) -> impl Iterator<Item = Range<usize>> {
        let (left, top) = ((part.x - self.x) as usize, (part.y - self.y) as usize);
        (top..top + part.height as usize).map(move |row| {
            let start = 4 * (row * self.width as usize + left);
            start..start + 4 * part.width as usize
        })
    }
}
