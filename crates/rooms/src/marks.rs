//! The DAT files have no markup for emphasis or pictures. In the spellings of version 2 labels, these
//! private characters stand for them.

const FIRST_PICTURE: u32 = 0xf_0000;
/// Marks where emphasis starts or ends.
pub const EMPHASIS: char = '\u{f0fff}';
pub const MAX_PICTURES: usize = 1000;

pub fn is_mark(character: char) -> bool {
    (FIRST_PICTURE..=EMPHASIS.into()).contains(&character.into())
}

pub fn of_picture(index: usize) -> char {
    char::from_u32(FIRST_PICTURE + index as u32).unwrap_or_default()
}

pub fn picture_of(mark: char) -> usize {
    (u32::from(mark) - FIRST_PICTURE) as usize
}
