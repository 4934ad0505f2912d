//! The fast interpreter.
//!
//! Most of a story's time goes to some forty instructions that only move words about, and a plain
//! interpreter spends most of theirs on decoding. Code in static or high memory cannot change, so
//! [`translate`] turns it once into [`op`]s for a register machine, and [`run`] loops over those.
//!
//! The loop knows only the usual case. Before anything else (printing, input, a fault, a stack
//! that must grow) it stops. The op's origin then says which instruction the plain interpreter is
//! to take, and which registers belong on the stack. Code in writable memory is never translated,
//! so it may rewrite itself freely.
//!
//! Between two runs of the loop the machine is exactly as the plain interpreter would have left
//! it. So the two can change places at any instruction, and a saved position knows of neither.
//!
//! Compiling busy routines to WebAssembly gained 1.7 times on a long run, and slowed every
//! walkthrough. Native versions of the compiler's routines would gain little: none is that busy.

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
