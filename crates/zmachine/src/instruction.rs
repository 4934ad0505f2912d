//! Decodes one instruction (Standard §4).

use super::fault::Fault;
use super::memory::Memory;
use super::opcodes::{self, BRANCH, Definition, Form, Opcode, STORE, TEXT, WIDE};
use super::story::Address;

pub const MAX_OPERANDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Stack,
    /// Counted from 0.
    Local(u8),
    /// Counted from 0.
    Global(u8),
}

impl Variable {
    #[inline(always)]
    pub fn new(number: u8) -> Self {
        match number {
            0 => Self::Stack,
            1..=15 => Self::Local(number - 1),
            _ => Self::Global(number - 16),
        }
    }

    /// The variable that an operand's value refers to (§4.2.3).
    pub fn referred_to(value: u16) -> Result<Self, Fault> {
        u8::try_from(value).map(Self::new).map_err(|_| Fault::NoSuchVariable(value))
    }

    #[inline(always)]
    pub fn number(self) -> u8 {
        match self {
            Self::Stack => 0,
            Self::Local(index) => index.wrapping_add(1),
            Self::Global(index) => index.wrapping_add(16),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Large(u16),
    Small(u8),
    Variable(Variable),
}

impl Operand {
    pub fn constant(self) -> Option<u16> {
        match self {
            Self::Large(value) => Some(value),
            Self::Small(value) => Some(value.into()),
            Self::Variable(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Return(bool),
    Address(Address),
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub when: bool,
    pub target: Target,
}

/// What becomes of an instruction's result: it is stored, or tested against 0, or both.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Where these bytes are. A saved position resumes here.
    pub address: Address,
    pub store: Option<Variable>,
    pub branch: Option<Branch>,
    /// Just past these bytes, which is where an instruction's text starts.
    pub end: Address,
}

impl Outcome {
    /// `traits` says which of [`STORE`] and [`BRANCH`] to expect.
    pub fn decode(memory: &Memory, address: Address, traits: u8) -> Result<Self, Fault> {
        let mut reader = Reader { memory, address };
        let store = (traits & STORE != 0).then(|| reader.variable()).transpose()?;
        let branch = (traits & BRANCH != 0).then(|| reader.branch()).transpose()?;
        Ok(Self { address, store, branch, end: reader.address })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub address: Address,
    pub definition: &'static Definition,
    operands: [Operand; MAX_OPERANDS],
    operand_count: u8,
    pub outcome: Outcome,
    pub next: Address,
}

impl Instruction {
    pub fn decode(memory: &Memory, address: Address) -> Result<Self, Fault> {
        Self::decode_in(memory.story().version, memory, address)
    }

    /// Decodes an opcode that the story's version lacks, and version 5 or 6 has. Frotz has one
    /// table for all versions, and so runs such an instruction.
    #[cold]
    pub fn decode_foreign(memory: &Memory, address: Address) -> Option<Self> {
        [5, 6].into_iter().find_map(|it| Self::decode_in(it, memory, address).ok())
    }

    fn decode_in(version: u8, memory: &Memory, address: Address) -> Result<Self, Fault> {
        let mut reader = Reader { memory, address };
        let first = reader.byte()?;
        let (form, number) = match first {
            0xbe => (Form::Ext, reader.byte()?),
            0x00..=0x7f | 0xc0..=0xdf => (Form::Op2, first & 0x1f),
            0x80..=0xaf => (Form::Op1, first & 0x0f),
            0xb0..=0xbf => (Form::Op0, first & 0x0f),
            0xe0..=0xff => (Form::Var, first & 0x1f),
        };
        let definition = opcodes::look_up(form, number, version).ok_or(match form {
            Form::Ext if version >= 5 => Fault::IllegalExtendedOpcode(number),
            _ => Fault::IllegalOpcode(first),
        })?;

        // Every form's operand types, as the two bytes that the widest form has (§4.4).
        let types = match first {
            0x00..=0x7f => {
                let kind = |bit: u8| if first & bit == 0 { 0b01 } else { 0b10 };
                [kind(0x40) << 6 | kind(0x20) << 4 | 0x0f, 0xff]
            }
            0x80..=0xbd | 0xbf => [first << 2 | 0x3f, 0xff],
            _ if definition.has(WIDE) => [reader.byte()?, reader.byte()?],
            _ => [reader.byte()?, 0xff],
        };
        let mut types = u16::from_be_bytes(types);
        let mut operands = [Operand::Small(0); MAX_OPERANDS];
        let mut operand_count = 0;
        for operand in &mut operands {
            *operand = match types >> 14 {
                0b00 => Operand::Large(reader.word()?),
                0b01 => Operand::Small(reader.byte()?),
                0b10 => Operand::Variable(reader.variable()?),
                _ => break,
            };
            types <<= 2;
            operand_count += 1;
        }

        let outcome = Outcome::decode(memory, reader.address, definition.traits)?;
        reader.address = outcome.end;
        if definition.has(TEXT) {
            while reader.word()? & 0x8000 == 0 {}
        }
        Ok(Self { address, definition, operands, operand_count, outcome, next: reader.address })
    }

    pub fn opcode(&self) -> Opcode {
        self.definition.opcode
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands[..self.operand_count.into()]
    }

    /// The first operand's value, if it can be known without running.
    pub fn first_constant(&self) -> Option<u16> {
        self.operands().first()?.constant()
    }

    /// Where the instruction branches, or jumps by a constant.
    pub fn target(&self) -> Option<Target> {
        if self.opcode() == Opcode::Jump {
            return Some(Target::Address(relative(self.next, self.first_constant()? as i16)));
        }
        self.outcome.branch.map(|branch| branch.target)
    }

    /// The instruction's target, if that is an address.
    pub fn destination(&self) -> Option<Address> {
        match self.target()? {
            Target::Address(address) => Some(address),
            Target::Return(_) => None,
        }
    }
}

/// Where a jump or branch by `offset` leads from the instruction that ends at `end` (§4.7.2).
pub fn relative(end: Address, offset: i16) -> Address {
    end.wrapping_add_signed(i32::from(offset) - 2)
}

struct Reader<'a> {
    memory: &'a Memory,
    address: Address,
}

impl Reader<'_> {
    fn byte(&mut self) -> Result<u8, Fault> {
        let byte = self.memory.far_byte(self.address).ok_or(Fault::OutsideStory(self.address))?;
        self.address += 1;
        Ok(byte)
    }

    fn word(&mut self) -> Result<u16, Fault> {
        Ok(u16::from_be_bytes([self.byte()?, self.byte()?]))
    }

    fn variable(&mut self) -> Result<Variable, Fault> {
        self.byte().map(Variable::new)
    }

    fn branch(&mut self) -> Result<Branch, Fault> {
        let first = self.byte()?;
        let offset = if first & 0x40 != 0 {
            i16::from(first & 0x3f)
        } else {
            // Fourteen bits, signed.
            i16::from_be_bytes([first, self.byte()?]) << 2 >> 2
        };
        let target = match offset {
            0 | 1 => Target::Return(offset == 1),
            _ => Target::Address(relative(self.address, offset)),
        };
        Ok(Branch { when: first & 0x80 != 0, target })
    }
}
