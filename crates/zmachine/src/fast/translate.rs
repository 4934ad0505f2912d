//! Turns instructions into ops.
//!
//! Compilers pass the parts of an expression over the stack. So a pushed value is only *held*, in a
//! register, and is really pushed if it is still there at a branch or call. Each op's [`Origin`]
//! says what is held before it. Only an address at which nothing is held can be entered.

use std::ops::Range;

use super::code::Code;
use super::op::{Action, Op, OpIndex, Origin, Value, registers};
use super::select::select;
use crate::instruction::{Instruction, MAX_OPERANDS, Operand, Target, Variable};
use crate::memory::{Memory, Slot};
use crate::opcodes::{FINAL, Opcode, REFERENCE};
use crate::story::Address;

/// There must be registers below for all of an instruction's operands.
const NOTHING_HELD: Range<u8> = MAX_OPERANDS as u8..MAX_OPERANDS as u8;
const MAX_HELD: usize = 4;

/// Translates all that can be reached from `start` without a call.
pub fn translate(code: &mut Code, memory: &Memory, start: Address, local_count: u8) -> OpIndex {
    let origin = Origin { address: start, held: NOTHING_HELD };
    let mut translator = Translator { code, memory, local_count, origin, branches: Vec::new() };
    let entry = translator.translate_block(start);
    while let Some((from, address, target)) = translator.branches.pop() {
        translator.code.ops[from as usize].target = translator.resolve(address, target);
    }
    for first in entry as usize..code.ops.len() - 1 {
        code.ops[first].action = code.ops[first].action.followed_by(code.ops[first + 1].action);
    }
    entry
}

struct Translator<'a> {
    code: &'a mut Code,
    memory: &'a Memory,
    local_count: u8,
    /// The origin of the next op.
    origin: Origin,
    /// The ops whose targets are still to be set, with their instructions' addresses.
    branches: Vec<(OpIndex, Address, Target)>,
}

/// Where an operand or a result is. `None` is the stack.
type Place = Option<Value>;

