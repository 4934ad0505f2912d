//! A map of the rooms that have been visited.
//!
//! Nothing is stored for it. Each turn gives an [`observation`], [`candidates`] works out which of
//! a story's variables is the location, [`graph`] notes rooms and exits, [`layout`] places the
//! rooms, and [`passages`] joins them. The same turns give the same map, so it follows a rewind.

mod candidates;
mod graph;
mod islands;
mod layout;
mod layout_cache;
mod live;
mod observation;
mod passages;
mod planner;
mod point;
mod room_map;
mod router;
#[cfg(test)]
mod tests;
mod way;

pub use crate::bearing::Bearing;
pub use live::{LiveMap, Moments, NextStep};
pub use observation::{Command, Turn};
pub use planner::{Planner, Way};
pub use point::Point;
pub use room_map::{Exit, Passage, Room, RoomMap};

use crate::Dictionary;
use candidates::Scores;
use graph::Graph;
use layout_cache::LayoutCache;
use observation::{Observation, Observer};
use passages::PassageCache;

/// Placing a room or a passage takes about as long as reading so many turns from a history.
const TURNS_PER_ADDITION: usize = 16;

/// Makes the map. It keeps what it has worked out, so that one more turn costs little.
#[derive(Default)]
pub struct Mapper {
    observer: Observer,
    /// One for each turn, oldest first.
    observations: Vec<Observation>,
    scores: Scores,
    graph: Graph,
    layouts: LayoutCache,
    passages: PassageCache,
}

impl Mapper {
    /// Adds the turn that follows those pushed so far.
    pub fn push(&mut self, turn: Turn, dictionary: &dyn Dictionary) {
        let observation = self.observer.observe(turn, self.observations.last(), dictionary);
        self.observations.push(observation);
    }

    /// Keeps only the first so many turns.
    pub fn truncate(&mut self, turns: usize) {
        if turns < self.observations.len() {
            self.observations.truncate(turns);
            self.observer.forget_candidates();
            // The scores and the graph are quick to make again. The layout is not, so its cache
            // stays.
            (self.scores, self.graph) = Default::default();
        }
    }

    /// Works for about as long as reading `most` turns from a history takes. `None` if there is
    /// more to do.
    pub fn draw(&mut self, most: usize) -> Option<RoomMap> {
        let Self { observations, scores, graph, .. } = self;
        observations[scores.turns..].iter().for_each(|it| scores.add(it));
        let Some(best) = scores.best() else { return Some(RoomMap::default()) };
        if graph.candidate != best {
            *graph = Graph::new(best);
        }
        observations[graph.turns..].iter().for_each(|it| graph.add(it));
        if !scores.is_certain() && !graph.has_confirmed_names() {
            return Some(RoomMap::default());
        }
        let layout = self.layouts.update(&graph.additions, most.div_ceil(TURNS_PER_ADDITION))?;
        let rooms = graph.rooms(&layout.cells);
        Some(RoomMap { passages: self.passages.between(&rooms), rooms, here: graph.here })
    }
}
