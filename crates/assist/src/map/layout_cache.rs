//! Brings a [`Layout`] up to date with a graph. Placing rooms is the slow part of a map, so it is
//! done a little at a time, and a short rewind goes back to a layout that has been kept.

use std::collections::VecDeque;

use super::graph::Addition;
use super::layout::Layout;

const KEPT: usize = 32;

#[derive(Default)]
pub struct LayoutCache {
    additions: Vec<Addition>,
    layout: Layout,
    /// The layout as it was before each of the last additions.
    earlier: VecDeque<Layout>,
}

impl LayoutCache {
    /// `None` if there is more to do after `most` additions.
    pub fn update(&mut self, additions: &[Addition], most: usize) -> Option<&Layout> {
        let shared =
            self.additions.iter().zip(additions).take_while(|(old, new)| old == new).count();
        while self.additions.len() > shared {
            match self.earlier.pop_back() {
                Some(layout) => (self.layout, _) = (layout, self.additions.pop()),
                None => *self = Self::default(),
            }
        }
        for &addition in additions[self.additions.len()..].iter().take(most) {
            if self.earlier.len() == KEPT {
                self.earlier.pop_front();
            }
            self.earlier.push_back(self.layout.clone());
            self.additions.push(addition);
            match addition {
                Addition::Room { from, bearing } => self.layout.add(from, bearing),
                Addition::Exit { from, to, bearing } => self.layout.join(from, to, bearing),
            }
        }
        (self.additions.len() == additions.len()).then_some(&self.layout)
    }
}
