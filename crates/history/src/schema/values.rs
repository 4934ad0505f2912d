//! Inputs and updates as they are stored. Versions 1 and 2 have them in common.
//!
//! **These types are a stored format.** The only change allowed is a variant with a new number.
//! Numbers that are left out belong to inputs and updates that a history never holds.

use std::num::NonZeroU64;

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Start {
    pub is_frotz_seed: bool,
    pub seed: u32,
    pub columns: u32,
    pub rows: u32,
}

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
pub enum Input {
    Line { text: String, terminator: Option<String> } = 0,
    Key(String) = 1,
    Click { x: i32, y: i32, buttons: Option<u16>, double: Option<bool>, text: Option<String> } = 2,
    Menu { id: u8, item: u8, text: Option<String> } = 3,
    SoundEnded(u32) = 4,
    Choice(u32) = 5,
    Saved = 7,
    File(Vec<u8>) = 8,
    Cancel = 9,
    Resize { columns: u32, rows: u32 } = 10,
    Link { id: u32, label: Option<String> } = 32,
    Typing(String) = 33,
    Clock { time: i64, offset: i32 } = 34,
}

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
pub enum Update {
    Text(Vec<Run>) = 0,
    Clear {
        foreground: Option<Color>,
        background: Option<Color>,
    } = 1,
    Status {
        location: String,
        score: Option<i16>,
        moves: Option<u16>,
        time: Option<(u16, u16)>,
    } = 2,
    Grid {
        columns: u32,
        rows: Vec<Vec<Run>>,
    } = 3,
    Box(Vec<Vec<Run>>) = 4,
    Canvas {
        width: i32,
        height: i32,
        marks: Vec<Mark>,
        caret: Caret,
        captions: Vec<String>,
    } = 5,
    Sound {
        id: u32,
        is_music: bool,
        resource: String,
        volume: u8,
        times: Option<u8>,
        queued: bool,
    } = 8,
    Inventory(Vec<String>) = 10,
    Milestone(Milestone, String) = 11,
    Figure {
        resource: String,
        width: i32,
        height: i32,
        description: String,
    } = 32,
    TypesetText(Vec<(Run, Typesetting)>) = 33,
    Picture {
        resource: String,
        description: String,
        /// Up, down, centre, left or right, from 0.
        placement: u8,
        size: [u32; 2],
        share: Option<u32>,
        keeps_height: bool,
        max_share: Option<u32>,
        choice: Option<u32>,
    } = 34,
    FlowBreak = 35,
    SoundChannel {
        id: u32,
        /// The sound's id, resource and times.
        sound: Option<(u32, String, Option<u32>)>,
        volume: u32,
        /// The fade's id and milliseconds.
        fade: Option<[u32; 2]>,
        paused: bool,
    } = 36,
    /// `NamedText` and `NamedGrid` are for runs whose looks do not imply their styles' names. Each
    /// run has the number of its style in Glk.
    NamedText(Vec<(Run, Typesetting, u8)>) = 37,
    NamedGrid {
        columns: u32,
        rows: Vec<Vec<(Run, u8)>>,
    } = 38,
}

#[derive(Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Typesetting {
    pub size: i8,
    /// Flush left, justified, centred or flush right, from 0.
    pub align: u8,
    pub indent: i8,
    pub first_indent: i8,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Run {
    pub text: String,
    /// Bold, italic, fixed, reverse and input.
    pub flags: [bool; 5],
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub bitmap: Option<NonZeroU64>,
    pub choice: Option<u32>,
}

pub type Color = [u8; 3];

/// Left, top, width and height.
pub type Area = [i32; 4];

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Mark {
    pub area: Area,
    pub visible: Area,
    pub paint: Paint,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Paint {
    Fill(Color),
    Text(Run),
    Picture(String),
    RunningText(Run),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Caret {
    pub area: Area,
    pub color: Color,
    pub hidden: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Milestone {
    Won,
    Lost,
    Saved,
}
