//! Which objects may be the room that the player is in.

use super::memory::Memory;
use super::objects::{ObjectId, Objects, Relative};

const GLOBALS: u8 = 240;
/// No player is inside more things than this, and a broken tree may have a loop.
const DEEPEST: usize = 8;

/// How many of the candidates are the likely ones.
pub const LIKELY: usize = GLOBALS as usize;

/// Up to version 3 it is the first global variable (§8.2.2). Later it may be any. So each gives its
/// value if that is an object with another variable's object in it, as the player is in a room.
/// Then, for stories with no such player, each gives it if it is any object. Otherwise they give 0.
pub fn candidates(memory: &Memory, objects: &Objects) -> Vec<u16> {
    let relative = |object, relative| {
        objects
            .relative(memory, ObjectId(object), relative)
            .ok()
            .map(|it| it.0)
            .filter(|&it| it != 0)
    };
    let values = (0..GLOBALS).map(|index| memory.word(memory.global(index)));
    if memory.story().version <= 3 {
        // Inform's libraries put an empty object there while it is dark.
        return values.take(1).map(|it| relative(it, Relative::Child).map_or(0, |_| it)).collect();
    }
    let mut is_holder = vec![false; usize::from(objects.count()) + 1];
    for value in values.clone() {
        let holders = std::iter::successors(Some(value), |&it| relative(it, Relative::Parent));
        for holder in holders.skip(1).take(DEEPEST) {
            is_holder.get_mut(usize::from(holder)).into_iter().for_each(|it| *it = true);
        }
    }
    let holder = |value: u16| is_holder.get(usize::from(value));
    let likely = values.clone().map(|it| if holder(it) == Some(&true) { it } else { 0 });
    likely.chain(values.map(|it| holder(it).map_or(0, |_| it))).collect()
}
