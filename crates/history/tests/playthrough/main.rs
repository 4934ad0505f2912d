//! Plays real machines through a [`history::Playthrough`], with a host that keeps blocks in a map.

mod banner;
mod damage;
mod games;
mod host;
mod names;
mod navigation;
mod played;
mod properties;
mod replay;
mod scale;
mod version_1;
mod version_2;
