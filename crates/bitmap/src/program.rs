//! A script once it has been read: labels and ids are numbers by now.

use std::fmt::Write;
use std::rc::Rc;

use super::recolor::Key;
use protocol::{Error, ErrorCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitmapId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabelId(pub usize);

#[derive(Clone, Debug)]
pub enum Instruction {
    Version,
    Jump(LabelId),
    JumpIf(bool, LabelId),
    SkipIf(bool),
    Call {
        label: LabelId,
        arguments: i32,
    },
    Argument(i32),
    Return,
    And,
    Or,
    Xor,
    Not,
    Less,
    More,
    Equal,
    Store(Rc<str>),
    Drop,
    Dup,
    Swap,
    Select(Rc<str>, Rc<str>),
    /// An index into [`Program::statuses`].
    Status(usize),
    /// A value goes between each two `pieces`.
    Format {
        values: usize,
        pieces: Vec<String>,
    },
    Define {
        id: BitmapId,
        width: u32,
        height: u32,
    },
    DefineLike(BitmapId),
    /// With what is added to the image's offset.
    Fetch(BitmapId, (i32, i32)),
    /// With an index into [`Program::colors`], or else the host's one colour.
    Colorize(BitmapId, Option<usize>, Key),
    Tint(BitmapId, usize),
    /// To so many 255ths.
    Fade(BitmapId, u8),
    /// An index into [`Program::choices`].
    Choice(usize),
    Match(Rc<str>),
    Blend {
        source: BitmapId,
        target: BitmapId,
    },
    ReturnBitmap(BitmapId),
}

pub struct Statement {
    pub instruction: Instruction,
    pub line: u32,
    /// The instruction as written, but with the mnemonic in capitals and single spaces.
    pub text: String,
}

pub struct Label {
    pub name: String,
    /// `None` if the script uses the label without defining it.
    pub position: Option<usize>,
}

pub struct Program {
    pub statements: Vec<Statement>,
    pub labels: Vec<Label>,
    /// The names, in the order that the script first mentions them.
    pub statuses: Vec<String>,
    pub choices: Vec<String>,
    pub colors: Vec<String>,
    pub bitmaps: Vec<String>,
    /// The version of the script language.
    pub version: i32,
}

impl Instruction {
    pub fn label(&self) -> Option<LabelId> {
        match *self {
            Self::Jump(label) | Self::JumpIf(_, label) | Self::Call { label, .. } => Some(label),
            _ => None,
        }
    }
}

impl Program {
    /// An unknown label means the first instruction.
    pub fn position(&self, LabelId(label): LabelId) -> usize {
        self.labels[label].position.unwrap_or(0)
    }

    /// The numbered instructions from `at` on, each with its line and where its label leads.
    pub fn listing(&self, at: Option<u32>) -> Result<String, Error> {
        let first = at.unwrap_or(0) as usize;
        if at.is_some() && first >= self.statements.len() {
            let message = format!("There is no instruction at {first:04x}.");
            return Err(Error::new(ErrorCode::BadArgument, message));
        }
        let mut listing = String::new();
        for (position, statement) in self.statements.iter().enumerate().skip(first) {
            write!(listing, "{position:04x}: {}  # line {}", statement.text, statement.line).ok();
            if let Some(label) = statement.instruction.label() {
                write!(listing, ", to {:04x}", self.position(label)).ok();
            }
            listing.push('\n');
        }
        Ok(listing)
    }
}
