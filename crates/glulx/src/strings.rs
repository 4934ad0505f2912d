//! Reads strings, a piece at a time.

use crate::fault::{Fault, Result};
use crate::memory::Memory;
use crate::stack::Stub;

/// No table's tree is so deep, unless it has a loop.
const DEEPEST: usize = 1 << 12;

/// A place in a string, or in the digits of a number.
#[derive(Clone, Copy)]
pub enum Cursor {
    Compressed { address: u32, bit: u32 },
    Bytes(u32),
    Words(u32),
    Number { value: u32, index: u32 },
}

pub enum Piece {
    Character(u32),
    /// Another string comes at this point.
    String(Cursor),
    /// A function is called at this point. Its arguments are `count` words from `arguments`.
    Function {
        address: u32,
        arguments: u32,
        count: u32,
    },
    End,
}

impl Cursor {
    /// At the start of the string with this address.
    pub fn at(memory: &Memory, address: u32) -> Result<Self> {
        match memory.byte(address) {
            Ok(0xe0) => Ok(Self::Bytes(address + 1)),
            Ok(0xe1) => Ok(Self::Compressed { address: address + 1, bit: 0 }),
            Ok(0xe2) => Ok(Self::Words(address + 4)),
            _ => Err(Fault::NotAString(address)),
        }
    }

    pub fn of(Stub { kind, address, pc }: Stub) -> Result<Self> {
        match kind {
            Stub::COMPRESSED => Ok(Self::Compressed { address: pc, bit: address & 7 }),
            Stub::BYTES => Ok(Self::Bytes(pc)),
            Stub::WORDS => Ok(Self::Words(pc)),
            Stub::NUMBER => Ok(Self::Number { value: pc, index: address }),
            _ => Err(Fault::BadCallStub),
        }
    }

    pub fn stub(self) -> Stub {
        let (kind, pc, address) = match self {
            Self::Compressed { address, bit } => (Stub::COMPRESSED, address, bit),
            Self::Bytes(address) => (Stub::BYTES, address, 0),
            Self::Words(address) => (Stub::WORDS, address, 0),
            Self::Number { value, index } => (Stub::NUMBER, value, index),
        };
        Stub { kind, address, pc }
    }

    /// The table is read afresh each time, since a story may change it.
    pub fn next(&mut self, memory: &Memory, table: u32) -> Result<Piece> {
        let plain = |address: &mut u32, size| {
            let character = memory.get(*address, size)?;
            *address += size;
            Ok(if character == 0 { Piece::End } else { Piece::Character(character) })
        };
        match self {
            Self::Bytes(address) => plain(address, 1),
            Self::Words(address) => plain(address, 4),
            Self::Number { value, index } => {
                let digit = (*value as i32).to_string().as_bytes().get(*index as usize).copied();
                *index = index.saturating_add(1);
                Ok(digit.map_or(Piece::End, |it| Piece::Character(it.into())))
            }
            Self::Compressed { .. } if table == 0 => {
                Err(Fault::Other("printed a compressed string with no table to decode it"))
            }
            Self::Compressed { address, bit } => {
                let mut node = memory.word(table.wrapping_add(8))?;
                for _ in 0..DEEPEST {
                    if memory.byte(node)? != 0 {
                        return leaf(memory, node);
                    }
                    node = memory.word(node + 1 + 4 * (memory.byte(*address)? >> *bit & 1))?;
                    (*address, *bit) = (*address + *bit / 7, (*bit + 1) % 8);
                }
                Err(BAD_TABLE)
            }
        }
    }
}

const BAD_TABLE: Fault = Fault::Other("has a damaged table for decoding strings");

fn leaf(memory: &Memory, node: u32) -> Result<Piece> {
    Ok(match memory.byte(node)? {
        0x01 => Piece::End,
        0x02 => Piece::Character(memory.byte(node + 1)?),
        0x03 => Piece::String(Cursor::Bytes(node + 1)),
        0x04 => Piece::Character(memory.word(node + 1)?),
        0x05 => Piece::String(Cursor::Words(node + 1)),
        kind @ 0x08..=0x0b => {
            let (is_doubly_indirect, has_arguments) = (kind & 1 != 0, kind & 2 != 0);
            let reference = memory.word(node + 1)?;
            let address = if is_doubly_indirect { memory.word(reference)? } else { reference };
            let count = if has_arguments { memory.word(node + 5)? } else { 0 };
            match memory.byte(address)? {
                0xc0..0xe0 => Piece::Function { address, arguments: node + 9, count },
                _ => Piece::String(Cursor::at(memory, address)?),
            }
        }
        _ => return Err(BAD_TABLE),
    })
}

/// As much of a string as can be read without running anything, for a name or a listing.
pub fn text_at(memory: &Memory, table: u32, address: u32, most: usize) -> String {
    let (mut cursors, mut text) = (Vec::from_iter(Cursor::at(memory, address)), String::new());
    for _ in 0..most {
        match cursors.last_mut().map(|it| it.next(memory, table)) {
            Some(Ok(Piece::Character(code))) => text.extend(char::from_u32(code)),
            Some(Ok(Piece::String(inner))) => cursors.push(inner),
            Some(Ok(Piece::Function { .. })) => {}
            Some(Ok(Piece::End)) => drop(cursors.pop()),
            Some(Err(_)) | None => break,
        }
    }
    text
}