impl Translator<'_> {
    fn emit(&mut self, op: Op) -> OpIndex {
        self.code.ops.push(op);
        self.code.origins.push(self.origin.clone());
        self.code.ops.len() as OpIndex - 1
    }

    fn resolve(&mut self, from: Address, target: Target) -> OpIndex {
        self.origin = Origin { address: from, held: NOTHING_HELD };
        match target {
            Target::Return(value) => self.emit(Op::returning(value)),
            Target::Address(address) => match self.code.known(address, self.local_count) {
                Some((index, true)) => index,
                _ => self.translate_block(address),
            },
        }
    }

    /// Translates instructions in the order that they run if no branch is taken.
    fn translate_block(&mut self, start: Address) -> OpIndex {
        let first = self.code.ops.len() as OpIndex;
        self.origin.held = NOTHING_HELD;
        let mut next = Some(start);
        while let Some(address) = next {
            self.origin.address = address;
            next = self.instruction_at(address);
        }
        first
    }

    /// Gives the address to go on from.
    fn instruction_at(&mut self, address: Address) -> Option<Address> {
        let known = self.code.known(address, self.local_count);
        if let Some((index, true)) = known {
            self.join(index);
            return None;
        }
        if known.is_none() && self.origin.held.is_empty() {
            self.code.mark(address, self.local_count);
        }
        let is_wanted = known.is_none()
            && !self.memory.is_writable(address)
            && self.code.has_room(self.branches.len());
        let Some(Ok(instruction)) = is_wanted.then(|| Instruction::decode(self.memory, address))
        else {
            self.emit(Op::bare(Action::Leave, 0));
            return None;
        };
        if let (Opcode::Jump, Some(destination)) = (instruction.opcode(), instruction.destination())
        {
            self.push_held(0);
            return Some(destination);
        }
        if self.instruction(&instruction).is_none() {
            self.emit(Op::bare(Action::Plain, self.code.instructions.len() as u32));
            self.code.instructions.push(instruction);
            self.origin.held = NOTHING_HELD;
        }
        (!instruction.definition.has(FINAL)).then_some(instruction.next)
    }

    /// Goes on at an op that exists. If that is a loop's test, a copy of it saves the jump.
    fn join(&mut self, index: OpIndex) {
        self.push_held(0);
        if let Some(test) = self.code.ops.get(index as usize).filter(|op| op.is_test()) {
            self.emit(Op { target: index + 1, ..test.opposite() });
        }
        self.emit(Op::bare(Action::Jump, index));
    }

    /// `None`, with nothing emitted, if the instruction is not one for the fast loop.
    fn instruction(&mut self, instruction: &Instruction) -> Option<()> {
        let (opcode, outcome) = (instruction.opcode(), instruction.outcome);
        let (places, count, result) = self.places(instruction)?;
        select(opcode, [Value::ZERO; 4], count)?;

        let goes_elsewhere = outcome.branch.is_some() || opcode == Opcode::Call;
        let ([a, b, c, d, late @ ..], mut held) = self.fetch(&places[..count], goes_elsewhere);
        let mut op = select(opcode, [a, b, c, d], count)?;
        if opcode == Opcode::Call {
            for (index, &value) in (0..).zip(&late[..count.saturating_sub(4)]) {
                self.emit(Op::new(Action::Copy, value, registers::late_argument(index)));
            }
            (op.receiver, op.arguments) = (outcome.store.into(), (1 << (count - 1)) - 1);
            op.target = instruction.next;
        }
        op.result = result.map_or(registers::SPARE, |it| it.slot);
        if let Some(branch) = outcome.branch {
            if outcome.store.is_some() {
                self.emit(op);
                if result.is_none() {
                    self.emit(Op::new(Action::Push, Value::of(op.result), registers::SPARE));
                }
                op = Op::if_within(Value::of(op.result), 1, u16::MAX);
            }
            let index = self.emit(if branch.when { op } else { op.opposite() });
            self.branches.push((index, instruction.address, branch.target));
        } else {
            if result.is_none() {
                op.result = registers::held(held.end);
                held.end += 1;
            }
            self.emit(op);
        }
        self.origin.held = held;
        Some(())
    }

    /// Where the operands are, how many there are, and where the result goes.
    fn places(&self, instruction: &Instruction) -> Option<([Place; MAX_OPERANDS], usize, Place)> {
        let mut places = [Some(Value::ZERO); MAX_OPERANDS];
        let mut count = instruction.operands().len();
        for (place, &operand) in places.iter_mut().zip(instruction.operands()) {
            *place = match operand {
                Operand::Variable(variable) => self.place(variable)?,
                constant => Some(Value::ZERO.plus(constant.constant()?)),
            };
        }
        let mut result = Some(Value::of(registers::SPARE));
        if instruction.definition.has(REFERENCE) {
            // Using the stack in place is rare, and is left to the plain interpreter.
            let variable = Variable::referred_to(instruction.first_constant()?).ok()?;
            places[0] = Some(self.place(variable)??);
            result = places[0];
        }
        match (instruction.opcode(), instruction.outcome.store) {
            (Opcode::Pull, _) if count > 1 => return None,
            (Opcode::Pull | Opcode::RetPopped, _) => (places[count], count) = (None, count + 1),
            (Opcode::Push, _) => result = None,
            (_, Some(variable)) => result = self.place(variable)?,
            _ => {}
        }
        Some((places, count, result))
    }

    /// `None` if using the variable takes a check.
    fn place(&self, variable: Variable) -> Option<Place> {
        let slot = match variable {
            Variable::Stack => return Some(None),
            Variable::Local(index) => (index < self.local_count).then(|| Slot::register(index)),
            Variable::Global(index) => self.memory.slot_of(self.memory.global(index)),
        };
        slot.map(|slot| Some(Value::of(slot)))
    }

    /// Brings the operands into registers. Also gives what is held once they have been used, which
    /// is nothing if the instruction `goes_elsewhere`.
    fn fetch(&mut self, places: &[Place], goes_elsewhere: bool) -> ([Value; 8], Range<u8>) {
        let pops = places.iter().filter(|place| place.is_none()).count();
        if goes_elsewhere || self.origin.held.len() >= MAX_HELD {
            self.push_held(pops);
        }
        while self.origin.held.len() < pops {
            let below = self.origin.held.start - 1;
            self.emit(Op::new(Action::Pop, Value::ZERO, registers::held(below)));
            self.origin.held.start = below;
        }
        let mut held = self.origin.held.clone();
        let mut copied = if pops > 0 { self.take_back_copy() } else { None };
        let mut values = [Value::ZERO; MAX_OPERANDS];
        for (value, place) in values.iter_mut().zip(places) {
            *value = place.unwrap_or_else(|| {
                held.end -= 1;
                copied.take().unwrap_or(Value::of(registers::held(held.end)))
            });
        }
        (values, if held.is_empty() { NOTHING_HELD } else { held })
    }

    /// If the last op only copied a value to the top of the stack, the next can use that itself.
    fn take_back_copy(&mut self) -> Option<Value> {
        let top = registers::held(self.origin.held.end - 1);
        let copy = self.code.ops.pop_if(|op| op.action == Action::Copy && op.result == top)?;
        self.origin = self.code.origins.pop()?;
        Some(copy.operands[0])
    }

    /// Really pushes all but the top `kept` of the held values.
    fn push_held(&mut self, kept: usize) {
        while self.origin.held.len() > kept {
            let lowest = Value::of(registers::held(self.origin.held.start));
            self.emit(Op::new(Action::Push, lowest, registers::SPARE));
            self.origin.held.start += 1;
        }
        if self.origin.held.is_empty() {
            self.origin.held = NOTHING_HELD;
        }
    }
}
