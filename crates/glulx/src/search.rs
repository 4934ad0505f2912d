//! The search instructions.

use std::cmp::Ordering;

use crate::fault::{Fault, Result};
use crate::limits;
use crate::memory::{Bytes, Memory};

const KEY_INDIRECT: u32 = 1;
pub const ZERO_KEY_TERMINATES: u32 = 2;
pub const RETURN_INDEX: u32 = 4;

pub struct Array {
    pub start: u32,
    pub stride: u32,
    pub count: u32,
}

impl Array {
    fn address(&self, index: u32) -> u32 {
        self.start.wrapping_add(index.wrapping_mul(self.stride))
    }
}

enum Key<'a> {
    Number(u32),
    Bytes(Bytes<'a>),
}

pub struct Search<'a> {
    memory: &'a Memory,
    key: Key<'a>,
    size: u32,
    offset: u32,
    options: u32,
    /// About how many bytes have been compared.
    pub work: u32,
}

impl<'a> Search<'a> {
    #[inline(always)]
    pub fn new(memory: &'a Memory, key: u32, size: u32, offset: u32, options: u32) -> Result<Self> {
        let key = match size {
            _ if options & KEY_INDIRECT != 0 => Key::Bytes(memory.bytes(key, size)?),
            1 | 2 | 4 => Key::Number(key & crate::stack::mask(size)),
            _ => return Err(Fault::Other("searched for a number that has not 1, 2 or 4 bytes")),
        };
        Ok(Self { memory, key, size, offset, options, work: 0 })
    }

    pub fn linear(&mut self, array: Array) -> Result<u32> {
        for index in 0..array.count {
            match self.compare(array.address(index))? {
                Ordering::Equal => return Ok(self.answer(&array, Some(index))),
                _ if self.ends_at(array.address(index))? => break,
                _ => {}
            }
        }
        Ok(self.answer(&array, None))
    }

    #[inline(always)]
    pub fn binary(&mut self, array: Array) -> Result<u32> {
        let (mut low, mut high) = (0, array.count);
        while low < high {
            let middle = low.midpoint(high);
            match self.compare(array.address(middle))? {
                Ordering::Equal => return Ok(self.answer(&array, Some(middle))),
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
            }
        }
        Ok(self.answer(&array, None))
    }

    pub fn linked(&mut self, mut address: u32, next_offset: u32) -> Result<u32> {
        while address != 0 && self.compare(address)?.is_ne() {
            if self.ends_at(address)? {
                return Ok(0);
            }
            address = self.memory.word(address.wrapping_add(next_offset))?;
        }
        Ok(address)
    }

    /// The structure's key with the wanted one.
    #[inline(always)]
    fn compare(&mut self, structure: u32) -> Result<Ordering> {
        self.work += self.size.max(4);
        if self.work > limits::SEARCH {
            return Err(Fault::Other("began a search that does not end"));
        }
        let address = structure.wrapping_add(self.offset);
        Ok(match &self.key {
            Key::Number(key) => self.memory.get(address, self.size)?.cmp(key),
            Key::Bytes(key) => self.memory.bytes(address, self.size)?.cmp(key.clone()),
        })
    }

    fn ends_at(&self, structure: u32) -> Result<bool> {
        let key = || self.memory.bytes(structure.wrapping_add(self.offset), self.size);
        Ok(self.options & ZERO_KEY_TERMINATES != 0 && key()?.all(|it| it == 0))
    }

    fn answer(&self, array: &Array, index: Option<u32>) -> u32 {
        match self.options & RETURN_INDEX {
            0 => index.map_or(0, |it| array.address(it)),
            _ => index.unwrap_or(u32::MAX),
        }
    }
}
