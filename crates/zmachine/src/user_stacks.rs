//! The stacks that a version 6 story keeps in its own memory (Standard §6.6). The first word
//! counts the spare slots, and values fill the table from its end.

use super::fault::Fault;
use super::memory::{Memory, word_index};

/// Says whether there was room.
pub fn push(memory: &mut Memory, stack: u16, value: u16) -> Result<bool, Fault> {
    let spare = memory.word(stack);
    if spare > 0 {
        memory.set_word(word_index(stack, spare), value)?;
        memory.set_word(stack, spare - 1)?;
    }
    Ok(spare > 0)
}

/// Gives the last of the values that it throws away.
pub fn pop(memory: &mut Memory, stack: u16, count: u16) -> Result<u16, Fault> {
    let spare = memory.word(stack).wrapping_add(count);
    memory.set_word(stack, spare)?;
    Ok(memory.word(word_index(stack, spare)))
}
