//! Our readings of what is not known about the format. None has been checked against an original
//! game. Each is one line to correct, and they are in the order in which to settle them.
//!
//! An opcode that turns out to exist takes a row in `opcodes.rs` and an arm in `pass.rs`.

use super::opcodes::{Instruction, Operands};
use super::scripts::List;

/// The byte order of chunk sizes and 16-bit operands.
pub const LOW_BYTE_FIRST: bool = true;

/// Unless the label file says otherwise. The other candidate is 850.
pub const CODE_PAGE: i32 = 437;

/// The number of the first room, screen, global screen or line, given all the operands that name
/// one of that kind.
pub fn first_number(mut operands: impl Iterator<Item = u8>) -> u8 {
    if operands.any(|operand| operand == 0) { 0 } else { 1 }
}

/// What `%m` calls the part of a message that is displayed.
pub const FIRST_PART: u32 = 0;

/// The most digits in a link's number. With 1, a label could start with a digit.
pub const LINK_DIGITS: usize = usize::MAX;

pub const OPERANDS_OF_96: Operands = Operands::None;
pub const OPERANDS_OF_AE: Operands = Operands::None;

/// Whether the game writes `A B and`, not `A and B`, given all its unbroken runs of tests.
pub fn is_postfix<'a>(mut runs: impl Iterator<Item = &'a [Instruction]>) -> bool {
    runs.any(|run| run.last().is_some_and(|last| last.opcode.is_connective()))
}

/// Whether `00` finishes its list. If not, it moves on to the next line.
pub const RETURN_FINISHES_LIST: bool = true;

/// The lists that an event is tried against.
pub const LIST_ORDER: [List; 3] = [List::General, List::Room, List::Ultimate];

/// What `81` makes of a flag. Other candidates are 1, and one more than it was.
pub fn opcode_81(flag: u8) -> u8 {
    u8::from(flag == 0)
}

/// What `8A` makes of a counter. The other candidate is `saturating_sub`.
pub fn opcode_8a(counter: u16, amount: u16) -> u16 {
    counter.wrapping_sub(amount)
}

/// Whether `%fK` says that object K is carried, not what flag K holds.
pub const MARKUP_FLAGS_ARE_OBJECTS: bool = false;

/// What an Ok with no number sends from a room's screen.
pub const BARE_OK_EVENT: u8 = 0;

/// Whether a room offers its actions on objects that are not carried, as taking one may need.
pub const ACTS_ON_OBJECTS_IN_ROOMS: bool = false;
