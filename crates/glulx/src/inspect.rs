//! The machine's insides, for an author.

use protocol::{Error, Inspect, Inspection, Row};

use crate::inform::GLOBALS;
use crate::instruction::Operand;
use crate::stack::{Frame, Stub};
use crate::{Glulx, Phase};

/// The most of a frame's locals, and of its values, that are shown.
const MOST_SHOWN: usize = 64;

impl Inspect for Glulx {
    fn listing(&self, at: Option<u32>) -> Result<String, Error> {
        self.list(at)
    }

    fn next_instruction(&self) -> Option<u32> {
        let is_running = matches!(self.phase, Phase::Running) && !self.glk.is_waiting();
        (is_running && self.printing.is_none()).then_some(self.pc)
    }

    fn inspect(&self, around: Option<u32>) -> Inspection {
        let is_before_one = matches!(self.phase, Phase::Running) && self.printing.is_none();
        let at = if is_before_one { self.pc } else { self.instruction };
        let around = around.unwrap_or(at);
        let global = |index: u32| {
            let address = self.memory.ram_start() + 4 * index;
            Some(format!("g{index:02x} [{address:04x}] = {:x}", self.memory.word(address).ok()?))
        };
        let words = self.dictionary().into_iter().flat_map(|it| it.words(&self.memory));
        Inspection::new(
            Some(at),
            Some(around),
            Row::all_of(&self.function_around(around), 0).collect(),
        )
        .with("stack", &mut frames(&self.stack.with_stub(self.stub_for(Operand::Constant(0)))))
        .with("variables", &mut (0..GLOBALS).filter_map(global))
        .with("objects", &mut assist::world::outline(self).into_iter())
        .with("dictionary", &mut words.into_iter())
    }
}

/// Newest first. `words` end with a stub.
fn frames(mut words: &[u32]) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        let (_, Frame { start, locals, values }) = Frame::under_stub(words)?;
        let pushed = &words[values..words.len() - Stub::SIZE];
        let (locals, pushed) = (
            &words[locals..values.min(locals + MOST_SHOWN)],
            &pushed[pushed.len().saturating_sub(MOST_SHOWN)..],
        );
        words = &words[..start];
        let place = match Frame::under_stub(words) {
            Some((Stub { kind: ..=Stub::PUSH, pc, .. }, _)) => format!("returns to {pc:04x}"),
            Some(_) => "returns to a string".into(),
            None => "start".into(),
        };
        Some(format!("{place}: locals {locals:x?}, pushed {pushed:x?}"))
    })
}
