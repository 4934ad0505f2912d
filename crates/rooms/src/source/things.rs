//! Gives the source's objects, flags and counters their numbers in the machine.
//!
//! The machine has no "not", no "above", and no test for an object in a text. A thing that needs
//! one gets a twin, which the scripts keep opposite to it: a flag that is set while it is not set
//! or carried, or a counter that holds 65535 less it.

use std::collections::HashMap;

use super::syntax::{Declaration, Name, Question, Source, Test, Trigger};
use protocol::Error;

/// Two flags that the compiled scripts keep for rolling dice.
pub const ROLL: u8 = 0;
pub const IS_LUCKY: u8 = 1;
/// The counter that says which subtraction to make.
pub const SUBTRACTION: u8 = 0;

const RESERVED: [&str; 6] = ["if", "not", "and", "or", "carrying", "surname"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Object,
    Flag,
    Counter,
}

impl Kind {
    fn noun(self) -> &'static str {
        ["an object", "a flag", "a counter"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub kind: Kind,
    pub number: u8,
    pub twin: Option<u8>,
}

pub struct Things {
    /// In the order of their declarations.
    pub all: Vec<Thing>,
    names: Vec<Name>,
    positions: HashMap<String, usize>,
    /// The last number given to each kind.
    last: [u8; 3],
}

impl Things {
    pub fn new(source: &Source) -> Result<Self, Error> {
        let last = [0, IS_LUCKY, SUBTRACTION];
        let names = source.things.iter().map(|(name, _)| name.clone()).collect();
        let mut things = Self { all: Vec::new(), names, positions: HashMap::new(), last };
        for (name, declaration) in &source.things {
            let kind = match declaration {
                Declaration::Object(_) => Kind::Object,
                Declaration::Flag => Kind::Flag,
                Declaration::Counter(_) => Kind::Counter,
            };
            if RESERVED.contains(&&*name.key) {
                return Err(name.error("is a keyword, so it cannot be a name"));
            }
            if things.positions.insert(name.key.clone(), things.all.len()).is_some() {
                return Err(name.error("is the name of another object, flag or counter"));
            }
            let number = things.next_number(kind, name)?;
            things.all.push(Thing { kind, number, twin: None });
        }
        for section in &source.sections {
            let wordings = section.screens.iter().flat_map(|it| &it.paragraphs).flatten();
            for test in wordings.flat_map(|wording| &wording.condition).flatten() {
                things.admit(test, matches!(test.question, Question::Carried))?;
            }
            for rule in &section.rules {
                let trigger =
                    if let Trigger::Counter(test) = &rule.trigger { Some(test) } else { None };
                for test in rule.condition.iter().flatten().chain(trigger) {
                    things.admit(test, test.is_negated)?;
                }
            }
        }
        Ok(things)
    }

    pub fn named(&self, name: &Name) -> Option<Thing> {
        self.positions.get(&name.key).map(|&position| self.all[position])
    }

    pub fn find(&self, name: &Name, kind: Kind) -> Result<Thing, Error> {
        let wanted = kind.noun();
        match self.named(name) {
            Some(thing) if thing.kind == kind => Ok(thing),
            Some(Thing { kind: Kind::Object, .. }) if kind == Kind::Flag => Err(name.error(
                "is an object, and a flag is needed here. An object goes with “carrying”, “take” and “drop”",
            )),
            Some(thing) => {
                Err(name.error(&format!("is {}, and {wanted} is needed here", thing.kind.noun())))
            }
            None => {
                let keyword = wanted.rsplit(' ').next().unwrap_or_default();
                let problem = format!("is not declared. Add the line “{keyword} {:.60}”", name.text);
                Err(name.misspelling(self.names.iter()).unwrap_or_else(|| name.error(&problem)))
            }
        }
    }

    pub fn subject_of(&self, test: &Test) -> Result<Thing, Error> {
        let kind = match test.question {
            Question::Set => Kind::Flag,
            Question::Carried => Kind::Object,
            Question::Equal(_) | Question::Below(_) => Kind::Counter,
        };
        self.find(&test.subject, kind)
    }

    fn admit(&mut self, test: &Test, needs_twin: bool) -> Result<(), Error> {
        // A wrong name is reported with the others, when its line is compiled.
        let Some(&position) = self.positions.get(&test.subject.key) else { return Ok(()) };
        let Thing { kind, twin, .. } = self.all[position];
        if needs_twin && twin.is_none() {
            let kind = if kind == Kind::Counter { Kind::Counter } else { Kind::Flag };
            self.all[position].twin = Some(self.next_number(kind, &test.subject)?);
        }
        Ok(())
    }

    fn next_number(&mut self, kind: Kind, name: &Name) -> Result<u8, Error> {
        let last = &mut self.last[kind as usize];
        let problem = format!("needs {}, and the machine’s 256 are all in use", kind.noun());
        *last = last.checked_add(1).ok_or_else(|| name.error(&problem))?;
        Ok(*last)
    }
}
