//! The machine's insides, for an author.

use super::dictionary::Dictionary;
use super::instruction::Instruction;
use super::objects::{ObjectId, Relative};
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
            .with("objects", &mut self.object_tree().into_iter())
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
        // As much is shown as could be read.
        text::decode(&self.memory, address, &mut codes).ok();
        Charset(&self.memory).to_text(&codes)
    }

    pub(super) fn name_of(&self, object: ObjectId) -> String {
        let address = self.objects.name(&self.memory, object).ok().flatten();
        address.map(|it| self.text_at(it)).unwrap_or_default()
    }

    /// Each object once, even if the tree is broken.
    fn object_tree(&self) -> Vec<String> {
        let Self { objects, memory, .. } = self;
        let relative =
            |object, which| objects.relative(memory, ObjectId(object), which).map_or(0, |it| it.0);
        let roots = (1..=objects.count()).rev().filter(|&it| relative(it, Relative::Parent) == 0);
        let mut pending: Vec<(u16, usize)> = roots.map(|it| (it, 0)).collect();
        let (mut rows, mut is_new) = (Vec::new(), vec![true; usize::from(objects.count())]);
        while let Some((object, depth)) = pending.pop() {
            if !is_new.get_mut(usize::from(object).wrapping_sub(1)).is_some_and(std::mem::take) {
                continue;
            }
            let has = |&it: &u16| objects.has_attribute(memory, ObjectId(object), it) == Ok(true);
            let attributes: Vec<_> = (0..48).filter(has).collect();
            let (indent, name) = ("  ".repeat(depth.min(20)), self.name_of(ObjectId(object)));
            rows.push(format!("{indent}{object} “{name:.80}” {attributes:?}"));
            pending.extend((depth > 0).then(|| (relative(object, Relative::Sibling), depth)));
            pending.push((relative(object, Relative::Child), depth + 1));
        }
        rows
    }
}

fn describe(Frame { call, locals, values }: &Frame) -> String {
    let place = call.map_or("start".into(), |it| format!("returns to {:04x}", it.return_to));
    let newest = &values[values.len().saturating_sub(64)..];
    format!("{place}: locals {locals:04x?}, pushed {newest:04x?}")
}
