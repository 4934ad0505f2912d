//! Gives the source's objects, flags and counters their numbers in the machine.
//!
//! The machine has no "not", no "above", and no test for an object in a text. A thing that needs
//! one gets a twin, which the scripts keep opposite to it: a flag that is set while it is not set
//! or carried, or a counter that holds 65535 less it.

use std::collections::HashMap;

use super::mistakes::{Fix, Mistake};
use super::sentence::{Sentence, say};
use super::syntax::{Change, Declaration, Name, Question, Source, Test, Trigger};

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
    pub const ALL: [Self; 3] = [Self::Object, Self::Flag, Self::Counter];

    /// The keyword that declares one.
    pub fn keyword(self) -> &'static str {
        ["object", "flag", "counter"][self as usize]
    }

    fn noun(self) -> Sentence {
        match self {
            Self::Object => say!("an object"),
            Self::Flag => say!("a flag"),
            Self::Counter => say!("a counter"),
        }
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
    pub fn new(source: &Source) -> Result<Self, Mistake> {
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
                return Err(name.mistake(say!("is a keyword, so it cannot be a name")));
            }
            if things.positions.insert(name.key.clone(), things.all.len()).is_some() {
                return Err(name.mistake(say!("is the name of another object, flag or counter")));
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

    /// For each counter, a value past which no test can tell it apart, and it never comes back.
    pub fn ceilings(&self, source: &Source) -> [u16; 256] {
        let mut ceilings = [0; 256];
        let number = |name| self.named(name).map_or(0, |it| usize::from(it.number));
        for test in source.tests() {
            if let Question::Equal(value) | Question::Below(value) = test.question {
                let ceiling = &mut ceilings[number(&test.subject)];
                *ceiling = (value + 1).max(*ceiling);
            }
        }
        for (name, change) in
            source.sections.iter().flat_map(|it| &it.rules).flat_map(|it| &it.changes)
        {
            if matches!(change, Change::Subtract(_)) && ceilings[number(name)] != 0 {
                ceilings[number(name)] = u16::MAX;
            }
        }
        ceilings
    }

    pub fn named(&self, name: &Name) -> Option<Thing> {
        self.positions.get(&name.key).map(|&position| self.all[position])
    }

    pub fn find(&self, name: &Name, kind: Kind) -> Result<Thing, Mistake> {
        match self.named(name) {
            Some(thing) if thing.kind == kind => Ok(thing),
            Some(Thing { kind: Kind::Object, .. }) if kind == Kind::Flag => Err(name.mistake(say!("is an object, and a flag is needed here. An object goes with “carrying”, “take” and “drop”"))),
            Some(thing) => {
                Err(name.mistake(say!("is %1, and %2 is needed here", thing.kind.noun(), kind.noun())))
            }
            None => {
                let word = Sentence { template: kind.keyword(), arguments: Vec::new() };
                let sentence = say!("is not declared. Add the line “%1 %2”", word, &*name.text);
                let fix = Fix::Declare(kind.keyword(), name.text.clone());
                Err(name.misspelling(self.names.iter()).unwrap_or(name.mistake(sentence).fixed_by(fix)))
            }
        }
    }

    pub fn subject_of(&self, test: &Test) -> Result<Thing, Mistake> {
        let kind = match test.question {
            Question::Set => Kind::Flag,
            Question::Carried => Kind::Object,
            Question::Equal(_) | Question::Below(_) => Kind::Counter,
        };
        self.find(&test.subject, kind)
    }

    fn admit(&mut self, test: &Test, needs_twin: bool) -> Result<(), Mistake> {
        // A wrong name is reported with the others, when its line is compiled.
        let Some(&position) = self.positions.get(&test.subject.key) else { return Ok(()) };
        let Thing { kind, twin, .. } = self.all[position];
        if needs_twin && twin.is_none() {
            let kind = if kind == Kind::Counter { Kind::Counter } else { Kind::Flag };
            self.all[position].twin = Some(self.next_number(kind, &test.subject)?);
        }
        Ok(())
    }

    fn next_number(&mut self, kind: Kind, name: &Name) -> Result<u8, Mistake> {
        let last = &mut self.last[kind as usize];
        let problem = || match kind {
            Kind::Object => say!("is one too many: there can be 255 objects"),
            Kind::Flag => say!("needs a flag, and all 254 are in use"),
            Kind::Counter => say!("needs a counter, and all 255 are in use"),
        };
        *last = last.checked_add(1).ok_or_else(|| name.mistake(problem()))?;
        Ok(*last)
    }
}
