//! The whole state at a wait, as parts to store. It has nothing of the fast interpreter's.

use std::rc::Rc;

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
use super::{Phase, ZMachine, location};
use assist::{Location, Locator};
use protocol::stored::{self, Load, Part, Store};
use protocol::{Snapshots, Start};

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

impl Snapshots for ZMachine {
    fn restart(&mut self, start: Start) {
        let (resources, code) = (Rc::clone(&self.resources), Rc::clone(&self.code));
        *self = Self::starting(self.story().clone(), resources, code, start);
    }

    fn original(&self) -> Vec<Part> {
        vec![Image::of(self.story().dynamic_memory()).0]
    }

    fn snapshot(&mut self) -> Vec<Part> {
        let registers = Registers {
            pc: self.pc,
            random: self.random.clone(),
            streams: self.streams.clone(),
            sounds: self.sounds.clone(),
            mouse: self.mouse.clone(),
            read: if let Phase::Reading(read) = &self.phase { Some(read.clone()) } else { None },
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

    fn restore(&mut self, parts: &[Part]) -> Option<()> {
        let [registers, screen, frames, memory, undo @ ..] = parts else { return None };
        let size = Some(self.memory.dynamic_size()).filter(|&size| size == memory.len())?;
        let Registers { pc, random, streams, sounds, mouse, read, interrupts, warned_at } =
            stored::load(registers)?;
        let screen = stored::load(screen).filter(|it: &Screen| it.can_replace(&self.screen))?;
        let stack = Stack::of_frames(stored::load(frames)?)?;
        self.undo = Undo::of_parts(undo, size)?;
        self.memory.restore(&Image(Rc::clone(memory)));
        (self.pc, self.stack, self.phase) = (pc, stack, read.map_or(Phase::Ended, Phase::Reading));
        (self.random, self.streams, self.sounds, self.mouse) = (random, streams, sounds, mouse);
        (self.screen, self.interrupts, self.warned_at) = (screen, interrupts, warned_at);
        // A story waits only once its list of commands has run out.
        self.script = Script::default();
        Some(())
    }
}

impl Locator for ZMachine {
    fn locate(&self, parts: &[Part]) -> Option<Location> {
        let [registers, _, _, image, ..] = parts else { return None };
        let Registers { read, .. } = stored::load(registers)?;
        let mut memory = self.memory.clone();
        (image.len() == memory.dynamic_size()).then(|| memory.restore(&Image(Rc::clone(image))))?;
        Some(Location {
            candidates: location::candidates(&memory, &self.objects),
            likely: location::LIKELY,
            exits: Vec::new(),
            awaits_command: read.is_some_and(|read| read.is_for_line()),
        })
    }
}
