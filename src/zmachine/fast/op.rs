//! The translated form of an instruction.

use crate::zmachine::instruction::{Instruction, Operand, Variable};
use crate::zmachine::memory::Memory;
use crate::zmachine::opcodes::{Opcode, REFERENCE};
use crate::zmachine::story::Address;

/// A position in the translation.
pub type OpIndex = u32;

/// Where a value comes from or goes. Writing to a constant discards the value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Constant(u16),
    Local(u8),
    /// By address.
    Global(u16),
    Stack,
}

pub const NOWHERE: Place = Place::Constant(0);

impl Place {
    #[inline(always)]
    pub fn of(variable: Variable, memory: &Memory) -> Self {
        match variable {
            Variable::Stack => Self::Stack,
            Variable::Local(index) => Self::Local(index),
            Variable::Global(index) => Self::Global(memory.global(index)),
        }
    }
}

/// Fewer than there are opcodes: `push`, `pull`, `load` and `store` are all a copy, and so on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Copy,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Not,
    LogicalShift,
    Jump,
    IfEqual,
    IfEqualAny,
    IfLess,
    IfGreater,
    IfBitsSet,
    IncrementIfGreater,
    DecrementIfLess,
    LoadWord,
    LoadByte,
    StoreWord,
    StoreByte,
    /// `target` is the return address.
    Call,
    Return,
    /// The second half of a branch instruction, so play cannot stop at it.
    BranchReturn,
    IfArgumentGiven,
    Parent,
    Sibling,
    Child,
    IfInside,
    IfAttribute,
    Property,
    PropertyAddress,
    PropertySize,
    /// For the plain interpreter; `target` says where its decoded instruction is kept.
    Plain,
    /// Writable memory, or no instruction at all: for the plain interpreter to decode.
    Leave,
}

#[derive(Clone, Copy)]
pub struct Op {
    pub action: Action,
    pub operand_count: u8,
    pub operands: [Place; 4],
    pub result: Place,
    /// For a call, `result` as its frame records it.
    pub store: Option<Variable>,
    pub branch_when: bool,
    pub target: OpIndex,
    /// Where play resumes if it stops before this op.
    pub address: Address,
}

impl Op {
    pub fn bare(action: Action, address: Address, target: OpIndex) -> Self {
        let (operands, result) = ([NOWHERE; 4], NOWHERE);
        let (operand_count, store, branch_when) = (0, None, true);
        Self { action, operand_count, operands, result, store, branch_when, target, address }
    }

    /// Where the branch instruction at `address` goes when its target is "return".
    pub fn returning(value: bool, address: Address) -> Self {
        let operands = [Place::Constant(value.into()), NOWHERE, NOWHERE, NOWHERE];
        Self { operands, ..Self::bare(Action::BranchReturn, address, 0) }
    }

    #[inline(always)]
    pub fn branch(&self, condition: bool, next: OpIndex) -> OpIndex {
        if condition == self.branch_when { self.target } else { next }
    }

    /// `None` if the instruction is not one for the fast loop. Where it jumps or branches to is
    /// left for the caller to fill in.
    pub fn translate(instruction: &Instruction, memory: &Memory) -> Option<Self> {
        let given = instruction.operands();
        let mut op = Self::bare(Action::Plain, instruction.address, 0);
        for (place, operand) in op.operands.get_mut(..given.len())?.iter_mut().zip(given) {
            *place = match *operand {
                Operand::Variable(variable) => Place::of(variable, memory),
                constant => Place::Constant(constant.constant()?),
            };
        }
        op.operand_count = given.len() as u8;
        op.store = instruction.outcome.store;
        op.result = op.store.map_or(NOWHERE, |variable| Place::of(variable, memory));
        op.branch_when = instruction.outcome.branch.is_some_and(|branch| branch.when);

        if instruction.definition.has(REFERENCE) {
            // In-place stack access is rare, and stays in one place: the plain interpreter.
            let variable = Variable::referred_to(instruction.first_constant()?).ok()?;
            op.operands[0] = Some(Place::of(variable, memory)).filter(|&it| it != Place::Stack)?;
        }
        op.action = op.choose_action(instruction)?;
        Some(op)
    }

    /// Rearranges the operands to suit the action. The loop always reads the first two, and more
    /// only where an action needs them, so a spare operand would miss its pop.
    fn choose_action(&mut self, instruction: &Instruction) -> Option<Action> {
        use Action::*;
        let [first, second, ..] = self.operands;
        let mut with = |action, operands: [Place; 2], result| {
            self.operands[..2].copy_from_slice(&operands);
            self.result = result;
            action
        };
        let (one, count) = (Place::Constant(1), instruction.operands().len());
        Some(match instruction.opcode() {
            Opcode::Call if count > 0 => {
                self.target = instruction.next;
                Call
            }
            Opcode::Je if count > 2 => IfEqualAny,
            Opcode::StoreW if count <= 3 => StoreWord,
            Opcode::StoreB if count <= 3 => StoreByte,
            _ if count > 2 => return None,

            Opcode::Load => Copy,
            Opcode::Store => with(Copy, [second, NOWHERE], first),
            Opcode::Push => with(Copy, [first, second], Place::Stack),
            Opcode::Pull if count == 1 => with(Copy, [Place::Stack, NOWHERE], first),
            Opcode::Inc => with(Add, [first, one], first),
            Opcode::Dec => with(Subtract, [first, one], first),
            Opcode::IncChk => IncrementIfGreater,
            Opcode::DecChk => DecrementIfLess,
            Opcode::Add => Add,
            Opcode::Sub => Subtract,
            Opcode::Mul => Multiply,
            Opcode::Div => Divide,
            Opcode::Mod => Remainder,
            Opcode::And => And,
            Opcode::Or => Or,
            Opcode::Not => Not,
            Opcode::LogShift => LogicalShift,
            Opcode::Jump if instruction.destination().is_some() => Jump,
            Opcode::Jz => IfEqual,
            Opcode::Je if count == 2 => IfEqual,
            Opcode::Jl => IfLess,
            Opcode::Jg => IfGreater,
            Opcode::Test => IfBitsSet,
            Opcode::LoadW => LoadWord,
            Opcode::LoadB => LoadByte,
            Opcode::Ret => Return,
            Opcode::RFalse => Return,
            Opcode::RTrue => with(Return, [one, NOWHERE], NOWHERE),
            Opcode::RetPopped => with(Return, [Place::Stack, NOWHERE], NOWHERE),
            Opcode::CheckArgCount => IfArgumentGiven,
            Opcode::GetParent => Parent,
            Opcode::GetSibling => Sibling,
            Opcode::GetChild => Child,
            Opcode::Jin => IfInside,
            Opcode::TestAttr => IfAttribute,
            Opcode::GetProp => Property,
            Opcode::GetPropAddr => PropertyAddress,
            Opcode::GetPropLen => PropertySize,
            _ => return None,
        })
    }
}
