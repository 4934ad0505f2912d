//! The way to a room, by the passages of a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Bearing, Exit, RoomMap};

/// A direction is safer than another command, which may have worked only once.
const DIRECTION: usize = 1;
const COMMAND: usize = 20;
const GUESS: usize = 400;
const GAP: usize = 1_000_000;

/// One move on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step<'a> {
    pub to: usize,
    pub by: Means<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means<'a> {
    /// A `Direction` or a `Command` has been seen to lead to the room.
    Direction(Bearing),
    Command(&'a str),
    /// The passage has been walked only the other way, and this may lead back.
    Guess(Bearing),
    /// The passage has been walked only the other way, and every guess has been tried.
    Gap,
}

impl RoomMap {
    /// The first step of the best way from here. `None` if no passages join the two rooms at all.
    pub fn step_towards(&self, goal: usize) -> Option<Step<'_>> {
        let here = self.here.filter(|&it| it != goal)?;
        let mut steps = Vec::new();
        for (from, room) in self.rooms.iter().enumerate() {
            for exit in &room.exits {
                let (cost, by) = match exit.bearing {
                    Some(bearing) => (DIRECTION, Means::Direction(bearing)),
                    None => (COMMAND, Means::Command(&exit.command)),
                };
                steps.push((from, cost, Step { to: exit.to, by }));
                let (cost, by) = self.guess_back(from, exit);
                steps.push((exit.to, cost, Step { to: from, by }));
            }
        }
        // Back from the goal. Each entry has the step that leaves its room.
        let (mut is_reached, mut queue) =
            (vec![false; self.rooms.len()], BinaryHeap::from([Reverse((0, goal, 0))]));
        while let Some(Reverse((total, room, step))) = queue.pop() {
            if room == here {
                return Some(steps[step].2);
            }
            if !std::mem::replace(is_reached.get_mut(room)?, true) {
                let into = steps.iter().enumerate().filter(|(_, it)| it.2.to == room);
                queue.extend(
                    into.map(|(index, &(from, cost, _))| Reverse((total + cost, from, index))),
                );
            }
        }
        None
    }

    /// The likeliest way back along an exit of `from` that has not been tried, and its cost. That is
    /// the opposite direction, or else a neighbour of that. After any other command, it is *out*.
    fn guess_back(&self, from: usize, exit: &Exit) -> (usize, Means<'_>) {
        let (room, opposite) = (&self.rooms[exit.to], exit.bearing.map(Bearing::opposite));
        let first = opposite.unwrap_or(Bearing::Out);
        let is_untried = |&(bearing, _): &(Bearing, usize)| {
            !room.tried.contains(&bearing)
                && room.exits.iter().all(|it| it.bearing != Some(bearing))
        };
        let guesses = [first].into_iter().chain(first.neighbours()).zip(1..);
        let has_way = room.exits.iter().any(|it| it.to == from);
        match guesses.filter(|_| !has_way).find(is_untried) {
            Some((bearing, rank)) => {
                (GUESS * (rank + usize::from(opposite.is_none())), Means::Guess(bearing))
            }
            None => (GAP, Means::Gap),
        }
    }
}

#[cfg(test)]
mod tests {
    use Bearing::*;
    use Means::*;

    use super::*;
    use crate::map::Room;

    fn map(here: usize, tried_in_last: &[Bearing]) -> RoomMap {
        let room = |exits: &[(Option<Bearing>, usize)]| {
            let exit = |&(bearing, to)| Exit {
                to,
                bearing,
                command: "xyzzy".into(),
                is_walked_back: false,
            };
            let exits = exits.iter().map(exit).collect();
            Room { name: String::new(), number: 1, x: 0, y: 0, exits, tried: Vec::new() }
        };
        let rooms = vec![
            room(&[(None, 2), (Some(North), 1)]),
            room(&[(Some(East), 2)]),
            room(&[(Some(East), 3)]),
            Room { tried: tried_in_last.into(), ..room(&[]) },
        ];
        RoomMap { rooms, here: Some(here), passages: Vec::new() }
    }

    #[test]
    fn a_direction_comes_before_a_command() {
        assert_eq!(map(0, &[]).step_towards(3), Some(Step { to: 1, by: Direction(North) }));
    }

    #[test]
    fn the_way_back_is_the_opposite_and_then_its_neighbours_and_then_a_gap() {
        let tried = [West, Northwest, Southwest, North, South];
        let expected = tried.map(Guess).into_iter().chain([Gap]);
        for (count, by) in expected.enumerate() {
            assert_eq!(map(3, &tried[..count]).step_towards(2), Some(Step { to: 2, by }));
        }
    }

    #[test]
    fn the_way_back_from_a_command_is_out() {
        let mut map = map(2, &[]);
        map.rooms[2].tried = vec![West, Northwest, Southwest, North, South];
        assert_eq!(map.step_towards(0), Some(Step { to: 0, by: Guess(Out) }));
    }
}
