//! The directions that a story's player can go in.

use protocol::Direction;
use serde::Serialize;
use tsify::Tsify;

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
    pub(crate) const ALL: [Self; 12] = {
        use Bearing::*;
        [North, South, East, West, Northeast, Northwest, Southeast, Southwest, Up, Down, In, Out]
    };

    pub(crate) fn is_compass_point(self) -> bool {
        !matches!(self, Self::Up | Self::Down | Self::In | Self::Out)
    }

    /// The other points of the compass on its side, from the nearest. Paths in stories often bend.
    pub(crate) fn neighbours(self) -> Vec<Self> {
        use Bearing::*;
        const ROSE: [Bearing; 8] =
            [North, Northeast, East, Southeast, South, Southwest, West, Northwest];
        let Some(place) = ROSE.iter().position(|&it| it == self) else { return Vec::new() };
        [1, 7, 2, 6].map(|turn| ROSE[(place + turn) % 8]).into()
    }

    pub(crate) fn opposite(self) -> Self {
        use Bearing::*;
        [South, North, West, East, Southwest, Southeast, Northwest, Northeast, Down, Up, Out, In]
            [self as usize]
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
