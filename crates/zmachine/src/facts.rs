//! The story's objects and variables, for an illustration and the inspector.

use assist::world::{self, Relative, World};

use super::ZMachine;
use super::location::GLOBALS;
use super::objects::ObjectId;

impl assist::Facts for ZMachine {
    fn holds(&self, kind: &str, subject: &str) -> Option<bool> {
        world::holds(self, kind, subject)
    }
}

impl World for ZMachine {
    fn object_count(&self) -> u16 {
        self.objects.count()
    }

    fn relative(&self, object: u16, which: Relative) -> u16 {
        self.objects.relative(&self.memory, ObjectId(object), which).map_or(0, |it| it.0)
    }

    fn name(&self, object: u16) -> String {
        let address = self.objects.name(&self.memory, ObjectId(object)).ok().flatten();
        address.map(|it| self.text_at(it)).unwrap_or_default()
    }

    fn attributes(&self, object: u16) -> Vec<u16> {
        let has = |it| self.objects.has_attribute(&self.memory, ObjectId(object), it) == Ok(true);
        (0..48).filter(|&it| has(it)).collect()
    }

    fn global_is(&self, index: u16, value: i32) -> Option<bool> {
        let index = u8::try_from(index).ok().filter(|&it| it < GLOBALS)?;
        Some(self.memory.word(self.memory.global(index)) == value as u16)
    }
}
