//! The disassembler's search for code. A story has no list of its functions, but compilers lay them
//! end to end after the header.

use std::fmt::Write;

use protocol::{Error, ErrorCode};

use crate::Glulx;
use crate::instruction::{FunctionHeader, Instruction, Operand};
use crate::memory::Memory;
use crate::opcodes::Opcode;
use crate::strings;

const HEADER_SIZE: u32 = 36;
/// How much of a string is quoted.
const LONGEST_QUOTE: usize = 60;

/// The instructions from `address` to where nothing runs on or branches further. It stops short at
/// what is no instruction.
pub fn body(memory: &Memory, address: u32) -> impl Iterator<Item = Instruction> {
    let (mut next, mut farthest) = (Some(address), address);
    std::iter::from_fn(move || {
        let instruction = Instruction::decode(memory, next?).ok()?;
        farthest = farthest.max(instruction.target().unwrap_or(0));
        let ends = instruction.opcode.is_final() && farthest < instruction.next;
        // Inform leaves code that nothing reaches, such as a jump after a return.
        let is_followed = || {
            Instruction::decode(memory, instruction.next).is_ok_and(|it| it.opcode != Opcode::Nop)
        };
        next = Some(instruction.next).filter(|_| {
            !ends || is_followed() && memory.byte(instruction.next).is_ok_and(|it| it < 0xc0)
        });
        Some(instruction)
    })
}

impl Glulx {
    /// The functions' addresses, in order.
    fn functions(&self) -> &[u32] {
        self.story.functions.get_or_init(|| {
            let (header, mut found) = (&self.story.header, Vec::new());
            let end = if header.string_table > header.start_function {
                header.string_table.min(header.ram_start)
            } else {
                header.ram_start
            };
            let mut address = HEADER_SIZE;
            while address < end {
                let function = FunctionHeader::read(&self.memory, address).ok();
                let last = function.and_then(|it| {
                    body(&self.memory, it.code).take_while(|it| it.address < end).last()
                });
                found.extend(last.as_ref().map(|_| address));
                address = last.map_or(address + 1, |it| it.next);
            }
            found
        })
    }

    /// All the code that can be found, or that from `at` to the end of its function.
    pub(crate) fn list(&self, at: Option<u32>) -> Result<String, Error> {
        let code_of =
            |address| FunctionHeader::read(&self.memory, address).map_or(address, |it| it.code);
        let Some(address) = at else {
            let function = |&address: &u32| {
                let header = FunctionHeader::read(&self.memory, address).ok()?;
                let count = header.locals().count();
                let (plural, stack) = (
                    if count == 1 { "" } else { "s" },
                    if header.takes_stack { ", arguments on the stack" } else { "" },
                );
                Some(format!(
                    "function {address:04x}, {count} local{plural}{stack}\n{}",
                    self.lines_from(header.code)
                ))
            };
            return Ok(self.functions().iter().filter_map(function).collect::<Vec<_>>().join("\n"));
        };
        let message = format!("There is no instruction at {address:04x}.");
        Some(self.lines_from(code_of(address)))
            .filter(|it| !it.is_empty())
            .ok_or(Error::new(ErrorCode::BadArgument, message))
    }

    /// The function that has this instruction, or if none is known, the code from there.
    pub(crate) fn function_around(&self, address: u32) -> String {
        let before = &self.functions()[..self.functions().partition_point(|&it| it < address)];
        let code = before
            .last()
            .and_then(|&it| FunctionHeader::read(&self.memory, it).ok())
            .map(|it| it.code);
        self.lines_from(
            code.filter(|&it| body(&self.memory, it).any(|it| it.address == address))
                .unwrap_or(address),
        )
    }

    fn lines_from(&self, address: u32) -> String {
        // A branch may lead past the end of all code.
        let later = self.functions().get(self.functions().partition_point(|&it| it <= address));
        let (end, mut text) =
            (later.copied().unwrap_or(address.saturating_add(1 << 20)), String::new());
        for instruction in body(&self.memory, address).take_while(|it| it.address < end) {
            write!(text, "{instruction}").ok();
            if let (Opcode::StreamStr, Operand::Constant(string)) =
                (instruction.opcode, instruction.operands[0])
            {
                let quote = strings::text_at(
                    &self.memory,
                    self.story.header.string_table,
                    string,
                    LONGEST_QUOTE,
                );
                write!(text, " \"{}\"", quote.replace(char::is_control, "^")).ok();
            }
            text.push('\n');
        }
        text
    }
}
