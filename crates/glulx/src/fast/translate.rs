//! Translates a run of instructions, up to a call, a return or a jump back.

use super::Code;
use super::op::{Action, Call, LAPS, MAX_HEIGHT, Op, Origin, SPARE, Source, ZERO};
use crate::Glulx;
use crate::instruction::{Instruction, Operand};
use crate::opcodes::{BRANCH, Opcode, STORE};

const LONGEST: usize = 48;
const NONE: Source = (ZERO, 0);

struct Translator<'a> {
    code: &'a mut Code,
    ram_start: u32,
    /// Memory is never smaller.
    least_size: u32,
    locals: u8,
    /// The origin of the instruction that is being translated.
    origin: Origin,
    /// Each op that branches, and where to. What they lead to is added after the run.
    branches: Vec<(usize, Destination)>,
}

enum Destination {
    Return(Origin, u32),
    Forward(Origin),
    Back(Origin),
}

/// From the machine's next instruction. Gives the first op.
#[cold]
#[inline(never)]
pub fn translate(machine: &mut Glulx, locals: u8, height: u8) -> u32 {
    let Glulx { code, memory, story, pc, .. } = machine;
    let (entry, origin) = (code.ops.len(), Origin { address: *pc, height });
    let (ram_start, least_size) = (memory.ram_start(), story.header.memory_end);
    let mut it = Translator { code, ram_start, least_size, locals, origin, branches: Vec::new() };
    loop {
        let Some(instruction) = Instruction::decode(memory, it.origin.address)
            .ok()
            .filter(|each| it.can_translate(each))
        else {
            it.add(Action::Other, [NONE; 3]);
            break;
        };
        let Some(next) = it.instruction(&instruction) else { break };
        if it.code.ops.len() - entry > LONGEST {
            it.branch(Action::IfEqual, NONE, NONE, Destination::Forward(next));
            break;
        }
        it.origin = next;
    }
    for (from, destination) in std::mem::take(&mut it.branches) {
        it.destination(from, destination);
    }
    entry as u32
}

