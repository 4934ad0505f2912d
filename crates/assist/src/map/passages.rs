//! Pairs each exit with its way back, and has a route found for each pair.

use super::router::{End, Router};
use super::{Bearing, Exit, Passage, Room};

/// Passages are routed from the shortest. One with no compass point counts as so many cells longer.
const OFF_COMPASS: f64 = 9.0;

/// Routing is slow, and most turns change no room and no exit.
#[derive(Default)]
pub struct PassageCache {
    rooms: Vec<Room>,
    passages: Vec<Passage>,
}

impl PassageCache {
    pub fn between(&mut self, rooms: &[Room]) -> Vec<Passage> {
        let is_same =
            |(old, new): (&Room, &Room)| old.cell() == new.cell() && old.exits == new.exits;
        if self.rooms.len() != rooms.len() || !self.rooms.iter().zip(rooms).all(is_same) {
            *self = Self { rooms: rooms.to_vec(), passages: route(pair(rooms), rooms) };
        }
        self.passages.clone()
    }
}

/// Each exit once, with a way back if one is left. Opposite bearings pair first.
fn pair(rooms: &[Room]) -> Vec<Passage> {
    let mut unpaired: Vec<Vec<&Exit>> = rooms.iter().map(|it| it.exits.iter().collect()).collect();
    let mut passages = Vec::new();
    for needs_opposite in [true, false] {
        for from in 0..rooms.len() {
            for exit in std::mem::take(&mut unpaired[from]) {
                let opposite = exit.bearing.map(Bearing::opposite);
                let is_opposite = |back: &Exit| opposite.is_some() && back.bearing == opposite;
                let suits =
                    |back: &&Exit| back.to == from && (!needs_opposite || is_opposite(back));
                let backs = &mut unpaired[exit.to];
                let back = backs.iter().position(suits).map(|index| backs.remove(index));
                if back.is_none() && needs_opposite {
                    unpaired[from].push(exit);
                    continue;
                }
                passages.push(Passage {
                    from,
                    to: exit.to,
                    bearing: exit.bearing,
                    command: exit.command.clone(),
                    is_two_way: back.is_some(),
                    back_bearing: back.and_then(|back| back.bearing),
                    route: Vec::new(),
                });
            }
        }
    }
    passages
}

fn route(passages: Vec<Passage>, rooms: &[Room]) -> Vec<Passage> {
    let mut sorted = Vec::new();
    for passage in passages {
        let index = sorted.partition_point(|it| length(it, rooms) <= length(&passage, rooms));
        sorted.insert(index, passage);
    }
    let mut router = Router::new(rooms.iter().map(Room::cell));
    for passage in &mut sorted {
        let (from, to) = ends(passage, rooms);
        passage.route = router.route(from, to);
    }
    sorted
}

fn length(passage: &Passage, rooms: &[Room]) -> f64 {
    let offset = rooms[passage.to].cell() - rooms[passage.from].cell();
    let extra =
        if passage.bearing.is_some_and(Bearing::is_compass_point) { 0.0 } else { OFF_COMPASS };
    f64::from(offset.x * offset.x + offset.y * offset.y).sqrt() + extra
}

/// A passage leaves a room on the side that its bearing names. With no way back, it arrives on
/// the facing side if the other room really lies that way.
fn ends(passage: &Passage, rooms: &[Room]) -> (End, End) {
    let (from, to) = (rooms[passage.from].cell(), rooms[passage.to].cell());
    let out = passage.bearing.and_then(Bearing::step);
    let back = match passage.is_two_way {
        true => passage.back_bearing.and_then(Bearing::step),
        false => out.filter(|&step| step == (to - from).signum()).map(|step| step * -1),
    };
    (End { cell: from, door: out }, End { cell: to, door: back })
}
