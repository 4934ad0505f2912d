//! Calls, returns and variables (Standard §5, §6).

use super::ZMachine;
use super::fault::Fault;
use super::header;
use super::instruction::{Outcome, Target, Variable};
use super::memory::Memory;
use super::stack::{Call, Locals, MAX_LOCALS, Receiver};
use super::story::Address;

/// What the main routine of version 6 returns to.
pub const NOWHERE: Address = 0;

/// The start of a routine (§5.2).
pub struct RoutineHeader {
    pub local_count: u8,
    /// From version 5 they are all 0.
    pub defaults: Locals,
    pub first_instruction: Address,
}

impl RoutineHeader {
    pub fn read(memory: &Memory, address: Address) -> Option<Self> {
        let local_count = memory.far_byte(address).filter(|&it| usize::from(it) <= MAX_LOCALS)?;
        let (mut defaults, mut first_instruction) = (Locals::default(), address + 1);
        for index in 0..if memory.story().version <= 4 { local_count.into() } else { 0 } {
            defaults.set(index, memory.far_word(first_instruction)?);
            first_instruction += 2;
        }
        memory.far_byte(first_instruction)?;
        Some(Self { local_count, defaults, first_instruction })
    }
}

impl ZMachine {
    /// Version 6 starts by calling a routine (§5.4).
    pub(super) fn start(&mut self) -> Result<(), Fault> {
        self.instruction = self.story().start();
        if self.story().version != 6 {
            self.pc = self.instruction;
            return Ok(());
        }
        self.pc = NOWHERE;
        self.call(self.story().header_word(header::START), &[], Receiver::Nobody)
    }

    pub(super) fn read(&mut self, variable: Variable) -> u16 {
        match variable {
            Variable::Stack => self.stack.pop().unwrap_or_else(|| self.read_below_stack()),
            Variable::Local(index) if index < self.stack.local_count() => {
                self.stack.locals.get(index.into())
            }
            Variable::Local(index) => self.missing_local(index).map_or(0, |it| *it),
            Variable::Global(index) => self.memory.word(self.memory.global(index)),
        }
    }

    pub(super) fn write(&mut self, variable: Variable, value: u16) -> Result<(), Fault> {
        match variable {
            Variable::Stack => self.stack.push(value).ok_or(Fault::StackOverflow)?,
            Variable::Local(index) if index < self.stack.local_count() => {
                self.stack.locals.set(index.into(), value)
            }
            Variable::Local(index) => {
                self.missing_local(index).into_iter().for_each(|it| *it = value)
            }
            Variable::Global(index) => {
                let written = self.memory.set_word(self.memory.global(index), value);
                written.unwrap_or_else(|fault| self.warn(fault));
            }
        }
        Ok(())
    }

    /// In Frotz a routine's locals lie just below its stack. So an empty stack gives the last of them,
    /// and released stories have come to depend on that.
    #[cold]
    fn below_stack(&mut self) -> Option<Variable> {
        self.warn(Fault::StackUnderflow);
        self.stack.local_count().checked_sub(1).map(Variable::Local)
    }

    #[cold]
    fn read_below_stack(&mut self) -> u16 {
        self.below_stack().map_or(0, |it| self.read(it))
    }

    /// In Frotz a routine's stack lies just above its locals. So a local that the routine lacks is
    /// one of the values that it has pushed.
    #[cold]
    fn missing_local(&mut self, index: u8) -> Option<&mut u16> {
        self.warn(Fault::NoSuchLocal(index));
        let place = index - self.stack.local_count();
        self.stack.own_values().get_mut(usize::from(place))
    }

    /// Reads the variable with this number. The top of the stack stays in place (§6.3.4).
    pub(super) fn read_referred(&mut self, number: u16) -> Result<u16, Fault> {
        Ok(match (Variable::referred_to(number)?, self.stack.own_values().last()) {
            (Variable::Stack, Some(&top)) => top,
            (variable, _) => self.read(variable),
        })
    }

    /// Writes the variable with this number. The top of the stack is replaced (§6.3.4).
    pub(super) fn write_referred(&mut self, number: u16, value: u16) -> Result<(), Fault> {
        match (Variable::referred_to(number)?, self.stack.own_values().last_mut()) {
            (Variable::Stack, Some(top)) => *top = value,
            (Variable::Stack, None) => {
                self.below_stack().map_or(Ok(()), |it| self.write(it, value))?
            }
            (variable, _) => self.write(variable, value)?,
        }
        Ok(())
    }

    /// Adds to the variable with this number, and returns its new value.
    pub(super) fn add_to_referred(&mut self, number: u16, change: i16) -> Result<i16, Fault> {
        let value = self.read_referred(number)?.wrapping_add_signed(change);
        self.write_referred(number, value)?;
        Ok(value as i16)
    }

    /// Finishes an instruction: stores its result, and branches on whether that is not 0.
    pub(super) fn store_and_branch(&mut self, outcome: Outcome, result: u16) -> Result<(), Fault> {
        if let Some(variable) = outcome.store {
            self.write(variable, result)?;
        }
        match outcome.branch.filter(|branch| branch.when == (result != 0)).map(|it| it.target) {
            Some(Target::Return(value)) => self.return_from_routine(value.into())?,
            Some(Target::Address(address)) => self.pc = address,
            None => {}
        }
        Ok(())
    }

    pub(super) fn call(
        &mut self,
        packed: u16,
        arguments: &[u16],
        receiver: Receiver,
    ) -> Result<(), Fault> {
        if packed == 0 {
            return self.deliver(receiver, 0);
        }
        let address = self.story().routine_address(packed);
        let routine =
            RoutineHeader::read(&self.memory, address).ok_or(Fault::NotARoutine(address))?;
        let mut locals = routine.defaults;
        arguments.iter().enumerate().for_each(|(index, &value)| locals.set(index, value));
        let call = Call { return_to: self.pc, receiver, arguments: (1 << arguments.len()) - 1 };
        self.stack.enter(call, routine.local_count, locals).ok_or(Fault::StackOverflow)?;
        self.pc = routine.first_instruction;
        Ok(())
    }

    pub(super) fn return_from_routine(&mut self, value: u16) -> Result<(), Fault> {
        let call = self.stack.leave().filter(|call| call.return_to != NOWHERE);
        let call = call.ok_or(Fault::ReturnFromMain)?;
        self.pc = call.return_to;
        self.deliver(call.receiver, value)
    }

    fn deliver(&mut self, receiver: Receiver, value: u16) -> Result<(), Fault> {
        match receiver {
            Receiver::Nobody => Ok(()),
            Receiver::Variable(variable) => self.write(variable, value),
            Receiver::Interrupt => self.finish_interrupt(value),
        }
    }

    /// Quetzal fixes a frame's number as its depth, so that it survives a save.
    #[inline(never)]
    pub(super) fn throw(&mut self, value: u16, frame: u16) -> Result<(), Fault> {
        if u32::from(frame) > self.stack.depth() {
            return Err(Fault::NoSuchFrame(frame));
        }
        while self.stack.depth() > frame.into() {
            if self.stack.leave().is_some_and(|call| call.receiver == Receiver::Interrupt) {
                self.interrupts.pop();
            }
        }
        self.return_from_routine(value)
    }
}
