//! Routines that the interpreter calls (Standard §6.4): for a timer, a sound's end or a new line.

use super::fault::Fault;
use super::keyboard::Read;
use super::screen::Backlog;
use super::stack::Receiver;
use super::{Phase, ZMachine};

/// Why a routine was called, with what it has put off.
#[derive(Clone)]
pub enum Interrupt {
    Timer(Read),
    Sound(Read),
    /// With the read that was about to resume, if any.
    NewLine(Backlog, Option<Read>),
}

impl ZMachine {
    pub(super) fn interrupt(&mut self, cause: Interrupt, routine: u16) -> Result<(), Fault> {
        // If the routine cannot be called, the fault is that of the read.
        if let Interrupt::Timer(read) | Interrupt::Sound(read) = &cause {
            self.instruction = read.instruction;
        }
        self.phase = Phase::Running;
        self.interrupts.push(cause);
        self.call(routine, &[], Receiver::Interrupt)
    }

    /// Goes back to a read, once whatever its interrupt routine printed has been set.
    pub(super) fn resume_read(&mut self, read: Read) -> Result<(), Fault> {
        if self.screen.has_backlog(true) { self.typeset(true) } else { self.begin_read(read) }
    }

    /// The routine has returned.
    pub(super) fn finish_interrupt(&mut self, result: u16) -> Result<(), Fault> {
        match self.interrupts.pop() {
            Some(Interrupt::Timer(read)) if result != 0 => self.time_out(read),
            Some(Interrupt::Timer(read) | Interrupt::Sound(read)) => {
                self.phase = Phase::Resuming(read);
                Ok(())
            }
            Some(Interrupt::NewLine(backlog, read)) => {
                self.screen.resume_backlog(backlog);
                self.phase = read.map_or(Phase::Running, Phase::Resuming);
                Ok(())
            }
            None => Ok(()),
        }
    }
}
