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

/// Such as `-1.5e3`. The standard library's parser, exact to the last bit, takes 13 KB of download.
pub fn decimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = digits.strip_prefix(['+', '-']).unwrap_or(digits);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let mut value = None;
    for digit in whole.chars().chain(fraction.chars()) {
        value = Some(10.0 * value.unwrap_or(0.0) + f64::from(digit.to_digit(10)?));
    }
    let places = fraction.len() as i32 - i32::from(exponent.parse::<i16>().ok()?);
    let scale = 10_f64.powi(places.abs().min(f64::MAX_10_EXP));
    let value = if places < 0 { value? * scale } else { value? / scale };
    Some(if digits.starts_with('-') { -value } else { value })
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

#[test]
fn decimals_are_read_as_the_standard_library_reads_them() {
    let texts =
        "0 -0 +7 12.5 .5 5. -0.001 359.999999 1e3 25E-1 1e+2 0e999 . - e1 1e 1.2.3 1,5 --1 x";
    for text in texts.split(' ').chain(["", " 1"]) {
        assert_eq!(decimal(text), text.parse().ok(), "{text}");
    }
}
