//! The whole state between turns, as parts to store.
//!
//! [`schema`] is the stored format. Each running type is converted to and from it, and so is free
//! to change. A conversion gives `None` for a value that the machine could not safely run on.

mod choices;
pub mod schema;

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::dice::Dice;
use super::pass::Pass;
use super::world::World;
use super::{Phase, Player, RoomMachine};
use assist::{Location, Locator};
use protocol::{Part, Snapshots, Start, Update};

fn encode(stored: &impl BorshSerialize) -> Part {
    borsh::to_vec(stored).expect("a vector takes whatever fits in memory").into()
}

/// `None` unless the part is one whole value.
fn decode<T: BorshDeserialize>(part: &[u8]) -> Option<T> {
    borsh::from_slice(part).ok()
}

impl Snapshots for RoomMachine {
    fn restart(&mut self, start: Start) {
        // The warnings from loading are still due if there has been no step.
        let mut warnings = std::mem::take(&mut self.updates);
        warnings.retain(|it| matches!(it, protocol::Update::Warning { .. }));
        *self = Self::starting(Rc::clone(&self.adventure), start.seed, warnings);
    }

    fn original(&self) -> Vec<Part> {
        vec![encode(&World::new().to_stored())]
    }

    fn snapshot(&mut self) -> Vec<Part> {
        let phase = match &self.phase {
            Phase::AskingFirstName => schema::Phase::AskingFirstName,
            Phase::AskingSurname => schema::Phase::AskingSurname,
            Phase::Choosing(offered, pass) => schema::Phase::Choosing(
                offered.iter().map(choices::to_stored).collect(),
                pass.as_ref().map(Pass::to_stored),
            ),
            Phase::Won | Phase::Running(_) | Phase::Faulted(..) => schema::Phase::Won,
        };
        let Player { first_name, surname } = self.player.clone();
        let progress = schema::Progress { random: self.dice.random.0, first_name, surname, phase };
        let worlds = [&self.world].into_iter().chain(self.save_point.as_deref());
        [encode(&progress)].into_iter().chain(worlds.map(|it| encode(&it.to_stored()))).collect()
    }

    fn restore(&mut self, parts: &[Part]) -> Option<()> {
        let read_world = |part| World::from_stored(decode(part)?, self.adventure.rooms.len());
        let (progress, world, save_point) = match parts {
            [progress, world] => (progress, read_world(world)?, None),
            [progress, world, saved] => (progress, read_world(world)?, Some(read_world(saved)?)),
            _ => return None,
        };
        let schema::Progress { random, first_name, surname, phase } = decode(progress)?;
        let phase = match phase {
            schema::Phase::AskingFirstName => Phase::AskingFirstName,
            schema::Phase::AskingSurname => Phase::AskingSurname,
            schema::Phase::Choosing(offered, pass) => {
                let pass = match pass {
                    Some(pass) => Some(Pass::from_stored(pass, &self.adventure)?),
                    None => None,
                };
                Phase::Choosing(offered.into_iter().map(choices::from_stored).collect(), pass)
            }
            schema::Phase::Won => Phase::Won,
        };

        // Nothing fails from here on.
        (self.phase, self.world, self.save_point) = (phase, world, save_point.map(Rc::new));
        (self.dice, self.player) = (Dice::fair(random), Player { first_name, surname });
        self.actions_run.clear();
        // An author still wants to hear what is wrong with the source.
        self.updates.retain(|update| matches!(update, Update::Warning { .. }));
        Some(())
    }
}

impl Locator for RoomMachine {
    fn locate(&self, parts: &[Part]) -> Option<Location> {
        let schema::Progress { phase, .. } = decode(parts.first()?)?;
        let schema::World { room, .. } = decode(parts.get(1)?)?;
        let (offered, awaits_command) = match phase {
            schema::Phase::Choosing(offered, pass) => (offered, pass.is_none()),
            other => (Vec::new(), matches!(other, schema::Phase::Won)),
        };
        let offered = offered.into_iter().map(choices::from_stored);
        Some(Location {
            candidates: vec![(room as u16).wrapping_add(1)],
            likely: 1,
            exits: offered.filter_map(|it| Some((it.id, it.direction?))).collect(),
            awaits_command,
        })
    }
}
