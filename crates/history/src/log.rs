//! The stored form of a history: records that are only ever added to.
//! `docs/reference/stored-formats.md` has the layout. Two logs of one game can be joined end to
//! end, so two tabs cannot be at odds.

use xxhash_rust::xxh64::xxh64;

use protocol::{Input, Start, Update};
use protocol::stored::{self, Load, Store};

const VERSION: u8 = 1;

/// A hash of all the inputs that led to a moment, so it is the same wherever they were given.
pub type Id = u64;

/// Milliseconds since 1970.
pub type Time = u64;

#[derive(Store, Load)]
pub enum Record {
    /// Its [`Account`] follows, and then its snapshot's pieces.
    Moment(Heading),
    /// The player is at `moment`, on the line that ends at `tip`.
    Here { moment: Id, tip: Id, time: Time },
    /// For the branch that `moment` is on.
    Name { moment: Id, name: String },
}

#[derive(Clone, Copy, Store, Load)]
pub struct Heading {
    pub id: Id,
    pub parent: Option<Id>,
    /// The player's moves since the start. A moment that only time has led to adds none.
    pub moves: u32,
    pub time: Time,
    /// Its snapshot does not depend on its parent's.
    pub is_whole: bool,
}

/// How a moment was reached from its parent.
#[derive(Default, Store, Load)]
pub struct Account {
    pub causes: Vec<Cause>,
    /// The move, as the player would call it.
    pub label: String,
    pub place: String,
    /// What was added to the running text.
    pub shown: Vec<Update>,
}

#[derive(Clone, Debug, PartialEq, Store, Load)]
pub enum Cause {
    Start(Start),
    Input(Input),
    Ticks(u32),
    /// A saved position that the game had not asked for.
    Position(Vec<u8>),
}

pub fn id_after(parent: Option<Id>, causes: &[Cause]) -> Id {
    xxh64(&stored::part(&causes), parent.unwrap_or(0))
}

/// Gives `value` a version, a length and a checksum.
pub fn frame(value: &impl Store) -> Vec<u8> {
    let contents = stored::part(value);
    let mut frame = Vec::new();
    stored::append(&mut frame, &(VERSION, contents.len() as u32, xxh64(&contents, 0)));
    frame.extend_from_slice(&contents);
    frame
}

/// Takes a frame off the front of `bytes`, and gives its contents if they are whole.
pub fn take_frame<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (version, length, checksum): (u8, u32, u64) = stored::take(bytes)?;
    let contents = bytes.split_off(..length as usize)?;
    (version == VERSION && xxh64(contents, 0) == checksum).then_some(contents)
}
