//! A map of the rooms visited on the way to the present moment.
//!
//! Nothing is stored for it. Each moment's snapshot gives a [`sighting`], [`witness`] works out
//! which of a story's variables is the location, [`chart`] notes rooms and passages, and [`layout`]
//! places them. The same moves give the same map, so it follows a rewind.

mod chart;
mod islands;
mod layout;
mod plotter;
mod point;
mod sighting;
mod witness;

use serde::Serialize;
use tsify::Tsify;

pub use chart::RoomMap;

use super::Playthrough;
use super::tree::Index;
use protocol::Direction;
use chart::Chart;
use point::Point;
use sighting::Sighting;
use witness::Witnesses;

/// Placing a room or a passage takes about as long as looking at so many moments.
const MOMENTS_TO_A_FIND: usize = 16;

/// A way to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Bearing {
    North,
    South,
    East,
    West,
    Northeast,
    Northwest,
    Southeast,
    Southwest,
    Up,
    Down,
    In,
    Out,
}

impl Bearing {
    pub const ALL: [Self; 12] = {
        use Bearing::*;
        [North, South, East, West, Northeast, Northwest, Southeast, Southwest, Up, Down, In, Out]
    };

    /// `None` unless it is a point of the compass.
    pub fn step(self) -> Option<Point> {
        let steps = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];
        steps.get(self as usize).map(|&(x, y)| Point { x, y })
    }
}

impl From<Direction> for Bearing {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::North => Self::North,
            Direction::South => Self::South,
            Direction::East => Self::East,
            Direction::West => Self::West,
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Out => Self::Out,
        }
    }
}

/// What has been worked out so far, so that one more move costs little.
#[derive(Default)]
pub struct Survey {
    /// For each moment that has been looked at.
    sightings: Vec<Option<Sighting>>,
    /// The last of those.
    before: sighting::Before,
    /// The moments that the rest has taken in, oldest first.
    line: Vec<Index>,
    witnesses: Witnesses,
    chart: Chart,
    plotter: plotter::Plotter,
}

impl Playthrough {
    /// Works for as long as looking at `most` moments takes. `None` if there is more to do.
    pub fn map(&mut self, most: usize) -> Option<RoomMap> {
        let mut survey = std::mem::take(&mut self.survey);
        let map = self.extend(&mut survey, most);
        self.survey = survey;
        map
    }

    fn extend(&self, survey: &mut Survey, most: usize) -> Option<RoomMap> {
        let Some((here, _)) = self.here else { return Some(RoomMap::default()) };
        let last = survey.line.last().copied();
        let mut news: Vec<_> = self.tree.line(here).take_while(|&it| Some(it) != last).collect();
        news.reverse();
        if news.first().is_some_and(|&first| self.tree.moments[first].parent != last) {
            (survey.line, survey.witnesses, survey.chart) = Default::default();
        }
        let is_whole = self.look_at(&mut news, survey, most);

        let Survey { sightings, line, witnesses, chart, plotter, .. } = survey;
        let seen = |index: &Index| sightings[*index].as_ref();
        news.iter().filter_map(seen).for_each(|sighting| witnesses.hear(sighting));
        line.extend(news);
        if !is_whole {
            return None;
        }
        let Some(best) = witnesses.best() else { return Some(RoomMap::default()) };
        if chart.witness != best {
            *chart = Chart::of(best);
        }
        line[chart.moments..].iter().filter_map(seen).for_each(|sighting| chart.add(sighting));
        let layout = plotter.plot(&chart.finds, most.div_ceil(MOMENTS_TO_A_FIND))?;
        Some(chart.map(&layout.cells, witnesses.is_certain()))
    }
}
