//! The buttons that an adventure offers.

use serde::Serialize;
use tsify::Tsify;

/// Something to press.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Choice {
    /// What to answer with. Choices that do the same share it.
    pub id: u32,
    /// What it says.
    pub label: String,
    /// Where it belongs on the screen.
    pub kind: ChoiceKind,
    /// Present for an `exit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub direction: Option<Direction>,
    /// Present for an action on a carried object: its index in the `inventory`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub object: Option<u32>,
}

/// What sort of button a choice is. Show one of a kind that you do not know as a `button`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ChoiceKind {
    /// Words of the text: a run names it.
    Link,
    /// A button in the text: a run names it.
    Inline,
    /// Goes on from this screen.
    Ok,
    /// A button of the room, or of the whole adventure.
    Button,
    /// A point of the compass.
    Exit,
    /// Something to do with a carried object.
    Action,
    /// Makes a save point.
    Save,
    /// Goes back to the last save point.
    Resume,
    /// Goes back to the beginning.
    Restart,
}

/// A way out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    North,
    South,
    East,
    West,
    Up,
    Down,
    Out,
}

impl Direction {
    /// Completes "must be ...".
    pub const FORM: &str = "north, south, east, west, up, down or out";
    pub const NAMED: [(&str, Self); 7] = [
        ("north", Self::North),
        ("south", Self::South),
        ("east", Self::East),
        ("west", Self::West),
        ("up", Self::Up),
        ("down", Self::Down),
        ("out", Self::Out),
    ];
}
