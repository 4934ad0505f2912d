//! Decodes an instruction, and a function's header.

use std::fmt;

use crate::fault::{Fault, Result};
use crate::memory::{Bytes, Memory};
use crate::opcodes::{BRANCH, Opcode, STORE};

pub const MAX_OPERANDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// To store in one is to discard.
    Constant(u32),
    Memory(u32),
    Stack,
    /// By its offset in bytes.
    Local(u32),
}

#[derive(Clone)]
pub struct Instruction {
    pub address: u32,
    pub opcode: Opcode,
    pub operands: [Operand; MAX_OPERANDS],
    /// The address of the one after it.
    pub next: u32,
}

impl Instruction {
    #[inline(never)]
    pub fn decode(memory: &Memory, address: u32) -> Result<Self> {
        let (number, modes) = match memory.byte(address)? {
            first @ ..0x80 => (first, address + 1),
            0x80..0xc0 => (memory.short(address)? - 0x8000, address + 2),
            _ => (memory.word(address)? - 0xc000_0000, address + 4),
        };
        let opcode = Opcode::numbered(number).ok_or(Fault::UnknownOpcode(number))?;
        let roles = opcode.operands();
        let mut next = modes + roles.len().div_ceil(2) as u32;
        let mut operands = [Operand::Constant(0); MAX_OPERANDS];
        for ((index, &role), operand) in (0..).zip(roles).zip(&mut operands) {
            let mode = memory.byte(modes + index / 2)? >> (index % 2 * 4) & 0xf;
            let size = [0, 1, 2, 4][mode as usize % 4];
            let value = if size == 0 { 0 } else { memory.get(next, size)? };
            next += size;
            *operand = match mode {
                0 => Operand::Constant(0),
                1..=3 if role == STORE => return Err(Fault::BadOperand),
                1 => Operand::Constant(value as i8 as u32),
                2 => Operand::Constant(value as i16 as u32),
                3 => Operand::Constant(value),
                5..=7 => Operand::Memory(value),
                8 => Operand::Stack,
                9..=11 => Operand::Local(value),
                13..=15 => Operand::Memory(value.wrapping_add(memory.ram_start())),
                _ => return Err(Fault::BadOperand),
            };
        }
        Ok(Self { address, opcode, operands, next })
    }

    /// Each operand with what it is for.
    #[inline(always)]
    pub fn roles(&self) -> impl Iterator<Item = (Operand, u8)> {
        self.operands.iter().copied().zip(self.opcode.operands().iter().copied())
    }

    /// Where it may branch to, if that is fixed and is no return.
    pub fn target(&self) -> Option<u32> {
        match self.roles().last()? {
            (Operand::Constant(offset @ 2..), BRANCH) => {
                Some(self.next.wrapping_add(offset).wrapping_sub(2))
            }
            _ => None,
        }
    }
}

/// `docs/reference/glulx.md` explains the notation.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04x}: {}", self.address, format!("{:?}", self.opcode).to_lowercase())?;
        for (operand, role) in self.roles() {
            f.write_str(match role {
                STORE => " -> ",
                BRANCH => " ?",
                _ => " ",
            })?;
            match (operand, role) {
                (Operand::Constant(_), STORE) => f.write_str("_"),
                (Operand::Constant(0), BRANCH) => f.write_str("rfalse"),
                (Operand::Constant(1), BRANCH) => f.write_str("rtrue"),
                (Operand::Constant(_), BRANCH) => {
                    write!(f, "{:04x}", self.target().unwrap_or_default())
                }
                (Operand::Constant(value), _) => write!(f, "#{value:x}"),
                (Operand::Memory(address), _) => write!(f, "[{address:04x}]"),
                (Operand::Stack, _) => f.write_str("sp"),
                (Operand::Local(offset), _) if offset % 4 == 0 => write!(f, "l{}", offset / 4),
                (Operand::Local(offset), _) => write!(f, "l{}+{}", offset / 4, offset % 4),
            }?;
        }
        Ok(())
    }
}

pub struct FunctionHeader<'a> {
    /// The function's arguments go on the stack, and not in its locals.
    pub takes_stack: bool,
    /// The size and count of each group of locals, and then two zeros.
    pub format: Bytes<'a>,
    /// The words that its locals take.
    pub local_words: usize,
    /// The address of its first instruction.
    pub code: u32,
}

impl<'a> FunctionHeader<'a> {
    pub fn read(memory: &'a Memory, address: u32) -> Result<Self> {
        // No stack has room for the locals of a longer one.
        const LONGEST_FORMAT: u32 = 1 << 16;
        let byte = |offset: u32| memory.byte(address.saturating_add(offset)).ok();
        let count = (0..LONGEST_FORMAT).find(|it| !matches!(byte(1 + 2 * it), Some(1 | 2 | 4)));
        let length = count.filter(|it| byte(1 + 2 * it) == Some(0)).map(|it| 2 * it + 2);
        let (Some(kind @ (0xc0 | 0xc1)), Some(Ok(format))) =
            (byte(0), length.map(|it| memory.bytes(address + 1, it)))
        else {
            return Err(Fault::NotAFunction(address));
        };
        let end =
            groups_in(format.clone()).last().map_or(0, |(start, size, count)| start + size * count);
        let code = address + 1 + format.len() as u32;
        Ok(Self { takes_stack: kind == 0xc0, format, local_words: end.div_ceil(4) as usize, code })
    }

    /// The offset and size of each local.
    pub fn locals(&self) -> impl Iterator<Item = (u32, u32)> {
        groups_in(self.format.clone())
            .flat_map(|(start, size, count)| (0..count).map(move |it| (start + it * size, size)))
    }
}

/// Each one's offset, size and count.
fn groups_in(mut format: Bytes) -> impl Iterator<Item = (u32, u32, u32)> {
    let groups = std::iter::from_fn(move || {
        Some([format.next().filter(|&it| it != 0)?, format.next()?].map(u32::from))
    });
    groups.scan(0_u32, |end, [size, count]| {
        let start = end.next_multiple_of(size);
        *end = start + size * count;
        Some((start, size, count))
    })
}
