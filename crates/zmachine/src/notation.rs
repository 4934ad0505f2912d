//! How an instruction is written, in listings and in faults: `37f7: store g00 2e`.

use std::fmt::{self, Display, Formatter};

use super::instruction::{Branch, Instruction, Operand, Target, Variable};
use super::memory::Memory;
use super::opcodes::{CALL, Opcode, REFERENCE, TEXT};
use super::text;
use super::zscii::Charset;

pub struct Notation<'a> {
    pub instruction: &'a Instruction,
    pub memory: &'a Memory,
}

impl Display for Notation<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Instruction { address, definition, outcome, .. } = self.instruction;
        write!(f, "{address:04x}: {}", definition.name)?;
        if let [first, others @ ..] = self.instruction.operands() {
            self.write_first_operand(f, *first)?;
            others.iter().try_for_each(|operand| write!(f, " {operand}"))?;
        }
        if let Some(variable) = outcome.store {
            write!(f, " ->{variable}")?;
        }
        if let Some(Branch { when, target }) = outcome.branch {
            f.write_str(if when { " ?" } else { " ?~" })?;
            match target {
                Target::Return(value) => write!(f, "{value}")?,
                Target::Address(address) => write!(f, "{address:04x}")?,
            }
        }
        if definition.has(TEXT) {
            // If the string breaks off, the part that could be read is shown.
            let mut codes = Vec::new();
            text::decode(self.memory, outcome.end, &mut codes).ok();
            let text = Charset(self.memory).to_text(&codes);
            write!(
                f,
                " \"{}\"",
                text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
            )?;
        }
        Ok(())
    }
}

impl Notation<'_> {
    fn write_first_operand(&self, f: &mut Formatter, operand: Operand) -> fmt::Result {
        let Self { instruction, memory } = self;
        let definition = instruction.definition;
        let jump = instruction.destination().filter(|_| definition.opcode == Opcode::Jump);
        match (operand.constant(), jump) {
            (_, Some(destination)) => write!(f, " {destination:04x}"),
            (None, _) if definition.has(REFERENCE) => write!(f, " [{operand}]"),
            (Some(number @ 0..=255), _) if definition.has(REFERENCE) => {
                write!(f, " {}", Variable::new(number as u8))
            }
            (Some(packed @ 1..), _) if definition.has(CALL) => {
                write!(f, " {:04x}", memory.story().routine_address(packed))
            }
            _ => write!(f, " {operand}"),
        }
    }
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Large(value) => write!(f, "{value:04x}"),
            Self::Small(value) => write!(f, "{value:02x}"),
            Self::Variable(variable) => variable.fmt(f),
        }
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Stack => f.write_str("sp"),
            Self::Local(index) => write!(f, "local{index}"),
            Self::Global(index) => write!(f, "g{index:02x}"),
        }
    }
}
