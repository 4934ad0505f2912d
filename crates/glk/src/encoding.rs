//! How characters lie in a file or a resource.

use crate::memory::{Width, to_text};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Bytes,
    /// Big-endian.
    Words,
    /// `Latin1` and `Utf8` are for text mode.
    Latin1,
    Utf8,
}

impl Encoding {
    pub fn of(width: Width, is_text: bool) -> Self {
        match (width, is_text) {
            (Width::Byte, false) => Self::Bytes,
            (Width::Word, false) => Self::Words,
            (Width::Byte, true) => Self::Latin1,
            (Width::Word, true) => Self::Utf8,
        }
    }

    /// The first character, and the bytes that it takes.
    pub fn decode(self, bytes: &[u8]) -> Option<(u32, u32)> {
        match self {
            Self::Bytes | Self::Latin1 => Some(((*bytes.first()?).into(), 1)),
            Self::Words => Some((u32::from_be_bytes(*bytes.first_chunk()?), 4)),
            Self::Utf8 => {
                let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
                let valid = chunk.valid().chars().next().map(|it| (it, it.len_utf8()));
                let (character, length) =
                    valid.unwrap_or((char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
                Some((character.into(), length as u32))
            }
        }
    }

    /// As [`Self::decode`], for a file that an editor may have saved. In text mode any system's line
    /// break is a newline (Glk §6), and a byte order mark is passed over.
    pub fn decode_file(self, file: &[u8], position: usize) -> Option<(u32, u32)> {
        let is_text = matches!(self, Self::Latin1 | Self::Utf8);
        match file.get(position..)? {
            _ if is_text && position == 0 && file.starts_with(BYTE_ORDER_MARK) => {
                let (character, length) = self.decode_file(file, BYTE_ORDER_MARK.len())?;
                Some((character, BYTE_ORDER_MARK.len() as u32 + length))
            }
            [b'\r', b'\n', ..] if is_text => Some(('\n'.into(), 2)),
            [b'\r', ..] if is_text => Some(('\n'.into(), 1)),
            rest => self.decode(rest),
        }
    }

    pub fn encode(self, text: &[u32]) -> Vec<u8> {
        match self {
            Self::Bytes | Self::Latin1 => {
                text.iter().map(|&it| Width::Byte.fit(it) as u8).collect()
            }
            Self::Words => text.iter().flat_map(|it| it.to_be_bytes()).collect(),
            Self::Utf8 => to_text(text).into(),
        }
    }
}
