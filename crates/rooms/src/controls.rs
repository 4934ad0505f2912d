//! Finds the buttons, exits and actions. `INIT.DAT` lists them in a way that is not understood,
//! so they are taken from the events that the scripts test.

use std::collections::{HashMap, HashSet};

use super::adventure::Adventure;
use super::labels::Label;
use super::limits::NUMBERS;
use super::markup::Node;
use super::messages::{self, Message};
use super::offers::{Press, choice};
use super::opcodes::{Instruction, Opcode};
use super::readings;
use super::scripts::Line;
use super::world::{Event, World, holds};
use protocol::{Choice, ChoiceKind};

/// Judging a longer run for each event in it would take quadratic time.
const LONGEST_CONDITION: usize = 64;

/// An event that some lines test.
pub struct Control {
    event: u8,
    object: u8,
    /// The runs of tests that it is in. One that cannot be judged beforehand is left empty.
    conditions: Vec<Vec<Instruction>>,
}

/// In the order of their first tests.
pub fn tested_by(lists: &[&[Line]]) -> Vec<Control> {
    let (mut controls, mut positions) = (Vec::new(), HashMap::new());
    for run in lists.iter().copied().flatten().flat_map(Line::conditions) {
        let is_foreseeable =
            run.len() <= LONGEST_CONDITION && run.iter().all(|it| it.opcode != Opcode::Random);
        for test in run.iter().filter(|it| it.opcode == Opcode::IfEvent) {
            let (event, object) = (test.first, test.second as u8);
            let position = *positions.entry((event, object)).or_insert_with(|| {
                controls.push(Control { event, object, conditions: Vec::new() });
                controls.len() - 1
            });
            controls[position].conditions.push(if is_foreseeable {
                run.to_vec()
            } else {
                Vec::new()
            });
        }
    }
    controls
}

/// Adds to `sent` the events that these texts can send.
pub fn sent_by(screens: &[Message], mut sent: [bool; NUMBERS]) -> [bool; NUMBERS] {
    messages::walk(screens, &mut |node| match *node {
        Node::Link(event, _) | Node::Button(event) | Node::Ok(Some(event)) => {
            sent[usize::from(event)] = true;
        }
        Node::Ok(None) => sent[usize::from(readings::BARE_OK_EVENT)] = true,
        _ => {}
    });
    sent
}

/// The controls to show. One with a label shows only while a line would answer it; the others
/// always do, for whoever is finding out what they are.
pub fn on_offer(adventure: &Adventure, world: &World) -> Vec<Choice> {
    let room = &adventure.rooms[world.room];
    let own = room.controls.iter().map(|control| (control, true));
    let (mut choices, mut offered) = (Vec::new(), HashSet::new());
    for (control, is_own) in own.chain(adventure.controls.iter().map(|control| (control, false))) {
        let choice = match control.object {
            0 => control.button(adventure, world),
            _ => control.action(adventure, world, is_own),
        };
        choices.extend(choice.filter(|choice| offered.insert(choice.id)));
    }
    choices
}

impl Control {
    fn button(&self, adventure: &Adventure, world: &World) -> Option<Choice> {
        let direction = match adventure.labels.button(Some(world.room), self.event) {
            Some(label) => self.is_answered(adventure, world).then_some(label.direction)?,
            None if adventure.rooms[world.room].sent_by_text[usize::from(self.event)] => {
                return None;
            }
            None => None,
        };
        let kind = if direction.is_some() { ChoiceKind::Exit } else { ChoiceKind::Button };
        let label = button_label(adventure, world.room, self.event);
        Some(Choice { direction, ..choice(Press::Control(self.event, 0), kind, &label) })
    }

    fn action(&self, adventure: &Adventure, world: &World, is_own: bool) -> Option<Choice> {
        let kind = match world.carried[usize::from(self.object)] {
            true => ChoiceKind::Action,
            false => {
                (is_own && readings::ACTS_ON_OBJECTS_IN_ROOMS).then_some(ChoiceKind::Button)?
            }
        };
        let verb = match adventure.labels.action(self.event) {
            Some(verb) => self.is_answered(adventure, world).then(|| verb.to_owned())?,
            None => format!("{} {},", adventure.strings.action, self.event),
        };
        let label = format!("{verb} {}", adventure.object_name(self.object));
        let object = world.inventory().position(|it| it == self.object).map(|it| it as u32);
        Some(Choice { object, ..choice(Press::Control(self.event, self.object), kind, &label) })
    }

    fn is_answered(&self, adventure: &Adventure, world: &World) -> bool {
        let event = Event::Control(self.event, self.object);
        let mut passes = |test| world.passes(test, event);
        self.conditions.iter().any(|run| holds(run, adventure.is_postfix, &mut passes))
    }
}

pub fn known_label(adventure: &Adventure, room: Option<usize>, event: u8) -> Option<&str> {
    let Label { label, direction, .. } = adventure.labels.button(room, event)?;
    label.as_deref().or_else(|| Some(adventure.strings.directions[(*direction)? as usize]))
}

/// Failing anything better, its number.
pub fn button_label(adventure: &Adventure, room: usize, event: u8) -> String {
    known_label(adventure, Some(room), event).map_or_else(|| event.to_string(), str::to_owned)
}
