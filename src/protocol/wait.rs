//! What a machine needs next.

use serde::Serialize;
use tsify::Tsify;

use super::{Area, Choice};
use crate::stored::{Load, Store};

/// Why `step` returned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Wait {
    /// The budget ran out: call `step` again.
    Busy,
    /// Answer with `line`.
    Line {
        /// What the line starts out holding. The answer replaces it.
        initial: String,
        /// Characters past this many are dropped.
        #[serde(rename = "maxLength")]
        max_length: u32,
        /// The keys besides Enter that finish the line.
        terminators: Vec<String>,
        /// Present when the line is typed in the grid.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        cursor: Option<Cursor>,
        /// Present when the game wants a `tick` after this many milliseconds without an answer.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        timeout: Option<u32>,
        /// Present when a `click` there will also do: cells of the grid, or pixels of the canvas.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        mouse: Option<Area>,
        /// Present when a `menu` will also do.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[tsify(optional)]
        menus: Vec<Menu>,
    },
    /// Answer with `key`.
    Key {
        /// Present when the key is typed in the grid.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        cursor: Option<Cursor>,
        /// Present when the game wants a `tick` after this many milliseconds without an answer.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        timeout: Option<u32>,
        /// Present when a `click` there will also do: cells of the grid, or pixels of the canvas.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        mouse: Option<Area>,
        /// Present when a `menu` will also do.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[tsify(optional)]
        menus: Vec<Menu>,
    },
    /// Answer with `choice`.
    Choice {
        /// The buttons on offer.
        choices: Vec<Choice>,
    },
    /// Keep these bytes, then answer with `saved`; or answer with `cancel`.
    Save {
        /// What the file is.
        kind: FileKind,
        /// The game's own name for the file, when the player need not be asked for one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
        /// The file's contents.
        #[serde(serialize_with = "super::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    /// Answer with `file`, or with `cancel`.
    Restore {
        /// What the file should be.
        kind: FileKind,
        /// The game's own name for the file, when the player need not be asked for one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
    },
    /// Decode this image file and answer with `image`, or answer with `cancel`.
    Decode {
        /// A file that is not a PNG.
        #[serde(serialize_with = "super::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    /// The picture is finished, until a `status`, `color` or `script` changes it.
    Idle,
    /// The game is over.
    Ended,
}

impl Wait {
    /// Completes "The game ...".
    pub(crate) fn describe(&self) -> &'static str {
        match self {
            Self::Busy => "is still running: call step first",
            Self::Line { .. } => "is waiting for a line",
            Self::Key { .. } => "is waiting for a key",
            Self::Choice { .. } => "is waiting for a choice",
            Self::Save { .. } => "is waiting for its file to be saved",
            Self::Restore { .. } => "is waiting for a file",
            Self::Decode { .. } => "is waiting for an image to be decoded",
            Self::Idle => "is a picture, which takes a status, a color or a script",
            Self::Ended => "has ended",
        }
    }
}

/// A place in the grid, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Cursor {
    /// From the top.
    pub row: u32,
    /// From the left.
    pub column: u32,
}

/// A story's own menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify, Store, Load)]
pub struct Menu {
    /// Tells it from the others.
    pub id: u8,
    /// Its name.
    pub title: String,
    /// What can be chosen.
    pub items: Vec<String>,
}

/// What a game keeps in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum FileKind {
    /// A saved position.
    Position,
    /// Data of the game's own, such as settings or high scores.
    Data,
    /// A list of commands to replay, one a line.
    Commands,
}
