//! Draws rooms that are all known beforehand, for their author.

use super::graph::Addition;
use super::layout_cache::LayoutCache;
use super::passages::PassageCache;
use super::{Bearing, Exit, Room, RoomMap};

pub struct Way {
    pub from: usize,
    pub to: usize,
    /// Without one, `command` leads there.
    pub bearing: Option<Bearing>,
    pub command: String,
}

/// Draws a map from known ways. The layout is cached, since most edits change no way.
#[derive(Default)]
pub struct Planner {
    layouts: LayoutCache,
    passages: PassageCache,
}

impl Planner {
    /// Gives the map, and which of `names` each of its rooms is. `None` if there is more to do.
    pub fn draw(&mut self, names: &[String], ways: &[Way]) -> Option<(RoomMap, Vec<usize>)> {
        // The rooms are laid out as if someone had walked every way, nearest first.
        let (mut order, mut additions, mut exits) = (Vec::new(), Vec::new(), Vec::new());
        for from in 0..names.len() {
            if from == order.len() {
                order.extend((0..names.len()).find(|it| !order.contains(it)));
                additions.push(Addition::Room { from: None, bearing: None });
            }
            let (room, mut own) = (order[from], Vec::<Exit>::new());
            let mut leaving: Vec<_> =
                ways.iter().filter(|it| it.from == room && it.to != room).collect();
            leaving.sort_by_key(|it| it.bearing.is_none());
            for &Way { to, bearing, ref command, .. } in leaving {
                let is_walked_back = ways.iter().any(|it| (it.from, it.to) == (to, room));
                let to = order.iter().position(|&it| it == to).unwrap_or_else(|| {
                    additions.push(Addition::Room { from: Some(from), bearing });
                    order.push(to);
                    order.len() - 1
                });
                if !own.iter().any(|it| it.to == to && (bearing.is_none() || it.bearing == bearing))
                {
                    additions.push(Addition::Exit { from, to, bearing });
                    own.push(Exit { to, bearing, command: command.clone(), is_walked_back });
                }
            }
            exits.push(own);
        }
        let cells = &self.layouts.update(&additions, 4)?.cells;
        let rooms: Vec<_> = (order.iter().zip(cells).zip(exits))
            .map(|((&it, cell), exits)| Room {
                name: names[it].clone(),
                number: 1,
                x: cell.x,
                y: cell.y,
                exits,
                tried: Vec::new(),
            })
            .collect();
        Some((RoomMap { passages: self.passages.between(&rooms), rooms, here: None }, order))
    }
}
