//! Values as bytes, in [Borsh](https://borsh.io).
//!
//! It names no fields, so **the shape of every type that derives [`Store`] is a stored format**.
//! A variant may be added at the end of an enum. Any other change needs a new version of the log
//! and a migration. The fixtures in `tests/formats/` notice only changes to what they contain.

use std::io;

pub use borsh::{BorshDeserialize as Load, BorshSerialize as Store};

pub use crate::Part;

pub fn append(bytes: &mut Vec<u8>, value: &impl Store) {
    value.serialize(bytes).expect("a vector takes whatever fits in memory");
}

pub fn part(value: &impl Store) -> Part {
    let mut bytes = Vec::new();
    append(&mut bytes, value);
    bytes.into()
}

/// `None` unless `bytes` are one whole value.
pub fn load<T: Load>(bytes: &[u8]) -> Option<T> {
    borsh::from_slice(bytes).ok()
}

/// Reads a value off the front of `bytes`.
pub fn take<T: Load>(bytes: &mut &[u8]) -> Option<T> {
    T::deserialize(bytes).ok()
}

pub fn store_char(character: &char, writer: &mut impl io::Write) -> io::Result<()> {
    u32::from(*character).serialize(writer)
}

pub fn load_char(reader: &mut impl io::Read) -> io::Result<char> {
    char::from_u32(u32::deserialize_reader(reader)?).ok_or(io::ErrorKind::InvalidData.into())
}
