//! A step as the package's API gives it: updates with no windows, and one wait.

use std::ops::Not;

use serde::Serialize;
use tsify::Tsify;

use crate::{Area, Choice, Cursor, FileKind, Menu, Output, Request, State, Update};

/// The result of one `step`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Step {
    /// What happened since the last step, in order. In a Glulx story, one that is not for the main
    /// window has the number of its `window`.
    #[tsify(type = "(Update & { window?: number })[]")]
    pub updates: Vec<Update>,
    /// What the machine needs next.
    pub wait: Wait,
}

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
        /// A `link` will also do.
        #[serde(skip_serializing_if = "Not::not")]
        #[tsify(optional)]
        links: bool,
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
        /// A `link` will also do.
        #[serde(skip_serializing_if = "Not::not")]
        #[tsify(optional)]
        links: bool,
    },
    /// A Glulx story wants nothing typed. It waits for any of these.
    Event {
        /// Present when the game wants a `tick` after this many milliseconds without an answer.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        timeout: Option<u32>,
        /// Present when a `click` there will do: cells of a grid, or pixels of a canvas.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        mouse: Option<Area>,
        /// A `link` will do.
        #[serde(skip_serializing_if = "Not::not")]
        #[tsify(optional)]
        links: bool,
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
        /// The game's own name for the file, to offer when the player is asked for one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        suggestion: Option<String>,
        /// The file's contents.
        #[serde(serialize_with = "super::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
        /// The game wants the file with that `name` removed instead.
        #[serde(skip_serializing_if = "Not::not")]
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
    },
    /// Decode this image file and answer with `image`, or answer with `cancel`.
    Decode {
        /// A file that is not a PNG.
        #[serde(serialize_with = "super::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    /// The picture is finished, until a `status`, `color` or `script` changes it. A Glulx story
    /// that asks for nothing is idle too, perhaps until a sound ends.
    Idle,
    /// The game is over.
    Ended,
}

impl From<Output> for Step {
    fn from(Output { updates, state }: Output) -> Self {
        Self { updates: updates.into_iter().map(|it| it.update).collect(), wait: state.into() }
    }
}

/// The first line, key, choice or file that is asked for is the wait.
impl From<State> for Wait {
    fn from(state: State) -> Self {
        let timeout = state.timer();
        let requests = match state {
            State::Busy => return Self::Busy,
            State::Ended => return Self::Ended,
            State::Waiting { requests } => requests,
        };
        let (mut first, mut mouse, mut menus) = (None, None, Vec::new());
        let links = requests.iter().any(|it| matches!(it, Request::Link { .. }));
        for request in requests {
            match request {
                Request::Click { area, .. } => mouse = mouse.or(Some(area)),
                Request::Menu { menus: all } => menus = all,
                Request::Timer { .. } | Request::Link { .. } | Request::Typing { .. } => {}
                other => first = first.or(Some(other)),
            }
        }
        match first {
            Some(Request::Line { initial, max_length, terminators, cursor, .. }) => Self::Line {
                initial,
                max_length,
                terminators,
                cursor,
                timeout,
                mouse,
                menus,
                links,
            },
            Some(Request::Key { cursor, .. }) => Self::Key { cursor, timeout, mouse, menus, links },
            Some(Request::Choice { choices, .. }) => Self::Choice { choices },
            Some(Request::Save { kind, name, suggestion, bytes, deletes }) => {
                Self::Save { kind, name, suggestion, bytes, deletes }
            }
            Some(Request::Restore { kind, name, suggestion }) => {
                Self::Restore { kind, name, suggestion }
            }
            Some(Request::Decode { bytes }) => Self::Decode { bytes },
            Some(Request::Clock) => Self::Busy,
            _ if timeout.is_some() || mouse.is_some() || links => {
                Self::Event { timeout, mouse, links }
            }
            _ => Self::Idle,
        }
    }
}

#[test]
fn several_requests_make_one_wait() {
    use crate::WindowId;
    let area = Area { x: 0, y: 0, width: 80, height: 2 };
    let requests = vec![
        Request::Timer { milliseconds: 100 },
        Request::Click { window: WindowId(2), area },
        Request::Key { window: WindowId(1), cursor: None },
        Request::Choice { window: WindowId(3), choices: Vec::new() },
    ];
    let expected = Wait::Key {
        cursor: None,
        timeout: Some(100),
        mouse: Some(area),
        menus: vec![],
        links: false,
    };
    assert_eq!(Wait::from(State::Waiting { requests }), expected);
    assert_eq!(Wait::from(State::Waiting { requests: Vec::new() }), Wait::Idle);
}
