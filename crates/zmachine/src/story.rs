//! A story file: checked once, then never changed (Standard §1, §11).

use std::rc::Rc;

use super::header;
use formats::zcode::{self, Release};
use protocol::Error;

/// A byte address anywhere in the story. Tables lie in the first 64 KiB and use `u16`.
pub type Address = u32;

#[derive(Clone)]
pub struct Story {
    bytes: Rc<[u8]>,
    pub version: u8,
    packing: u32,
    routine_offset: u32,
    string_offset: u32,
}

impl Story {
    /// The error's message has no subject.
    pub fn new(file: &[u8]) -> Result<Self, Error> {
        let file = zcode::check(file)?;
        let version = file[0];
        let offset =
            |field| if matches!(version, 6 | 7) { 8 * u32::from(word(file, field)) } else { 0 };
        Ok(Self {
            bytes: file.into(),
            version,
            packing: match version {
                1..=3 => 2,
                4..=7 => 4,
                _ => 8,
            },
            routine_offset: offset(header::ROUTINE_OFFSET),
            string_offset: offset(header::STRING_OFFSET),
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn unpadded(&self) -> &[u8] {
        zcode::unpadded(&self.bytes)
    }

    /// A header field as the file has it.
    pub fn header_word(&self, field: u16) -> u16 {
        word(&self.bytes, field)
    }

    /// Dynamic memory as it is when the story starts.
    pub fn dynamic_memory(&self) -> &[u8] {
        &self.bytes[..self.header_word(header::STATIC_MEMORY).into()]
    }

    /// The first instruction or, in version 6, the main routine.
    pub fn start(&self) -> Address {
        let start = self.header_word(header::START);
        if self.version == 6 { self.routine_address(start) } else { start.into() }
    }

    /// The Standard makes this exception for one release of Zork Zero (§8.8.3.2.2.1).
    pub fn counts_lines_late(&self) -> bool {
        matches!(self.release(), Release { number: 393, serial, .. } if serial == *b"890714")
    }

    pub fn routine_address(&self, packed: u16) -> Address {
        u32::from(packed) * self.packing + self.routine_offset
    }

    pub fn string_address(&self, packed: u16) -> Address {
        u32::from(packed) * self.packing + self.string_offset
    }

    /// The first address from `address` on where a routine could start.
    pub fn align(&self, address: Address) -> Address {
        address.next_multiple_of(self.packing)
    }

    pub fn is_intact(&self) -> bool {
        zcode::checksum_matches(&self.bytes)
    }

    pub fn release(&self) -> Release {
        Release::of(&self.bytes)
    }

    /// Uses the sum of the bytes, since the earliest stories state none.
    pub fn id(&self) -> String {
        let release = self.release();
        format!(
            "zcode-{}-{}-{:04x}",
            release.number,
            release.serial_text(),
            zcode::sum(&self.bytes)
        )
    }
}

fn word(file: &[u8], field: u16) -> u16 {
    u16::from_be_bytes([file[usize::from(field)], file[usize::from(field) + 1]])
}
