//! What a snapshot is stored as, in [Borsh](https://borsh.io).
//!
//! **This file is frozen.** Borsh names no fields, and players' autosaves hold these bytes. Never
//! add, remove, reorder or retype a field or a variant. Names are free to change. To store more,
//! add a variant at the end of an enum. A new variant of [`Phase`] can hold any new fields together
//! with one of the old phases, and can say that further parts follow.
//!
//! | Part | Holds |
//! |---|---|
//! | 0 | [`Progress`] |
//! | 1 | The current [`World`] |
//! | 2, if there is a save point | Its [`World`] |
//!
//! Fields mean what those of the running types mean.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Progress {
    pub random: u64,
    pub first_name: Option<String>,
    pub surname: Option<String>,
    pub phase: Phase,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Phase {
    AskingFirstName,
    AskingSurname,
    Choosing(Vec<Choice>, Option<Pass>),
    Won,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Choice {
    pub id: u32,
    pub label: String,
    pub kind: ChoiceKind,
    pub direction: Option<Direction>,
    pub object: Option<u32>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum ChoiceKind {
    Link,
    Inline,
    Ok,
    Button,
    Exit,
    Action,
    Save,
    Resume,
    Restart,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Direction {
    North,
    South,
    East,
    West,
    Up,
    Down,
    Out,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Pass {
    pub cursors: Vec<Cursor>,
    pub instructions: u32,
    pub moves: u32,
    pub must_enter: bool,
    pub chose_global_screen: bool,
    pub has_new_screen: bool,
    pub lists_inventory: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Cursor {
    pub event: Event,
    pub counter: Option<u8>,
    pub next_list: u64,
    pub list: List,
    pub room: u64,
    pub moves: u32,
    pub line: u64,
    pub instruction: u64,
    pub home: Option<u8>,
    pub is_jump_target: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Event {
    Control(u8, u8),
    Global(u8),
    None,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum List {
    General,
    Room,
    Ultimate,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct World {
    pub counters: [u16; 256],
    pub flags: [u8; 256],
    pub carried: [bool; 256],
    pub room: u64,
    pub home: Option<u8>,
    pub screen: Option<u64>,
    pub global_screen: Option<u64>,
}
