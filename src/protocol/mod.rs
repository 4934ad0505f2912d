//! All that a machine and a screen share. The TypeScript declarations are generated from these
//! types, doc comments included.

mod canvas;
mod choice;
mod error;
mod input;
mod inspection;
mod setup;
mod style;
mod update;
mod wait;

pub use canvas::{Area, Caret, Mark, Paint};
pub use choice::{Choice, ChoiceKind, Direction};
pub use error::{Details, Error, ErrorCode};
pub use input::Input;
pub use inspection::{Inspection, Row, Watch};
pub use setup::{File, Info, Kind, Media, Options, Seed, Start};
pub use style::{Bitmap, Color, Run, Style};
pub use update::{Channel, Milestone, Status, Step, Time, Update};
pub use wait::{Cursor, FileKind, Menu, Wait};

use crate::stored::Part;

/// Stands for bytes, which JSON would make many times as large.
fn sent_apart<T, S: serde::Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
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

    /// The place of the instruction that a step would start with, if it is running one.
    fn next_instruction(&self) -> Option<u32>;

    /// A step of no more than that instruction.
    fn step_once(&mut self) -> Result<Step, Error> {
        self.step(1)
    }

    /// Its listing is `around` that place, or else where the machine is.
    fn inspect(&self, around: Option<u32>) -> Inspection;

    /// The image for a row of the inspection's table of bitmaps.
    fn bitmap(&self, _row: usize) -> Option<Update> {
        None
    }

    /// `None` if it has no turns.
    fn into_rewindable(self: Box<Self>) -> Option<Box<dyn Rewindable>> {
        None
    }
}

/// Where the player may be.
#[derive(Default)]
pub struct Whereabouts {
    /// One of these is the room's number, and always the same one. 0 is no room.
    pub candidates: Vec<u16>,
    /// The first so many are likelier than the rest.
    pub likely: usize,
    /// The choices that lead out of it, by id.
    pub exits: Vec<(u32, Direction)>,
    /// At any other wait the screen may be a menu or a title.
    pub awaits_command: bool,
}

/// What a machine provides so that a history can be kept of it.
pub trait Rewindable: Machine {
    /// Tells apart two games that have one id.
    fn fingerprint(&self) -> u32;

    /// Becomes as it would be if it had just been loaded.
    fn start_over(&mut self, start: Start);

    /// What its largest part is before play. Snapshots are stored as their differences from it.
    fn original(&self) -> Part;

    /// Its whole state, when a step has left it waiting for the player or ended. What changes
    /// at different times is in different parts.
    fn freeze(&self) -> Vec<Part>;

    /// `None`, with nothing changed, if these are not the parts of a state that it could be in.
    fn thaw(&mut self, parts: &[Part]) -> Option<()>;

    /// What the parts of a state say about where the player is.
    fn whereabouts(&self, parts: &[Part]) -> Option<Whereabouts>;

    /// Whether a word, in lower case, is in its dictionary.
    fn knows(&self, _word: &str) -> bool {
        false
    }

    /// Whether something is so now. Both parts are in lower case. `None` if it knows of no such fact.
    fn holds(&self, kind: &str, subject: &str) -> Option<bool>;

    /// Goes to a saved position that it has not asked for. After an error it is as it was.
    fn restore(&mut self, file: &[u8]) -> Result<(), Error>;
}
