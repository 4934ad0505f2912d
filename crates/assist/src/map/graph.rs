//! The rooms that have been visited, and the exits that have been taken from them.

use super::observation::{Move, Observation};
use super::{Bearing, Exit, Point, Room};
use crate::status::is_addition;

/// Placing a room takes longer the more there are. No story known to us has so many.
const MAX_ROOMS: usize = 500;
const MAX_NAMES: usize = 8;
/// Parts of what stories call a room that cannot be seen.
const DARK: &str = "dark obscur ténèbres темнот тьма dunkel oscur mörk";

struct Node {
    id: u16,
    /// What the status line has called it, newest last.
    names: Vec<String>,
    is_name_confirmed: bool,
    exits: Vec<Exit>,
    /// The directions that have been tried from it, whether or not they led anywhere.
    tried: Vec<Bearing>,
}

impl Node {
    /// The newest that is not for the dark, does not merely add to another, and is not cut short.
    fn name(&self) -> String {
        let is_dark = |name: &str| DARK.split(' ').any(|it| name.to_lowercase().contains(it));
        let is_worse = |name: &str| {
            let adds_to = |other: &str| name.strip_prefix(other).is_some_and(is_addition);
            let is_cut_from =
                |other: &str| other.strip_prefix(name).is_some_and(|it| !is_addition(it));
            self.names.iter().any(|it| it != name && (adds_to(it) || is_cut_from(it)))
        };
        self.names
            .iter()
            .max_by_key(|it| (!is_dark(it), !is_worse(it)))
            .cloned()
            .unwrap_or_default()
    }
}

/// What a layout is made of.
#[derive(Clone, Copy, PartialEq)]
pub enum Addition {
    Room { from: Option<usize>, bearing: Option<Bearing> },
    Exit { from: usize, to: usize, bearing: Option<Bearing> },
}

#[derive(Default)]
pub struct Graph {
    /// Which candidate it goes by, and that one's value.
    pub candidate: usize,
    id: u16,
    /// How many have been added.
    pub turns: usize,
    nodes: Vec<Node>,
    /// In the order that they were found.
    pub additions: Vec<Addition>,
    pub here: Option<usize>,
    /// The last command is kept, since the room that it leads to may come only after some keys.
    last_move: Move,
    is_name_confirmed: bool,
}

impl Graph {
    pub fn new(candidate: usize) -> Self {
        Self { candidate, ..Self::default() }
    }

    pub fn add(&mut self, observation: &Observation) {
        self.turns += 1;
        let change = observation.changes.iter().find(|&&(index, _)| index == self.candidate);
        self.id = change.map_or(self.id, |&(_, id)| id);
        self.is_name_confirmed |= observation.is_name_confirmed;
        if let Some(command) = &observation.command {
            self.last_move = command.clone();
        }
        if observation.is_break {
            self.here = None;
        }
        let Some(name) = &observation.place else { return };
        let last_move = std::mem::take(&mut self.last_move);
        let is_name_confirmed = std::mem::take(&mut self.is_name_confirmed);
        let is_stale = |room: &Node| {
            let is_alike = |it: &String| name.starts_with(it) || it.starts_with(name);
            room.id == self.id && !room.names.is_empty() && !room.names.iter().any(is_alike)
        };
        // A walk to a new name that leaves the candidate unchanged shows that it is wrong here.
        let is_lost =
            last_move.bearing.is_some() && self.here.is_some_and(|it| is_stale(&self.nodes[it]));
        if let Some((here, bearing)) = self.here.zip(last_move.bearing) {
            let tried = &mut self.nodes[here].tried;
            tried.extend(Some(bearing).filter(|it| !tried.contains(it)));
        }
        self.here = if is_lost { None } else { self.arrive(last_move) };
        let Some(room) = self.here.map(|here| &mut self.nodes[here]) else { return };
        room.is_name_confirmed |= is_name_confirmed;
        if !name.is_empty() {
            room.names.retain(|it| it != name);
            room.names.push(name.clone());
            room.names.drain(..room.names.len().saturating_sub(MAX_NAMES));
        }
    }

    fn arrive(&mut self, Move { label: command, bearing, is_simple }: Move) -> Option<usize> {
        let known = self.nodes.iter().position(|room| room.id == self.id);
        if self.id == 0 || known.is_none() && self.nodes.len() == MAX_ROOMS {
            return None;
        }
        let to = known.unwrap_or_else(|| {
            let (names, is_name_confirmed, exits, tried) = Default::default();
            self.nodes.push(Node { id: self.id, names, is_name_confirmed, exits, tried });
            self.additions.push(Addition::Room { from: self.here, bearing });
            self.nodes.len() - 1
        });
        let is_passage = bearing.is_some() || !command.is_empty() && (is_simple || known.is_none());
        let Some(from) = self.here.filter(|&from| from != to && is_passage) else {
            return Some(to);
        };
        let mut is_walked_back = false;
        for back in self.nodes[to].exits.iter_mut().filter(|exit| exit.to == from) {
            (back.is_walked_back, is_walked_back) = (true, true);
        }
        let exits = &mut self.nodes[from].exits;
        // A command is shown only until a direction is known that does the same.
        if !exits.iter().any(|exit| exit.to == to && (bearing.is_none() || exit.bearing == bearing))
        {
            exits.retain(|exit| exit.bearing.is_some() || exit.to != to);
            exits.push(Exit { to, bearing, command, is_walked_back });
            self.additions.push(Addition::Exit { from, to, bearing });
        }
        Some(to)
    }

    /// Whether the text bears out half of the names. A status line may show something other than
    /// the room.
    pub fn has_confirmed_names(&self) -> bool {
        2 * self.nodes.iter().filter(|node| node.is_name_confirmed).count() >= self.nodes.len()
    }

    pub fn rooms(&self, cells: &[Point]) -> Vec<Room> {
        let mut rooms: Vec<Room> = Vec::new();
        for (node, &Point { x, y }) in self.nodes.iter().zip(cells) {
            let name = node.name();
            let number = rooms.iter().rfind(|it| it.name == name).map_or(1, |it| it.number + 1);
            let (exits, tried) = (node.exits.clone(), node.tried.clone());
            rooms.push(Room { name, number, x, y, exits, tried });
        }
        rooms
    }
}
