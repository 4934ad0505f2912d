//! All that a machine and a screen share. The TypeScript declarations are generated from these
//! types, doc comments included.

mod choice;
mod error;
mod input;
mod setup;
mod style;
mod update;
mod wait;

pub use choice::{Choice, ChoiceKind, Direction};
pub use error::{Error, ErrorCode};
pub use input::Input;
pub use setup::{Cover, File, Info, Kind, Options, Seed};
pub use style::{Color, Run, Style};
pub use update::{Milestone, Status, Step, Time, Update};
pub use wait::{Cursor, FileKind, Wait};

/// What each virtual machine provides.
pub trait Machine {
    /// Runs until the machine needs something, or has done about `budget` instructions' work.
    fn step(&mut self, budget: u32) -> Result<Step, Error>;

    /// Answers the current wait. After an error the machine is as it was.
    fn input(&mut self, input: Input) -> Result<(), Error>;

    /// An independent machine that will carry on exactly as this one would.
    fn snapshot(&self) -> Box<dyn Machine>;
}
