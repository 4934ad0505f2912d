//! The ops of the fast interpreter.

use crate::instruction::Operand;

/// The running function's locals, then its values, then what lies above them on the stack.
pub type Registers = [u32; 256];

/// The limit on locals and values together.
pub const MAX_HEIGHT: usize = 240;
/// The first of four registers for an instruction's operands in memory, and for its result.
pub const SPARE: u8 = 250;
/// The register that always holds 0.
pub const ZERO: u8 = 255;
/// A loop that is not compiled is offered to the compiler once in so many times round.
pub const LAPS: u16 = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    // `Add` to `LoadBit` compute from the first two operands into the third's register.
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    SignedShiftRight,
    Load,
    LoadShort,
    LoadByte,
    LoadBit,
    // The stores put the third operand in memory.
    Store,
    StoreShort,
    StoreByte,
    StoreBit,
    // The branches compare the first two operands, and may go to the target.
    IfEqual,
    IfUnequal,
    IfLess,
    IfNotLess,
    IfBelow,
    IfNotBelow,
    /// Goes to the target, which is earlier in the story. Its first constant counts down
    /// the laps until it stops.
    Loop,
    // The rest stop the loop.
    /// The first operand is the function, and the target is the index of a [`Call`].
    Call,
    Return,
    /// Stands for code that has not been reached. Its target is the op that leads here.
    Link,
    /// An instruction that is left to the plain interpreter.
    Other,
}

/// Each operand is a register plus a constant, so that reading one takes no branch.
#[derive(Clone, Copy)]
pub struct Op {
    pub action: Action,
    pub registers: [u8; 3],
    pub constants: [u32; 3],
}

pub type Source = (u8, u32);

impl Op {
    pub fn new(action: Action, sources: [Source; 3]) -> Self {
        Self { action, registers: sources.map(|it| it.0), constants: sources.map(|it| it.1) }
    }

    #[inline(always)]
    pub fn value(&self, index: usize, registers: &Registers) -> u32 {
        registers[usize::from(self.registers[index])].wrapping_add(self.constants[index])
    }

    #[inline(always)]
    pub fn target(&self) -> u32 {
        self.constants[2]
    }

    pub fn link_to(&mut self, target: u32) {
        self.constants[2] = target;
    }
}

/// Where the story stands before an op has been run.
#[derive(Clone, Copy)]
pub struct Origin {
    pub address: u32,
    pub height: u8,
}

pub struct Call {
    /// An op whose operands are the arguments, unless those are on the stack.
    pub arguments: Op,
    pub is_on_stack: bool,
    pub count: u32,
    pub result: Operand,
    /// Once the instruction's operands have been popped.
    pub height: u8,
    pub next: u32,
}
