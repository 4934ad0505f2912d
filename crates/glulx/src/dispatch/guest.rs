//! The story's memory and stack, as Glulx passes arguments to Glk (Glulx, "glk").

use std::cell::Cell;

use glk::{Array, Memory as _, Result, Stop, Width, limits};

use crate::memory::Memory;
use crate::stack::Stack;

/// A reference to this is to the stack.
const STACK: u32 = u32::MAX;

pub struct Guest<'a> {
    memory: &'a mut Memory,
    stack: &'a mut Stack,
    /// How often Glk has read memory. A call may read millions of characters and print none.
    pub reads: Cell<u32>,
}

impl glk::Memory for Guest<'_> {
    fn read(&self, address: u32, width: Width) -> Result<u32> {
        self.reads.set(self.reads.get().saturating_add(1));
        self.memory.get(address, width.bytes()).map_err(|_| Stop::Read(address))
    }

    fn write(&mut self, address: u32, width: Width, value: u32) -> Result<()> {
        self.memory.set(address, width.bytes(), value).map_err(|_| Stop::Write(address))
    }
}

impl<'a> Guest<'a> {
    pub fn new(memory: &'a mut Memory, stack: &'a mut Stack) -> Self {
        Self { memory, stack, reads: Cell::new(0) }
    }

    /// The characters of a string that is not compressed.
    pub fn string(&self, address: u32, width: Width) -> Result<Vec<u32>> {
        if !matches!(
            (self.read(address, Width::Byte)?, width),
            (0xe0, Width::Byte) | (0xe2, Width::Word)
        ) {
            return Err(Stop::Fatal("gave Glk something other than a plain string"));
        }
        let mut array = Array::new(address + width.bytes(), 0, width);
        while array.length <= limits::TEXT && array.get(self, array.length)? != 0 {
            array.length += 1;
        }
        array.read(self)
    }

    /// A short list of numbers, such as channels or keys.
    pub fn list(&self, address: u32, length: u32) -> Result<Vec<u32>> {
        Array::new(address, length, Width::Word).first(0x100).read(self)
    }

    /// Reads a structure that is passed by reference.
    pub fn take<const N: usize>(&mut self, reference: u32) -> Result<[u32; N]> {
        let mut fields = [0; N];
        for (offset, field) in (0..).step_by(4).zip(&mut fields) {
            *field = match reference {
                STACK => self
                    .stack
                    .pop()
                    .map_err(|_| Stop::Fatal("took more from its stack than was there"))?,
                _ => self.read(reference.wrapping_add(offset), Width::Word)?,
            };
        }
        Ok(fields)
    }

    /// Fills in a structure, unless its reference is null.
    pub fn give(&mut self, reference: u32, fields: &[u32]) -> Result<()> {
        (0..).step_by(4).zip(fields).try_for_each(|(offset, &field)| match reference {
            0 => Ok(()),
            STACK => self.stack.push(field).map_err(|_| Stop::Fatal("overflowed its stack")),
            _ => self.write(reference.wrapping_add(offset), Width::Word, field),
        })
    }

    /// Each value has a reference of its own.
    pub fn give_each(&mut self, references: &[u32], values: &[u32]) -> Result<()> {
        references.iter().zip(values).try_for_each(|(&it, &value)| self.give(it, &[value]))
    }
}
