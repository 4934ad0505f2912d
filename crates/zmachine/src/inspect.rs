//! The machine's insides, for an author.

use super::dictionary::Dictionary;
use super::instruction::Instruction;
use super::opcodes::Opcode;
use super::stack::Frame;
use super::story::Address;
use super::zscii::Charset;
use super::{Phase, ZMachine, header, listing, text};
use protocol::{Error, Inspect, Inspection, Row};

impl Inspect for ZMachine {
    fn listing(&self, at: Option<u32>) -> Result<String, Error> {
        listing::listing(self.story(), at)
    }

    fn next_instruction(&self) -> Option<u32> {
        let is_typesetting = self.screen.has_backlog(false);
        (matches!(self.phase, Phase::Running) && !is_typesetting).then_some(self.pc)
    }

    fn inspect(&self, around: Option<Address>) -> Inspection {
        let at = self.current_instruction();
        let around = around.or(at);
        let routine = around.map(|it| listing::routine_around(&self.memory, it));
        let rows = Row::all_of(&routine.unwrap_or_default(), 0).collect();
        let memory = &self.memory;
        let global = |index| format!("g{index:02x} = {:04x}", memory.word(memory.global(index)));
        let dictionary = Dictionary::at(memory, memory.word(header::DICTIONARY));
        Inspection::new(at, around, rows)
            .with("stack", &mut self.stack.frames().iter().rev().map(describe))
            .with("variables", &mut (0..240).map(global))
            .with("objects", &mut assist::world::outline(self).into_iter())
            .with("dictionary", &mut dictionary.entries().map(|it| self.text_at(it.into())))
    }
}

impl ZMachine {
    /// The one that is next, is waiting, has faulted or has ended the story.
    fn current_instruction(&self) -> Option<Address> {
        match &self.phase {
            Phase::Running => Some(self.pc),
            Phase::Reading(read) | Phase::Resuming(read) => Some(read.instruction),
            Phase::Transferring(_) | Phase::Faulted(_) => Some(self.instruction),
            // A snapshot has only the program counter, which is just past the one-byte `quit`.
            Phase::Ended => self.pc.checked_sub(1).filter(|&address| {
                Instruction::decode(&self.memory, address)
                    .is_ok_and(|it| it.opcode() == Opcode::Quit)
            }),
        }
    }

    pub(super) fn text_at(&self, address: Address) -> String {
        let mut codes = Vec::new();
        // If the string breaks off, the part that could be read is shown.
        text::decode(&self.memory, address, &mut codes).ok();
        Charset(&self.memory).to_text(&codes)
    }
}

fn describe(Frame { call, locals, values }: &Frame) -> String {
    let place = call.map_or("start".into(), |it| format!("returns to {:04x}", it.return_to));
    let newest = &values[values.len().saturating_sub(64)..];
    format!("{place}: locals {locals:04x?}, pushed {newest:04x?}")
}
