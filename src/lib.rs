//! Triptych's virtual machines, behind one interface: [`load`] files, [`Game::step`] until the
//! game waits, answer with [`Game::input`].
//!
//! A machine never blocks, is deterministic, and puts out data, never markup.
//!
//! | Module | Job |
//! |---|---|
//! | `wasm` | The same interface for JavaScript |
//! | `playthrough` | A game with its history: autosave, rewinding, branches, links |
//! | `game` | A game in play, whichever machine runs it |
//! | `bundle` | Dropped files to one game, recognised by content |
//! | `zmachine` | The Z-machine |
//! | `rooms` | The room machine, and the compiler of adventures' sources |
//! | `bitmap` | The bitmap machine |
//! | `split_mix` | Random numbers |
//! | `png_pixels` | A PNG file as RGBA |
//! | `iff` | The container format that Blorb and Quetzal share |
//! | `json` | The fields of a JSON file |
//! | `sorted` | Sorting |
//! | `protocol` | All that a machine and a screen share |
//! | `stored` | Values as bytes |
//!
//! A module imports only from those below it in this table, and no machine from another.

mod bitmap;
mod bundle;
mod game;
mod iff;
mod json;
#[doc(hidden)]
pub mod playthrough;
mod png_pixels;
mod protocol;
mod rooms;
mod sorted;
mod split_mix;
mod stored;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;
mod zmachine;

pub use game::{Game, disassemble, load, pack};
pub use protocol::{
    Area, Bitmap, Caret, Channel, Choice, ChoiceKind, Color, Cursor, Details, Direction, Error,
    ErrorCode, File, FileKind, Info, Input, Kind, Mark, Media, Menu, Milestone, Options, Paint,
    Run, Seed, Status, Step, Style, Time, Update, Wait,
};
