//! A story file: checked once, then never changed (Standard §1, §11).

use std::rc::Rc;

use super::header;
use crate::protocol::{Error, ErrorCode};

/// A byte address anywhere in the story. Tables lie in the first 64 KiB and use `u16`.
pub type Address = u32;

/// The farthest that a packed address reaches, in version 7 with the largest offset.
const LONGEST: usize = 12 << 16;

#[derive(Clone)]
pub struct Story {
    bytes: Rc<[u8]>,
    pub version: u8,
    packing: u32,
    routine_offset: u32,
    string_offset: u32,
}

impl Story {
    /// The format has no signature, so this asks whether the header makes sense.
    pub fn recognise(file: &[u8]) -> bool {
        let Some(head) = file.first_chunk::<{ header::SIZE }>() else { return false };
        let tables = header::SIZE as u16..=word(head, header::STATIC_MEMORY);
        let serial_is_text =
            serial(head).iter().all(|&byte| byte == 0 || (32..127).contains(&byte));
        (1..=8).contains(&head[0])
            && tables.contains(&word(head, header::GLOBALS))
            && word(head, header::START) != 0
            && (serial_is_text || checksum_matches(file))
    }

    /// The error's message has no subject.
    pub fn new(file: &[u8]) -> Result<Self, Error> {
        if !Self::recognise(file) {
            return Err(Error::new(ErrorCode::Damaged, "holds a story whose header is damaged."));
        }
        let version = file[0];
        let offset =
            |field| if matches!(version, 6 | 7) { 8 * u32::from(word(file, field)) } else { 0 };
        let story = Self {
            bytes: file[..file.len().min(LONGEST)].into(),
            version,
            packing: match version {
                1..=3 => 2,
                4..=7 => 4,
                _ => 8,
            },
            routine_offset: offset(header::ROUTINE_OFFSET),
            string_offset: offset(header::STRING_OFFSET),
        };
        let needed = stated_length(file)
            .max(word(file, header::STATIC_MEMORY).into())
            .max(story.start() as usize + 1);
        if file.len() < needed {
            let message = format!(
                "is a Z-machine story that has been cut off: it has {} of its {needed} bytes.",
                file.len()
            );
            return Err(Error::new(ErrorCode::Truncated, message));
        }
        Ok(story)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn unpadded(&self) -> &[u8] {
        unpadded(&self.bytes)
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
        checksum_matches(&self.bytes)
    }

    pub fn release(&self) -> Release {
        Release {
            number: self.header_word(header::RELEASE),
            serial: serial(&self.bytes),
            checksum: self.header_word(header::CHECKSUM),
        }
    }

    /// Uses the sum of the bytes, since the earliest stories state none.
    pub fn id(&self) -> String {
        let release = self.release();
        format!("zcode-{}-{}-{:04x}", release.number, release.serial_text(), sum(&self.bytes))
    }
}

/// What a saved position must agree with (§6.1.2.1).
#[derive(PartialEq, Eq)]
pub struct Release {
    pub number: u16,
    pub serial: [u8; 6],
    pub checksum: u16,
}

impl Release {
    pub fn serial_text(&self) -> String {
        let printable =
            |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '-' };
        self.serial.into_iter().map(printable).collect()
    }
}

fn word(file: &[u8], field: u16) -> u16 {
    u16::from_be_bytes([file[usize::from(field)], file[usize::from(field) + 1]])
}

fn serial(file: &[u8]) -> [u8; 6] {
    std::array::from_fn(|index| file[usize::from(header::SERIAL) + index])
}

/// 0 in early stories, which do not state it (§11.1.6).
fn stated_length(file: &[u8]) -> usize {
    let unit = match file[0] {
        1..=3 => 2,
        4..=5 => 4,
        _ => 8,
    };
    unit * usize::from(word(file, header::LENGTH))
}

/// What lies past the stated length is not always zero.
fn unpadded(file: &[u8]) -> &[u8] {
    let end = match stated_length(file) {
        0 => LONGEST,
        length => length,
    };
    &file[..end.min(file.len())]
}

fn sum(file: &[u8]) -> u16 {
    unpadded(file).iter().skip(header::SIZE).fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

fn checksum_matches(file: &[u8]) -> bool {
    sum(file) == word(file, header::CHECKSUM)
}
