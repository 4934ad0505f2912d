//! A game in play, whichever machine runs it.

use crate::bundle::{self, Program};
use crate::protocol::{
    Error, File, Info, Input, Inspection, Machine, Media, Options, Start, Step, Update, Watch,
};
use crate::rooms::{self, RoomMachine};
use crate::zmachine::{self, ZMachine};

/// A few milliseconds of work: short enough for a page to stay responsive between steps.
const DEFAULT_BUDGET: u32 = 1_000_000;

pub fn budget_or_default(budget: Option<u32>) -> u32 {
    budget.unwrap_or(DEFAULT_BUDGET).max(1)
}

/// A loaded game.
pub struct Game {
    pub(crate) machine: Box<dyn Machine>,
    pub(crate) info: Info,
    pub(crate) start: Start,
    /// Its breakpoints.
    pub watch: Watch,
}

/// Finds the game among `files` and readies it for its first [`Game::step`].
///
/// # Errors
/// The files hold no game that can be played, hold several, or are past a limit.
pub fn load(files: Vec<File>, options: &Options) -> Result<Game, Error> {
    let bundle = bundle::open(files, options)?;
    let machine: Box<dyn Machine> = match bundle.program {
        Program::Story(story, resources) => Box::new(ZMachine::new(story, resources, options)),
        Program::Adventure(adventure, warnings) => {
            Box::new(RoomMachine::new(*adventure, options.seed, warnings))
        }
        Program::Picture(machine) => match machine.program() {
            Err(error) if !options.for_editing => return Err(error),
            _ => machine,
        },
    };
    Ok(Game { machine, info: bundle.info, start: options.start(), watch: Watch::default() })
}

/// Lists the code of the game among `files`: all of it, or from the instruction `at` to the end
/// of its routine, or an adventure's room `at`.
///
/// # Errors
/// As for [`load`], or there is no instruction `at` that address.
pub fn disassemble(files: Vec<File>, options: &Options, at: Option<u32>) -> Result<String, Error> {
    match bundle::open(files, options)?.program {
        Program::Story(story, _) => zmachine::listing(&story, at),
        Program::Adventure(adventure, _) => rooms::listing(&adventure, at),
        Program::Picture(machine) => machine.program()?.listing(at),
    }
}

/// Compiles the adventure's source among `files`. Gives the files to write, and warnings.
///
/// # Errors
/// There is no source, or several, or it has a mistake in it.
pub fn pack(files: Vec<File>, options: &Options) -> Result<(Vec<File>, Vec<Update>), Error> {
    bundle::pack(files, options)
}

impl Game {
    /// What the game's files say about it.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Runs until the game needs something, or has done about `budget` instructions' work.
    ///
    /// # Errors
    /// The game has stopped on a fault. What it printed before that comes first, in a step of
    /// its own.
    pub fn step(&mut self, budget: Option<u32>) -> Result<Step, Error> {
        self.watch.step(&mut *self.machine, budget_or_default(budget))
    }

    /// Answers the wait that the last step returned.
    ///
    /// # Errors
    /// The input does not fit the wait, or is a file that cannot be restored. Nothing changes.
    pub fn input(&mut self, input: Input) -> Result<(), Error> {
        self.machine.input(input)
    }

    /// The picture or sound that an update has named.
    pub fn resource(&self, name: &str) -> Option<Media> {
        self.machine.resource(name)
    }

    /// The machine's insides, with its listing `around` that place or else where it is.
    pub fn inspect(&self, around: Option<u32>) -> Inspection {
        self.machine.inspect(around)
    }

    /// The image for a row of the inspection's table of bitmaps.
    pub fn bitmap(&self, row: usize) -> Option<Update> {
        self.machine.bitmap(row)
    }
}
