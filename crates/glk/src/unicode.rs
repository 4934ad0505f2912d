//! Letter case and normalisation.

use unicode_titlecase::TitleCase;

use crate::memory::{to_codes, to_text};

/// The byte is Latin-1, whose capitals are 0x20 before their small letters.
pub fn to_lower(byte: u8) -> u8 {
    if matches!(byte, b'A'..=b'Z' | 0xc0..=0xd6 | 0xd8..=0xde) { byte + 0x20 } else { byte }
}

pub fn to_upper(byte: u8) -> u8 {
    if matches!(byte, b'a'..=b'z' | 0xe0..=0xf6 | 0xf8..=0xfe) { byte - 0x20 } else { byte }
}

pub fn lower_case(text: &[u32]) -> Vec<u32> {
    convert(text, char::to_lowercase)
}

pub fn upper_case(text: &[u32]) -> Vec<u32> {
    convert(text, char::to_uppercase)
}

pub fn title_case(text: &[u32], lowers_rest: bool) -> Vec<u32> {
    let (first, rest) = text.split_at(text.len().min(1));
    [
        convert(first, TitleCase::to_titlecase),
        if lowers_rest { lower_case(rest) } else { rest.into() },
    ]
    .concat()
}

pub fn normalise(text: &[u32], form: fn(&str) -> String) -> Vec<u32> {
    to_codes(&form(&to_text(text)))
}

/// Each letter by itself, as other libraries do. What is no character stays.
fn convert<I: Iterator<Item = char>>(text: &[u32], case: fn(char) -> I) -> Vec<u32> {
    let mut converted = Vec::with_capacity(text.len());
    for &code in text {
        match char::from_u32(code) {
            Some(character) => converted.extend(case(character).map(u32::from)),
            None => converted.push(code),
        }
    }
    converted
}
