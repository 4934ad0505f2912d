//! The whole state between turns, as parts to store. It has nothing of the fast interpreter's.
//!
//! [`schema`] is the stored format, and [`Stored`] converts to and from it. So the running types
//! are free to change.

mod execution;
mod output;
pub mod schema;
mod stored;

use std::rc::Rc;

pub use output::{is_coordinate, is_length};
pub use stored::{Stored, decode, encode};

use super::memory::Image;
use super::position::Undo;
use super::screen::Screen;
use super::script::Script;
use super::stack::Stack;
use super::{Phase, ZMachine, location};
use assist::{Location, Locator};
use protocol::{Part, Snapshots, Start};

impl Snapshots for ZMachine {
    fn restart(&mut self, start: Start) {
        let (resources, code) = (Rc::clone(&self.resources), Rc::clone(&self.code));
        let fresh = Self::starting(self.story().clone(), resources, code, start);
        *self = Self { timer_serial: self.timer_serial, ..fresh };
    }

    fn original(&self) -> Vec<Part> {
        vec![Image::of(self.story().dynamic_memory()).0]
    }

    fn snapshot(&mut self) -> Vec<Part> {
        let registers = schema::Registers {
            pc: self.pc,
            random: self.random.to_stored(),
            streams: self.streams.to_stored(),
            sounds: self.sounds.to_stored(),
            mouse: self.mouse.to_stored(),
            read: if let Phase::Reading(read) = &self.phase {
                Some(read.to_stored())
            } else {
                None
            },
            interrupts: self.interrupts.to_stored(),
            warned_at: self.warned_at.clone(),
        };
        let parts = [
            encode(&registers),
            encode(&self.screen.to_stored()),
            encode(&self.stack.to_stored()),
            self.memory.image().0,
        ];
        parts.into_iter().chain(self.undo.parts()).collect()
    }

    fn restore(&mut self, parts: &[Part]) -> Option<()> {
        let [registers, screen, frames, memory, undo @ ..] = parts else { return None };
        let size = Some(self.memory.dynamic_size()).filter(|&size| size == memory.len())?;
        let registers: schema::Registers = decode(registers)?;
        let random = Stored::from_stored(registers.random)?;
        let streams = Stored::from_stored(registers.streams)?;
        let sounds = Stored::from_stored(registers.sounds)?;
        let mouse = Stored::from_stored(registers.mouse)?;
        let phase = Option::from_stored(registers.read)?.map_or(Phase::Ended, Phase::Reading);
        let interrupts = Stored::from_stored(registers.interrupts)?;
        let screen =
            Screen::from_stored(decode(screen)?).filter(|it| it.has_same_model(&self.screen))?;
        let stack = Stack::from_stored(decode(frames)?)?;
        let undo = Undo::of_parts(undo, size)?;

        // Nothing fails from here on.
        self.memory.restore(&Image(Rc::clone(memory)));
        (self.pc, self.stack, self.phase, self.undo) = (registers.pc, stack, phase, undo);
        (self.random, self.streams, self.sounds, self.mouse) = (random, streams, sounds, mouse);
        (self.screen, self.interrupts, self.warned_at) = (screen, interrupts, registers.warned_at);
        // A story waits only once its list of commands has run out.
        self.script = Script::default();
        self.timer_serial = self.timer_serial.wrapping_add(1);
        Some(())
    }
}

impl Locator for ZMachine {
    fn locate(&self, parts: &[Part]) -> Option<Location> {
        let [registers, _, _, image, ..] = parts else { return None };
        let schema::Registers { read, .. } = decode(registers)?;
        let mut memory = self.memory.clone();
        (image.len() == memory.dynamic_size()).then(|| memory.restore(&Image(Rc::clone(image))))?;
        Some(Location {
            candidates: location::candidates(&memory, &self.objects),
            likely: location::LIKELY,
            exits: Vec::new(),
            awaits_command: read.is_some_and(|read| read.line.is_some()),
        })
    }
}
