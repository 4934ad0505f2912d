//! Calls Glk, and lends it memory and the stack as Glulx passes arguments (Glulx, "glk").

use glk::{Glk, Stop, Width};

use crate::Glulx;
use crate::fault::Result;
use crate::memory::Memory;
use crate::stack::Stack;

/// A reference to this is to the stack.
const STACK: u32 = u32::MAX;
/// About how many instructions a call takes as long as.
const CALL_COST: u32 = 10;

pub struct Guest<'a> {
    pub memory: &'a mut Memory,
    pub stack: &'a mut Stack,
}

impl glk::Guest for Guest<'_> {
    fn read(&self, address: u32, width: Width) -> Result<u32, Stop> {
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

    /// Charges for its work, and ends the step if the screen has enough to do.
    pub(crate) fn with_glk<T>(
        &mut self,
        action: impl FnOnce(&mut Glk, &mut Guest) -> Result<T, Stop>,
    ) -> Result<T> {
        let result =
            action(&mut self.glk, &mut Guest { memory: &mut self.memory, stack: &mut self.stack });
        let work = if self.glk.is_full() {
            u32::MAX
        } else {
            CALL_COST.saturating_add(self.glk.take_work())
        };
        self.spend(work);
        Ok(result?)
    }
}
