//! The whole state at a wait, as parts to store.

use std::rc::Rc;

use super::pass::Pass;
use super::world::World;
use super::{Phase, Player, RoomMachine};
use assist::{Location, Locator};
use protocol::SplitMix;
use protocol::stored::{self, Load, Part, Store};
use protocol::{Choice, Snapshots, Start, Update};

/// The phases that are waits.
#[derive(Store, Load)]
enum Resting {
    AskingFirstName,
    AskingSurname,
    Choosing(Vec<Choice>, Option<Pass>),
    Won,
}

impl Snapshots for RoomMachine {
    fn restart(&mut self, start: Start) {
        *self = Self::starting(Rc::clone(&self.adventure), start.seed, Vec::new());
    }

    fn original(&self) -> Vec<Part> {
        vec![stored::part(&World::new())]
    }

    fn snapshot(&mut self) -> Vec<Part> {
        let resting = match self.phase.clone() {
            Phase::AskingFirstName => Resting::AskingFirstName,
            Phase::AskingSurname => Resting::AskingSurname,
            Phase::Choosing(choices, pass) => Resting::Choosing(choices, pass),
            Phase::Won | Phase::Running(_) | Phase::Faulted(_) => Resting::Won,
        };
        let parts =
            [stored::part(&(&self.random, &self.player, resting)), stored::part(&self.world)];
        parts.into_iter().chain(self.save_point.as_deref().map(stored::part)).collect()
    }

    fn restore(&mut self, parts: &[Part]) -> Option<()> {
        let [rest, world, save_point @ ..] = parts else { return None };
        let load_world =
            |part| stored::load(part).filter(|it: &World| it.room < self.adventure.rooms.len());
        let (random, player, resting) = stored::load(rest)?;
        let world = load_world(world)?;
        let save_point = match save_point.first() {
            Some(part) => Some(Rc::new(load_world(part)?)),
            None => None,
        };
        self.phase = match resting {
            Resting::AskingFirstName => Phase::AskingFirstName,
            Resting::AskingSurname => Phase::AskingSurname,
            Resting::Choosing(_, Some(pass)) if !pass.is_within(&self.adventure) => return None,
            Resting::Choosing(choices, pass) => Phase::Choosing(choices, pass),
            Resting::Won => Phase::Won,
        };
        (self.random, self.player, self.world, self.save_point) =
            (random, player, world, save_point);
        self.acted.clear();
        // An author still wants to hear what is wrong with the source.
        self.updates.retain(|update| matches!(update, Update::Warning { .. }));
        Some(())
    }
}

impl Locator for RoomMachine {
    fn locate(&self, parts: &[Part]) -> Option<Location> {
        let (_, _, resting): (SplitMix, Player, Resting) = stored::load(parts.first()?)?;
        let world: World = stored::load(parts.get(1)?)?;
        let (choices, awaits_command) = match resting {
            Resting::Choosing(choices, pass) => (choices, pass.is_none()),
            other => (Vec::new(), matches!(other, Resting::Won)),
        };
        let exits = choices.iter().filter_map(|it| Some((it.id, it.direction?))).collect();
        Some(Location {
            candidates: vec![(world.room as u16).wrapping_add(1)],
            likely: 1,
            exits,
            awaits_command,
        })
    }
}
