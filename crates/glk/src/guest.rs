//! The memory of the program that calls Glk.

use crate::{Result, Stop, limits};

/// Of a character in memory or in a file.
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
    pub(crate) fn fit(self, character: u32) -> u32 {
        if self == Self::Byte && character > 0xff { b'?'.into() } else { character }
    }
}

/// Each call fails if its address is no good.
pub trait Guest {
    fn read(&self, address: u32, width: Width) -> Result<u32>;

    fn write(&mut self, address: u32, width: Width, value: u32) -> Result<()>;

    /// The address of a string's first character. It ends with a 0.
    fn string(&self, address: u32, width: Width) -> Result<u32>;

    /// Reads a structure that is passed by reference.
    fn take(&mut self, reference: u32, fields: &mut [u32]) -> Result<()>;

    /// Fills one in. The reference is not null.
    fn give(&mut self, reference: u32, fields: &[u32]) -> Result<()>;
}

/// An array of characters in the guest's memory.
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

    /// The characters of a string, without the 0 at its end.
    pub fn of_string(guest: &dyn Guest, address: u32, width: Width) -> Result<Self> {
        let mut array = Self { address: guest.string(address, width)?, length: 0, width };
        while array.length <= limits::TEXT && array.get(guest, array.length)? != 0 {
            array.length += 1;
        }
        Ok(array)
    }

    pub fn get(self, guest: &dyn Guest, index: u32) -> Result<u32> {
        guest.read(self.address_of(index), self.width)
    }

    pub fn set(self, guest: &mut dyn Guest, index: u32, character: u32) -> Result<()> {
        guest.write(self.address_of(index), self.width, self.width.fit(character))
    }

    pub fn first(self, length: u32) -> Self {
        Self { length: length.min(self.length), ..self }
    }

    pub fn read(self, guest: &dyn Guest) -> Result<Vec<u32>> {
        if self.length > limits::TEXT {
            return Err(Stop::Fatal("gave Glk more than 4 million characters at once"));
        }
        (0..self.length).map(|index| self.get(guest, index)).collect()
    }

    /// As much of `text` as fits. Gives how much that is.
    pub fn write(self, guest: &mut dyn Guest, text: &[u32]) -> Result<u32> {
        let length = self.length.min(text.len() as u32);
        (0..length).zip(text).try_for_each(|(index, &it)| self.set(guest, index, it))?;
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
