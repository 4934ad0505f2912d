//! What scripts change, and the tests that they make of it.

use super::limits::NUMBERS;
use super::markup::Variable;
use super::opcodes::{Instruction, Opcode};
use super::readings;
use super::snapshot::schema;

/// All that a save point keeps. Rooms and screens are indexes, whatever the scripts call them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct World {
    pub counters: [u16; NUMBERS],
    pub flags: [u8; NUMBERS],
    pub carried: [bool; NUMBERS],
    pub room: usize,
    /// The home screen's number as `93` gave it, since that may come before the room is known.
    /// Without one, the first screen is home.
    pub home: Option<u8>,
    /// Without one, the home screen is about to be shown.
    pub screen: Option<usize>,
    /// While there is one, it covers the room's screen.
    pub global_screen: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A number, and the object acted on or else 0.
    Control(u8, u8),
    Global(u8),
    None,
}

impl World {
    pub fn new() -> Self {
        Self {
            counters: [0; NUMBERS],
            flags: [0; NUMBERS],
            carried: [false; NUMBERS],
            room: 0,
            home: None,
            screen: None,
            global_screen: None,
        }
    }

    pub fn inventory(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&object| self.carried[usize::from(object)])
    }

    pub fn value(&self, variable: Variable) -> u16 {
        match variable {
            Variable::Flag(object) if readings::MARKUP_FLAGS_ARE_OBJECTS => {
                self.carried[usize::from(object)].into()
            }
            Variable::Flag(flag) => self.flags[usize::from(flag)].into(),
            Variable::Counter(counter) => self.counters[usize::from(counter)],
        }
    }

    /// `random` counts as true; rolling it is for the caller.
    pub fn passes(&self, Instruction { opcode, first, second }: Instruction, event: Event) -> bool {
        let index = usize::from(first);
        match opcode {
            Opcode::IfFlag => self.flags[index] != 0,
            Opcode::IfCarried => self.carried[index],
            Opcode::IfEqual => self.counters[index] == second,
            Opcode::IfBelow => self.counters[index] < second,
            Opcode::IfEvent => event == Event::Control(first, second as u8),
            Opcode::IfGlobalEvent => event == Event::Global(first),
            _ => true,
        }
    }

    /// False if a run has a `random`, and fails whatever is rolled: by its events, or by the tests
    /// that come before the roll.
    pub fn may_roll(&self, run: &[Instruction], is_postfix: bool, event: Event) -> bool {
        let mut has_rolled = false;
        let mut may_pass = |test: Instruction| {
            has_rolled |= test.opcode == Opcode::Random;
            let is_of_event = matches!(test.opcode, Opcode::IfEvent | Opcode::IfGlobalEvent);
            has_rolled && !is_of_event || self.passes(test, event)
        };
        run.iter().all(|it| it.opcode != Opcode::Random) || holds(run, is_postfix, &mut may_pass)
    }

    pub fn to_stored(&self) -> schema::World {
        schema::World {
            counters: self.counters,
            flags: self.flags,
            carried: self.carried,
            room: self.room as u64,
            home: self.home,
            screen: self.screen.map(|it| it as u64),
            global_screen: self.global_screen.map(|it| it as u64),
        }
    }

    /// A screen that does not exist is harmless: it shows as a blank page.
    pub fn from_stored(stored: schema::World, room_count: usize) -> Option<Self> {
        Some(Self {
            counters: stored.counters,
            flags: stored.flags,
            carried: stored.carried,
            room: usize::try_from(stored.room).ok().filter(|&room| room < room_count)?,
            home: stored.home,
            screen: stored.screen.map(usize::try_from).transpose().ok()?,
            global_screen: stored.global_screen.map(usize::try_from).transpose().ok()?,
        })
    }
}

/// Judges an unbroken run of tests and connectives. Tests with no connective are joined by "and".
pub fn holds(
    run: &[Instruction],
    is_postfix: bool,
    passes: &mut dyn FnMut(Instruction) -> bool,
) -> bool {
    if !run.iter().any(|it| it.opcode == Opcode::Or) {
        // Stopping early matters: a `random` after a test that fails must not roll.
        return run.iter().all(|&it| it.opcode == Opcode::And || passes(it));
    }
    let join = |connective, a: bool, b: bool| if connective == Opcode::Or { a | b } else { a & b };
    let (mut values, mut pending) = (Vec::new(), Opcode::And);
    for &instruction in run {
        match (instruction.opcode.is_connective(), is_postfix, &mut values[..]) {
            (true, true, [.., a, b]) => {
                *a = join(instruction.opcode, *a, *b);
                values.pop();
            }
            (true, ..) => pending = instruction.opcode,
            (false, false, [so_far]) => {
                *so_far = join(pending, *so_far, passes(instruction));
                pending = Opcode::And;
            }
            (false, ..) => {
                values.push(passes(instruction));
                pending = Opcode::And;
            }
        }
    }
    !values.contains(&false)
}
