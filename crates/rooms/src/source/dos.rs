//! Spells text for DOS, whose code page lacks some ordinary French. The label file keeps the exact
//! text of each part that had to change, so nothing is lost while it travels with the DAT files.

use std::collections::{HashMap, HashSet};

use super::syntax::{Piece, Source};
use super::text::NOTHING;
use super::things::IS_LUCKY;
use crate::labels::Labels;
use crate::marks;
use protocol::{Error, Update};

/// None may start with a digit, which would join the number of the markup before it.
const LOOKALIKES: &[(&str, &str)] = &[
    ("‘’‚′ʼ", "'"),
    ("“”„″", "\""),
    ("‐‑–—−", "-"),
    ("…", "..."),
    ("\u{202f}\u{2009}\u{2007}", "\u{a0}"),
    ("œ", "oe"),
    ("Œ", "OE"),
    ("€", "EUR"),
    ("×", "x"),
    ("ᵉ", "e"),
    ("ʳ", "r"),
    ("ÀÁÂÃ", "A"),
    ("ÈÊË", "E"),
    ("ÌÍÎÏ", "I"),
    ("ÒÓÔÕØ", "O"),
    ("ÙÚÛ", "U"),
    ("ÝŸ", "Y"),
    ("ã", "a"),
    ("õø", "o"),
];

pub struct Encoder {
    code_page: &'static [char; 128],
    has_marks: bool,
    /// The exact text that each DOS text stands for.
    meanings: HashMap<String, String>,
    /// The pairs that differ, in the order of their first use.
    pub spellings: Vec<(String, String)>,
}

impl Encoder {
    pub fn new(labels: &Labels) -> Self {
        Self {
            code_page: labels.code_page(),
            has_marks: labels.has_marks(),
            meanings: HashMap::new(),
            spellings: Vec::new(),
        }
    }

    /// The bytes of a part, with the 0 that ends them.
    pub fn encode(&mut self, exact: &str) -> Vec<u8> {
        let mut dos = String::new();
        for character in exact.chars() {
            match self.byte(character) {
                Some(_) => dos.push(character),
                None if self.has_marks && marks::is_mark(character) => dos += NOTHING,
                None => dos += lookalike(character),
            }
        }
        if self.meanings.get(&dos).is_some_and(|meaning| meaning != exact) {
            // Two texts that DOS spells alike are told apart by a branch that is never taken: the
            // third, on a flag that is 0 or 1.
            dos += &format!("{{%f{IS_LUCKY}|||{}}}", self.meanings.len());
        }
        if self.meanings.insert(dos.clone(), exact.to_owned()).is_none() && dos != exact {
            self.spellings.push((dos.clone(), exact.to_owned()));
        }
        dos.chars().filter_map(|character| self.byte(character)).chain([0]).collect()
    }

    /// One for each character that the DAT files alone do not keep, at its first use.
    pub fn warnings(&self, source: &Source) -> Vec<Update> {
        let (mut warnings, mut seen) = (Vec::new(), HashSet::new());
        for piece in source.screens().flat_map(|screen| screen.pieces()) {
            let (text, place) = match piece {
                Piece::Text(text, place) => (text, *place),
                Piece::Link(label) => (&label.text, label.place),
                _ => continue,
            };
            for (column, character) in (place.column..).zip(text.chars()) {
                if self.byte(character).is_none() && seen.insert(u32::from(character)) {
                    let problem = format!(
                        "DOS has no “{character}” (U+{:04X}), so the DAT files have “{}” for it. LABELS.JSON keeps it",
                        u32::from(character),
                        lookalike(character)
                    );
                    let message = Error::syntax(place.line, column, &problem).message.clone();
                    warnings.push(Update::Warning { message, line: Some(place.line) });
                }
            }
        }
        warnings
    }

    fn byte(&self, character: char) -> Option<u8> {
        if character.is_ascii() {
            return Some(character as u8);
        }
        self.code_page.iter().position(|&it| it == character).map(|index| 128 + index as u8)
    }
}

fn lookalike(character: char) -> &'static str {
    LOOKALIKES.iter().find(|(all, _)| all.contains(character)).map_or("?", |&(_, plain)| plain)
}
