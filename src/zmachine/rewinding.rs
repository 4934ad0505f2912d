//! The whole state at a wait, as parts to store. It has nothing of the fast interpreter's.

use std::rc::Rc;

use xxhash_rust::xxh64::xxh64;

use super::dictionary::Dictionary;
use super::interrupts::Interrupt;
use super::keyboard::Read;
use super::memory::Image;
use super::mouse::Mouse;
use super::position::Undo;
use super::random::Random;
use super::screen::Screen;
use super::script::Script;
use super::sound::Sounds;
use super::stack::Stack;
use super::story::Address;
use super::streams::Streams;
use super::zscii::Charset;
use super::{State, ZMachine, header, whereabouts};
use crate::protocol::{Error, Rewindable, Start, Whereabouts};
use crate::stored::{self, Load, Part, Store};

/// All that is small.
#[derive(Store, Load)]
struct Registers {
    pc: Address,
    random: Random,
    streams: Streams,
    sounds: Sounds,
    mouse: Mouse,
    /// `None` once the story has ended.
    read: Option<Read>,
    interrupts: Vec<Interrupt>,
    warned_at: Vec<Address>,
}

impl Rewindable for ZMachine {
    fn fingerprint(&self) -> u32 {
        xxh64(self.story().unpadded(), 0) as u32
    }

    fn start_over(&mut self, start: Start) {
        let (resources, code) = (Rc::clone(&self.resources), Rc::clone(&self.code));
        *self = Self::starting(self.story().clone(), resources, code, start);
    }

    fn original(&self) -> Part {
        Image::of(self.story().dynamic_memory()).0
    }

    fn freeze(&self) -> Vec<Part> {
        let registers = Registers {
            pc: self.pc,
            random: self.random.clone(),
            streams: self.streams.clone(),
            sounds: self.sounds.clone(),
            mouse: self.mouse.clone(),
            read: if let State::Reading(read) = &self.state { Some(read.clone()) } else { None },
            interrupts: self.interrupts.clone(),
            warned_at: self.warned_at.clone(),
        };
        let parts = [
            stored::part(&registers),
            stored::part(&self.screen),
            stored::part(&self.stack.frames()),
            self.memory.image().0,
        ];
        parts.into_iter().chain(self.undo.parts()).collect()
    }

    fn thaw(&mut self, parts: &[Part]) -> Option<()> {
        let [registers, screen, frames, memory, undo @ ..] = parts else { return None };
        let size = Some(self.memory.dynamic_size()).filter(|&size| size == memory.len())?;
        let Registers { pc, random, streams, sounds, mouse, read, interrupts, warned_at } =
            stored::load(registers)?;
        let screen = stored::load(screen).filter(|it: &Screen| it.can_replace(&self.screen))?;
        let stack = Stack::of_frames(stored::load(frames)?)?;
        self.undo = Undo::of_parts(undo, size)?;
        self.memory.restore(&Image(Rc::clone(memory)));
        (self.pc, self.stack, self.state) = (pc, stack, read.map_or(State::Ended, State::Reading));
        (self.random, self.streams, self.sounds, self.mouse) = (random, streams, sounds, mouse);
        (self.screen, self.interrupts, self.warned_at) = (screen, interrupts, warned_at);
        // A story waits only once its list of commands has run out.
        self.script = Script::default();
        Some(())
    }

    fn whereabouts(&self, parts: &[Part]) -> Option<Whereabouts> {
        let [registers, _, _, image, ..] = parts else { return None };
        let Registers { read, .. } = stored::load(registers)?;
        let mut memory = self.memory.clone();
        (image.len() == memory.dynamic_size()).then(|| memory.restore(&Image(Rc::clone(image))))?;
        Some(Whereabouts {
            candidates: whereabouts::candidates(&memory, &self.objects),
            likely: whereabouts::LIKELY,
            exits: Vec::new(),
            awaits_command: read.is_some_and(|read| read.is_for_line()),
        })
    }

    fn knows(&self, word: &str) -> bool {
        let memory = &self.memory;
        let codes: Option<Vec<u8>> = word.chars().map(|it| Charset(memory).to_code(it)).collect();
        let dictionary = Dictionary::at(memory, memory.word(header::DICTIONARY));
        codes.is_some_and(|codes| dictionary.find(memory, &codes).is_some())
    }

    fn holds(&self, kind: &str, subject: &str) -> Option<bool> {
        self.fact(kind, subject)
    }

    fn restore(&mut self, file: &[u8]) -> Result<(), Error> {
        let resumed = self.restore_file(file)?;
        self.stop_on_fault(resumed);
        Ok(())
    }
}
