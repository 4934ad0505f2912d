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
mod load;
mod location;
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
mod routines;
mod screen;
mod script;
mod snapshot;
mod sound;
mod stack;
mod story;
mod streams;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod user_stacks;
mod windows;
mod zscii;

use std::cell::RefCell;
use std::rc::Rc;

use protocol::{
    Error, ErrorCode, Input, Layout, Machine, Media, Options, Output, Start, State, Update,
    WindowId,
};

use fault::Fault;
use instruction::Instruction;
use memory::Memory;
use notation::Notation;
use resources::Resources;
use story::{Address, Story};

/// After this many a story's mistakes are no longer news.
const MAX_WARNINGS: usize = 20;
/// How much of an instruction a message quotes. Only a `print` is ever longer.
const LONGEST_QUOTE: usize = 100;

pub struct ZMachine {
    memory: Memory,
    stack: stack::Stack,
    pc: Address,
    phase: Phase,
    objects: objects::Objects,
    random: random::Random,
    screen: screen::Screen,
    streams: streams::Streams,
    script: script::Script,
    mouse: mouse::Mouse,
    sounds: sound::Sounds,
    resources: Rc<Resources>,
    undo: position::Undo,
    /// The interrupts whose routines are running, innermost last.
    interrupts: Vec<interrupts::Interrupt>,
    /// The address of the instruction being carried out, for messages. It is not stored.
    instruction: Address,
    warned_at: Vec<Address>,
    /// Tells one timed read from the next. It is not stored.
    timer_serial: u32,
    fuel: Fuel,
    layout: Layout,
    /// Depends on the story alone, so it outlasts starting over.
    code: Rc<RefCell<fast::Code>>,
}

#[derive(Clone)]
enum Phase {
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
    fn new(story: Story, resources: Resources, options: &Options) -> Self {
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
            phase: Phase::Running,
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
            timer_serial: 0,
            fuel: Fuel(0),
            layout: windows::layout(story.version),
            code,
        };
        machine.update_header();
        let started = machine.start();
        machine.stop_on_fault(started);
        machine
    }

    fn story(&self) -> &Story {
        self.memory.story()
    }

    fn update_header(&mut self) {
        header::set_capabilities(&mut self.memory, &self.screen.metrics(), &self.resources);
    }

    /// Repeats `advance`, which runs at least one instruction, for as long as a step lasts.
    fn step_with(
        &mut self,
        budget: u32,
        mut advance: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<Output, Error> {
        self.fuel = Fuel(budget);
        while self.fuel.0 > 0 && !self.screen.batch.is_full() {
            let result = match &self.phase {
                Phase::Resuming(read) => self.resume_read(read.clone()),
                Phase::Running if self.screen.has_backlog(false) => self.typeset(false),
                Phase::Running => advance(self),
                _ => break,
            };
            self.stop_on_fault(result);
        }
        let state = self.state();
        let updates = self.screen.take_updates(state != State::Busy);
        let updates = updates.into_iter().map(windows::address).collect();
        let fault = if let Phase::Faulted(error) = &self.phase { Some(error) } else { None };
        Output { updates, state }.unless_faulted(fault)
    }

    /// Decodes the next instruction and runs it.
    fn advance_plainly(&mut self) -> Result<(), Fault> {
        self.instruction = self.pc;
        let instruction = Instruction::decode(&self.memory, self.pc).or_else(|fault| {
            let foreign = Instruction::decode_foreign(&self.memory, self.pc).ok_or(fault)?;
            self.warn(Fault::ForeignOpcode);
            Ok(foreign)
        })?;
        self.execute(&instruction)
    }

    fn state(&self) -> State {
        match &self.phase {
            Phase::Running | Phase::Resuming(_) => State::Busy,
            Phase::Reading(read) => self.read_requests(read),
            Phase::Transferring(transfer) => State::waiting_for(transfer.request.clone()),
            Phase::Ended | Phase::Faulted(_) => State::Ended,
        }
    }

    fn stop_on_fault(&mut self, result: Result<(), Fault>) {
        if let Err(fault) = result {
            self.phase = Phase::Faulted(Error::new(ErrorCode::Fault, self.describe(fault)));
        }
    }

    fn warn(&mut self, fault: Fault) {
        if self.warned_at.len() < MAX_WARNINGS && !self.warned_at.contains(&self.instruction) {
            self.warned_at.push(self.instruction);
            self.screen.batch.push(Update::Warning { message: self.describe(fault), line: None });
        }
    }

    #[cold]
    fn describe(&self, fault: Fault) -> String {
        let (memory, address) = (&self.memory, self.instruction);
        let own = Instruction::decode(memory, address).ok();
        let place = match &own.or_else(|| Instruction::decode_foreign(memory, address)) {
            Some(instruction) => Notation { instruction, memory }.to_string(),
            None => format!("{address:04x}"),
        };
        format!("The story {fault}, at “{place:.LONGEST_QUOTE$}”.")
    }
}

impl Machine for ZMachine {
    fn step(&mut self, budget: u32) -> Result<Output, Error> {
        let code = Rc::clone(&self.code);
        let code = &mut code.borrow_mut();
        self.step_with(budget, |machine| machine.advance_fast(code))
    }

    fn input(&mut self, _: Option<WindowId>, input: Input) -> Result<(), Error> {
        let result = match (input, self.phase.clone()) {
            (Input::Resize { columns, rows }, _) => {
                self.screen.resize(columns, rows);
                self.update_header();
                Ok(())
            }
            (Input::SoundEnded { id }, state) => {
                self.sounds.end(id);
                if let Phase::Reading(read) = state { self.begin_read(read) } else { Ok(()) }
            }
            (input, Phase::Reading(read)) => self.answer_read(read, input)?,
            (input, Phase::Transferring(transfer)) => self.answer_transfer(transfer, input)?,
            (input, _) => return Err(input.does_not_fit(&self.state())),
        };
        self.stop_on_fault(result);
        Ok(())
    }

    fn resource(&self, name: &str) -> Option<Media> {
        self.resources.named(name)
    }

    fn is_logging(&self) -> (bool, bool) {
        (self.is_transcribing(), self.streams.is_recording)
    }

    fn step_once(&mut self) -> Result<Output, Error> {
        self.step_with(1, Self::advance_plainly)
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }
}
