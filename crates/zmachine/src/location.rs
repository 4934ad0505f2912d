//! Which objects may be the room that the player is in.

use super::memory::Memory;
use super::objects::{ObjectId, Objects, Relative};

pub const GLOBALS: u8 = 240;

/// How many of the candidates are the likely ones.
pub const LIKELY: usize = GLOBALS as usize;

/// Up to version 3 it is the first global variable (§8.2.2). Later it may be any.
pub fn candidates(memory: &Memory, objects: &Objects) -> Vec<u16> {
    let relative =
        |object, which| objects.relative(memory, ObjectId(object), which).map_or(0, |it| it.0);
    let globals: Vec<_> = (0..GLOBALS).map(|index| memory.word(memory.global(index))).collect();
    if memory.story().version <= 3 {
        // Inform's libraries put an empty object there while it is dark.
        return vec![if relative(globals[0], Relative::Child) == 0 { 0 } else { globals[0] }];
    }
    assist::world::room_candidates(&globals, objects.count(), &|it| relative(it, Relative::Parent))
}
