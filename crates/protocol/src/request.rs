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

/// Something that a machine would take now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// Answer with `line`.
    Line {
        window: WindowId,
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
    },
    /// Answer with `key`.
    Key {
        window: WindowId,
        /// Present when the key is typed in the grid.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        cursor: Option<Cursor>,
    },
    /// Within `area`: cells of a grid, or pixels of a canvas.
    Click { window: WindowId, area: Area },
    /// An item of one of the story's own menus.
    Menu { menus: Vec<Menu> },
    /// Answer with `choice`.
    Choice {
        window: WindowId,
        /// The buttons on offer.
        choices: Vec<Choice>,
    },
    /// Any link that the window has shown.
    Link { window: WindowId },
    /// Before any answer but the window's line, the machine wants to hear what has been typed.
    Typing { window: WindowId },
    /// The time. After `cancel`, the machine goes by the last that it was told.
    Clock,
    /// A `tick`, once so long has passed since the last tick or since `serial` changed. No other
    /// input resets the timer (Glk §4.4).
    Timer {
        milliseconds: u32,
        /// Changes whenever the story asks for a timer anew, and when it is put in another state.
        /// The number is not part of a snapshot.
        serial: u32,
    },
    /// Keep these bytes, then answer with `saved`; or answer with `cancel`.
    Save {
        /// What the file is.
        kind: FileKind,
        /// The game's own name for the file, when the player need not be asked for one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
        /// The game's own name for the file, to offer when the player is asked for one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        suggestion: Option<String>,
        /// Requests with the same handle are about one file, so the player need be asked only once.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        handle: Option<u32>,
        /// The file's contents.
        #[serde(serialize_with = "crate::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
        /// The game wants the file with that `name` removed instead.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[tsify(optional)]
        deletes: bool,
    },
    /// Answer with `file`, or with `cancel`.
    Restore {
        /// What the file should be.
        kind: FileKind,
        /// The game's own name for the file, when the player need not be asked for one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        name: Option<String>,
        /// The game's own name for the file, to offer when the player is asked for one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        suggestion: Option<String>,
        /// Present if the game will change the file, and give it back in a `save` with this handle.
        /// The file may then be a new one, with no bytes.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        handle: Option<u32>,
    },
    /// Decode this image file and answer with `image`, or answer with `cancel`.
    Decode {
        /// A file that is not a PNG.
        #[serde(serialize_with = "crate::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
}

impl Request {
    /// The file that comes with the request. JSON leaves these bytes out.
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Save { bytes, .. } | Self::Decode { bytes } => Some(bytes),
            _ => None,
        }
    }
}

impl State {
    pub fn waiting_for(request: Request) -> Self {
        Self::Waiting { requests: vec![request] }
    }

    pub fn requests(&self) -> &[Request] {
        if let Self::Waiting { requests } = self { requests } else { &[] }
    }

    pub fn asks_for_line(&self) -> bool {
        self.requests().iter().any(|it| matches!(it, Request::Line { .. }))
    }

    /// The milliseconds after which a tick is wanted, if one is.
    pub fn timer(&self) -> Option<u32> {
        self.timer_with_serial().map(|(milliseconds, _)| milliseconds)
    }

    /// The fields of [`Request::Timer`], for a host that must know when a timer starts again.
    pub fn timer_with_serial(&self) -> Option<(u32, u32)> {
        self.requests().iter().find_map(|request| match *request {
            Request::Timer { milliseconds, serial } => Some((milliseconds, serial)),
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
    pub fn describe(&self) -> &'static str {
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
    /// The menu's name.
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
