//! The dispatch loop.
//!
//! Every op changes memory only as its last act, so one that fails can be taken back by putting
//! back the stack's extent. The plain interpreter then runs it again, and reports what is wrong.
//!
//! That is why all here returns a bare `Option` of one integer. Passing `Result<_, Fault>` and an
//! enum of outcomes instead left hundreds of half-written values alive around the loop, which V8
//! spilled on every turn of it: the same loop took twice as long.

use std::mem::take;

use super::op::{Action, Op, OpIndex, Place};
use super::translate::Code;
use crate::zmachine::arithmetic;
use crate::zmachine::memory::{Memory, word_index};
use crate::zmachine::objects::{ObjectId, Objects, Relative};
use crate::zmachine::routines::RoutineHeader;
use crate::zmachine::stack::{Receiver, Stack};

/// Runs from the op at `index` until the fuel is gone or an op is not for this loop. Returns the
/// op that has not been run, and the fuel left.
#[inline(never)]
pub fn run(
    code: &Code,
    memory: &mut Memory,
    stack: &mut Stack,
    objects: Objects,
    mut index: OpIndex,
    mut fuel: u32,
) -> (OpIndex, u32) {
    // As a local, the stack's extent can live in registers.
    let mut machine = Registers { code, memory, stack: take(stack), objects };
    let ops = code.ops();
    while fuel > 0 {
        let before = machine.stack.extent;
        let Some(next) = machine.perform(&ops[index as usize], index + 1) else {
            machine.stack.extent = before;
            break;
        };
        (index, fuel) = (next, fuel - 1);
    }
    *stack = machine.stack;
    (index, fuel)
}

struct Registers<'a> {
    code: &'a Code,
    memory: &'a mut Memory,
    stack: Stack,
    objects: Objects,
}

impl Registers<'_> {
    /// Returns the op to run after this one.
    #[inline(always)]
    fn perform(&mut self, op: &Op, next: OpIndex) -> Option<OpIndex> {
        let objects = self.objects;
        let [first, second, third, _] = &op.operands;
        let a = self.get(first)?;
        let b = self.get(second)?;
        let result = match op.action {
            Action::Copy => a,
            Action::Add => a.wrapping_add(b),
            Action::Subtract => a.wrapping_sub(b),
            Action::Multiply => a.wrapping_mul(b),
            Action::Divide => arithmetic::divide(a, b)?,
            Action::Remainder => arithmetic::remainder(a, b)?,
            Action::And => a & b,
            Action::Or => a | b,
            Action::Not => !a,
            Action::LogicalShift => arithmetic::logical_shift(a, b),
            Action::LoadWord => self.memory.word(word_index(a, b)),
            Action::LoadByte => self.memory.byte(a.wrapping_add(b)).into(),
            Action::Parent => self.relative(a, Relative::Parent)?,
            Action::Sibling => self.relative(a, Relative::Sibling)?,
            Action::Child => self.relative(a, Relative::Child)?,
            Action::Property => objects.property(self.memory, ObjectId(a), b).ok()?,
            Action::PropertyAddress => {
                objects.property_address(self.memory, ObjectId(a), b).ok()?
            }
            Action::PropertySize => objects.property_size(self.memory, a),

            Action::Jump => return Some(op.target),
            Action::IfEqual => return Some(op.branch(a == b, next)),
            Action::IfLess => return Some(op.branch((a as i16) < b as i16, next)),
            Action::IfGreater => return Some(op.branch(a as i16 > b as i16, next)),
            Action::IfBitsSet => return Some(op.branch(a & b == b, next)),
            Action::IfEqualAny => {
                let mut found = a == b;
                for place in &op.operands[2..op.operand_count.into()] {
                    found |= self.get(place)? == a;
                }
                return Some(op.branch(found, next));
            }
            Action::IncrementIfGreater => {
                self.set(first, a.wrapping_add(1))?;
                return Some(op.branch(a.wrapping_add(1) as i16 > b as i16, next));
            }
            Action::DecrementIfLess => {
                self.set(first, a.wrapping_sub(1))?;
                return Some(op.branch((a.wrapping_sub(1) as i16) < b as i16, next));
            }
            Action::IfArgumentGiven => return Some(op.branch(self.stack.has_argument(a), next)),
            Action::IfInside => {
                return Some(op.branch(self.relative(a, Relative::Parent)? == b, next));
            }
            Action::IfAttribute => {
                let is_set = objects.has_attribute(self.memory, ObjectId(a), b).ok()?;
                return Some(op.branch(is_set, next));
            }

            Action::StoreWord => {
                let value = self.get(third)?;
                return self.memory.set_word(word_index(a, b), value).is_ok().then_some(next);
            }
            Action::StoreByte => {
                let value = self.get(third)? as u8;
                return self.memory.set_byte(a.wrapping_add(b), value).is_ok().then_some(next);
            }
            Action::Call => return self.call(op, a, b),
            Action::Return | Action::BranchReturn => return self.return_value(a),
            Action::Plain | Action::Leave => return None,
        };
        self.set(&op.result, result)?;
        match op.action {
            Action::Sibling | Action::Child => Some(op.branch(result != 0, next)),
            _ => Some(next),
        }
    }

    #[inline(always)]
    fn get(&mut self, place: &Place) -> Option<u16> {
        match *place {
            Place::Constant(value) => Some(value),
            Place::Local(index) => self.stack.local(index).copied(),
            Place::Global(address) => Some(self.memory.word(address)),
            Place::Stack => self.stack.pop(),
        }
    }

    #[inline(always)]
    fn set(&mut self, place: &Place, value: u16) -> Option<()> {
        match *place {
            Place::Constant(_) => Some(()),
            Place::Local(index) => self.stack.local(index).map(|local| *local = value),
            Place::Global(address) => self.memory.set_word(address, value).ok(),
            Place::Stack => self.stack.push(value),
        }
    }

    #[inline(always)]
    fn relative(&self, object: u16, relative: Relative) -> Option<u16> {
        Some(self.objects.relative(self.memory, ObjectId(object), relative).ok()?.0)
    }

    #[inline(always)]
    fn call(&mut self, op: &Op, packed: u16, first: u16) -> Option<OpIndex> {
        let arguments = [first, self.get(&op.operands[2])?, self.get(&op.operands[3])?];
        let arguments = &arguments[..usize::from(op.operand_count) - 1];
        let address = self.memory.story().routine_address(packed);
        let routine = RoutineHeader::read(self.memory, address).filter(|_| packed != 0)?;
        let entry = self.code.known(routine.first_instruction)?;
        routine.enter(self.memory, &mut self.stack, arguments, op.target, op.store.into())?;
        Some(entry)
    }

    #[inline(always)]
    fn return_value(&mut self, value: u16) -> Option<OpIndex> {
        let call = self.stack.leave()?;
        let entry = self.code.known(call.return_to)?;
        match call.receiver {
            Receiver::Nobody => {}
            Receiver::Variable(variable) => self.set(&Place::of(variable, self.memory), value)?,
            Receiver::Interrupt => return None,
        }
        Some(entry)
    }
}
