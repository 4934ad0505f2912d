//! Z-code story files, as far as it takes to recognise one (Standard §11).

use protocol::{Error, ErrorCode};

const HEADER_SIZE: usize = 64;
const RELEASE: usize = 0x02;
const START: usize = 0x06;
const GLOBALS: usize = 0x0c;
const STATIC_MEMORY: usize = 0x0e;
const SERIAL: usize = 0x12;
const LENGTH: usize = 0x1a;
const CHECKSUM: usize = 0x1c;
const ROUTINE_OFFSET: usize = 0x28;

/// The farthest that a packed address reaches, in version 7 with the largest offset.
const LONGEST: usize = 12 << 16;

/// What a saved position or a Blorb knows its story by (§6.1.2.1).
#[derive(PartialEq, Eq)]
pub struct Release {
    pub number: u16,
    pub serial: [u8; 6],
    pub checksum: u16,
}

impl Release {
    pub const SIZE: usize = 10;

    pub fn of(story: &[u8]) -> Self {
        let [number, checksum] = [RELEASE, CHECKSUM].map(|field| word(story, field) as u16);
        Self { number, serial: std::array::from_fn(|index| story[SERIAL + index]), checksum }
    }

    /// From the start of an `IFhd` chunk (Quetzal §5.4).
    pub fn parse(chunk: &[u8]) -> Option<Self> {
        let &[a, b, serial @ .., c, d] = chunk.first_chunk::<{ Self::SIZE }>()?;
        let [number, checksum] = [[a, b], [c, d]].map(u16::from_be_bytes);
        Some(Self { number, serial, checksum })
    }

    /// Early stories state no checksum, and are also known by the sum of their bytes (Quetzal §5.5).
    pub fn names(&self, story: &[u8]) -> bool {
        let stated = Self::of(story);
        *self == stated || stated.checksum == 0 && *self == Self { checksum: sum(story), ..stated }
    }

    pub fn serial_text(&self) -> String {
        let printable =
            |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '-' };
        self.serial.into_iter().map(printable).collect()
    }
}

/// The format has no signature, so this asks whether the header makes sense.
pub fn recognise(file: &[u8]) -> bool {
    let Some(head) = file.first_chunk::<HEADER_SIZE>() else { return false };
    let tables = HEADER_SIZE..=word(head, STATIC_MEMORY);
    let serial_is_text =
        Release::of(head).serial.iter().all(|&byte| byte == 0 || (32..127).contains(&byte));
    (1..=8).contains(&head[0])
        && tables.contains(&word(head, GLOBALS))
        && word(head, START) != 0
        && (serial_is_text || checksum_matches(file))
}

/// The part of a whole story that addresses reach. The error's message has no subject.
pub fn check(file: &[u8]) -> Result<&[u8], Error> {
    if !recognise(file) {
        return Err(Error::new(ErrorCode::Damaged, "holds a story whose header is damaged."));
    }
    let start = match file[0] {
        6 => 4 * word(file, START) + 8 * word(file, ROUTINE_OFFSET),
        _ => word(file, START),
    };
    let needed = stated_length(file).max(word(file, STATIC_MEMORY)).max(start + 1);
    if file.len() < needed {
        let message = format!(
            "is a Z-machine story that has been cut off: it has {} of its {needed} bytes.",
            file.len()
        );
        return Err(Error::new(ErrorCode::Truncated, message));
    }
    Ok(&file[..file.len().min(LONGEST)])
}

fn word(file: &[u8], field: usize) -> usize {
    u16::from_be_bytes([file[field], file[field + 1]]).into()
}

/// 0 in early stories, which do not state it (§11.1.6).
pub(crate) fn stated_length(file: &[u8]) -> usize {
    let unit = match file[0] {
        1..=3 => 2,
        4..=5 => 4,
        _ => 8,
    };
    unit * word(file, LENGTH)
}

/// What lies past the stated length is not always zero.
pub fn unpadded(file: &[u8]) -> &[u8] {
    let end = match stated_length(file) {
        0 => LONGEST,
        length => length,
    };
    &file[..end.min(file.len())]
}

pub fn sum(file: &[u8]) -> u16 {
    unpadded(file).iter().skip(HEADER_SIZE).fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

pub fn checksum_matches(file: &[u8]) -> bool {
    usize::from(sum(file)) == word(file, CHECKSUM)
}
