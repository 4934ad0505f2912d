//! What a save holds: going back to it, starting again, and undo.

use std::collections::VecDeque;
use std::rc::Rc;

use formats::iff;
use glk::{Id, StreamId};
use protocol::Part;

use crate::execute::Outcome;
use crate::fault::{Fault, Result};
use crate::heap::Heap;
use crate::instruction::Operand;
use crate::memory::PAGE;
use crate::printing::{GLK, Output};
use crate::{Glulx, limits, quetzal};

/// What the instruction that saved gives when the story comes back to it.
const RESTORED: u32 = u32::MAX;
const FAILED: Outcome = Outcome::Value(1);

pub struct Position {
    pub pages: Vec<Part>,
    /// The stack ends with the stub of the instruction that saved.
    pub stack: Vec<u32>,
    pub heap: Heap,
}

pub struct Level {
    pub position: Position,
    /// How it is stored, once there is a newer level for it to differ from.
    pub stored: Option<Part>,
    /// The bytes that it does not share with that one.
    size: usize,
}

/// Oldest first.
#[derive(Default)]
pub struct Undo(pub VecDeque<Level>);

impl Position {
    /// The bytes that it does not share with another.
    pub fn size_beside(&self, other: &[Part]) -> usize {
        let shared = self.pages.iter().zip(other).filter(|(a, b)| Rc::ptr_eq(a, b)).count();
        (self.pages.len() - shared) * PAGE + 4 * self.stack.len() + 8 * self.heap.blocks.count()
    }
}

impl Undo {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, position: Position) {
        if let Some(last) = self.0.back_mut() {
            last.size = last.position.size_beside(&position.pages);
        }
        self.0.push_back(Level { position, stored: None, size: 0 });
        while self.0.len() > limits::UNDO_LEVELS
            || self.0.iter().map(|it| it.size).sum::<usize>() > limits::UNDO_BYTES
        {
            self.0.pop_front();
        }
    }

    pub fn pop(&mut self) -> Option<Position> {
        let newest = self.0.pop_back()?;
        self.0.back_mut().into_iter().for_each(|it| (it.stored, it.size) = (None, 0));
        Some(newest.position)
    }
}

impl Glulx {
    /// To carry on after the running instruction, with a value for `result`.
    pub(crate) fn position(&mut self, result: Operand) -> Position {
        let stack = self.stack.with_stub(self.stub_for(result));
        let pages = self.memory.pages().to_vec();
        self.spend((stack.len() / 8 + 8 * pages.len()) as u32);
        Position { pages, stack, heap: self.heap.clone() }
    }

    /// The position's stack must fit in the machine's.
    pub(crate) fn go_to(&mut self, Position { pages, stack, heap }: Position) -> Result<()> {
        self.restore_memory(&pages);
        self.stack.replace(&stack);
        (self.heap, self.printing) = (heap, None);
        self.resume(RESTORED)
    }

    fn restore_memory(&mut self, pages: &[Part]) {
        self.memory.restore(pages, self.protected.clone());
        self.spend(
            8 * pages.len() as u32 + self.protected.len().min(pages.len() * PAGE) as u32 / 8,
        );
    }

    /// The specification would have the I/O system stay. Glulxe resets it, and stories expect that.
    pub(crate) fn restart_story(&mut self) -> Result<()> {
        let story = Rc::clone(&self.story);
        self.restore_memory(&story.pages);
        self.stack.replace(&[]);
        (self.heap, self.printing) = (Heap::default(), None);
        self.output = Output::new(story.header.string_table);
        self.enter(story.header.start_function, &[])
    }

    pub(crate) fn save_undo(&mut self, result: Operand) -> Outcome {
        let position = self.position(result);
        if position.stack.len() > self.stack.capacity() {
            return FAILED;
        }
        self.undo.push(position);
        Outcome::Value(0)
    }

    pub(crate) fn restore_undo(&mut self) -> Result<Outcome> {
        self.undo.pop().map_or(Ok(FAILED), |it| self.go_to(it).map(|()| Outcome::Done))
    }

    /// Says whether it has been kept.
    pub(crate) fn save(&mut self, stream: u32, result: Operand) -> Result<bool> {
        self.require_glk()?;
        let position = self.position(result);
        let file = quetzal::write(&self.story, &position);
        self.spend(self.memory.size() / 16)
            .with_glk(|glk, guest| glk.save(guest, StreamId::new(stream), &file))
    }

    /// Reads to the end of the form and no further, since a story may keep more after that.
    pub(crate) fn restore_from(&mut self, stream: u32) -> Result<Outcome> {
        self.require_glk()?;
        let stream = StreamId::new(stream);
        let file = self.spend(self.memory.size() / 16).with_glk(|glk, guest| {
            let header = glk.read_bytes(guest, stream, iff::CHUNK_HEADER as u32)?;
            let length = iff::form_length(&header).unwrap_or(0);
            Ok([header, glk.read_bytes(guest, stream, length)?].concat())
        })?;
        match quetzal::read(&self.story, &file) {
            Ok(position) => self.go_to(position).map(|()| Outcome::Done),
            Err(_) => {
                self.glk.warn("could not restore from a file that is no saved position of its own");
                Ok(FAILED)
            }
        }
    }

    fn require_glk(&self) -> Result<()> {
        (self.output.system == GLK)
            .then_some(())
            .ok_or(Fault::Other("saved or restored without Glk"))
    }
}
