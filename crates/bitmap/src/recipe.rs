//! Bitmaps that only note what is done to them. `canvas.rs` draws the one that is returned.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use crate::filter::Filter;
use crate::images::Placed;
use crate::rect::Rect;

/// Drawing goes down a recipe by recursion, and through all of it for each tile.
const MAX_STEPS: u32 = 400;

#[derive(Clone)]
pub struct Recipe {
    pub step: Rc<Step>,
    /// The recipe's result is transparent outside this rectangle.
    pub extent: Rect,
    /// A hash of the step's own operands, and not of the recipes in it.
    pub hash: u64,
    /// `steps` and `work` count a part twice if it is used twice.
    steps: u32,
    work: u64,
}

pub enum Step {
    Image(Placed),
    Filter(Filter, Recipe),
    Blend { lower: Recipe, upper: Recipe },
}

fn hash(operands: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    operands.hash(&mut hasher);
    hasher.finish()
}

impl Recipe {
    pub fn image(image: Placed) -> Self {
        let (extent, hash) = (image.patch.place, hash((image.file, image.patch.place)));
        Self { step: Rc::new(Step::Image(image)), extent, hash, steps: 1, work: 0 }
    }

    pub fn filtered(self, filter: Filter) -> Self {
        let (extent, hash, steps) = (self.extent, hash(filter.operands()), self.steps + 1);
        let work = self.work + filter.work() * extent.work();
        Self { step: Rc::new(Step::Filter(filter, self)), extent, hash, steps, work }
    }

    pub fn over(self, lower: Self) -> Self {
        let (extent, steps) = (lower.extent.union(self.extent), lower.steps + self.steps + 1);
        let work = lower.work + self.work + self.extent.work();
        Self { step: Rc::new(Step::Blend { lower, upper: self }), extent, hash: 0, steps, work }
    }

    pub fn clipped(&self, bounds: Rect) -> Option<Self> {
        Some(Self { extent: self.extent.overlap(bounds)?, ..self.clone() })
    }

    pub fn is_too_long(&self) -> bool {
        self.steps > MAX_STEPS || self.work > crate::limits::PIXEL_WORK
    }
}
