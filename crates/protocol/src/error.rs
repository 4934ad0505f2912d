//! How `load`, `step` and `input` fail.

use std::fmt;
use std::ops::Deref;

use serde::Serialize;
use tsify::Tsify;

/// The kind of a failure. Codes are stable; messages may be reworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    /// There is no file, or nothing in it.
    Empty,
    /// The file stops before its end.
    Truncated,
    /// The file is of a known kind, but its structure is broken.
    Damaged,
    /// The file is of a known kind that Triptych does not play.
    Unsupported,
    /// The file is of no known kind.
    Unrecognised,
    /// The file holds a story's pictures or sounds, but no story came with it.
    NoStory,
    /// The files hold more than one game, and none was picked.
    SeveralGames,
    /// Files of an adventure, or that a descriptor names, are not there.
    MissingFiles,
    /// A script, source or descriptor has a mistake in it.
    Syntax,
    /// The files are past a limit.
    TooLarge,
    /// An argument does not have the documented shape.
    BadArgument,
    /// The input does not answer the current wait.
    UnexpectedInput,
    /// The file is not a saved position of this story.
    BadSave,
    /// The game did something that its machine cannot do, and has stopped.
    Fault,
    /// Triptych has a bug, or has run out of memory. That game is of no more use; others are.
    Internal,
}

/// A failure. It is boxed, since nearly every result has room for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// What an error says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Details {
    /// The kind of failure.
    pub code: ErrorCode,
    /// A sentence that names the cause and the place.
    pub message: String,
    /// With the code `several-games`, the values that the option `pick` takes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub games: Vec<String>,
    /// With the code `missing-files`, their paths from the file that needs them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub missing: Vec<String>,
    /// The place in a script or a source, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub line: Option<u32>,
    /// The place in that line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub column: Option<u32>,
    /// The machine that the game is for, if another was asked to load it: `story`, `glulx`,
    /// `adventure` or `picture`.
    #[serde(skip)]
    pub machine: Option<&'static str>,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        let (games, missing, line, column, machine) = Default::default();
        let message = message.into();
        Self(Box::new(Details { code, message, games, missing, line, column, machine }))
    }

    /// A mistake in a text that someone wrote. `problem` has no full stop.
    pub fn syntax(line: u32, column: u32, problem: &str) -> Self {
        let message = format!("Line {line}, column {column}: {problem}.");
        Self::new(ErrorCode::Syntax, message)
            .with(|it| (it.line, it.column) = (Some(line), Some(column)))
    }

    pub fn with(mut self, change: impl FnOnce(&mut Details)) -> Self {
        change(&mut self.0);
        self
    }

    /// Completes a message that was written without a subject, such as "is empty.".
    pub fn about(self, subject: &str) -> Self {
        self.with(|it| it.message = format!("{subject} {}", it.message))
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
