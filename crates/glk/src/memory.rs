//! The memory of the program that calls Glk.

use crate::{Result, Stop, limits};

/// The width of a character in memory or in a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// Latin-1.
    Byte,
    /// Unicode, in four bytes.
    Word,
}

impl Width {
    pub fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Word => 4,
        }
    }

    /// A character that does not fit becomes a question mark.
    pub fn fit(self, character: u32) -> u32 {
        if self == Self::Byte && character > 0xff { b'?'.into() } else { character }
    }
}

/// Each call fails if its address is no good.
pub trait Memory {
    fn read(&self, address: u32, width: Width) -> Result<u32>;

    fn write(&mut self, address: u32, width: Width, value: u32) -> Result<()>;
}

/// An array of characters in the program's memory.
#[derive(Clone, Copy)]
pub struct Array {
    pub address: u32,
    pub length: u32,
    pub width: Width,
}

impl Array {
    /// A null one is empty.
    pub fn new(address: u32, length: u32, width: Width) -> Self {
        Self { address, length: if address == 0 { 0 } else { length }, width }
    }

    pub fn get(self, memory: &dyn Memory, index: u32) -> Result<u32> {
        memory.read(self.address_of(index), self.width)
    }

    pub fn set(self, memory: &mut dyn Memory, index: u32, character: u32) -> Result<()> {
        memory.write(self.address_of(index), self.width, self.width.fit(character))
    }

    pub fn first(self, length: u32) -> Self {
        Self { length: length.min(self.length), ..self }
    }

    pub fn read(self, memory: &dyn Memory) -> Result<Vec<u32>> {
        if self.length > limits::TEXT {
            return Err(Stop::Fatal("gave Glk more than 4 million characters at once"));
        }
        (0..self.length).map(|index| self.get(memory, index)).collect()
    }

    /// Writes as much of `text` as fits, and gives the length written.
    pub fn write(self, memory: &mut dyn Memory, text: &[u32]) -> Result<u32> {
        let length = self.length.min(text.len() as u32);
        (0..length).zip(text).try_for_each(|(index, &it)| self.set(memory, index, it))?;
        Ok(length)
    }

    fn address_of(self, index: u32) -> u32 {
        self.address.wrapping_add(index.wrapping_mul(self.width.bytes()))
    }
}

/// What is no character becomes U+FFFD.
pub fn to_char(code: u32) -> char {
    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub fn to_text(codes: &[u32]) -> String {
    codes.iter().copied().map(to_char).collect()
}

pub fn to_codes(text: &str) -> Vec<u32> {
    text.chars().map(u32::from).collect()
}