impl Translator<'_> {
    fn add(&mut self, action: Action, sources: [Source; 3]) -> usize {
        self.code.ops.push(Op::new(action, sources));
        self.code.origins.push(self.origin);
        self.code.ops.len() - 1
    }

    /// Whether it is fixed, and its operands cannot fault.
    fn can_translate(&self, instruction: &Instruction) -> bool {
        let (ram_start, end) = (self.ram_start, self.least_size);
        let mut values = self.origin.height - self.locals;
        let is_safe = |(operand, role)| match operand {
            Operand::Constant(_) => true,
            _ if role == BRANCH => false,
            Operand::Stack if role == STORE => usize::from(self.origin.height) < MAX_HEIGHT,
            Operand::Stack => values.checked_sub(1).map(|it| values = it).is_some(),
            Operand::Local(offset) => offset % 4 == 0 && offset / 4 < self.locals.into(),
            Operand::Memory(address) => {
                address <= end - 4 && (role != STORE || address >= ram_start)
            }
        };
        let is_known = match instruction.opcode {
            Opcode::Call => matches!(instruction.operands[1], Operand::Constant(_)),
            opcode => action_of(opcode).is_some(),
        };
        is_known && instruction.next <= ram_start && instruction.roles().all(is_safe)
    }

    /// Gives where the run goes on, if it does.
    fn instruction(&mut self, instruction: &Instruction) -> Option<Origin> {
        let (mut sources, mut height, mut result) = ([NONE; 4], self.origin.height, None);
        for (index, (operand, role)) in instruction.roles().enumerate() {
            match operand {
                _ if role == STORE => result = Some(operand),
                _ if role == BRANCH => {}
                Operand::Constant(value) => sources[index] = (ZERO, value),
                Operand::Local(offset) => sources[index] = ((offset / 4) as u8, 0),
                Operand::Stack => (height, sources[index]) = (height - 1, (height - 1, 0)),
                Operand::Memory(address) => {
                    sources[index] = (SPARE + index as u8, 0);
                    self.add(Action::Load, [(ZERO, address), NONE, sources[index]]);
                }
            }
        }
        let (opcode, [a, b, c, d]) = (instruction.opcode, sources);
        let (action, mut next) = (action_of(opcode)?, Origin { address: instruction.next, height });
        let [first, second] = match opcode {
            Opcode::Neg | Opcode::Jgt | Opcode::Jle | Opcode::Jgtu | Opcode::Jleu => [b, a],
            Opcode::BitNot => [a, (ZERO, u32::MAX)],
            _ => [a, b],
        };
        match (action, result, instruction.roles().last()?) {
            (Action::Return, ..) => return self.add_last(action, [a, NONE, NONE]),
            (Action::Call, Some(result), _) => {
                let is_on_stack = opcode == Opcode::Call;
                let count = if is_on_stack { b.1 } else { opcode.operands().len() as u32 - 2 };
                let (arguments, next) = (Op::new(action, [b, c, d]), instruction.next);
                self.code.calls.push(Call { arguments, is_on_stack, count, result, height, next });
                return self.add_last(action, [a, NONE, (ZERO, self.code.calls.len() as u32 - 1)]);
            }
            (.., (Operand::Constant(offset), BRANCH)) => {
                let destination = match instruction.target() {
                    None => Destination::Return(self.origin, offset),
                    Some(address) if address > instruction.address => {
                        Destination::Forward(Origin { address, height })
                    }
                    Some(address) => Destination::Back(Origin { address, height }),
                };
                self.branch(action, first, second, destination);
                return Some(next).filter(|_| opcode != Opcode::Jump);
            }
            (_, None, _) => _ = self.add(action, [a, b, c]),
            (_, Some(result), _) => {
                let register = match result {
                    Operand::Local(offset) => (offset / 4) as u8,
                    Operand::Stack => height,
                    _ => SPARE,
                };
                next.height += u8::from(result == Operand::Stack);
                self.add(action, [first, second, (register, 0)]);
                if let Operand::Memory(address) = result {
                    self.add(Action::Store, [(ZERO, address), NONE, (SPARE, 0)]);
                }
            }
        }
        Some(next)
    }

    fn add_last(&mut self, action: Action, sources: [Source; 3]) -> Option<Origin> {
        self.add(action, sources);
        None
    }

    fn branch(&mut self, action: Action, a: Source, b: Source, destination: Destination) {
        let from = self.add(action, [a, b, NONE]);
        self.branches.push((from, destination));
    }

    fn destination(&mut self, from: usize, destination: Destination) {
        let (Destination::Return(origin, _)
        | Destination::Forward(origin)
        | Destination::Back(origin)) = destination;
        self.origin = origin;
        let to = match destination {
            Destination::Return(_, value) => self.add(Action::Return, [(ZERO, value), NONE, NONE]),
            Destination::Forward(_) => self.add(Action::Link, [NONE, NONE, (ZERO, from as u32)]),
            Destination::Back(_) => {
                let lap = self.add(Action::Loop, [(ZERO, LAPS.into()), NONE, NONE]);
                self.destination(lap, Destination::Forward(origin));
                lap
            }
        };
        self.code.ops[from].link_to(to as u32);
    }
}

/// A missing operand is 0, and some instructions have theirs the other way round.
fn action_of(opcode: Opcode) -> Option<Action> {
    use Opcode::*;
    Some(match opcode {
        Add | Copy => Action::Add,
        Sub | Neg => Action::Sub,
        Mul => Action::Mul,
        Div => Action::Div,
        Mod => Action::Mod,
        BitAnd => Action::And,
        BitOr => Action::Or,
        BitXor | BitNot => Action::Xor,
        ShiftL => Action::ShiftLeft,
        UShiftR => Action::ShiftRight,
        SShiftR => Action::SignedShiftRight,
        ALoad => Action::Load,
        ALoadS => Action::LoadShort,
        ALoadB => Action::LoadByte,
        ALoadBit => Action::LoadBit,
        AStore => Action::Store,
        AStoreS => Action::StoreShort,
        AStoreB => Action::StoreByte,
        AStoreBit => Action::StoreBit,
        Jump | Jz | Jeq => Action::IfEqual,
        Jnz | Jne => Action::IfUnequal,
        Jlt | Jgt => Action::IfLess,
        Jge | Jle => Action::IfNotLess,
        Jltu | Jgtu => Action::IfBelow,
        Jgeu | Jleu => Action::IfNotBelow,
        Call | CallF | CallFI | CallFII | CallFIII => Action::Call,
        Return => Action::Return,
        _ => return None,
    })
}
