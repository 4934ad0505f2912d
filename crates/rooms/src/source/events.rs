//! Gives links, buttons, directions and actions their event numbers.

use std::ops::RangeInclusive;

use super::syntax::{EVERYWHERE, Name, Source, Trigger};
use protocol::{Direction, Error};

/// Each room uses these afresh.
const IN_A_ROOM: RangeInclusive<u8> = 1..=99;
const NORTH: u8 = 101;
const IN_EVERY_ROOM: RangeInclusive<u8> = 110..=199;
const ACTIONS: RangeInclusive<u8> = 200..=255;

/// Labels, numbered in the order of their first use.
pub struct Numbering<'a> {
    labels: Vec<&'a Name>,
    numbers: RangeInclusive<u8>,
}

impl<'a> Numbering<'a> {
    fn new(numbers: RangeInclusive<u8>) -> Self {
        Self { labels: Vec::new(), numbers }
    }

    pub fn all(&self) -> impl Iterator<Item = (u8, &'a Name)> {
        self.numbers.clone().zip(self.labels.iter().copied())
    }

    pub fn get(&self, label: &Name) -> Option<u8> {
        self.all().find(|(_, known)| known.key == label.key).map(|(number, _)| number)
    }

    fn add(&mut self, label: &'a Name, what: &str) -> Result<(), Error> {
        match self.get(label) {
            None if self.labels.len() == self.numbers.len() => {
                let most = self.numbers.len();
                return Err(label.error(&format!("is one too many: there can be {most} {what}")));
            }
            None => self.labels.push(label),
            Some(_) => {}
        }
        Ok(())
    }
}

pub struct Events<'a> {
    /// The links and buttons of each section. A room leaves out those that are everywhere.
    pub sections: Vec<Numbering<'a>>,
    pub actions: Numbering<'a>,
}

impl<'a> Events<'a> {
    pub fn new(source: &'a Source) -> Result<Self, Error> {
        let mut events = Self { sections: Vec::new(), actions: Numbering::new(ACTIONS) };
        for section in &source.sections {
            let everywhere = events.sections.get(EVERYWHERE);
            let (mut own, what) = match everywhere {
                None => (Numbering::new(IN_EVERY_ROOM), "links and buttons that are everywhere"),
                Some(_) => (Numbering::new(IN_A_ROOM), "links and buttons in a room"),
            };
            for label in
                section.buttons.iter().chain(section.screens.iter().flat_map(|it| it.links()))
            {
                if everywhere.and_then(|it| it.get(label)).is_none() {
                    own.add(label, what)?;
                }
            }
            events.sections.push(own);
            for rule in &section.rules {
                if let Trigger::Action(label, _) = &rule.trigger {
                    events.actions.add(label, "different actions on objects")?;
                }
            }
        }
        Ok(events)
    }

    /// The link or button that `label` means in this section.
    pub fn find(&self, section: usize, label: &Name) -> Result<u8, Error> {
        let found =
            self.sections[section].get(label).or_else(|| self.sections[EVERYWHERE].get(label));
        let scope = if section == EVERYWHERE { "that is everywhere" } else { "in this room" };
        found.ok_or_else(|| {
            let advice =
                format!("Put [{0:.60}] in a text, or add the line “button [{0:.60}]”", label.text);
            let known = [section, EVERYWHERE].map(|it| &self.sections[it].labels);
            let misspelling = label.misspelling(known.into_iter().flatten().copied());
            misspelling.unwrap_or_else(|| {
                label.error(&format!("is not a link or button {scope}. {advice}"))
            })
        })
    }
}

pub fn of_direction(direction: Direction) -> u8 {
    NORTH + direction as u8
}
