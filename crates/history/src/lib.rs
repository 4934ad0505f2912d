//! A game with its history: autosave, undo, branches, links, exports and replay, for any machine.
//!
//! A [`Playthrough`] is stepped as a machine is. Each time that a move has been answered it records
//! a *moment*: the inputs, the text and a snapshot. Going to a moment uses the snapshot alone, so a
//! history outlives a correction to a machine. A *replay* uses the inputs alone.
//!
//! The crate does no I/O. The host keeps the [blocks](log) of the log, and lends one back when a
//! call fails with [`Failure::NotLoaded`].

mod delta;
pub mod export;
mod head_start;
mod history;
pub mod identity;
mod import;
pub mod log;
mod navigation;
pub mod opening;
pub mod played;
mod playthrough;
mod reading;
pub mod remark;
pub mod replay;
mod schema;
mod screen;
mod scrollback;
mod snapshot;
pub mod state;
pub mod storage;
pub mod transcript;
mod tree;
mod turn;
mod v1;
mod visit;
pub mod works;

use assist::{Dictionary, Facts, Locator};
use protocol::{Error, ErrorCode, Machine, SaveFiles, Snapshots};

pub use head_start::HeadStart;
pub use import::StoredLog;
pub use playthrough::Playthrough;
pub use turn::Turn;

/// Names a moment. It is a hash of the inputs that first led there.
pub type MomentId = u64;

/// Milliseconds since 1970.
pub type Time = u64;

/// A machine that has turns.
pub trait Playable: Machine + Snapshots + SaveFiles + Locator + Dictionary + Facts {}

impl<M: Machine + Snapshots + SaveFiles + Locator + Dictionary + Facts> Playable for M {}

/// How a call that reads the log fails. Nothing has changed.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// Supply these blocks, and call again.
    NotLoaded(Vec<log::BlockId>),
    Error(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

fn damaged(what: &str) -> Error {
    Error::new(ErrorCode::Damaged, format!("{what} is damaged, or comes from a newer Triptych."))
}

/// A moment's id, as the shell has it.
pub fn format_id(id: u64) -> String {
    format!("{id:016x}")
}

/// What is not an id names nothing.
pub fn parse_id(text: &str) -> u64 {
    u64::from_str_radix(text, 16).unwrap_or_default()
}
