//! Presses everything in every position, with each turn of luck.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use protocol::{Choice, ChoiceKind, Input, Machine, Milestone, Update};
use serde::Serialize;

use crate::dice::Dice;
use crate::{Phase, Player, RoomMachine};

/// After so many rolls in one press, the rest are unlucky.
const MAX_ROLLS: u32 = 8;
/// The most screens with only an Ok to pass in one go. Such screens are most of all the positions.
const MAX_OKS: usize = 16;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub positions: usize,
    /// When this is false the search gave up, and what it has not found may yet be there.
    pub is_complete: bool,
    pub win: Option<Vec<Press>>,
    /// After these, play goes on but cannot be won. It is left out if nothing can.
    pub stuck: Option<Vec<Press>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Press {
    pub room: String,
    pub label: String,
    pub is_lucky: bool,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Outcome {
    Playing,
    /// The screen has an Ok, and what matters is where that leads.
    Reading,
    Won,
    Lost,
}

struct Position {
    outcome: Outcome,
    room: usize,

    edges: Vec<Edge>,
    /// Until it has been explored.
    machine: Option<Box<RoomMachine>>,
}

struct Edge {
    to: usize,
    /// `None` for Ok.
    label: Option<Rc<str>>,
    is_lucky: bool,
}

pub struct Search {
    start: RoomMachine,
    ceilings: [u16; 256],
    limit: usize,
    /// The first stands before the game has begun.
    positions: Vec<Position>,
    /// Each one's room, unless it is everywhere, and its index.
    #[cfg(test)]
    pub screens: std::collections::HashSet<(Option<usize>, usize)>,
    seen: HashMap<u64, usize>,
    /// The furthest on come first, so that a win is found early in a game too large to finish.
    pending: BinaryHeap<(usize, Reverse<usize>)>,
    has_skipped: bool,
}

impl Search {
    pub fn new(mut start: RoomMachine, ceilings: [u16; 256], limit: usize) -> Self {
        start.player = Player { first_name: Some(String::new()), surname: Some(String::new()) };
        start.phase = start.begin();
        let (positions, seen, pending, has_skipped) = Default::default();
        Self {
            start,
            ceilings,
            limit,
            positions,
            seen,
            pending,
            has_skipped,
            #[cfg(test)]
            screens: Default::default(),
        }
    }

    /// Explores one position, or else gives what has been found.
    pub fn go_on(&mut self) -> Option<Verdict> {
        if self.positions.is_empty() {
            self.positions.push(Position {
                outcome: Outcome::Reading,
                room: 0,

                edges: Vec::new(),
                machine: None,
            });
            self.follow(0, &self.start.clone(), None);
        } else if self.positions.len() < self.limit
            && let Some((_, Reverse(from))) = self.pending.pop()
        {
            let machine = self.positions[from].machine.take()?;
            for choice in worth_pressing(&machine) {
                let mut pressed = machine.clone();
                pressed.input(None, Input::Choice { id: choice.id }).ok();
                self.follow(
                    from,
                    &pressed,
                    (choice.kind != ChoiceKind::Ok).then(|| (*choice.label).into()),
                );
            }
        } else {
            return Some(self.verdict());
        }
        None
    }

    fn follow(&mut self, from: usize, pressed: &RoomMachine, label: Option<Rc<str>>) {
        // Which rolls are lucky, and how many of the first are not to be varied again.
        let mut lucks = vec![(0, 0)];
        while let Some((lucky, settled)) = lucks.pop() {
            let dice = Dice { loaded: Some(lucky), ..Dice::fair(0) };
            let mut machine = RoomMachine { dice, ..pressed.clone() };
            let last = self.read_on(&mut machine);
            lucks.extend(
                (settled..machine.dice.rolls.min(MAX_ROLLS)).map(|it| (lucky | 1 << it, it + 1)),
            );
            self.has_skipped |= machine.dice.rolls > MAX_ROLLS;
            let outcome = match last {
                Some(Update::Milestone { kind: Milestone::Won, .. }) => Outcome::Won,
                Some(Update::Milestone { kind: Milestone::Lost, .. }) => Outcome::Lost,
                _ if choices_of(&machine).iter().any(|it| it.kind == ChoiceKind::Ok) => {
                    Outcome::Reading
                }
                _ => Outcome::Playing,
            };
            let to = self.admit(machine, outcome);
            let edge = Edge { to, label: label.clone(), is_lucky: lucky != 0 };
            // Most presses only show a text.
            self.positions[from].edges.extend((to != from).then_some(edge));
        }
    }

    /// Gives the last update.
    fn read_on(&mut self, machine: &mut RoomMachine) -> Option<Update> {
        let mut oks = 0..MAX_OKS;
        loop {
            let last = machine.step(u32::MAX).ok()?.updates.pop().map(|it| it.update);
            #[cfg(test)]
            self.screens.insert(match &machine.world {
                crate::world::World { global_screen: Some(screen), .. } => (None, *screen),
                world => (Some(world.room), world.screen.unwrap_or(0)),
            });
            match Vec::from_iter(worth_pressing(machine))[..] {
                [&Choice { kind: ChoiceKind::Ok, id, .. }]
                    if oks.next().is_some() && !matches!(last, Some(Update::Milestone { .. })) =>
                {
                    machine.input(None, Input::Choice { id }).ok()?
                }
                _ => return last,
            }
        }
    }

    fn admit(&mut self, machine: RoomMachine, outcome: Outcome) -> usize {
        let (mut world, mut hasher) = (machine.world.clone(), DefaultHasher::new());
        // The dice leave their last roll behind, and nothing reads it again.
        world.flags[..2].fill(0);
        world
            .counters
            .iter_mut()
            .zip(self.ceilings)
            .for_each(|(it, ceiling)| *it = ceiling.min(*it));
        (&world, outcome).hash(&mut hasher);
        if let Phase::Choosing(_, Some(pass)) = &machine.phase {
            pass.position_key().hash(&mut hasher);
        }
        *self.seen.entry(hasher.finish()).or_insert_with(|| {
            let goes_on = matches!(outcome, Outcome::Playing | Outcome::Reading);
            let progress =
                world.inventory().count() + world.flags.iter().filter(|&&it| it != 0).count();
            self.pending.extend(goes_on.then_some((progress, Reverse(self.positions.len()))));
            let machine = goes_on.then(|| machine.into());
            self.positions.push(Position { outcome, room: world.room, edges: Vec::new(), machine });
            self.positions.len() - 1
        })
    }

    fn verdict(&self) -> Verdict {
        let all = &self.positions;
        let mut sources = vec![Vec::new(); all.len()];
        for (from, position) in all.iter().enumerate() {
            position.edges.iter().for_each(|it| sources[it.to].push(from));
        }
        // One that has not been explored is given the benefit of the doubt.
        let is_hopeful = |&it: &usize| all[it].outcome == Outcome::Won || all[it].machine.is_some();
        let (mut may_win, mut pending) =
            (vec![false; all.len()], Vec::from_iter((0..all.len()).filter(is_hopeful)));
        while let Some(position) = pending.pop() {
            if !std::mem::replace(&mut may_win[position], true) {
                pending.extend(&sources[position]);
            }
        }
        let is_stuck =
            |it: usize| may_win[0] && !may_win[it] && all[it].outcome == Outcome::Playing;
        Verdict {
            positions: all.len() - 1,
            is_complete: self.pending.is_empty() && !self.has_skipped,
            win: self.shortest_way(|it| all[it].outcome == Outcome::Won),
            stuck: self.shortest_way(is_stuck).filter(|_| !self.has_skipped),
        }
    }

    fn shortest_way(&self, is_goal: impl Fn(usize) -> bool) -> Option<Vec<Press>> {
        let (mut came_by, mut pending) = (vec![None; self.positions.len()], VecDeque::from([0]));
        let goal = loop {
            let from = pending.pop_front()?;
            if is_goal(from) {
                break from;
            }
            for edge in &self.positions[from].edges {
                if came_by[edge.to].is_none() {
                    came_by[edge.to] = Some((from, edge));
                    pending.push_back(edge.to);
                }
            }
        };
        let steps = std::iter::successors(came_by[goal], |&(from, _)| came_by[from]);
        let mut presses =
            Vec::from_iter(steps.filter_map(|(from, Edge { label, is_lucky, .. })| {
                let room =
                    self.start.adventure.labels.rooms[self.positions[from].room].title.clone();
                Some(Press { room, label: label.as_deref()?.into(), is_lucky: *is_lucky })
            }));
        presses.reverse();
        Some(presses)
    }
}

fn choices_of(machine: &RoomMachine) -> &[Choice] {
    if let Phase::Choosing(choices, _) = &machine.phase { choices } else { &[] }
}

/// What can be pressed beside a reply can also be pressed after its Ok, but for its links.
fn worth_pressing(machine: &RoomMachine) -> impl Iterator<Item = &Choice> {
    use ChoiceKind::{Action, Button, Exit, Link, Ok};
    let has_ok = choices_of(machine).iter().any(|it| it.kind == Ok);
    let kinds = if has_ok { &[Link, Ok][..] } else { &[Link, Button, Exit, Action] };
    choices_of(machine).iter().filter(move |it| kinds.contains(&it.kind))
}
