//! A source's names, each with what it was compiled to. They outlast a correction, which may change
//! every number.

use super::names::Names;
use super::syntax::{EVERYWHERE, Name, Section};
use super::things::{Kind, Thing};

#[derive(Default)]
pub struct Symbols {
    pub things: Vec<(String, Thing)>,
    /// In the machine's order, each with its screens.
    pub rooms: Vec<(String, Screens)>,
    pub global_screens: Screens,
}

/// A room's own text and a rule's have no name.
pub type Screens = Vec<Option<String>>;

impl Symbols {
    pub(super) fn of(Names { source, things, .. }: &Names) -> Self {
        let screens = |section: &Section| {
            section.screens.iter().map(|it| Some(it.name.as_ref()?.key.clone())).collect()
        };
        let names = source.things.iter().map(|(name, _)| name.key.clone());
        let rooms = &source.sections[EVERYWHERE + 1..];
        Self {
            things: names.zip(things.all.iter().copied()).collect(),
            rooms: rooms.iter().map(|it| (it.name.key.clone(), screens(it))).collect(),
            global_screens: screens(&source.sections[EVERYWHERE]),
        }
    }

    /// `name` may be typed in any way.
    pub fn thing(&self, kind: Kind, name: &str) -> Option<Thing> {
        let key = Name::key_of(name);
        self.things.iter().find(|it| it.0 == key && it.1.kind == kind).map(|it| it.1)
    }

    pub fn name_of(&self, kind: Kind, number: u8) -> Option<&str> {
        self.things.iter().find(|it| it.1.kind == kind && it.1.number == number).map(|it| &*it.0)
    }

    /// The room's index.
    pub fn room(&self, name: &str) -> Option<usize> {
        let key = Name::key_of(name);
        self.rooms.iter().position(|it| it.0 == key)
    }
}
