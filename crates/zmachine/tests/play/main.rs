//! The Z-machine through its public traits, on our own stories.

mod forged;
mod game;
mod inspector;
mod snapshots;
mod stories;
