//! A source as it was written, before any name is looked up.

use strsim::osa_distance;

use protocol::{Direction, Error, Update};

/// From 1, in characters.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    /// `problem` has no full stop.
    pub fn error(self, problem: &str) -> Error {
        Error::syntax(self.line, self.column, problem)
    }

    pub fn warning(self, problem: &str) -> Update {
        Update::Warning { message: self.error(problem).message.clone(), line: Some(self.line) }
    }
}

/// A name, or the label of a link or button.
#[derive(Clone, Default)]
pub struct Name {
    pub text: String,
    /// The same for all ways of typing it.
    pub key: String,
    pub place: Place,
}

impl Name {
    pub fn new(text: &str, place: Place) -> Self {
        // A word processor makes these changes in one place and not in another.
        const TYPOGRAPHY: [(&str, &str); 7] = [
            ("’", "'"),
            ("…", "..."),
            ("œ", "oe"),
            ("‑", "-"),
            (" ?", "?"),
            (" !", "!"),
            (" :", ":"),
        ];
        let key = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let key = TYPOGRAPHY.iter().fold(key, |key, (fancy, plain)| key.replace(fancy, plain));
        Self { text: text.into(), key, place }
    }

    /// The error for a name that is none of `known`, if it looks like a misspelling of one.
    pub fn misspelling<'a>(&self, known: impl Iterator<Item = &'a Name>) -> Option<Error> {
        let most = (self.key.len() / 3).min(2);
        let is_comparable = |it: &&Name| it.key.len().max(self.key.len()) <= 60;
        let distances =
            known.filter(is_comparable).map(|it| (osa_distance(&it.key, &self.key), it));
        let (_, nearest) = distances.filter(|it| it.0 <= most).min_by_key(|it| it.0)?;
        let Name { text, place: Place { line, .. }, .. } = nearest;
        Some(self.error(&format!("is not known here. It is like “{text:.60}”, from line {line}")))
    }

    /// `problem` follows the name in the sentence.
    pub fn error(&self, problem: &str) -> Error {
        self.place.error(&format!("“{:.60}” {problem}", self.text))
    }

    pub fn warning(&self, problem: &str) -> Update {
        self.place.warning(&format!("“{:.60}” {problem}", self.text))
    }
}

#[derive(Default)]
pub struct Source {
    pub title: String,
    pub author: Option<String>,
    pub language: Option<String>,
    pub things: Vec<(Name, Declaration)>,
    /// What holds everywhere, then each room.
    pub sections: Vec<Section>,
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
    /// It answers one time in this many.
    pub odds: Option<u8>,
    pub changes: Vec<(Name, Change)>,
    /// The index of its own text among the section's screens.
    pub text: Option<usize>,
    pub room: Option<Name>,
    pub screen: Option<Name>,
    pub ending: Option<Ending>,
    /// It was written as an `exit`, so it is tried after the room's other rules.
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
