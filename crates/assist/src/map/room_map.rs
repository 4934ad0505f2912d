//! The map as a screen is given it.

use serde::Serialize;
use tsify::Tsify;

use super::{Bearing, Point};

/// Empty where the location cannot be told.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct RoomMap {
    /// In the order that they were found.
    pub rooms: Vec<Room>,
    /// Which of them the player is in, if that is known.
    pub here: Option<usize>,
    /// The lines to draw. Each exit is part of one.
    pub passages: Vec<Passage>,
}

/// A room on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Room {
    /// The room's name, which may be empty.
    pub name: String,
    /// 1 for the first room found with this name, 2 for the second, and so on.
    pub number: usize,
    /// The room's cell. East and south are positive.
    pub x: i32,
    pub y: i32,
    pub exits: Vec<Exit>,
    /// The directions that have been tried from it. None of those is worth a guess.
    #[serde(skip)]
    pub tried: Vec<Bearing>,
}

/// A way that has been taken out of a room.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Exit {
    pub to: usize,
    /// Without one, `command` is what first led there.
    pub bearing: Option<Bearing>,
    pub command: String,
    /// Some exit of that room leads to this one.
    pub is_walked_back: bool,
}

/// An exit, paired with a way back if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    pub from: usize,
    pub to: usize,
    /// The bearing and the command of the exit from `from`.
    pub bearing: Option<Bearing>,
    pub command: String,
    /// The passage has a way back, which may have a bearing.
    pub is_two_way: bool,
    pub back_bearing: Option<Bearing>,
    /// From the centre of one room to that of the other, in half cells.
    pub route: Vec<Point>,
}

impl Room {
    pub(super) fn cell(&self) -> Point {
        Point::at(self.x, self.y)
    }
}
