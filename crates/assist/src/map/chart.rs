//! The rooms that have been visited, and the passages that have been taken between them.

use serde::Serialize;
use tsify::Tsify;

use super::Bearing;
use super::plotter::Find;
use super::point::Point;
use super::sighting::Sighting;

/// Placing a room takes longer the more there are. No story known to us has so many.
const MOST_ROOMS: usize = 500;
const MOST_NAMES: usize = 8;
/// Parts of what stories call a room that cannot be seen.
const DARK: &str = "dark obscur ténèbres темнот тьма dunkel oscur mörk";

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
    /// What the status line has called it, newest last.
    names: Vec<String>,
    is_named: bool,
    exits: Vec<Exit>,
}

impl Visited {
    /// The newest that is not for the dark, and does not merely add to another.
    fn name(&self) -> String {
        let is_dark = |name: &str| DARK.split(' ').any(|it| name.to_lowercase().contains(it));
        let adds = |name: &str| self.names.iter().any(|it| it != name && name.starts_with(it));
        self.names.iter().max_by_key(|it| (!is_dark(it), !adds(it))).cloned().unwrap_or_default()
    }
}

/// The last command. Its room may come only after some keys.
#[derive(Default)]
struct Going {
    bearing: Option<Bearing>,
    command: String,
    is_simple: bool,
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
    going: Going,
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
        if let Some(command) = sighting.command.clone() {
            self.going =
                Going { bearing: sighting.bearing, command, is_simple: sighting.is_simple };
        }
        if sighting.is_break {
            self.here = None;
        }
        let Some(name) = &sighting.place else { return };
        let (going, is_named) =
            (std::mem::take(&mut self.going), std::mem::take(&mut self.is_named));
        let is_still = |room: &Visited| {
            let is_alike = |it: &String| name.starts_with(it) || it.starts_with(name);
            room.id == self.id && !room.names.is_empty() && !room.names.iter().any(is_alike)
        };
        // A walk to a new name that leaves the witness unmoved shows that it is not to be believed.
        let is_astray =
            going.bearing.is_some() && self.here.is_some_and(|it| is_still(&self.rooms[it]));
        self.here = if is_astray { None } else { self.arrive(going) };
        let Some(room) = self.here.map(|here| &mut self.rooms[here]) else { return };
        room.is_named |= is_named;
        if !name.is_empty() {
            room.names.retain(|it| it != name);
            room.names.push(name.clone());
            room.names.drain(..room.names.len().saturating_sub(MOST_NAMES));
        }
    }

    fn arrive(&mut self, Going { bearing, command, is_simple }: Going) -> Option<usize> {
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
        let is_passage = bearing.is_some() || !command.is_empty() && (is_simple || known.is_none());
        let Some(from) = self.here.filter(|&from| from != to && is_passage) else {
            return Some(to);
        };
        let exits = &mut self.rooms[from].exits;
        // A command is shown only until a direction is known that does the same.
        if !exits.iter().any(|exit| exit.to == to && (bearing.is_none() || exit.bearing == bearing))
        {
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
        let room = |(room, &Point { x, y }): (&Visited, &Point)| Room {
            name: room.name(),
            x,
            y,
            exits: room.exits.clone(),
        };
        let rooms = self.rooms.iter().zip(cells).map(room).collect();
        RoomMap { rooms, here: self.here }
    }
}
