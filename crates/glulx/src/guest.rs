//! Calls Glk, and lends it memory and the stack as Glulx passes arguments (Glulx, "glk").

use std::cell::Cell;

use glk::{Glk, Stop, Width};

use crate::Glulx;
use crate::fault::Result;
use crate::memory::Memory;
use crate::stack::Stack;

/// A reference to this is to the stack.
const STACK: u32 = u32::MAX;
/// About how many instructions a call takes as long as.
const CALL_COST: u32 = 30;

pub struct Guest<'a> {
    memory: &'a mut Memory,
    stack: &'a mut Stack,
    /// How often Glk has read memory. A call may read millions of characters and print none.
    reads: Cell<u32>,
}

impl<'a> Guest<'a> {
    pub fn new(memory: &'a mut Memory, stack: &'a mut Stack) -> Self {
        Self { memory, stack, reads: Cell::new(0) }
    }
}

impl glk::Guest for Guest<'_> {
    fn read(&self, address: u32, width: Width) -> Result<u32, Stop> {
        self.reads.set(self.reads.get().saturating_add(1));
        self.memory.get(address, width.bytes()).map_err(|_| Stop::Read(address))
    }

    fn write(&mut self, address: u32, width: Width, value: u32) -> Result<(), Stop> {
        self.memory.set(address, width.bytes(), value).map_err(|_| Stop::Write(address))
    }

    fn string(&self, address: u32, width: Width) -> Result<u32, Stop> {
        match (self.read(address, Width::Byte)?, width) {
            (0xe0, Width::Byte) | (0xe2, Width::Word) => Ok(address + width.bytes()),
            _ => Err(Stop::Fatal("gave Glk something other than a plain string")),
        }
    }

    fn take(&mut self, reference: u32, fields: &mut [u32]) -> Result<(), Stop> {
        for (offset, field) in (0..).step_by(4).zip(fields) {
            *field = match reference {
                STACK => self
                    .stack
                    .pop()
                    .map_err(|_| Stop::Fatal("took more from its stack than was there"))?,
                _ => self.read(reference.wrapping_add(offset), Width::Word)?,
            };
        }
        Ok(())
    }

    fn give(&mut self, reference: u32, fields: &[u32]) -> Result<(), Stop> {
        (0..).step_by(4).zip(fields).try_for_each(|(offset, &field)| match reference {
            STACK => self.stack.push(field).map_err(|_| Stop::Fatal("overflowed its stack")),
            _ => self.write(reference.wrapping_add(offset), Width::Word, field),
        })
    }
}

impl Glulx {
    pub(crate) fn call_glk(&mut self, selector: u32, arguments: &[u32]) -> Result<u32> {
        self.with_glk(|glk, guest| glk.call(guest, selector, arguments))
    }

    /// Charges for Glk's work, and ends the step if the screen has enough to do.
    pub(crate) fn with_glk<T>(
        &mut self,
        action: impl FnOnce(&mut Glk, &mut Guest) -> Result<T, Stop>,
    ) -> Result<T> {
        let mut guest = Guest::new(&mut self.memory, &mut self.stack);
        let result = action(&mut self.glk, &mut guest);
        let work = self.glk.take_work().saturating_add(guest.reads.get()).saturating_add(CALL_COST);
        self.spend(if self.glk.is_full() { u32::MAX } else { work });
        Ok(result?)
    }
}
