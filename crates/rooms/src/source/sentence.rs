//! What an author is told. It stays in pieces, so that the editor can say it in another language.

use std::fmt;

use serde::Serialize;

use super::syntax::is_invisible;

/// English, in which `%1` and so on stand for the arguments. The template is also what
/// `www/i18n/mistakes.json` has its translations under.
#[derive(Clone, Debug, Serialize)]
pub struct Sentence {
    pub template: &'static str,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Argument {
    Verbatim(String),
    Sentence(Sentence),
}

/// A test finds each template by this name, and checks that it has been translated.
macro_rules! say {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::source::Sentence { template: $template, arguments: vec![$($argument.into()),*] }
    };
}
pub(crate) use say;

impl From<Sentence> for Argument {
    fn from(sentence: Sentence) -> Self {
        Self::Sentence(sentence)
    }
}

impl From<usize> for Argument {
    fn from(number: usize) -> Self {
        Self::Verbatim(number.to_string())
    }
}

impl From<&str> for Argument {
    /// A quotation from the source.
    fn from(text: &str) -> Self {
        const LONGEST: usize = 60;
        Self::Verbatim(text.chars().filter(|&it| !is_invisible(it)).take(LONGEST).collect())
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut pieces = self.template.split('%');
        f.write_str(pieces.next().unwrap_or_default())?;
        pieces.try_for_each(|piece| {
            match &self.arguments[usize::from(piece.as_bytes()[0] - b'1')] {
                Argument::Verbatim(text) => write!(f, "{text}{}", &piece[1..]),
                Argument::Sentence(inner) => write!(f, "{inner}{}", &piece[1..]),
            }
        })
    }
}
