//! Calling, returning, catching and throwing.

use std::mem::take;

use crate::Glulx;
use crate::fault::{Fault, Result};
use crate::instruction::{FunctionHeader, Operand};
use crate::stack::Stub;
use crate::strings::Cursor;

impl Glulx {
    /// Leads back to the next instruction, with a value for `result`.
    pub(crate) fn stub_for(&self, result: Operand) -> Stub {
        let (kind, address) = match result {
            Operand::Constant(_) => (Stub::DISCARD, 0),
            Operand::Memory(address) => (Stub::MEMORY, address),
            Operand::Local(offset) => (Stub::LOCAL, offset),
            Operand::Stack => (Stub::PUSH, 0),
        };
        Stub { kind, address, pc: self.pc }
    }

    /// Pops so many for `action`.
    pub(crate) fn with_arguments<T>(
        &mut self,
        count: u32,
        action: impl FnOnce(&mut Self, &[u32]) -> Result<T>,
    ) -> Result<T> {
        let mut arguments = take(&mut self.arguments);
        arguments.clear();
        self.stack.pop_many(count, &mut arguments)?;
        let result = action(self, &arguments);
        self.arguments = arguments;
        result
    }

    #[inline(always)]
    pub(crate) fn call(&mut self, function: u32, arguments: &[u32], result: Operand) -> Result<()> {
        self.stack.push_stub(self.stub_for(result))?;
        self.enter(function, arguments)
    }

    pub(crate) fn tail_call(&mut self, function: u32, arguments: &[u32]) -> Result<()> {
        self.stack.pop_frame();
        self.enter(function, arguments)
    }

    /// The stub that it is to return to is on the stack.
    pub(crate) fn enter(&mut self, function: u32, arguments: &[u32]) -> Result<()> {
        if let Some(number) = self.accelerator.function_at(function) {
            let value = self.run_accelerated(number, arguments)?;
            return self.resume(value);
        }
        if self.is_fast
            && (self.call_compiled(function, arguments)? || self.begin_small(function, arguments))
        {
            return Ok(());
        }
        self.begin(function, arguments)
    }

    #[inline(never)]
    fn begin(&mut self, function: u32, arguments: &[u32]) -> Result<()> {
        let header = FunctionHeader::read(&self.memory, function)?;
        self.stack.push_frame(header.format.clone(), header.local_words)?;
        if header.takes_stack {
            arguments.iter().rev().try_for_each(|&it| self.stack.push(it))?;
            self.stack.push(arguments.len() as u32)?;
        } else {
            for ((offset, size), &value) in header.locals().zip(arguments) {
                self.stack.set_local(offset, size, value)?;
            }
        }
        let work = header.format.len() + header.local_words;
        self.pc = header.code;
        self.spend(work as u32 / 16);
        Ok(())
    }

    /// Returns from the running function.
    pub(crate) fn leave(&mut self, value: u32) -> Result<()> {
        self.stack.pop_frame();
        self.resume(value)
    }

    /// Carries on from the stub on top of the stack. With none, the story is over.
    pub(crate) fn resume(&mut self, value: u32) -> Result<()> {
        if self.stack.top() == 0 {
            return Err(Fault::Quit);
        }
        let stub = self.stack.pop_stub()?;
        let result = match stub.kind {
            Stub::DISCARD | Stub::CODE => Operand::Constant(0),
            Stub::MEMORY => Operand::Memory(stub.address),
            Stub::LOCAL => Operand::Local(stub.address),
            Stub::PUSH => Operand::Stack,
            _ => return Cursor::of(stub).map(|it| self.printing = Some(it)),
        };
        self.pc = stub.pc;
        self.store(result, 4, value)
    }

    pub(crate) fn catch(&mut self, result: Operand) -> Result<()> {
        self.stack.push_stub(self.stub_for(result))?;
        self.store(result, 4, 4 * self.stack.top() as u32)
    }

    pub(crate) fn throw(&mut self, value: u32, token: u32) -> Result<()> {
        if token == 0 {
            return Err(Fault::BadCallStub);
        }
        self.stack.unwind(token)?;
        self.resume(value)
    }
}
