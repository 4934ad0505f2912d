//! The way to a room, by the passages of a map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Bearing, RoomMap};

/// A direction is safer than another command, which may have worked only once.
const DIRECTION: usize = 1;
const COMMAND: usize = 20;
const GUESS: usize = 400;

/// One move on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step<'a> {
    pub bearing: Option<Bearing>,
    /// Empty for a guess.
    pub command: &'a str,
    pub to: usize,
}

impl RoomMap {
    /// The first of the best way from here. With `may_guess`, a passage that has been walked one
    /// way is taken to lead back too.
    pub fn step_towards(&self, goal: usize, may_guess: bool) -> Option<Step<'_>> {
        let here = self.here.filter(|&it| it != goal)?;
        let mut steps = Vec::new();
        for (from, exit) in self
            .rooms
            .iter()
            .enumerate()
            .flat_map(|(from, it)| it.exits.iter().map(move |exit| (from, exit)))
        {
            let cost = if exit.bearing.is_some() { DIRECTION } else { COMMAND };
            steps.push((
                from,
                cost,
                Step { bearing: exit.bearing, command: &exit.command, to: exit.to },
            ));
            let bearing = exit.bearing.map(Bearing::opposite);
            if may_guess
                && bearing.is_some()
                && self.rooms[exit.to].exits.iter().all(|it| it.bearing != bearing)
            {
                steps.push((exit.to, GUESS, Step { bearing, command: "", to: from }));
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
}

#[test]
fn directions_come_before_commands_and_guesses_last() {
    use super::{Exit, Room};
    use Bearing::*;
    let room = |exits: &[(Option<Bearing>, usize)]| {
        let exit =
            |&(bearing, to)| Exit { to, bearing, command: "xyzzy".into(), is_walked_back: false };
        Room { name: String::new(), number: 1, x: 0, y: 0, exits: exits.iter().map(exit).collect() }
    };
    let rooms = vec![
        room(&[(None, 2), (Some(North), 1)]),
        room(&[(Some(East), 2)]),
        room(&[(None, 3)]),
        room(&[]),
    ];
    let first = |here, goal, may_guess| {
        RoomMap { rooms: rooms.clone(), here: Some(here), passages: Vec::new() }
            .step_towards(goal, may_guess)
            .map(|it| (it.bearing, it.to))
    };
    assert_eq!([first(0, 3, false), first(2, 3, false)], [Some((Some(North), 1)), Some((None, 3))]);
    assert_eq!(
        [first(2, 0, false), first(2, 0, true), first(3, 0, true)],
        [None, Some((Some(West), 1)), None]
    );
}
