//! The Z-machine, to Standard 1.1, in all eight versions. Section numbers in comments are
//! the Standard's, and `docs/reference/z-machine.md` lists where we depart from it.
//!
//! There are two interpreters over one state. [`execute`] is plain and complete. [`fast`] runs the
//! common instructions from a translation made once, and hands anything else to the plain one.

mod arithmetic;
mod dictionary;
mod execute;
mod facts;
mod fast;
mod fault;
mod files;
mod forms;
mod header;
mod inspect;
mod instruction;
mod interrupts;
mod keyboard;
mod listing;
mod memory;
mod mouse;
mod notation;
mod objects;
mod opcodes;
mod position;
mod properties;
mod quetzal;
mod random;
mod resources;
mod rewinding;
mod routines;
mod screen;
mod script;
mod sound;
mod stack;
mod story;
mod streams;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod user_stacks;
mod whereabouts;
mod zscii;

use std::cell::RefCell;
use std::rc::Rc;

pub use listing::listing;
pub use resources::Resources;
pub use story::Story;

use crate::protocol::{
    Error, ErrorCode, Input, Inspection, Machine, Media, Options, Rewindable, Start, Step, Update,
    Wait,
};
use fault::Fault;
use instruction::Instruction;
use memory::Memory;
use notation::Notation;
use story::Address;

/// After this many a story's mistakes are no longer news.
const MOST_WARNINGS: usize = 20;
/// How much of an instruction a message quotes. Only a `print` is ever longer.
const LONGEST_QUOTE: usize = 100;

pub struct ZMachine {
    memory: Memory,
    stack: stack::Stack,
    pc: Address,
    state: State,
    objects: objects::Objects,
    random: random::Random,
    screen: screen::Screen,
    streams: streams::Streams,
    script: script::Script,
    mouse: mouse::Mouse,
    sounds: sound::Sounds,
    resources: Rc<Resources>,
    undo: position::Undo,
    /// Those whose routines are running, innermost last.
    interrupts: Vec<interrupts::Interrupt>,
    /// The address of the instruction being carried out, for messages.
    instruction: Address,
    warned_at: Vec<Address>,
    fuel: Fuel,
    /// Depends on the story alone, so it outlasts starting over.
    code: Rc<RefCell<fast::Code>>,
}

#[derive(Clone)]
enum State {
    Running,
    /// Between an interrupt routine and the read that it interrupted.
    Resuming(keyboard::Read),
    Reading(keyboard::Read),
    Transferring(files::Transfer),
    Ended,
    Faulted(Error),
}

/// What is left of a step's budget. An instruction costs 1, and more if it has a loop in it.
#[derive(Clone, Copy)]
struct Fuel(u32);

impl Fuel {
    fn spend(&mut self, amount: u32) {
        self.0 = self.0.saturating_sub(amount);
    }
}

impl ZMachine {
    pub fn new(story: Story, resources: Resources, options: &Options) -> Self {
        let code = Rc::new(RefCell::new(fast::Code::new(&story)));
        Self::starting(story, Rc::new(resources), code, options.start())
    }

    fn starting(
        story: Story,
        resources: Rc<Resources>,
        code: Rc<RefCell<fast::Code>>,
        start: Start,
    ) -> Self {
        let memory = Memory::new(&story);
        let screen = match story.version {
            6 => screen::Screen::canvas(&resources, story.counts_lines_late()),
            _ => screen::Screen::split(start.columns, start.rows),
        };
        let mut machine = Self {
            objects: objects::Objects::new(&memory),
            memory,
            stack: stack::Stack::default(),
            pc: 0,
            state: State::Running,
            random: random::Random::new(start.seed),
            screen,
            streams: streams::Streams::default(),
            script: script::Script::default(),
            mouse: mouse::Mouse::default(),
            sounds: sound::Sounds::default(),
            resources,
            undo: position::Undo::default(),
            interrupts: Vec::new(),
            instruction: 0,
            warned_at: Vec::new(),
            fuel: Fuel(0),
            code,
        };
        machine.announce();
        let started = machine.start();
        machine.stop_on_fault(started);
        machine
    }

