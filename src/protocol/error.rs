//! How `load`, `step` and `input` fail.

use std::fmt;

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
}

/// A failure, with a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The kind of failure.
    pub code: ErrorCode,
    /// A sentence that names the cause and the place.
    pub message: String,
    /// With [`ErrorCode::SeveralGames`], the names to pick from.
    pub games: Vec<String>,
    /// With [`ErrorCode::MissingFiles`], their paths from the file that needs them.
    pub missing: Vec<String>,
    /// The place in a script or a source, from 1.
    pub line: Option<u32>,
    /// The place in that line, from 1.
    pub column: Option<u32>,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        let (games, missing) = (Vec::new(), Vec::new());
        Self { code, message: message.into(), games, missing, line: None, column: None }
    }

    /// A mistake in a text that someone wrote. `problem` has no full stop.
    pub(crate) fn syntax(line: u32, column: u32, problem: &str) -> Self {
        let message = format!("Line {line}, column {column}: {problem}.");
        Self { line: Some(line), column: Some(column), ..Self::new(ErrorCode::Syntax, message) }
    }

    /// Completes a message that was written without a subject, such as "is empty.".
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { message: format!("{subject} {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
