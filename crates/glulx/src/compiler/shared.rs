//! The words that we and compiled code both use.

use super::flow::{MAX_DEPTH, MAX_LOCALS};

/// What is left of the budget, in compiled instructions. It may fall below 0.
pub const FUEL: usize = 0;
pub const MEMORY_SIZE: usize = 1;
/// How many bytes of the story's stack the code that is entered may stand for.
pub const ROOM: usize = 2;
/// How that code ended: whether it exited, and otherwise what it returned.
pub const HAS_EXITED: usize = 3;
pub const RESULT: usize = 4;
/// The length of the log, in bytes.
pub const LOGGED: usize = 5;
/// The arguments of a call, or the locals and values of a function that is resumed.
pub const INPUTS: usize = 8;
/// A hash table, in which each place has a key and its slot in the table of functions, or zeros.
pub const PLACES: usize = INPUTS + MAX_LOCALS + MAX_DEPTH;
pub const PLACE_COUNT: usize = 1 << 14;
/// A record for each function that has exited, innermost first: its locals, its values and its site.
pub const LOG: usize = PLACES + 2 * PLACE_COUNT;

/// Calls go no deeper than this much of the story's stack, or they would overflow the browser's.
pub const MAX_ROOM: usize = 8 << 10;
/// A record is never longer than the frame and the stub that it stands for.
const LENGTH: usize = LOG + MAX_ROOM / 4;

pub const MAX_ARGUMENTS: usize = 14;
pub const HASH_FACTOR: u32 = 0x9e37_79b1;
pub const HASH_SHIFT: u32 = 32 - PLACE_COUNT.ilog2();

/// A way into compiled code: a function with so many arguments, or the top of a loop. It is never 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Key(pub u32);

impl Key {
    /// The bits under the address.
    pub const SHIFT: u32 = 4;

    /// Every address in memory fits.
    pub fn call(function: u32, arguments: usize) -> Option<Self> {
        (arguments <= MAX_ARGUMENTS).then(|| Self(function << Self::SHIFT | (arguments as u32 + 1)))
    }

    pub fn resume(address: u32) -> Self {
        Self(address << Self::SHIFT | 1 << 31)
    }

    pub fn is_resume(self) -> bool {
        self.0 >> 31 != 0
    }

    pub fn address(self) -> u32 {
        self.0 << 1 >> (1 + Self::SHIFT)
    }

    pub fn arguments(self) -> usize {
        (self.0 as usize & 0xf).saturating_sub(1)
    }
}

/// What only we know of a key.
#[derive(Clone, Copy, Default)]
pub struct Note {
    /// In the interpreter.
    pub visits: u16,
    /// At the top of a loop, the numbers of locals and of values that it is compiled for.
    pub shape: [u8; 2],
    /// The key's code has been compiled, or cannot be.
    pub is_done: bool,
    /// Only as much of it is compiled as had been run, and it may be replaced.
    pub is_draft: bool,
}

pub struct Shared {
    pub words: Vec<u32>,
    pub notes: Vec<Note>,
    keys: usize,
}

impl Default for Shared {
    fn default() -> Self {
        Self { words: vec![0; LENGTH], notes: vec![Note::default(); PLACE_COUNT], keys: 0 }
    }
}

impl Shared {
    /// A new key is given one. `None` if the table is too full for that.
    #[inline(always)]
    pub fn place(&mut self, Key(key): Key) -> Option<usize> {
        let mut place = (key.wrapping_mul(HASH_FACTOR) >> HASH_SHIFT) as usize;
        loop {
            match &mut self.words[PLACES + 2 * place] {
                found if *found == key => return Some(place),
                0 if self.keys >= PLACE_COUNT * 3 / 4 => return None,
                free @ 0 => (*free, self.keys) = (key, self.keys + 1),
                _ => place = (place + 1) % PLACE_COUNT,
            }
        }
    }

    /// 0 if it is not compiled.
    pub fn slot(&self, place: usize) -> u32 {
        self.words[slot_word(place)]
    }
}

pub fn slot_word(place: usize) -> usize {
    PLACES + 2 * place + 1
}
