//! The fast interpreter.
//!
//! Most of a story's time goes to some thirty instructions that only move words about, and a
//! plain interpreter spends most of theirs decoding them. Code in static or high memory cannot
//! change, so [`translate`] turns it into [`op`]s once, with global addresses and branch targets
//! settled, and [`run`] loops over those.
//!
//! The loop knows only the usual case. Before anything else (printing, input, a fault, a stack
//! that must grow) it stops at the start of the instruction, and the plain interpreter takes that
//! one. Code in writable memory is never translated, so it may rewrite itself freely.
//!
//! The machine's state holds addresses, never positions in the translation. So the two
//! interpreters can change places at any instruction, and a saved position knows of neither.

mod op;
mod run;
mod translate;

pub use translate::Code;

use super::ZMachine;
use super::fault::Fault;
use op::{Action, Place};

/// The most instructions for one call of the loop. V8 switches to a function's optimised code
/// only when the function is next called, so the loop must not stay in its first call for long.
const SLICE: u32 = 20_000;

impl ZMachine {
    pub(super) fn advance_fast(&mut self, code: &mut Code) -> Result<(), Fault> {
        let Some(start) = code.entry(&self.memory, self.pc) else { return self.advance_plainly() };
        let slice = self.fuel.0.min(SLICE);
        let (index, left) =
            run::run(code, &mut self.memory, &mut self.stack, self.objects, start, slice);
        self.fuel.spend(slice - left);
        let op = &code.ops()[index as usize];
        (self.pc, self.instruction) = (op.address, op.address);
        match op.action {
            Action::BranchReturn => {
                self.stack.reserve();
                self.return_from_routine((op.operands[0] == Place::Constant(1)).into())
            }
            _ if left == 0 => Ok(()),
            Action::Plain => self.execute(code.instruction(op.target)),
            _ => self.advance_plainly(),
        }
    }
}
