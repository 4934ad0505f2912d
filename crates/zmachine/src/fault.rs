//! What a story can do wrong.

use std::fmt;

use super::opcodes::Opcode;
use super::story::Address;

/// Small and `Copy`, so that it costs nothing until it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    IllegalOpcode(u8),
    IllegalExtendedOpcode(u8),
    ForeignOpcode,
    OutsideStory(Address),
    ReadOnly(u16),
    DivisionByZero,
    StackOverflow,
    StackUnderflow,
    NoSuchLocal(u8),
    NoSuchVariable(u16),
    NoSuchFrame(u16),
    NotARoutine(Address),
    ReturnFromMain,
    EndlessText,
    TableTooLarge,
    TooManyTables,
    NoSuchObject(u16),
    NoSuchAttribute(u16),
    NoSuchProperty(u16),
    BrokenTree(u16),
    NoSuchWindow(u16),
    NoSuchWindowProperty(u16),
    NoSuchPicture(u16),
}

impl Fault {
    /// Shipped stories make these mistakes, or Frotz carries on after them. So they only earn a
    /// warning: the instruction gives 0 or false, and changes nothing.
    pub fn is_tolerated_in(self, opcode: Opcode) -> bool {
        use Fault::*;
        use Opcode::{ClearAttr, InsertObj, PutProp, RemoveObj, SetAttr};
        match self {
            NoSuchObject(_) | NoSuchAttribute(_) | NoSuchProperty(_) | BrokenTree(_) => true,
            NoSuchWindow(_) | NoSuchWindowProperty(_) | NoSuchPicture(_) => true,
            NoSuchVariable(_) => true,
            ReadOnly(_) => matches!(opcode, PutProp | SetAttr | ClearAttr | InsertObj | RemoveObj),
            _ => false,
        }
    }
}

/// Completes "The story ...".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::IllegalOpcode(byte) => write!(f, "ran into the illegal opcode {byte:02x}"),
            Self::IllegalExtendedOpcode(number) => {
                write!(f, "ran into the illegal opcode be {number:02x} (EXT:{number})")
            }
            Self::ForeignOpcode => write!(f, "used an opcode that its version lacks"),
            Self::OutsideStory(address) => write!(f, "reached past its own end, to {address:04x}"),
            Self::ReadOnly(address) => write!(f, "wrote to {address:04x}, which is read-only"),
            Self::DivisionByZero => write!(f, "divided by zero"),
            Self::StackOverflow => write!(f, "overflowed its stack of 1 million words"),
            Self::StackUnderflow => write!(f, "took a value from an empty stack"),
            Self::NoSuchLocal(index) => write!(f, "used local{index}, which its routine lacks"),
            Self::NoSuchVariable(number) => write!(f, "used variable {number}, of 255"),
            Self::NoSuchFrame(frame) => write!(f, "threw to frame {frame}, which does not exist"),
            Self::NotARoutine(address) => write!(f, "called {address:04x}, which is no routine"),
            Self::ReturnFromMain => write!(f, "returned with no routine to return to"),
            Self::EndlessText => write!(f, "printed a string whose abbreviations do not end"),
            Self::TableTooLarge => write!(f, "printed a table larger than its memory"),
            Self::TooManyTables => write!(f, "nested output stream 3 more than 16 deep"),
            Self::NoSuchObject(number) => write!(f, "used object {number}, which does not exist"),
            Self::NoSuchAttribute(number) => {
                write!(f, "used attribute {number}, which does not exist")
            }
            Self::NoSuchProperty(number) => {
                write!(f, "used property {number}, which the object lacks")
            }
            Self::NoSuchWindow(number) => write!(f, "used window {number}, which does not exist"),
            Self::NoSuchWindowProperty(number) => {
                write!(f, "used window property {number}, which it may not")
            }
            Self::NoSuchPicture(number) => {
                write!(f, "drew picture {number}, which did not come with it")
            }
            Self::BrokenTree(number) => {
                write!(f, "moved object {number}, which is not among its parent’s children")
            }
        }
    }
}