    fn story(&self) -> &Story {
        self.memory.story()
    }

    fn announce(&mut self) {
        header::announce(&mut self.memory, &self.screen.metrics(), &self.resources);
    }

    /// Repeats `advance`, which runs at least one instruction, for as long as a step lasts.
    fn step_with(
        &mut self,
        budget: u32,
        mut advance: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<Step, Error> {
        self.fuel = Fuel(budget);
        while self.fuel.0 > 0 && !self.screen.batch.is_full() {
            let result = match &self.state {
                State::Resuming(read) => self.resume_read(read.clone()),
                State::Running if self.screen.has_backlog(false) => self.typeset(false),
                State::Running => advance(self),
                _ => break,
            };
            self.stop_on_fault(result);
        }
        let wait = self.wait();
        let updates = self.screen.take_updates(wait != Wait::Busy);
        let fault = if let State::Faulted(error) = &self.state { Some(error) } else { None };
        Step::unless_faulted(updates, wait, fault)
    }

    /// Decodes the next instruction and runs it.
    fn advance_plainly(&mut self) -> Result<(), Fault> {
        self.instruction = self.pc;
        self.execute(&Instruction::decode(&self.memory, self.pc)?)
    }

    fn wait(&self) -> Wait {
        match &self.state {
            State::Running | State::Resuming(_) => Wait::Busy,
            State::Reading(read) => self.keyboard_wait(read),
            State::Transferring(transfer) => transfer.wait.clone(),
            State::Ended | State::Faulted(_) => Wait::Ended,
        }
    }

    fn stop_on_fault(&mut self, result: Result<(), Fault>) {
        if let Err(fault) = result {
            self.state = State::Faulted(Error::new(ErrorCode::Fault, self.describe(fault)));
        }
    }

    fn warn(&mut self, fault: Fault) {
        if self.warned_at.len() < MOST_WARNINGS && !self.warned_at.contains(&self.instruction) {
            self.warned_at.push(self.instruction);
            self.screen.batch.push(Update::Warning { message: self.describe(fault), line: None });
        }
    }

    #[cold]
    fn describe(&self, fault: Fault) -> String {
        let place = match &Instruction::decode(&self.memory, self.instruction) {
            Ok(instruction) => Notation { instruction, memory: &self.memory }.to_string(),
            Err(_) => format!("{:04x}", self.instruction),
        };
        format!("The story {fault}, at “{place:.LONGEST_QUOTE$}”.")
    }
}

impl Machine for ZMachine {
    fn step(&mut self, budget: u32) -> Result<Step, Error> {
        let code = Rc::clone(&self.code);
        let code = &mut code.borrow_mut();
        self.step_with(budget, |machine| machine.advance_fast(code))
    }

    fn input(&mut self, input: Input) -> Result<(), Error> {
        let result = match (input, self.state.clone()) {
            (Input::Resize { columns, rows }, _) => {
                self.screen.resize(columns, rows);
                self.announce();
                Ok(())
            }
            (Input::SoundEnded { id }, state) => {
                self.sounds.end(id);
                if let State::Reading(read) = state { self.begin_read(read) } else { Ok(()) }
            }
            (input, State::Reading(read)) => self.answer_read(read, input)?,
            (input, State::Transferring(transfer)) => self.answer_transfer(transfer, input)?,
            (input, _) => return Err(input.does_not_fit(&self.wait())),
        };
        self.stop_on_fault(result);
        Ok(())
    }

    fn resource(&self, name: &str) -> Option<Media> {
        self.resources.named(name)
    }

    fn next_instruction(&self) -> Option<u32> {
        let is_typesetting = self.screen.has_backlog(false);
        (matches!(self.state, State::Running) && !is_typesetting).then_some(self.pc)
    }

    fn step_once(&mut self) -> Result<Step, Error> {
        self.step_with(1, Self::advance_plainly)
    }

    fn inspect(&self, around: Option<u32>) -> Inspection {
        self.inspection(around)
    }

    fn into_rewindable(self: Box<Self>) -> Option<Box<dyn Rewindable>> {
        Some(self)
    }
}
