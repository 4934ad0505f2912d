//! What the stack holds, and how each kind reads as another.

use std::fmt;
use std::rc::Rc;

/// Longer text is no number. This keeps reading a huge string in a loop cheap.
const LONGEST_NUMBER: usize = 64;

#[derive(Clone, Debug)]
pub enum Value {
    Boolean(bool),
    Integer(i32),
    Text(Rc<str>),
}

impl Value {
    pub fn to_boolean(&self) -> bool {
        match self {
            Self::Boolean(value) => *value,
            Self::Integer(value) => *value != 0,
            Self::Text(text) => {
                text.eq_ignore_ascii_case("true")
                    || text.len() <= LONGEST_NUMBER && decimal(text).is_some_and(|it| it != 0.0)
            }
        }
    }

    /// `None` for text that spells no integer.
    pub fn to_integer(&self) -> Option<i32> {
        match self {
            Self::Boolean(value) => Some((*value).into()),
            Self::Integer(value) => Some(*value),
            Self::Text(text) if text.len() <= LONGEST_NUMBER => text.parse().ok(),
            Self::Text(_) => None,
        }
    }
}

/// Reads a number such as `-1.5e3`. `parse` alone would also take the words "inf" and "NaN".
pub fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| text.contains(|it: char| it.is_ascii_digit()))
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
