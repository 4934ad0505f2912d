//! The rooms that have been visited, and the passages that have been taken between them.

use serde::Serialize;
use tsify::Tsify;

use super::Bearing;
use super::plotter::Find;
use super::point::Point;
use super::sighting::Sighting;

/// Placing a room takes longer the more there are. No story known to us has so many.
const MOST_ROOMS: usize = 500;

/// Empty where the location cannot be told.
#[derive(Debug, Default, PartialEq, Serialize, Tsify)]
pub struct RoomMap {
    /// In the order that they were found.
    pub rooms: Vec<Room>,
    /// Which of them the player is in, if that is known.
    pub here: Option<usize>,
}

/// A room on the map.
#[derive(Debug, PartialEq, Serialize, Tsify)]
pub struct Room {
    pub name: String,
    /// Its cell. East and south are positive.
    pub x: i32,
    pub y: i32,
    pub exits: Vec<Exit>,
}

/// A way that has been taken out of a room.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Exit {
    pub to: usize,
    /// Without one, `command` is what first led there.
    pub bearing: Option<Bearing>,
    pub command: String,
}

struct Visited {
    id: u16,
    /// What the status line has called it, and how often. It may be dark, for one.
    names: Vec<(String, u32)>,
    is_named: bool,
    exits: Vec<Exit>,
}

#[derive(Default)]
pub struct Chart {
    /// Which candidate it goes by, and that one's value.
    pub witness: usize,
    id: u16,
    /// How many have been added.
    pub moments: usize,
    rooms: Vec<Visited>,
    pub finds: Vec<Find>,
    here: Option<usize>,
    /// The last command. Its room may come only after some keys.
    going: (Option<Bearing>, String),
    is_named: bool,
}

impl Chart {
    pub fn of(witness: usize) -> Self {
        Self { witness, ..Self::default() }
    }

    pub fn add(&mut self, sighting: &Sighting) {
        self.moments += 1;
        let change = sighting.changes.iter().find(|&&(index, _)| index == self.witness);
        self.id = change.map_or(self.id, |&(_, id)| id);
        self.is_named |= sighting.is_named;
        if let Some(command) = &sighting.command {
            self.going = (sighting.bearing, command.clone());
        }
        let Some(name) = &sighting.place else { return };
        let (going, is_named) =
            (std::mem::take(&mut self.going), std::mem::take(&mut self.is_named));
        self.here = self.arrive(going);
        let Some(room) = self.here.map(|here| &mut self.rooms[here]) else { return };
        room.is_named |= is_named;
        match room.names.iter_mut().find(|(it, _)| it == name) {
            Some((_, count)) => *count += 1,
            None if name.is_empty() => {}
            None => room.names.push((name.clone(), 1)),
        }
    }

    fn arrive(&mut self, (bearing, command): (Option<Bearing>, String)) -> Option<usize> {
        let known = self.rooms.iter().position(|room| room.id == self.id);
        if self.id == 0 || known.is_none() && self.rooms.len() == MOST_ROOMS {
            return None;
        }
        let to = known.unwrap_or_else(|| {
            let (names, is_named, exits) = Default::default();
            self.rooms.push(Visited { id: self.id, names, is_named, exits });
            self.finds.push(Find::Room { from: self.here, bearing });
            self.rooms.len() - 1
        });
        // Any other command may be a spell, a death or an undo. It shows only how a room was found.
        let is_passage = bearing.is_some() || known.is_none() && !command.is_empty();
        let Some(from) = self.here.filter(|&from| from != to && is_passage) else {
            return Some(to);
        };
        let exits = &mut self.rooms[from].exits;
        if !exits.iter().any(|exit| (exit.to, exit.bearing) == (to, bearing)) {
            exits.retain(|exit| exit.bearing.is_some() || exit.to != to);
            exits.push(Exit { to, bearing, command });
            self.finds.push(Find::Passage { from, to, bearing });
        }
        Some(to)
    }

    /// A status line may show something other than the room. Unless the witness `is_certain`, the
    /// text must bear most of its names out.
    pub fn map(&self, cells: &[Point], is_certain: bool) -> RoomMap {
        let named = self.rooms.iter().filter(|room| room.is_named).count();
        if !is_certain && 2 * named < self.rooms.len() {
            return RoomMap::default();
        }
        let room = |(room, &Point { x, y }): (&Visited, &Point)| {
            let name = room.names.iter().max_by_key(|(_, count)| count).map(|(name, _)| name);
            Room { name: name.cloned().unwrap_or_default(), x, y, exits: room.exits.clone() }
        };
        let rooms = self.rooms.iter().zip(cells).map(room).collect();
        RoomMap { rooms, here: self.here }
    }
}
