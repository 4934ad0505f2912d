//! The dispatch loop. It has this shape because of how browsers compile WebAssembly.
//!
//! - **One `match` in one function.** An indirect call costs a bounds check and a type check, so
//!   a function for each op would be slower than a jump table.
//! - **It calls nothing.** One call, however rare, makes the browser keep the loop's variables in
//!   memory. So all that it uses is inlined, and whatever might allocate or fail makes it return.
//! - **Operands have one kind.** Each is a slot plus a constant, and no slot can be out of bounds.
//!   So there is one op for `add`, with no branch in it, where there could be nine.
//! - **Common pairs of ops take one turn of it.** That saves about a twelfth. Testing for the
//!   commonest ops ahead of the jump table helped on one processor, and was slower on another.
//!   Eight more pairs did not change the time.
//! - **Fuel is looked at only on a jump.** Code cannot run for long without one.
//! - **It returns often.** V8 optimises a function in the background, and uses the result only
//!   from its next call.

use super::code::Code;
use super::op::{Action, Op, OpIndex, Value, registers};
use crate::arithmetic;
use crate::memory::{Memory, Slot, word_index};
use crate::objects::{ObjectId, Objects, Relative};
use crate::stack::{Call, Shortcut, Stack};

/// Runs from the op at `index` until the fuel is gone or an op is not for this loop. Returns the
/// op that has not been run, and takes from `fuel` what has been used.
#[inline(never)]
pub fn run(
    code: &Code,
    memory: &mut Memory,
    stack: &mut Stack,
    objects: &Objects,
    index: OpIndex,
    fuel: &mut i32,
) -> (OpIndex, bool) {
    let mut machine = Machine { code, memory, stack, objects, index };
    let (ops, mut left) = (&code.ops[..], *fuel);
    let is_stuck = loop {
        left -= 1;
        let Some(op) = ops.get(machine.index as usize) else { break true };
        match machine.dispatch(op) {
            Some(Flow::Onward) => machine.index += 1,
            Some(Flow::To(target)) => {
                machine.index = target;
                if left <= 0 {
                    break false;
                }
            }
            None => break true,
        }
    };
    *fuel = left;
    (machine.index, is_stuck)
}

enum Flow {
    Onward,
    To(OpIndex),
}

struct Machine<'a> {
    code: &'a Code,
    memory: &'a mut Memory,
    stack: &'a mut Stack,
    objects: &'a Objects,
    index: OpIndex,
}

