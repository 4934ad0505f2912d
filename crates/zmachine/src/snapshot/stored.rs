//! The conversion between a running type and its type in the schema. A type with private fields
//! implements it in its own file.

use borsh::{BorshDeserialize, BorshSerialize};
use protocol::Part;

pub trait Stored: Sized {
    type Schema;

    fn to_stored(&self) -> Self::Schema;

    /// `None` for a value that the machine could not safely run on.
    fn from_stored(stored: Self::Schema) -> Option<Self>;
}

pub fn encode(stored: &impl BorshSerialize) -> Part {
    borsh::to_vec(stored).expect("a vector takes whatever fits in memory").into()
}

/// `None` unless the part is one whole value.
pub fn decode<T: BorshDeserialize>(part: &[u8]) -> Option<T> {
    borsh::from_slice(part).ok()
}

impl Stored for usize {
    type Schema = u64;

    fn to_stored(&self) -> u64 {
        *self as u64
    }

    fn from_stored(stored: u64) -> Option<Self> {
        stored.try_into().ok()
    }
}

impl<T: Stored> Stored for Option<T> {
    type Schema = Option<T::Schema>;

    fn to_stored(&self) -> Self::Schema {
        self.as_ref().map(T::to_stored)
    }

    fn from_stored(stored: Self::Schema) -> Option<Self> {
        stored.map_or(Some(None), |it| T::from_stored(it).map(Some))
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Schema = Vec<T::Schema>;

    fn to_stored(&self) -> Self::Schema {
        self.iter().map(T::to_stored).collect()
    }

    fn from_stored(stored: Self::Schema) -> Option<Self> {
        stored.into_iter().map(T::from_stored).collect()
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    type Schema = [T::Schema; N];

    fn to_stored(&self) -> Self::Schema {
        self.each_ref().map(T::to_stored)
    }

    fn from_stored(stored: Self::Schema) -> Option<Self> {
        Vec::from_stored(stored.into())?.try_into().ok()
    }
}
