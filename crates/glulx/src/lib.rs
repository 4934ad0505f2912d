//! Glulx 3.1.3. Headings in comments are the specification's, and `docs/reference/glulx.md` lists
//! where we depart from it. Windows, files and sound are Glk's, which is a crate of its own. [`dispatch`]
//! calls it.
//!
//! There are three tiers, which leave the same state. [`execute`] is a plain, complete interpreter.
//! [`fast`] runs the common instructions from a decoded form. [`compiler`] turns the code that is run
//! most into WebAssembly.
//!
//! An instruction that has to wait for Glk is undone, and is run again after the input. So a waiting
//! machine is only one that stands before an instruction.

mod acceleration;
mod blocks;
mod calls;
mod compiler;
mod dispatch;
mod execute;
mod fast;
mod fault;
mod floats;
mod heap;
mod inform;
mod inspect;
mod instruction;
pub mod limits;
mod listing;
mod load;
mod memory;
mod opcodes;
mod position;
mod printing;
mod quetzal;
mod random;
mod search;
mod snapshot;
mod stack;
mod story;
mod strings;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod tier;

use std::ops::Range;
use std::rc::Rc;

use glk::Glk;
use protocol::{
    Error, ErrorCode, FileKind, Input, Layout, Machine, Media, Output, Request, SaveFiles, Seed,
    State, WindowId,
};

use fault::{Fault, Result};
use instruction::Instruction;
use memory::Memory;
use story::Story;
pub use tier::Tier;

pub struct Glulx {
    story: Rc<Story>,
    memory: Memory,
    stack: stack::Stack,
    pc: u32,
    /// The string that goes on before the next instruction does.
    printing: Option<strings::Cursor>,
    output: printing::Output,
    heap: heap::Heap,
    protected: Range<u32>,
    random: random::Generators,
    accelerator: Rc<acceleration::Accelerator>,
    undo: position::Undo,
    glk: Glk,
    phase: Phase,
    /// The address of the instruction being carried out, for messages.
    instruction: u32,
    /// What is left of a step's budget. An instruction costs 1, and more if it has a loop in it.
    fuel: u32,
    /// How many instructions have been interpreted since code was last compiled.
    interpreted: u64,
    /// What that was at the last input.
    turn_start: u64,
    /// Saves an allocation for each call.
    arguments: Vec<u32>,
    /// When this is false, only the plain interpreter runs.
    is_fast: bool,
    /// `code` and `compiler` hold none of the story's state, so they outlast starting over.
    code: fast::Code,
    compiler: Option<Box<compiler::Compiler>>,
}

enum Phase {
    Running,
    /// Glk has yet to hand over the files that were left open.
    Ending,
    Ended,
    Faulted(Error),
}

impl Glulx {
    fn new(story: Rc<Story>, memory: Memory, glk: Glk, seed: Seed) -> Self {
        let (Seed::Own(seed) | Seed::Frotz(seed)) = seed;
        let mut machine = Self {
            memory,
            stack: stack::Stack::new(story.stack_size()),
            pc: 0,
            printing: None,
            output: printing::Output::new(0),
            heap: heap::Heap::default(),
            protected: 0..0,
            random: random::Generators::new(seed),
            accelerator: Rc::default(),
            undo: position::Undo::default(),
            glk,
            phase: Phase::Running,
            instruction: story.header.start_function,
            fuel: 0,
            interpreted: 0,
            turn_start: 0,
            arguments: Vec::new(),
            is_fast: true,
            code: fast::Code::default(),
            compiler: None,
            story,
        };
        let started = machine.restart_story();
        machine.stop_on_fault(started);
        machine
    }

    fn spend(&mut self, fuel: u32) -> &mut Self {
        self.fuel = self.fuel.saturating_sub(fuel);
        self
    }

    fn run(&mut self) -> Result<()> {
        loop {
            if self.is_fast {
                self.run_fast()?;
            }
            if self.fuel == 0 {
                return Ok(());
            }
            self.fuel -= 1;
            match self.printing.take() {
                Some(cursor) => self.print_some(cursor)?,
                None => self.execute()?,
            }
        }
    }

    fn state(&self) -> State {
        match self.phase {
            Phase::Running | Phase::Ending => self.glk.state(),
            Phase::Ended | Phase::Faulted(_) => State::Ended,
        }
    }

    fn stop_on_fault(&mut self, result: Result<()>) {
        match result {
            Ok(()) | Err(Fault::Waiting) => {}
            Err(Fault::Quit) => self.phase = Phase::Ending,
            Err(fault) => {
                let decoded = Instruction::decode(&self.memory, self.instruction);
                let place =
                    decoded.map_or(format!("{:04x}", self.instruction), |it| it.to_string());
                self.phase = Phase::Faulted(Error::new(
                    ErrorCode::Fault,
                    format!("The story {fault}, at “{place}”."),
                ));
            }
        }
    }
}

impl Machine for Glulx {
    fn step(&mut self, budget: u32) -> Result<Output, Error> {
        if matches!(self.phase, Phase::Running) && !self.glk.is_waiting() {
            self.fuel = budget;
            let result = self.run();
            self.stop_on_fault(result);
        }
        if matches!(self.phase, Phase::Ending)
            && !self.glk.is_waiting()
            && self.glk.finish().is_ok()
        {
            self.phase = Phase::Ended;
        }
        let state = self.state();
        let updates = self.glk.take_updates(state != State::Busy);
        let fault = if let Phase::Faulted(error) = &self.phase { Some(error) } else { None };
        Output { updates, state }.unless_faulted(fault)
    }

    fn input(&mut self, window: Option<WindowId>, input: Input) -> Result<(), Error> {
        // A story may save in a format of its own, as those made with Superglús do. So only a file
        // that says it is Quetzal is checked here, while the player can still choose another.
        if let Input::File { bytes } = &input
            && let [Request::Restore { kind: FileKind::Position, .. }] = self.state().requests()
            && formats::is_saved_position(bytes)
        {
            self.check_save(bytes)?;
        }
        let is_news =
            matches!(input, Input::Resize { .. } | Input::SoundEnded { .. } | Input::Clock { .. });
        if self.state() == State::Ended && !is_news {
            return Err(input.does_not_fit(&State::Ended));
        }
        self.turn_start = self.interpreted;
        let guest = &mut dispatch::Guest::new(&mut self.memory, &mut self.stack);
        let result = self.glk.input(guest, window, input)?;
        self.stop_on_fault(result.map_err(Fault::from));
        Ok(())
    }

    fn layout(&self) -> &Layout {
        self.glk.layout()
    }

    fn is_logging(&self) -> (bool, bool) {
        self.glk.is_logging()
    }

    fn resource(&self, name: &str) -> Option<Media> {
        self.glk.resource(name)
    }
}

impl SaveFiles for Glulx {
    fn check_save(&self, file: &[u8]) -> Result<(), Error> {
        quetzal::read(&self.story, file).map(drop)
    }

    fn load_save(&mut self, file: &[u8]) -> Result<(), Error> {
        let position = quetzal::read(&self.story, file)?;
        self.glk.abandon_wait();
        self.output.choose(printing::GLK, 0);
        self.phase = Phase::Running;
        let result = self.go_to(position);
        self.stop_on_fault(result);
        Ok(())
    }
}