impl Machine<'_> {
    #[inline(always)]
    fn dispatch(&mut self, op: &Op) -> Option<Flow> {
        use Action::*;
        match op.action {
            CopyThenCopy => self.perform_pair(Copy, Copy, op),
            CopyThenAtMost => self.perform_pair(Copy, IfAtMost, op),
            CopyThenLess => self.perform_pair(Copy, IfLess, op),
            LoadThenAtMost => self.perform_pair(LoadWord, IfAtMost, op),
            LoadThenEqual => self.perform_pair(LoadWord, IfEqual, op),
            AtMostThenAtMost => self.perform_pair(IfAtMost, IfAtMost, op),
            action => self.perform(action, op),
        }
    }

    #[inline(always)]
    fn perform_pair(&mut self, first: Action, second: Action, op: &Op) -> Option<Flow> {
        if let jump @ Flow::To(_) = self.perform(first, op)? {
            return Some(jump);
        }
        self.index += 1;
        self.perform(second, self.code.ops.get(self.index as usize)?)
    }

    /// `None`, with nothing changed, if the op is for the plain interpreter.
    #[inline(always)]
    fn perform(&mut self, action: Action, op: &Op) -> Option<Flow> {
        let objects = self.objects;
        let [first, second, third, fourth] = &op.operands;
        let a = self.get(first);
        let branch =
            |condition| Some(if condition == op.when { Flow::To(op.target) } else { Flow::Onward });
        let result = match action {
            Action::Copy => a,
            Action::Add => a.wrapping_add(self.get(second)),
            Action::Subtract => a.wrapping_sub(self.get(second)),
            Action::Multiply => a.wrapping_mul(self.get(second)),
            Action::Divide => arithmetic::divide(a, self.get(second))?,
            Action::Remainder => arithmetic::remainder(a, self.get(second))?,
            Action::And => a & self.get(second),
            Action::Or => a | self.get(second),
            Action::LogicalShift => arithmetic::logical_shift(a, self.get(second)),
            Action::LoadWord => self.memory.word(word_index(a, self.get(second))),
            Action::LoadByte => self.memory.byte(a.wrapping_add(self.get(second))).into(),
            Action::Parent => self.relative(a, Relative::Parent)?,
            Action::Sibling => self.relative(a, Relative::Sibling)?,
            Action::Child => self.relative(a, Relative::Child)?,
            Action::Property => {
                objects.property(self.memory, ObjectId(a), self.get(second)).ok()?
            }
            Action::PropertyAddress => {
                objects.property_address(self.memory, ObjectId(a), self.get(second)).ok()?
            }
            Action::PropertySize => objects.property_size(self.memory, a),
            Action::Pop => self.stack.pop()?,

            Action::Push => return self.stack.push_quickly(a).map(|()| Flow::Onward),
            Action::StoreWord => {
                let (address, value) = (word_index(a, self.get(second)), self.get(third));
                return self.memory.set_word(address, value).is_ok().then_some(Flow::Onward);
            }
            Action::StoreByte => {
                let (address, value) = (a.wrapping_add(self.get(second)), self.get(third));
                return self.memory.set_byte(address, value as u8).is_ok().then_some(Flow::Onward);
            }
            Action::SetAttribute => {
                let attribute = self.get(second);
                let set = objects.set_attribute(self.memory, ObjectId(a), attribute, op.when);
                return set.is_ok().then_some(Flow::Onward);
            }

            Action::Jump => return Some(Flow::To(op.target)),
            Action::IfAtMost => {
                return Some(if a <= second.plus { Flow::To(op.target) } else { Flow::Onward });
            }
            Action::IfEqual => return branch(a == self.get(second)),
            Action::IfEqualAny => {
                return branch(
                    (a == self.get(second)) | (a == self.get(third)) | (a == self.get(fourth)),
                );
            }
            Action::IfLess => return branch((a as i16) < self.get(second) as i16),
            Action::IfBitsSet => return branch(!a & self.get(second) == 0),
            Action::IfArgumentGiven => return branch(self.stack.has_argument(a)),
            Action::IfInside => {
                return branch(self.relative(a, Relative::Parent)? == self.get(second));
            }
            Action::IfAttribute => {
                return branch(
                    objects.has_attribute(self.memory, ObjectId(a), self.get(second)).ok()?,
                );
            }
            Action::CopyIfGreater => {
                let bound = self.get(second);
                self.memory.set_slot(op.result, a);
                return branch(a as i16 > bound as i16);
            }
            Action::CopyIfLess => {
                let bound = self.get(second);
                self.memory.set_slot(op.result, a);
                return branch((a as i16) < bound as i16);
            }

            Action::Call => return self.call(op, a).map(Flow::To),
            Action::Return | Action::BranchReturn => return self.return_value(a).map(Flow::To),
            _ => return None,
        };
        self.memory.set_slot(op.result, result);
        Some(Flow::Onward)
    }

    #[inline(always)]
    fn get(&self, value: &Value) -> u16 {
        self.memory.slot(value.slot).wrapping_add(value.plus)
    }

    #[inline(always)]
    fn relative(&self, object: u16, relative: Relative) -> Option<u16> {
        Some(self.objects.relative(self.memory, ObjectId(object), relative).ok()?.0)
    }

    #[inline(always)]
    fn call(&mut self, op: &Op, packed: u16) -> Option<OpIndex> {
        let routine = self.code.routine(packed)?;
        let call = Call { return_to: op.target, receiver: op.receiver, arguments: op.arguments };
        let shortcut = Shortcut { op: self.index + 1, result: op.result };
        self.stack.enter_quickly(call, shortcut, self.memory.locals(), routine.local_count)?;
        let [_, first, second, third] = &op.operands;
        let arguments = [self.get(first), self.get(second), self.get(third)];
        self.memory.set_locals(routine.defaults);
        self.pass(op, 0, arguments[0]);
        self.pass(op, 1, arguments[1]);
        self.pass(op, 2, arguments[2]);
        if op.arguments > 0b111 {
            for index in 0..4 {
                self.pass(op, 3 + index, self.memory.slot(registers::late_argument(index)));
            }
        }
        Some(routine.entry)
    }

    #[inline(always)]
    fn pass(&mut self, op: &Op, index: u8, value: u16) {
        if op.arguments >> index != 0 {
            self.memory.set_slot(Slot::register(index), value);
        }
    }

    #[inline(always)]
    fn return_value(&mut self, value: u16) -> Option<OpIndex> {
        let shortcut = self.stack.leave_quickly(|&locals| self.memory.set_locals(locals))?;
        self.memory.set_slot(shortcut.result, value);
        Some(shortcut.op)
    }
}
