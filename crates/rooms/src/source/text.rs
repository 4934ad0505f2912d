//! Compiles a screen's paragraphs to the parts of a message.

use super::mistakes::Mistake;
use super::names::Names;
use super::sentence::say;
use super::syntax::{Paragraph, Piece, Question, Screen, Test};
use super::things::Kind;
use crate::readings::FIRST_PART;
use crate::{limits, marks};

/// A choice with no branch. The format has no escapes, so this keeps apart what would be read as one.
pub const NOTHING: &str = "{%f0}";

/// Each test takes two levels of markup, and the text under them up to four.
const MAX_TESTS: usize = (limits::DEPTH - 4) / 2;

/// The first is the one that is displayed.
pub fn compile(
    names: &Names,
    section: usize,
    screen: &Screen,
    has_ok: bool,
) -> Result<Vec<String>, Mistake> {
    let mut message = Message { names, section, parts: vec![String::new()], size: 0 };
    let mut text = String::new();
    for (index, paragraph) in screen.paragraphs.iter().enumerate() {
        text += &message.paragraph(paragraph, if index == 0 { "" } else { "\r\n\r\n" })?;
    }
    message.parts[0] = text + if has_ok { "\\o" } else { "" };
    Ok(message.parts)
}

struct Message<'a> {
    names: &'a Names<'a>,
    section: usize,
    parts: Vec<String>,
    size: usize,
}

impl Message<'_> {
    /// Works from the last wording back, so that each test knows where both its answers lead.
    fn paragraph(&mut self, paragraph: &Paragraph, gap: &str) -> Result<String, Mistake> {
        let mut tests = paragraph.iter().flat_map(|wording| &wording.condition).flatten();
        if let Some(test) = tests.nth(MAX_TESTS) {
            return Err(test
                .subject
                .mistake(say!("is one too many: a paragraph can have %1 tests", MAX_TESTS)));
        }
        let mut otherwise = String::new();
        for wording in paragraph.iter().rev() {
            let mut shown = self.pieces(&wording.pieces)?;
            if !shown.is_empty() {
                shown.insert_str(0, gap);
            }
            if wording.condition.is_empty() && paragraph.len() == 1 {
                return Ok(shown);
            }
            let shown = self.part(shown);
            if wording.condition.is_empty() {
                otherwise.clone_from(&shown);
            }
            for tests in wording.condition.iter().rev() {
                let mut so_far = shown.clone();
                for test in tests.iter().rev() {
                    let choice = self.choice(test, &so_far, &otherwise)?;
                    so_far = self.part(choice);
                }
                otherwise = so_far;
            }
            if self.size > u16::MAX.into() {
                return Err(wording
                    .place
                    .mistake(say!("this text takes more than the 64 KiB that a room can hold")));
            }
        }
        Ok(otherwise)
    }

    /// Adds a part, and gives the markup that includes it.
    fn part(&mut self, text: String) -> String {
        self.size += text.chars().count();
        self.parts.push(text);
        format!("%m{}", FIRST_PART as usize + self.parts.len() - 1)
    }

    fn choice(&self, test: &Test, yes: &str, no: &str) -> Result<String, Mistake> {
        let thing = self.names.things.subject_of(test)?;
        let (number, twin) = (thing.number, thing.twin.unwrap_or_default());
        let (yes, no) = if test.is_negated { (no, yes) } else { (yes, no) };
        let branches = |branch: &str, count: u16| format!("|{branch}").repeat(count.into());
        Ok(match test.question {
            Question::Set => format!("{{%f{number}|{no}~{yes}}}"),
            Question::Carried => format!("{{%f{twin}|{yes}~{no}}}"),
            Question::Equal(value) => format!("{{%c{number}{}|{yes}~{no}}}", branches(no, value)),
            Question::Below(value) => format!("{{%c{number}{}~{no}}}", branches(yes, value)),
        })
    }

    fn pieces(&self, pieces: &[Piece]) -> Result<String, Mistake> {
        let mut markup = String::new();
        let mut ends_with_number = false;
        for piece in pieces {
            markup += &match piece {
                Piece::Text(text, _) => literal(text, ends_with_number),
                Piece::Link(label) => {
                    let event = self.names.events.find(self.section, label)?;
                    format!("[{event}{}]", literal(&label.text, true))
                }
                Piece::FirstName => "%p".into(),
                Piece::Surname => "%n".into(),
                Piece::Counter(name) => {
                    let hinted = |it: Mistake| Mistake {
                        sentence: say!("%1. The reader’s name is {first name}", it.sentence),
                        ..it
                    };
                    format!(
                        "%c{}",
                        self.names.things.find(name, Kind::Counter).map_err(hinted)?.number
                    )
                }
                Piece::Emphasis => marks::EMPHASIS.into(),
                Piece::Picture(index) => marks::of_picture(*index).into(),
            };
            ends_with_number = matches!(piece, Piece::Counter(_));
        }
        Ok(markup)
    }
}

/// Markup that is displayed as `text`, whatever that holds.
fn literal(text: &str, follows_number: bool) -> String {
    let mut markup = String::new();
    if follows_number && text.starts_with(|it: char| it.is_ascii_digit()) {
        markup += NOTHING;
    }
    for (at, character) in text.char_indices() {
        markup.push(character);
        if "%\\[{".contains(character) && !text[at + 1..].starts_with(' ') {
            markup += NOTHING;
        }
    }
    markup
}
