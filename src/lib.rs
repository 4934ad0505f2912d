//! Triptych's virtual machines, behind one interface: [`load`] files, [`Game::step`] until the
//! game waits, answer with [`Game::input`].
//!
//! A machine never blocks, is deterministic, and puts out data, never markup.
//!
//! | Module | Job |
//! |---|---|
//! | `wasm` | The same interface for JavaScript |
//! | `playthrough` | A game in play, whichever machine runs it |
//! | `bundle` | Dropped files to one game, recognised by content |
//! | `zmachine` | The Z-machine |
//! | `rooms` | The room machine, and the compiler of adventures' sources |
//! | `bitmap` | The bitmap machine |
//! | `split_mix` | Random numbers |
//! | `png_pixels` | A PNG file as RGBA |
//! | `iff` | The container format that Blorb and Quetzal share |
//! | `protocol` | All that a machine and a screen share |
//!
//! A module imports only from those below it in this table, and no machine from another.

mod bitmap;
mod bundle;
mod iff;
mod playthrough;
mod png_pixels;
mod protocol;
mod rooms;
mod split_mix;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;
mod zmachine;

pub use playthrough::{Game, disassemble, load, pack};
pub use protocol::{
    Area, Bitmap, Caret, Channel, Choice, ChoiceKind, Color, Cursor, Direction, Error, ErrorCode,
    File, FileKind, Info, Input, Kind, Mark, Media, Menu, Milestone, Options, Paint, Run, Seed,
    Status, Step, Style, Time, Update, Wait,
};
