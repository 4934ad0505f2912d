//! What a machine provides.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use crate::{
    Error, ErrorCode, Input, Inspect, Layout, Media, Start, State, WindowId, WindowUpdate,
};

/// A few milliseconds of work: short enough for a page to stay responsive between steps.
pub const DEFAULT_BUDGET: u32 = 1_000_000;

/// The result of one step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Output {
    /// What happened since the last step, in order.
    pub updates: Vec<WindowUpdate>,
    pub state: State,
}

impl Output {
    pub const BUSY: Self = Self { updates: Vec::new(), state: State::Busy };

    /// What a machine put out before a fault goes first, in a step of its own.
    pub fn unless_faulted(self, fault: Option<&Error>) -> Result<Self, Error> {
        match fault {
            Some(error) if self.updates.is_empty() => Err(error.clone()),
            Some(_) => Ok(Self { state: State::Busy, ..self }),
            None => Ok(self),
        }
    }
}

/// A virtual machine. It never blocks, and the same start and inputs always give the same output.
pub trait Machine: Inspect {
    /// Runs until the machine needs something, or has done about `budget` instructions' work.
    ///
    /// # Errors
    /// The game has stopped on a fault.
    fn step(&mut self, budget: u32) -> Result<Output, Error>;

    /// A step of no more than one instruction.
    fn step_once(&mut self) -> Result<Output, Error> {
        self.step(1)
    }

    /// Answers a request of `window`. With no window, it answers the first request that it fits.
    ///
    /// # Errors
    /// The input fits no request, or is a file that cannot be used. Nothing has changed.
    fn input(&mut self, window: Option<WindowId>, input: Input) -> Result<(), Error>;

    /// The windows that are open now.
    fn layout(&self) -> &Layout;

    /// The machine's snapshots, for a host that knows it only as a machine.
    fn snapshots(&mut self) -> Option<&mut dyn Snapshots> {
        None
    }

    /// Whether the story is keeping a transcript, and whether it is recording commands.
    fn is_logging(&self) -> (bool, bool) {
        (false, false)
    }

    /// The picture or sound that an update has named.
    fn resource(&self, _name: &str) -> Option<Media> {
        None
    }
}

/// A piece of a machine's state.
pub type Part = Rc<[u8]>;

/// What a machine provides so that a history can be kept of it.
///
/// A history stores only the parts that have changed, and knows the others by their pointers. So a
/// machine with a large memory gives it as many pages, and makes a new [`Part`] only for a page
/// that has been written to.
pub trait Snapshots {
    /// Becomes as it would be if it had just been loaded.
    fn restart(&mut self, start: Start);

    /// The large parts as they are before play. A first snapshot is stored as its differences from
    /// these, so they must never change from one release to the next.
    fn original(&self) -> Vec<Part>;

    /// The machine's whole state. A step must have left it ended, or waiting for the player.
    fn snapshot(&mut self) -> Vec<Part>;

    /// `None`, with nothing changed, if these are not the parts of a state that it could be in.
    fn restore(&mut self, parts: &[Part]) -> Option<()>;
}

/// Saved positions: in the format that a machine shares with other interpreters, or by names.
pub trait SaveFiles {
    /// Says why the file cannot be loaded, if it cannot.
    fn check_save(&self, _file: &[u8]) -> Result<(), Error> {
        let message = "That position was saved from a story, and this game has no such files.";
        Err(Error::new(ErrorCode::BadSave, message))
    }

    /// Goes to a position that the game has not asked for. After an error it is as it was.
    fn load_save(&mut self, file: &[u8]) -> Result<(), Error> {
        self.check_save(file)
    }

    /// The present position by the author's own names, which a corrected build can also load.
    fn named_position(&self) -> Option<String> {
        None
    }

    /// Whether loading this named position would change nothing.
    fn is_at(&self, _file: &[u8]) -> bool {
        false
    }
}
