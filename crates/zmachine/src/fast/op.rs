//! The translated form of an instruction.

use std::ops::Range;

use crate::memory::Slot;
use crate::stack::Receiver;
use crate::story::Address;

/// A position in the translation.
pub type OpIndex = u32;

/// What the registers after the locals are for.
pub mod registers {
    use super::Slot;

    /// Never written.
    pub const ZERO: Slot = Slot::register(16);
    /// Takes results that nothing wants.
    pub const SPARE: Slot = Slot::register(17);

    /// Carries the fourth to the seventh argument of a call.
    pub const fn late_argument(index: u8) -> Slot {
        Slot::register(18 + index)
    }

    /// One of 16 that stand in for the top of the stack.
    pub const fn held(index: u8) -> Slot {
        Slot::register(24 + index)
    }
}

/// A slot's value plus a constant. That is a variable, a constant or a sum, with no need to ask which.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Value {
    pub slot: Slot,
    pub plus: u16,
}

impl Value {
    pub const ZERO: Self = Self::of(registers::ZERO);

    pub const fn of(slot: Slot) -> Self {
        Self { slot, plus: 0 }
    }

    pub fn plus(self, addend: u16) -> Self {
        Self { plus: self.plus.wrapping_add(addend), ..self }
    }

    pub fn constant(self) -> Option<u16> {
        (self.slot == registers::ZERO).then_some(self.plus)
    }
}

/// Fewer than there are opcodes: `push`, `store`, `inc` and adding a constant are all a copy.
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
    LogicalShift,
    LoadWord,
    LoadByte,
    Parent,
    Sibling,
    Child,
    Property,
    PropertyAddress,
    PropertySize,
    Pop,

    Push,
    StoreWord,
    StoreByte,
    SetAttribute,

    Jump,
    /// Unsigned, against a constant. With an addend that is any comparison with one, or its opposite.
    IfAtMost,
    IfEqual,
    IfEqualAny,
    IfLess,
    IfBitsSet,
    IfArgumentGiven,
    IfInside,
    IfAttribute,
    CopyIfGreater,
    CopyIfLess,

    /// `target` is the return address.
    Call,
    Return,
    /// The second half of a branch instruction, so the plain interpreter cannot start at it.
    BranchReturn,
    /// An instruction for the plain interpreter. `target` says where it is kept, decoded.
    Plain,
    /// An instruction that the plain interpreter must decode itself.
    Leave,

    // The commonest pairs. The second op stays in its place, where jumps can reach it.
    CopyThenCopy,
    CopyThenAtMost,
    CopyThenLess,
    LoadThenAtMost,
    LoadThenEqual,
    AtMostThenAtMost,
}

impl Action {
    /// The action that also does the `next` op's, if there is one.
    pub fn followed_by(self, next: Self) -> Self {
        use Action::*;
        match (self, next) {
            (Copy, Copy) => CopyThenCopy,
            (Copy, IfAtMost) => CopyThenAtMost,
            (Copy, IfLess) => CopyThenLess,
            (LoadWord, IfAtMost) => LoadThenAtMost,
            (LoadWord, IfEqual) => LoadThenEqual,
            (IfAtMost, IfAtMost) => AtMostThenAtMost,
            _ => self,
        }
    }
}

/// Where the plain interpreter takes over, if it must do so before an op.
#[derive(Clone)]
pub struct Origin {
    pub address: Address,
    /// The [held](registers::held) values that then belong on the stack.
    pub held: Range<u8>,
}

#[derive(Clone, Copy)]
pub struct Op {
    pub action: Action,
    /// For a branch, the outcome on which it is taken. For `SetAttribute`, the new state.
    pub when: bool,
    /// Which arguments a call gives, as its frame records them.
    pub arguments: u8,
    pub receiver: Receiver,
    pub result: Slot,
    pub operands: [Value; 4],
    pub target: OpIndex,
}

impl Op {
    pub fn new(action: Action, first: Value, result: Slot) -> Self {
        let operands = [first, Value::ZERO, Value::ZERO, Value::ZERO];
        let (when, arguments, receiver, target) = (true, 0, Receiver::Nobody, 0);
        Self { action, when, arguments, receiver, result, operands, target }
    }

    pub fn bare(action: Action, target: OpIndex) -> Self {
        Self { target, ..Self::new(action, Value::ZERO, registers::SPARE) }
    }

    pub fn returning(value: bool) -> Self {
        Self::new(Action::BranchReturn, Value::ZERO.plus(value.into()), registers::SPARE)
    }

    /// Branches if `value` is from `first` to `last`. That may wrap, but must leave something out.
    pub fn if_within(value: Value, first: u16, last: u16) -> Self {
        let mut op =
            Self::new(Action::IfAtMost, value.plus(first.wrapping_neg()), registers::SPARE);
        op.operands[1] = Value::ZERO.plus(last.wrapping_sub(first));
        op
    }

    /// The branch that is taken exactly when this one is not.
    pub fn opposite(self) -> Self {
        let [value, most, ..] = self.operands;
        match self.action {
            Action::IfAtMost => Self::if_within(value, most.plus + 1, u16::MAX),
            _ => Self { when: !self.when, ..self },
        }
    }

    /// Whether it does nothing but branch.
    pub fn is_test(&self) -> bool {
        use Action::*;
        matches!(self.action, IfAtMost | IfEqual | IfEqualAny | IfLess | IfBitsSet)
    }
}
