//! Glk's state in a snapshot, in [Borsh](https://borsh.io).
//!
//! **These types are a stored format.** Borsh names no fields, so the only change allowed is a new
//! variant at the end of an enum.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Versioned {
    One(Glk),
    Two(Glk, Layout),
}

/// What bears on the layout besides the tree of windows.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub struct Layout {
    /// The text buffer that last asked for a line, or 0.
    pub prompted_in: u32,
    pub artwork: Artwork,
}

#[derive(Default, BorshSerialize, BorshDeserialize)]
pub enum Artwork {
    Unknown,
    /// Version 1 does not say, and gave every story the whole screen.
    #[default]
    Measured,
    Fixed {
        window: u32,
        width: u32,
    },
}

/// Each has an id and a rock.
pub type Objects<T> = Vec<(u32, u32, T)>;
/// Each is a style, a hint and its value.
pub type Hints = Vec<(u32, u32, i32)>;
pub type Color = [u8; 3];
/// Left, top, width and height.
pub type Area = [i32; 4];

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Glk {
    pub screen: [u32; 2],
    pub last_id: u32,
    pub root: u32,
    pub current_stream: u32,
    pub timer: u32,
    /// The clock's time, its offset, and whether it is current.
    pub clock: (i64, i32, bool),
    /// The style hints for text buffers, and then for grids.
    pub hints: [Hints; 2],
    pub streams: Objects<Stream>,
    /// Each one's file and usage.
    pub filerefs: Objects<[u32; 2]>,
    pub channels: Objects<Channel>,
    pub events: Vec<[u32; 4]>,
    pub polls: u32,
    pub windows: Objects<Window>,
    pub files: Objects<File>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Window {
    pub stream: u32,
    pub echo_stream: u32,
    pub hints: Hints,
    pub pen: Pen,
    pub keyboard: Option<Keyboard>,
    pub wants_mouse: bool,
    pub wants_link: bool,
    pub hides_line: bool,
    pub terminators: Vec<u32>,
    pub contents: Contents,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Contents {
    Pair {
        children: [u32; 2],
        method: u32,
        size: u32,
        key: u32,
    },
    Blank,
    Text {
        is_at_line_start: bool,
    },
    Grid {
        cursor: [u32; 2],
        blank: Pen,
        columns: u32,
        rows: Vec<Vec<(Pen, String)>>,
    },
    /// Each mark has its area and the visible part of that.
    Graphics {
        bounds: Area,
        background: Color,
        marks: Vec<(Area, Area, Paint)>,
    },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Paint {
    Fill(Color),
    Picture(String),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Pen {
    pub style: u8,
    pub link: u32,
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub is_reversed: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Keyboard {
    Character { is_unicode: bool },
    Line { buffer: Array, text: String, is_hidden: bool, terminators: Vec<u32> },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Array {
    pub address: u32,
    pub length: u32,
    pub is_unicode: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Stream {
    pub target: Target,
    pub mode: u32,
    pub position: u32,
    pub counts: [u32; 2],
}

/// An encoding is bytes, UTF-8, words or Latin-1 text, from 0.
#[derive(BorshSerialize, BorshDeserialize)]
pub enum Target {
    Window(u32),
    Memory { array: Array, end: u32 },
    File { id: u32, encoding: u8 },
    Resource { number: u32, encoding: u8 },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct File {
    pub home: Home,
    /// Unread, the same as the host's, changed or refused, from 0.
    pub status: u8,
    pub bytes: Option<Vec<u8>>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Home {
    Named(String),
    Position,
    Data,
    Commands,
    Temporary,
    Transcript,
    Recording,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Channel {
    pub volume: u32,
    pub is_paused: bool,
    /// The sound's id, number, repeats and notification.
    pub sound: Option<[u32; 4]>,
    /// The fade's id, milliseconds and notification.
    pub fade: Option<[u32; 3]>,
}
