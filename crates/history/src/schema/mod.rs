//! Version 2 of the log and the link, in [Borsh](https://borsh.io).
//! `docs/reference/stored-formats.md` describes them.
//!
//! **These types are a stored format.** Borsh names no fields, so the only change allowed is a new
//! variant at the end of an enum. They hold no running type, so those can change freely.

mod convert;
pub mod values;

use borsh::{BorshDeserialize, BorshSerialize};

use values::{Input, Start, Update};

pub const VERSION: u8 = 2;

/// Where a frame is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Pointer {
    pub block: u64,
    pub offset: u32,
}

/// A frame of an index block.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Record {
    Moment(Moment),
    /// The game opens at `moment`, and Redo leads to `tip`. The newest counts.
    ResumePoint {
        moment: u64,
        tip: u64,
        time: u64,
    },
    /// A name for the branch that ends at `moment`. The newest counts.
    Name {
        moment: u64,
        name: String,
        time: u64,
    },
    /// A replay stopped at `moment`. `moves` leads to the [`Route`] that was left.
    Unplayed {
        moment: u64,
        moves: Pointer,
    },
    /// Never written, and passed over. Earlier releases marked with it that they had copied a
    /// version 1 log.
    Migrated {
        mark: String,
    },
}

#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub struct Moment {
    pub id: u64,
    pub parent: Option<u64>,
    /// A hash of its turn's events.
    pub digest: u64,
    /// The player's moves since the start. A moment that only time has led to adds none.
    pub moves: u32,
    /// When one moment has several records, the latest says where its turn and snapshot are.
    pub time: u64,
    /// The moment does not carry on its parent's branch, even as its first child.
    pub starts_branch: bool,
    /// The player went on from a named branch, so the name goes with this moment.
    pub keeps_name: bool,
    pub turn: Pointer,
    pub snapshot: Pointer,
}

/// A frame of a turns block.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Turn {
    pub events: Vec<Event>,
    pub label: String,
    pub place: String,
    pub text: Vec<Update>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Event {
    Start(Start),
    Input { window: Option<u32>, input: Input },
    Ticks(u32),
    Saved { digest: Option<u64> },
    LoadSave(Vec<u8>),
    Command(String),
}

/// A frame of a snapshots block.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Snapshot {
    /// The snapshot that it differs from. With none, that is the machine's original state.
    pub base: Option<Pointer>,
    pub is_checkpoint: bool,
    pub pieces: Vec<Piece>,
}

impl Snapshot {
    /// The `base` of the one that `bytes` start with.
    pub fn base_in(mut bytes: &[u8]) -> Option<Pointer> {
        Option::deserialize(&mut bytes).ok()?
    }
}

/// Gives a snapshot's next parts. Its indexes run through the base, then the parts given so far.
#[derive(BorshSerialize, BorshDeserialize)]
pub enum Piece {
    Copy { first: u32, count: u32 },
    Patch { model: u32, length: u32, patches: Vec<u8> },
}

/// The first part of every snapshot.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Screen {
    pub size: (u32, u32),
    pub updates: Vec<(u32, Update)>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Route {
    pub moves: Vec<Move>,
    pub position: u32,
    pub place: String,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Move {
    pub events: Vec<Event>,
    pub label: String,
    pub reply: String,
}

pub fn encode(value: &impl BorshSerialize) -> Vec<u8> {
    borsh::to_vec(value).expect("a vector takes whatever fits in memory")
}

/// `None` unless `bytes` are one whole value.
pub fn decode<T: BorshDeserialize>(bytes: &[u8]) -> Option<T> {
    borsh::from_slice(bytes).ok()
}
