//! The framing of the message and script files: lists of chunks, each opening with a 16-bit size
//! that counts itself. A size of 0 ends a list.

use super::readings;
use protocol::{Error, ErrorCode};

/// DOS editors end a file with it.
const END_OF_FILE: u8 = 0x1a;

/// The payload of a chunk, or a whole file.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub bytes: &'a [u8],
    /// The offset of `bytes` in the file.
    pub offset: usize,
    /// In this file a list's terminator lies just after its parent, so it ends nothing.
    skips_terminators: bool,
}

/// The top-level chunks. The error's message has no subject.
pub fn read(bytes: &[u8]) -> Result<Vec<Chunk<'_>>, Error> {
    let file = Chunk { bytes, offset: 0, skips_terminators: false };
    let padding = bytes.iter().rev().take_while(|&&byte| byte == 0 || byte == END_OF_FILE).count();
    let end = bytes.len() - padding;
    match file.split(end)? {
        (chunks, [] | [0, 0] | [0, 0, END_OF_FILE]) => Ok(chunks),
        _ => Ok(Chunk { skips_terminators: true, ..file }.split(end)?.0),
    }
}

impl<'a> Chunk<'a> {
    /// The error's message has no subject.
    pub fn children(self) -> Result<Vec<Self>, Error> {
        Ok(self.split(self.bytes.len())?.0)
    }

    /// A message's strings. It has several if it reads wholly as a list of them.
    pub fn strings(self) -> Vec<&'a [u8]> {
        let is_string = |part: &Self| part.bytes.ends_with(&[0]);
        let parts = match self.split(self.bytes.len()) {
            Ok((parts, [] | [0, 0])) if !parts.is_empty() && parts.iter().all(is_string) => parts,
            _ => vec![self],
        };
        parts.iter().filter_map(|part| part.bytes.split(|&byte| byte == 0).next()).collect()
    }

    /// The chunks that start before `end`, and the rest from their terminator on.
    fn split(self, end: usize) -> Result<(Vec<Self>, &'a [u8]), Error> {
        let (mut chunks, mut at) = (Vec::new(), 0);
        while at < end {
            let rest = &self.bytes[at..];
            let Some(size) = rest.first_chunk().map(|&size| usize::from(word(size))) else {
                return Err(self.overrun(at, "has no room for its size"));
            };
            match size {
                0 if self.skips_terminators => {}
                0 => break,
                1 => return Err(self.refuse(ErrorCode::Damaged, at, "has a size of 1")),
                _ if size > rest.len() => {
                    let cause = format!("takes {size} bytes, and {} are left", rest.len());
                    return Err(self.overrun(at, &cause));
                }
                _ => chunks.push(Self {
                    bytes: &rest[2..size],
                    offset: self.offset + at + 2,
                    ..self
                }),
            }
            at += size.max(2);
        }
        Ok((chunks, &self.bytes[at..]))
    }

    fn overrun(self, at: usize, cause: &str) -> Error {
        let is_file = self.offset == 0;
        self.refuse(if is_file { ErrorCode::Truncated } else { ErrorCode::Damaged }, at, cause)
    }

    fn refuse(self, code: ErrorCode, at: usize, cause: &str) -> Error {
        let state = if code == ErrorCode::Truncated { "cut off" } else { "damaged" };
        Error::new(
            code,
            format!("is {state}: the chunk at offset {:04x} {cause}.", self.offset + at),
        )
    }
}

/// The payloads as a list, or nothing if one is too long for a chunk.
pub fn write(payloads: &[impl AsRef<[u8]>]) -> Option<Vec<u8>> {
    let mut list = Vec::new();
    for payload in payloads.iter().map(AsRef::as_ref) {
        list.extend(bytes_of(u16::try_from(payload.len() + 2).ok()?));
        list.extend(payload);
    }
    list.extend([0, 0]);
    Some(list)
}

pub fn word(bytes: [u8; 2]) -> u16 {
    if readings::LOW_BYTE_FIRST { u16::from_le_bytes(bytes) } else { u16::from_be_bytes(bytes) }
}

pub fn bytes_of(word: u16) -> [u8; 2] {
    if readings::LOW_BYTE_FIRST { word.to_le_bytes() } else { word.to_be_bytes() }
}
