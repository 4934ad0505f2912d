//! Gives links, buttons, directions and actions their event numbers.

use std::ops::RangeInclusive;

use super::mistakes::Mistake;
use super::sentence::{Sentence, say};
use super::syntax::{EVERYWHERE, Name, Source, Trigger};
use protocol::Direction;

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

    fn add(&mut self, label: &'a Name, what: &Sentence) -> Result<(), Mistake> {
        match self.get(label) {
            None if self.labels.len() == self.numbers.len() => {
                let most = self.numbers.len();
                return Err(label.mistake(say!(
                    "is one too many: there can be %1 %2",
                    most,
                    what.clone()
                )));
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
    pub fn new(source: &'a Source) -> Result<Self, Mistake> {
        let mut events = Self { sections: Vec::new(), actions: Numbering::new(ACTIONS) };
        for section in &source.sections {
            let everywhere = events.sections.get(EVERYWHERE);
            let (mut own, what) = match everywhere {
                None => {
                    (Numbering::new(IN_EVERY_ROOM), say!("links and buttons that are everywhere"))
                }
                Some(_) => (Numbering::new(IN_A_ROOM), say!("links and buttons in a room")),
            };
            for label in
                section.buttons.iter().chain(section.screens.iter().flat_map(|it| it.links()))
            {
                if everywhere.and_then(|it| it.get(label)).is_none() {
                    own.add(label, &what)?;
                }
            }
            events.sections.push(own);
            for rule in &section.rules {
                if let Trigger::Action(label, _) = &rule.trigger {
                    events.actions.add(label, &say!("different actions on objects"))?;
                }
            }
        }
        Ok(events)
    }

    /// The link or button that `label` means in this section.
    pub fn find(&self, section: usize, label: &Name) -> Result<u8, Mistake> {
        let found =
            self.sections[section].get(label).or_else(|| self.sections[EVERYWHERE].get(label));
        found.ok_or_else(|| {
            let known = [section, EVERYWHERE].map(|it| &self.sections[it].labels);
            let misspelling = label.misspelling(known.into_iter().flatten().copied());
            misspelling.unwrap_or_else(|| {
                let scope = if section == EVERYWHERE {
                    say!("that is everywhere")
                } else {
                    say!("in this room")
                };
                label.mistake(say!(
                    "is not a link or button %1. Put [%2] in a text, or add the line “button [%2]”",
                    scope,
                    &*label.text
                ))
            })
        })
    }
}

pub fn of_direction(direction: Direction) -> u8 {
    NORTH + direction as u8
}
