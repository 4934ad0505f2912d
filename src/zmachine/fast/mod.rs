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

mod code;
mod op;
mod run;
mod select;
mod translate;

pub use code::Code;

use super::ZMachine;
use super::fault::Fault;
use op::{Action, Origin, registers};

/// The most instructions for one call of the loop. V8 switches to a function's optimised code
/// only when the function is next called, so the loop must not stay in its first call for long.
const SLICE: u32 = 20_000;

impl ZMachine {
    pub(super) fn advance_fast(&mut self, code: &mut Code) -> Result<(), Fault> {
        let Self { memory, stack, objects, .. } = self;
        let entry = code.entry(memory, self.pc, stack.local_count());
        let Some(mut index) = entry.filter(|_| stack.make_room()) else {
            return self.advance_plainly();
        };
        let slice = self.fuel.0.min(SLICE) as i32;
        let mut left = slice;
        memory.set_locals(stack.locals);
        let (op, is_stuck) = loop {
            let is_stuck;
            (index, is_stuck) = run::run(code, memory, stack, objects, index, &mut left);
            let op = code.ops[index as usize];
            let routine = memory.slot(op.operands[0].slot).wrapping_add(op.operands[0].plus);
            if !is_stuck
                || op.action != Action::Call
                || code.learn_routine(memory, routine).is_none()
            {
                break (op, is_stuck);
            }
        };
        stack.locals = memory.locals();
        let Origin { address, held } = code.origins[index as usize].clone();
        for register in held.map(registers::held) {
            stack.push(memory.slot(register));
        }
        self.fuel.spend((slice - left) as u32);
        (self.pc, self.instruction) = (address, address);
        match op.action {
            Action::BranchReturn => self.return_from_routine(op.operands[0].plus),
            _ if !is_stuck => Ok(()),
            Action::Plain => self.execute(&code.instructions[op.target as usize]),
            _ => self.advance_plainly(),
        }
    }
}
