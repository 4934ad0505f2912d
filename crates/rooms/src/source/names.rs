//! Looks up each name that a source uses.

use std::collections::HashMap;

use super::events::{Events, of_direction};
use super::mistakes::Mistake;
use super::sentence::say;
use super::syntax::{EVERYWHERE, Name, Rule, Source, Trigger};
use super::things::{Kind, Things};

/// An operand is one byte, and counts from 1.
const MAX_LISTED: usize = u8::MAX as usize;

pub struct Names<'a> {
    pub source: &'a Source,
    pub things: Things,
    pub events: Events<'a>,
    rooms: HashMap<String, usize>,
}

/// A section, and the index of one of its screens.
pub type ScreenId = (usize, usize);

impl<'a> Names<'a> {
    pub fn new(source: &'a Source) -> Result<Self, Mistake> {
        let mut rooms = HashMap::new();
        for (number, section) in source.sections.iter().enumerate() {
            if number > MAX_LISTED {
                return Err(section.name.mistake(say!("is one too many: there can be 255 rooms")));
            }
            if rooms.insert(section.name.key.clone(), number).is_some() {
                return Err(section.name.mistake(say!("is the name of another room")));
            }
            if let Some(screen) = section.screens.get(MAX_LISTED) {
                let problem = say!(
                    "this is one text too many: there can be 255 in a room, and 255 everywhere"
                );
                return Err(screen.place.mistake(problem));
            }
            let names: Vec<&Name> = section.screens.iter().flat_map(|it| &it.name).collect();
            for (index, name) in names.iter().enumerate() {
                if names[..index].iter().any(|other| other.key == name.key) {
                    return Err(name.mistake(say!("is the name of another screen here")));
                }
            }
        }
        Ok(Self { source, things: Things::new(source)?, events: Events::new(source)?, rooms })
    }

    /// The event and object that a rule answers, if it answers a press.
    pub fn event_of(&self, rule: &Rule, section: usize) -> Result<Option<(u8, u8)>, Mistake> {
        Ok(Some(match &rule.trigger {
            Trigger::Direction(direction) => (of_direction(*direction), 0),
            Trigger::Label(label) => (self.events.find(section, label)?, 0),
            Trigger::Action(label, object) => {
                let event = self.events.actions.get(label).unwrap_or_default();
                (event, self.things.find(object, Kind::Object)?.number)
            }
            Trigger::Start | Trigger::Counter(_) => return Ok(None),
        }))
    }

    /// Where a rule's `go` leads.
    pub fn destination(&self, rule: &Rule) -> Result<Option<usize>, Mistake> {
        let find = |name: &Name| {
            self.rooms.get(&name.key).copied().ok_or_else(|| {
                let rooms = self.source.sections.iter().map(|it| &it.name);
                name.misspelling(rooms).unwrap_or_else(|| name.mistake(say!("is not a room")))
            })
        };
        rule.room.as_ref().map(find).transpose()
    }

    /// What a rule's `show` shows: a screen of the room that the player is in by then, or else one
    /// that is everywhere.
    pub fn shown_by(&self, rule: &Rule, section: usize) -> Result<Option<ScreenId>, Mistake> {
        let Some(name) = &rule.screen else { return Ok(None) };
        let room = self.destination(rule)?.unwrap_or(section);
        let find = |section: usize| {
            let mut screens = self.source.sections[section].screens.iter();
            Some((
                section,
                screens.position(|it| it.name.as_ref().is_some_and(|it| it.key == name.key))?,
            ))
        };
        find(room).or_else(|| find(EVERYWHERE)).map(Some).ok_or_else(|| match room {
            EVERYWHERE => name.mistake(say!("is not a screen that is everywhere")),
            _ => name
                .mistake(say!("is not a screen of “%1”", &*self.source.sections[room].name.text)),
        })
    }
}
