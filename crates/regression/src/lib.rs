//! Replays what testers have played on a build, and says what has changed.
//!
//! Each file is [read] into a [`Case`]: a tree of moves, each with what is expected of it. A
//! [`Suite`] joins the trees where their moves are alike, so a beginning that they share is played
//! once. It takes a snapshot only where they part.
//!
//! A case with no seed is played with one of ours. The ways to its changed replies are then played
//! with other seeds, and a reply that differs between two of them is put down to chance.

mod blessed;
mod case;
mod check;
mod client;
mod compare;
mod player;
pub mod read;
mod report;
mod suite;
mod transcribed;
mod trial;

pub use case::Case;
pub use compare::{Piece, Side};
pub use player::Stop;
pub use report::{CaseReport, Change, RemarkReport, TestReport};
pub use suite::{Loader, Suite};
