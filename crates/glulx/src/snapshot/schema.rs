//! The parts of a snapshot, in [Borsh](https://borsh.io). They are the registers, Glk's state, each
//! page of writable memory, and then each level of undo from the newest.
//!
//! **These types are a stored format.** Borsh names no fields, so the only change allowed is a new
//! variant at the end of an enum.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Versioned {
    One(Registers),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Registers {
    pub has_ended: bool,
    /// The story is waiting for a line.
    pub awaits_command: bool,
    pub page_count: u32,
    /// The one that is waiting, or has ended the story.
    pub instruction: u32,
    /// The I/O system, its rock and the string table.
    pub output: [u32; 3],
    pub protected: [u32; 2],
    pub random: [[u32; 4]; 2],
    pub parameters: [u32; 9],
    /// Each address with its function's number.
    pub accelerated: Vec<[u32; 2]>,
    pub heap: Heap,
    /// The stack ends with a stub that leads to the instruction. It is empty once the story has
    /// ended.
    pub stack: Vec<u32>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Heap {
    pub start: u32,
    pub blocks: Vec<[u32; 2]>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Level {
    /// The size of writable memory.
    pub size: u32,
    pub heap: Heap,
    pub stack: Vec<u32>,
    /// By its index, each page that differs from the next newer level's, or else from memory's. The
    /// differences are compressed as in Quetzal, and a page that is not there counts as zeros.
    pub changes: Vec<(u32, Vec<u8>)>,
}
