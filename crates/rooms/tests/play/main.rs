//! The compiler and the room machine, through their public functions and traits.

mod forged;
mod game;
mod inspector;
mod language;
mod position;
mod snapshots;
mod source;
