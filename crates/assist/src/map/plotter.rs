//! Brings a [`Layout`] up to date with a chart. Placing rooms is the slow part of a map, so it is
//! done a little at a time, and a short rewind goes back to a layout that has been kept.

use std::collections::VecDeque;

use super::Bearing;
use super::layout::Layout;

const KEPT: usize = 32;

/// What a layout is made of, in the order that they were found.
#[derive(Clone, Copy, PartialEq)]
pub enum Find {
    Room { from: Option<usize>, bearing: Option<Bearing> },
    Passage { from: usize, to: usize, bearing: Option<Bearing> },
}

#[derive(Default)]
pub struct Plotter {
    finds: Vec<Find>,
    layout: Layout,
    /// As it was before each of the last finds.
    earlier: VecDeque<Layout>,
}

impl Plotter {
    /// `None` if there is more to do after `most` finds.
    pub fn plot(&mut self, finds: &[Find], most: usize) -> Option<&Layout> {
        let shared = self.finds.iter().zip(finds).take_while(|(old, new)| old == new).count();
        while self.finds.len() > shared {
            match self.earlier.pop_back() {
                Some(layout) => (self.layout, _) = (layout, self.finds.pop()),
                None => *self = Self::default(),
            }
        }
        for &find in finds[self.finds.len()..].iter().take(most) {
            if self.earlier.len() == KEPT {
                self.earlier.pop_front();
            }
            self.earlier.push_back(self.layout.clone());
            self.finds.push(find);
            match find {
                Find::Room { from, bearing } => self.layout.add(from, bearing),
                Find::Passage { from, to, bearing } => self.layout.join(from, to, bearing),
            }
        }
        (self.finds.len() == finds.len()).then_some(&self.layout)
    }
}
