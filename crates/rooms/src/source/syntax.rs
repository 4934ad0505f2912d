//! A source as it was written, before any name is looked up.

use strsim::osa_distance;

use super::mistakes::{Fix, Mistake};
use super::sentence::{Sentence, say};
use formats::keywords;
use protocol::command::simplified;
use protocol::{Direction, Identity};
use serde::Serialize;

/// From 1, in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn mistake(self, sentence: Sentence) -> Mistake {
        Mistake { place: self, length: 0, sentence, fix: None }
    }
}

/// Soft hyphens, zero-width spaces and marks of direction, which come along with pasted text.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// A name, or the label of a link or button.
#[derive(Clone, Default)]
pub struct Name {
    pub text: String,
    /// All ways of typing the name have the same key.
    pub key: String,
    pub place: Place,
}

impl Name {
    pub fn new(text: &str, place: Place) -> Self {
        let key = simplified(&text.replace(is_invisible, "").replace('‑', "-"));
        Self { text: text.into(), key, place }
    }

    /// Drops the article from the key of a room, a screen or a thing: `la clé` and `clé` are one
    /// name.
    pub fn without_article(self) -> Self {
        let key = match self.key.split_once([' ', '\'']) {
            Some((first, rest)) if keywords::is_article(first) && !rest.is_empty() => rest.trim(),
            _ => &self.key,
        };
        Self { key: key.into(), ..self }
    }

    /// The key of a room, a screen or a thing.
    pub fn key_of(text: &str) -> String {
        Self::new(text, Place::START).without_article().key
    }

    /// The one of `known` that it looks like a misspelling of.
    pub fn nearest<'a>(&self, known: impl Iterator<Item = &'a Name>) -> Option<&'a Name> {
        let most = (self.key.len() / 3).min(2);
        let length = self.key.chars().count();
        // Each line of a long text may be looked up, so lengths rule out what they can first.
        let is_comparable = |it: &&Name| {
            it.key.len().max(self.key.len()) <= 60
                && it.key.chars().count().abs_diff(length) <= most
        };
        let distances =
            known.filter(is_comparable).map(|it| (osa_distance(&it.key, &self.key), it));
        Some(distances.filter(|it| it.0 <= most).min_by_key(|it| it.0)?.1)
    }

    /// The mistake to report for a name that is none of `known`, if it looks like one of them.
    pub fn misspelling<'a>(&self, known: impl Iterator<Item = &'a Name>) -> Option<Mistake> {
        let Name { text, place, .. } = self.nearest(known)?;
        let sentence =
            say!("is not known here. It is like “%1”, from line %2", &**text, place.line as usize);
        Some(self.mistake(sentence).fixed_by(Fix::Replace(text.clone())))
    }

    /// `rest` follows the name in the sentence.
    pub fn mistake(&self, rest: Sentence) -> Mistake {
        let length = self.text.chars().count();
        Mistake { length, ..self.place.mistake(say!("“%1” %2", &*self.text, rest)) }
    }
}

#[derive(Default)]
pub struct Source {
    pub title: String,
    pub author: Option<String>,
    pub language: Option<String>,
    /// The source is of version 2, in which asterisks are not just text.
    pub has_emphasis: bool,
    pub is_for_class: bool,
    pub allows_undo: bool,
    pub identity: Option<Identity>,
    /// Each counter that is shown at the end, and what it is called there.
    pub results: Vec<(Name, String)>,
    /// Each one's file and description.
    pub pictures: Vec<(Name, String)>,
    pub things: Vec<(Name, Declaration)>,
    /// What holds everywhere, then each room.
    pub sections: Vec<Section>,
}

impl Source {
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        let wordings = self.screens().flat_map(|it| &it.paragraphs).flatten();
        let rules = || self.sections.iter().flat_map(|it| &it.rules);
        let triggers = rules().filter_map(|it| {
            if let Trigger::Counter(test) = &it.trigger { Some(test) } else { None }
        });
        let conditions = wordings.map(|it| &it.condition).chain(rules().map(|it| &it.condition));
        conditions.flatten().flatten().chain(triggers)
    }

    pub fn screens(&self) -> impl Iterator<Item = &Screen> {
        self.sections.iter().flat_map(|it| &it.screens)
    }
}

/// The index of the section that is no room. The others' are their room numbers.
pub const EVERYWHERE: usize = 0;

pub enum Declaration {
    /// With what the player sees it called.
    Object(String),
    Flag,
    /// With its first value.
    Counter(u16),
}

#[derive(Default)]
pub struct Section {
    pub name: Name,
    pub title: String,
    /// A room's first is its own text.
    pub screens: Vec<Screen>,
    pub buttons: Vec<Name>,
    /// In the order in which they are tried.
    pub rules: Vec<Rule>,
}

#[derive(Default)]
pub struct Screen {
    pub place: Place,
    /// A room's own text and a rule's have none.
    pub name: Option<Name>,
    pub paragraphs: Vec<Paragraph>,
}

impl Screen {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.paragraphs.iter().flatten().flat_map(|wording| &wording.pieces)
    }

    pub fn links(&self) -> impl Iterator<Item = &Name> {
        self.pieces().filter_map(|it| if let Piece::Link(label) = it { Some(label) } else { None })
    }
}

/// The first wording whose condition holds is shown.
pub type Paragraph = Vec<Wording>;

pub struct Wording {
    pub place: Place,
    pub condition: Condition,
    pub pieces: Vec<Piece>,
}

pub enum Piece {
    Text(String, Place),
    Link(Name),
    FirstName,
    Surname,
    Counter(Name),
    /// Emphasis starts or ends here.
    Emphasis,
    /// By its index.
    Picture(usize),
}

/// Holds if all the tests of any one list do. With no list it always holds.
pub type Condition = Vec<Vec<Test>>;

#[derive(Clone)]
pub struct Test {
    pub subject: Name,
    pub question: Question,
    pub is_negated: bool,
}

#[derive(Clone, Copy)]
pub enum Question {
    Set,
    Carried,
    Equal(u16),
    /// At least 1.
    Below(u16),
}

pub struct Rule {
    pub place: Place,
    pub trigger: Trigger,
    pub condition: Condition,
    /// The rule answers one time in this many.
    pub odds: Option<u8>,
    pub changes: Vec<(Name, Change)>,
    /// The index of its own text among the section's screens.
    pub text: Option<usize>,
    pub room: Option<Name>,
    pub screen: Option<Name>,
    pub ending: Option<Ending>,
    /// The rule was written as an `exit`, so it is tried after the room's other rules.
    pub is_exit: bool,
}

pub enum Trigger {
    Start,
    Direction(Direction),
    Label(Name),
    /// A label, and an object.
    Action(Name, Name),
    /// A counter has just been changed, and passes this test.
    Counter(Test),
}

#[derive(Clone, Copy)]
pub enum Change {
    Take,
    Drop,
    Set,
    Clear,
    SetTo(u16),
    Add(u16),
    Subtract(u16),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Win,
    Lose,
}
