//! The output instructions, and the I/O systems that they go to.
//!
//! A string may call functions, and may never end. So printing one is a state of the machine, with
//! stubs on the stack as the specification has them, and goes on a little at a time.

use crate::Glulx;
use crate::fault::Result;
use crate::instruction::Operand;
use crate::stack::Stub;
use crate::strings::{Cursor, Piece};

const NULL: u32 = 0;
const FILTER: u32 = 1;
pub const GLK: u32 = 2;
/// How many characters are printed between two looks at the budget.
const AT_ONCE: usize = 128;

pub struct Output {
    pub system: u32,
    /// The filter's function, if the I/O system is the filter.
    pub rock: u32,
    pub string_table: u32,
}

impl Output {
    pub fn new(string_table: u32) -> Self {
        Self { system: NULL, rock: 0, string_table }
    }

    pub fn choose(&mut self, system: u32, rock: u32) {
        (self.system, self.rock) = (if system <= GLK { system } else { NULL }, rock);
    }
}

impl Glulx {
    pub(crate) fn print_character(&mut self, character: u32) -> Result<()> {
        match self.output.system {
            FILTER => self.call(self.output.rock, &[character], Operand::Constant(0)),
            _ => self.print_directly(&[character]),
        }
    }

    pub(crate) fn print_number(&mut self, value: u32) -> Result<()> {
        self.start_printing(Cursor::Number { value, index: 0 })
    }

    pub(crate) fn print_string(&mut self, address: u32) -> Result<()> {
        self.start_printing(Cursor::at(&self.memory, address)?)
    }

    fn start_printing(&mut self, cursor: Cursor) -> Result<()> {
        self.stack.push_stub(Stub { kind: Stub::CODE, address: 0, pc: self.pc })?;
        self.print_some(cursor)
    }

    /// Leaves `printing` set if there is more to do before the next instruction.
    pub(crate) fn print_some(&mut self, mut cursor: Cursor) -> Result<()> {
        let (mut text, mut length) = ([0; AT_ONCE], 0);
        let piece = loop {
            match cursor.next(&self.memory, self.output.string_table) {
                Ok(Piece::Character(character)) if self.output.system != FILTER => {
                    text[length] = character
                }
                other => break Some(other),
            }
            length += 1;
            if length == AT_ONCE {
                break None;
            }
        };
        self.spend(4 * length as u32).print_directly(&text[..length])?;
        match piece.transpose()? {
            None => self.printing = Some(cursor),
            Some(Piece::End) => self.resume(0)?,
            Some(Piece::String(inner)) => {
                self.stack.push_stub(cursor.stub())?;
                self.printing = Some(inner);
            }
            Some(Piece::Character(character)) => {
                self.stack.push_stub(cursor.stub())?;
                self.enter(self.output.rock, &[character])?;
            }
            Some(Piece::Function { address, arguments, count }) => {
                let argument = |index: u32| self.memory.word(arguments.wrapping_add(4 * index));
                let arguments = (0..count).map(argument).collect::<Result<Vec<_>>>()?;
                self.spend(count).stack.push_stub(cursor.stub())?;
                self.enter(address, &arguments)?;
            }
        }
        Ok(())
    }

    /// Only Glk takes it.
    pub(crate) fn print_directly(&mut self, text: &[u32]) -> Result<()> {
        if self.output.system != GLK || text.is_empty() {
            return Ok(());
        }
        self.with_glk(|glk, guest| glk.print(guest, text))
    }
}
