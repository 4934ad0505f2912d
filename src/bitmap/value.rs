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
                text.eq_ignore_ascii_case("true") || number(text).is_some_and(|it: f64| it != 0.0)
            }
        }
    }

    /// `None` for text that spells no integer.
    pub fn to_integer(&self) -> Option<i32> {
        match self {
            Self::Boolean(value) => Some((*value).into()),
            Self::Integer(value) => Some(*value),
            Self::Text(text) => number(text),
        }
    }
}

/// Digits only: "inf" is a word.
fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    let is_numeric = text.len() <= LONGEST_NUMBER && text.bytes().any(|it| it.is_ascii_digit());
    is_numeric.then(|| text.parse().ok())?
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
