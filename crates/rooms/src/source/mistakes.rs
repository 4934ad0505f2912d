//! What is wrong with a source. Several mistakes are gathered, so that they can be mended together.

use protocol::{Error, Update};
use serde::Serialize;

use super::sentence::Sentence;
use super::syntax::Place;

/// More would be a wall of text, and most likely all of one cause.
const MAX_LISTED: usize = 10;

/// A warning is one too.
#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    pub place: Place,
    /// In characters. 0 is the rest of the line.
    pub length: usize,
    /// The sentence has no full stop.
    pub sentence: Sentence,
    pub fix: Option<Fix>,
}

/// What would probably mend it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Fix {
    Replace(String),
    /// A line for the top of the source: a keyword in English, and what follows it.
    Declare(&'static str, String),
    /// A `>` for each of these places.
    MakeText(Vec<Place>),
}

impl Mistake {
    pub fn fixed_by(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    pub fn to_error(&self) -> Error {
        Error::syntax(self.place.line, self.place.column, &self.sentence.to_string())
    }

    pub fn to_warning(&self) -> Update {
        Update::Warning { message: self.to_error().message.clone(), line: Some(self.place.line) }
    }
}

impl From<Mistake> for Vec<Mistake> {
    fn from(mistake: Mistake) -> Self {
        vec![mistake]
    }
}

#[derive(Default)]
pub struct Mistakes(Vec<Mistake>);

impl Mistakes {
    /// Notes a mistake, and gives something to carry on with. Fails once there are enough.
    pub fn recover<T: Default>(&mut self, outcome: Result<T, Mistake>) -> Result<T, Vec<Mistake>> {
        outcome.or_else(|mistake| {
            self.0.push(mistake);
            if self.0.len() < MAX_LISTED { Ok(()) } else { self.check() }.map(|()| T::default())
        })
    }

    /// Fails with them in the order of their lines, if there are any.
    pub fn check(&mut self) -> Result<(), Vec<Mistake>> {
        self.0.sort_by_key(|it| it.place.line);
        if self.0.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.0)) }
    }
}
