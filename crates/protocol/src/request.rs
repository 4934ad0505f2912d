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
    /// Any link that the window has shown.
    Link {
        window: WindowId,
    },
    /// Before any answer but the window's line, the machine wants to hear what has been typed.
    Typing {
        window: WindowId,
    },
    /// The time. After `cancel`, the machine goes by the last that it was told.
    Clock,
    /// A `tick`, once so long has passed with no other answer.
    Timer {
        milliseconds: u32,
    },
    Save {
        kind: FileKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        suggestion: Option<String>,
        #[serde(serialize_with = "crate::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[tsify(optional)]
        deletes: bool,
    },
    Restore {
        kind: FileKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        suggestion: Option<String>,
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

    /// Whether it has ended or waits for the player. Files and the time are asked for within a turn.
    pub fn is_between_turns(&self) -> bool {
        use Request::{Clock, Decode, Restore, Save};
        let is_within = |it| matches!(it, &(Save { .. } | Restore { .. } | Decode { .. } | Clock));
        *self != Self::Busy && !self.requests().iter().any(is_within)
    }

    /// Completes "The game ...".
    pub(crate) fn describe(&self) -> &'static str {
        match (self, self.requests().first()) {
            (Self::Busy, _) => "is still running: call step first",
            (Self::Ended, _) => "has ended",
            (_, None) => "asks for nothing, though a picture takes a status, a color or a script",
            (_, Some(Request::Line { .. } | Request::Typing { .. })) => "is waiting for a line",
            (_, Some(Request::Key { .. })) => "is waiting for a key",
            (_, Some(Request::Click { .. })) => "is waiting for a click",
            (_, Some(Request::Menu { .. } | Request::Choice { .. })) => "is waiting for a choice",
            (_, Some(Request::Link { .. })) => "is waiting for a link",
            (_, Some(Request::Clock)) => "is waiting for the time",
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
