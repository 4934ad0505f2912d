//! All that a machine and a screen share. The TypeScript declarations are generated from these
//! types, doc comments included.

mod canvas;
mod choice;
mod error;
mod input;
mod setup;
mod style;
mod update;
mod wait;

pub use canvas::{Area, Caret, Mark, Paint};
pub use choice::{Choice, ChoiceKind, Direction};
pub use error::{Error, ErrorCode};
pub use input::Input;
pub use setup::{File, Info, Kind, Media, Options, Seed};
pub use style::{Bitmap, Color, Run, Style};
pub use update::{Channel, Milestone, Status, Step, Time, Update};
pub use wait::{Cursor, FileKind, Menu, Wait};

/// Stands for bytes, which JSON would make many times as large.
fn sent_apart<S: serde::Serializer>(_: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_unit()
}

/// What each virtual machine provides.
pub trait Machine {
    /// Runs until the machine needs something, or has done about `budget` instructions' work.
    fn step(&mut self, budget: u32) -> Result<Step, Error>;

    /// Answers the current wait. After an error the machine is as it was.
    fn input(&mut self, input: Input) -> Result<(), Error>;

    /// The picture or sound that an update has named.
    fn resource(&self, _name: &str) -> Option<Media> {
        None
    }

    /// An independent machine that will carry on exactly as this one would.
    fn snapshot(&self) -> Box<dyn Machine>;
}
