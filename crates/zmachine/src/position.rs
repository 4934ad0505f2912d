//! The state of play (Standard §6.1): taking it, going back to it, undo and restart.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::execute::Effect;
use super::fault::Fault;
use super::header::{FLAGS_2, requests};
use super::instruction::Outcome;
use super::memory::Image;
use super::mouse::Mouse;
use super::snapshot::{Stored, decode, encode, schema};
use super::stack::Stack;
use super::{Phase, ZMachine};
use protocol::Part;

/// Lowering either would refuse snapshots that players have.
const UNDO_LEVELS: usize = 100;
const UNDO_BYTES: usize = 4 << 20;
/// What `save` or `save_undo` gives when play comes back to it.
const RESTORED: u16 = 2;

pub struct Position {
    pub memory: Image,
    pub stack: Stack,
    /// The outcome of the instruction that saved.
    pub outcome: Outcome,
    /// The last two as they are stored. Every turn's snapshot asks for it again.
    stored: OnceCell<Part>,
}

impl Position {
    pub fn new(memory: Image, stack: Stack, outcome: Outcome) -> Self {
        Self { memory, stack, outcome, stored: OnceCell::new() }
    }

    fn size_in_bytes(&self) -> usize {
        self.memory.bytes().len() + self.stack.size_in_bytes()
    }

    fn parts(&self) -> [Part; 2] {
        let rest = self.stored.get_or_init(|| {
            let (frames, outcome) = (self.stack.to_stored(), self.outcome.to_stored());
            encode(&schema::UndoLevel { frames, outcome })
        });
        [Rc::clone(&self.memory.0), Rc::clone(rest)]
    }

    fn of_parts([memory, rest]: &[Part; 2]) -> Option<Self> {
        let schema::UndoLevel { frames, outcome } = decode(rest)?;
        Some(Self {
            memory: Image(Rc::clone(memory)),
            stack: Stack::from_stored(frames)?,
            outcome: Outcome::from_stored(outcome)?,
            stored: Rc::clone(rest).into(),
        })
    }
}

/// The positions that `restore_undo` can go back to, oldest first.
#[derive(Default)]
pub struct Undo(VecDeque<Position>);

impl Undo {
    /// Two for each level.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        self.0.iter().flat_map(Position::parts)
    }

    /// `None` if a level is damaged, or there are more than would have been kept.
    pub fn of_parts(parts: &[Part], memory_size: usize) -> Option<Self> {
        let (levels, []) = parts.as_chunks() else { return None };
        let mut undo = Self::default();
        for level in levels {
            let position =
                Position::of_parts(level).filter(|it| it.memory.0.len() == memory_size)?;
            undo.0.push_back(position);
            if undo.is_past_limits() {
                return None;
            }
        }
        Some(undo)
    }

    fn is_past_limits(&self) -> bool {
        self.0.len() > UNDO_LEVELS
            || self.0.iter().map(Position::size_in_bytes).sum::<usize>() > UNDO_BYTES
    }

    fn push(&mut self, position: Position) {
        self.0.push_back(position);
        while self.is_past_limits() {
            self.0.pop_front();
        }
    }
}

impl ZMachine {
    /// `None` inside an interrupt routine, where saving is illegal (§6.1.1.3).
    pub(super) fn position(&mut self, outcome: Outcome) -> Option<Position> {
        self.spend_on_copying();
        self.interrupts
            .is_empty()
            .then(|| Position::new(self.memory.image(), self.stack.clone(), outcome))
    }

    pub(super) fn resume(&mut self, position: &Position) -> Result<(), Fault> {
        self.replace_state(&position.memory, position.stack.clone(), !0);
        self.pc = position.outcome.end;
        self.store_and_branch(position.outcome, RESTORED)
    }

    #[inline(never)]
    pub(super) fn save_undo(&mut self, outcome: Outcome) -> bool {
        self.position(outcome).map(|position| self.undo.push(position)).is_some()
    }

    #[inline(never)]
    pub(super) fn restore_undo(&mut self) -> Effect {
        match self.undo.0.pop_back() {
            Some(position) => self.resume(&position).map(|()| None),
            None => Ok(Some(0)),
        }
    }

    #[inline(never)]
    pub(super) fn restart_story(&mut self) -> Result<(), Fault> {
        let original = Image::of(self.story().dynamic_memory());
        let kept = requests::TRANSCRIPT | requests::FIXED_PITCH;
        self.replace_state(&original, Stack::default(), kept);
        self.undo = Undo::default();
        self.random.seed(0);
        self.streams.restart();
        self.screen.reset();
        self.stop_sounds(0);
        self.mouse = Mouse::default();
        self.start()
    }

    /// `kept_flags` are the bits of Flags 2 that survive (§6.1.2).
    fn replace_state(&mut self, memory: &Image, stack: Stack, kept_flags: u16) {
        let kept = self.memory.word(FLAGS_2) & kept_flags;
        self.memory.restore(memory);
        self.memory.set_own_word(FLAGS_2, self.memory.word(FLAGS_2) & !kept_flags | kept);
        self.update_header();
        self.stack = stack;
        self.interrupts.clear();
        self.phase = Phase::Running;
        self.spend_on_copying();
    }

    fn spend_on_copying(&mut self) {
        self.fuel.spend(((self.memory.dynamic_size() + self.stack.size_in_bytes()) / 16) as u32);
    }
}
