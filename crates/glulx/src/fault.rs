//! What a story can do that stops it.

use std::fmt;

/// Why an instruction did not go on to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The instruction is to be run again once Glk has had its input.
    Waiting,
    /// The story has ended.
    Quit,
    Read(u32),
    Write(u32),
    UnknownOpcode(u32),
    BadOperand,
    NotAFunction(u32),
    NotAString(u32),
    StackOverflow,
    StackUnderflow,
    BadLocal(u32),
    BadCallStub,
    DivisionByZero,
    Other(&'static str),
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Completes "The story ...".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Waiting | Self::Quit => f.write_str("stopped"),
            Self::Read(address) => {
                write!(f, "read from {address:04x}, which is outside its memory")
            }
            Self::Write(address) => {
                write!(f, "wrote to {address:04x}, which is outside its writable memory")
            }
            Self::UnknownOpcode(number) => {
                write!(f, "used the opcode {number:02x}, which Glulx does not have")
            }
            Self::BadOperand => f.write_str("used a kind of operand that Glulx does not have"),
            Self::NotAFunction(address) => write!(f, "called {address:04x}, which is no function"),
            Self::NotAString(address) => write!(f, "printed {address:04x}, which is no string"),
            Self::StackOverflow => f.write_str("overflowed its stack"),
            Self::StackUnderflow => f.write_str("took more from its stack than was there"),
            Self::BadLocal(offset) => {
                write!(f, "used a local at {offset}, where none of that size can start")
            }
            Self::BadCallStub => f.write_str("returned to a call that is not on its stack"),
            Self::DivisionByZero => f.write_str("divided by zero"),
            Self::Other(what) => f.write_str(what),
        }
    }
}

impl From<glk::Stop> for Fault {
    fn from(stop: glk::Stop) -> Self {
        match stop {
            glk::Stop::Waiting => Self::Waiting,
            glk::Stop::Read(address) => Self::Read(address),
            glk::Stop::Write(address) => Self::Write(address),
            glk::Stop::Fatal(what) | glk::Stop::Mistake(what) => Self::Other(what),
        }
    }
}
