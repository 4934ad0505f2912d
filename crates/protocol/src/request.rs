//! What a machine needs next. It may ask for several things at once.

use serde::Serialize;
use tsify::Tsify;

use crate::{Area, Choice, WindowId};

/// Why a step returned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum State {
    /// The budget ran out: step again.
    Busy,
    /// Answer any one of the requests. A finished picture has none.
    Waiting {
        requests: Vec<Request>,
    },
    Ended,
}

/// Something that a machine would take now. The fields are as in `Wait`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Line {
        window: WindowId,
        initial: String,
        #[serde(rename = "maxLength")]
        max_length: u32,
        terminators: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        cursor: Option<Cursor>,
    },
    Key {
        window: WindowId,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        cursor: Option<Cursor>,
    },
    /// Within `area`: cells of a grid, or pixels of a canvas.
    Click {
        window: WindowId,
        area: Area,
    },
    Menu {
        menus: Vec<Menu>,
    },
    Choice {
        window: WindowId,
        choices: Vec<Choice>,
    },
    /// A `tick`, once so long has passed with no other answer.
    Timer {
        milliseconds: u32,
    },
    Save {
        kind: FileKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
        #[serde(serialize_with = "crate::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    Restore {
        kind: FileKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
    },
    Decode {
        #[serde(serialize_with = "crate::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
}

impl State {
    pub fn waiting_for(request: Request) -> Self {
        Self::Waiting { requests: vec![request] }
    }

    pub fn requests(&self) -> &[Request] {
        if let Self::Waiting { requests } = self { requests } else { &[] }
    }

    /// The milliseconds after which a tick is wanted, if one is.
    pub fn timer(&self) -> Option<u32> {
        self.requests().iter().find_map(|request| match *request {
            Request::Timer { milliseconds } => Some(milliseconds),
            _ => None,
        })
    }

    /// Whether two windows ask for the same kind of input, so that an answer must say which.
    pub fn has_rival_requests(&self) -> bool {
        let requests = self.requests();
        let is_alike = |one, other| std::mem::discriminant(one) == std::mem::discriminant(other);
        (1..requests.len()).any(|at| requests[..at].iter().any(|it| is_alike(it, &requests[at])))
    }

    /// Whether it has ended or waits for the player. A file is asked for within a turn.
    pub fn is_between_turns(&self) -> bool {
        let is_file = |it: &Request| {
            matches!(it, Request::Save { .. } | Request::Restore { .. } | Request::Decode { .. })
        };
        *self != Self::Busy && !self.requests().iter().any(is_file)
    }

    /// Completes "The game ...".
    pub(crate) fn describe(&self) -> &'static str {
        match (self, self.requests().first()) {
            (Self::Busy, _) => "is still running: call step first",
            (Self::Ended, _) => "has ended",
            (_, None) => "is a picture, which takes a status, a color or a script",
            (_, Some(Request::Line { .. })) => "is waiting for a line",
            (_, Some(Request::Key { .. })) => "is waiting for a key",
            (_, Some(Request::Click { .. })) => "is waiting for a click",
            (_, Some(Request::Menu { .. } | Request::Choice { .. })) => "is waiting for a choice",
            (_, Some(Request::Timer { .. })) => "is waiting for a tick",
            (_, Some(Request::Save { .. })) => "is waiting for its file to be saved",
            (_, Some(Request::Restore { .. })) => "is waiting for a file",
            (_, Some(Request::Decode { .. })) => "is waiting for an image to be decoded",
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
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
