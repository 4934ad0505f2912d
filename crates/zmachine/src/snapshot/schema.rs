//! What a snapshot is stored as, in [Borsh](https://borsh.io).
//!
//! **This file is frozen.** Borsh names no fields, and players' autosaves hold these bytes. Never
//! add, remove, reorder or retype a field or a variant. Names are free to change. To store more:
//!
//! - add a variant at the end of an enum, such as a second [`Screen::Split`] with other fields; or
//! - add one part after the undo levels. They come in pairs, so an odd count of parts shows that
//!   it is there. Older snapshots lack it, so its contents need defaults.
//!
//! | Part | Holds |
//! |---|---|
//! | 0 | [`Registers`] |
//! | 1 | [`Screen`] |
//! | 2 | A `Vec` of [`Frame`], oldest first |
//! | 3 | Dynamic memory, last byte first, with no length |
//! | Two for each undo level, oldest first | Dynamic memory as above, then [`UndoLevel`] |
//!
//! A character is its code point. Fields mean what those of the running types mean.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Registers {
    pub pc: u32,
    pub random: Random,
    pub streams: Streams,
    pub sounds: Sounds,
    pub mouse: Mouse,
    /// `None` once the story has ended.
    pub read: Option<Read>,
    pub interrupts: Vec<Interrupt>,
    pub warned_at: Vec<u32>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Random {
    Own { free: u64, seeded: Option<u64> },
    Frotz { seed: u32, sequence: FrotzSequence },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum FrotzSequence {
    Congruential(u32),
    Counting { next: u16, period: u16 },
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Streams {
    pub is_screen_off: bool,
    pub is_recording: bool,
    pub tables: Vec<Table>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Table {
    pub address: u16,
    pub length: u16,
    pub line_width: Option<u64>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Sounds {
    pub playing: [Option<Playing>; 2],
    pub due: [Option<u16>; 2],
    pub started: u32,
    pub is_effect_fresh: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Playing {
    pub id: u32,
    pub number: u16,
    pub routine: u16,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Mouse {
    pub x: u16,
    pub y: u16,
    pub buttons: u16,
    pub menu: [u8; 2],
    pub menus: Vec<Menu>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Menu {
    pub id: u8,
    pub title: String,
    pub items: Vec<String>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Read {
    pub instruction: u32,
    pub outcome: Outcome,
    pub timer: Option<Timer>,
    pub line: Option<Line>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Timer {
    pub tenths: u16,
    pub routine: u16,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Line {
    pub text_buffer: u16,
    pub parse_buffer: u16,
    pub max_length: u8,
    pub preloaded: String,
    pub is_retracted: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Interrupt {
    Timer(Read),
    Sound(Read),
    NewLine(Backlog, Option<Read>),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct UndoLevel {
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Frame {
    pub call: Option<Call>,
    pub locals: Vec<u16>,
    pub values: Vec<u16>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Call {
    pub return_to: u32,
    pub receiver: Receiver,
    pub arguments: u8,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Receiver {
    Nobody,
    Variable(Variable),
    Interrupt,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Variable {
    Stack,
    Local(u8),
    Global(u8),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Outcome {
    pub address: u32,
    pub store: Option<Variable>,
    pub branch: Option<Branch>,
    pub end: u32,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Branch {
    pub when: bool,
    pub target: Target,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Target {
    Return(bool),
    Address(u32),
}

#[derive(BorshSerialize, BorshDeserialize)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Screen {
    Split(SplitScreen),
    Canvas(Canvas),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct SplitScreen {
    pub pen: Pen,
    pub grid: Grid,
    pub is_in_upper_window: bool,
    /// The Standard's numbers.
    pub fonts: [u8; 2],
    pub columns: u8,
    pub rows: u8,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Pen {
    pub styles: u16,
    pub foreground: Option<Color>,
    pub background: Option<Color>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Grid {
    pub rows: Vec<Row>,
    pub height: u64,
    pub status_height: u64,
    pub row: u64,
    pub column: u64,
    pub widest: u64,
    pub reach: u64,
    pub has_changed: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub blank: Style,
    pub is_unseen: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Cell {
    pub character: u32,
    pub style: Style,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Canvas {
    pub screen: Area,
    pub display: Display,
    pub windows: [Window; 8],
    pub selected: u64,
    pub mouse_window: Option<u64>,
    pub is_split: bool,
    pub is_cursor_hidden: bool,
    pub buffering: u16,
    pub palette: Vec<u8>,
    pub extra_colours: ExtraColours,
    pub backlog: Backlog,
    pub counts_lines_late: bool,
    pub running_window: u64,
    pub is_mid_line: bool,
    pub unread: Option<Area>,
    pub has_changed: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Display {
    pub screen: Area,
    pub items: Vec<DisplayItem>,
    pub work: u32,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct DisplayItem {
    pub mark: Mark,
    pub caption: Caption,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Mark {
    pub area: Area,
    pub visible: Area,
    pub paint: Paint,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Paint {
    Fill(Color),
    Text { text: String, style: Style, choice: Option<u32> },
    Picture(String),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Caption {
    Nothing,
    OwnText,
    Description(String),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Window {
    pub area: Area,
    pub x: i32,
    pub y: i32,
    pub left_margin: i32,
    pub right_margin: i32,
    pub interrupt: u16,
    pub countdown: u16,
    pub pen: Pen,
    /// The Standard's number.
    pub font: u8,
    pub is_transparent: bool,
    pub attributes: u16,
    pub line_count: i16,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct ExtraColours {
    pub colours: Vec<Color>,
    pub next: u64,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Backlog {
    pub items: Vec<BacklogItem>,
    pub is_stalled: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum BacklogItem {
    Character(u32, Style),
    CountDown,
    Feed,
    Row(i32),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub fixed: bool,
    pub reverse: bool,
    pub input: bool,
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    /// Never 0.
    pub bitmap: Option<u64>,
}

/// Red, green and blue.
pub type Color = [u8; 3];
