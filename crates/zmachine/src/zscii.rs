//! ZSCII, the Z-machine's character set, to and from Unicode (Standard §3.8).

use protocol::command::plain_character;

use super::header::{self, extension};
use super::memory::{Memory, word_index};

pub const TAB: u8 = 9;
pub const NEWLINE: u8 = 13;
pub const UNKNOWN: u8 = b'?';
const FIRST_EXTRA: u8 = 155;
const LAST_EXTRA: u8 = 251;
const DEFAULT_EXTRAS: &str =
    "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";

/// Keys that have a code but no character, by their names in `KeyboardEvent.key` or, on the
/// keypad, in `KeyboardEvent.code`.
const KEYS: [(&str, u8); 30] = [
    ("Enter", NEWLINE),
    ("Backspace", 8),
    ("Delete", 8),
    ("Escape", 27),
    ("ArrowUp", 129),
    ("ArrowDown", 130),
    ("ArrowLeft", 131),
    ("ArrowRight", 132),
    ("F1", 133),
    ("F2", 134),
    ("F3", 135),
    ("F4", 136),
    ("F5", 137),
    ("F6", 138),
    ("F7", 139),
    ("F8", 140),
    ("F9", 141),
    ("F10", 142),
    ("F11", 143),
    ("F12", 144),
    ("Numpad0", 145),
    ("Numpad1", 146),
    ("Numpad2", 147),
    ("Numpad3", 148),
    ("Numpad4", 149),
    ("Numpad5", 150),
    ("Numpad6", 151),
    ("Numpad7", 152),
    ("Numpad8", 153),
    ("Numpad9", 154),
];

/// The keys that a story may name as ending a line (§10.5.2.1).
pub fn function_keys() -> impl Iterator<Item = (&'static str, u8)> {
    KEYS.into_iter().filter(|&(_, code)| code > 128)
}

/// The character that `print_unicode` may print for this code (§3.8.5.4.5).
pub fn printable(code: u16) -> Option<char> {
    char::from_u32(code.into()).filter(|character| !character.is_control())
}

/// A story's character set. It reads the table afresh, since stories may change it in play.
#[derive(Clone, Copy)]
pub struct Charset<'a>(pub &'a Memory);

impl Charset<'_> {
    /// `None` for a code that prints nothing.
    pub fn to_char(self, code: u8) -> Option<char> {
        match code {
            NEWLINE => Some('\n'),
            32..=126 => Some(code.into()),
            FIRST_EXTRA..=LAST_EXTRA => Some(self.extra(code - FIRST_EXTRA).unwrap_or('?')),
            // Tab and sentence space belong to version 6, but turn up in others.
            TAB | 11 => Some(' '),
            0..32 => None,
            _ => Some('?'),
        }
    }

    pub fn to_text(self, codes: &[u8]) -> String {
        codes.iter().filter_map(|&code| self.to_char(code)).collect()
    }

    pub fn to_code(self, character: char) -> Option<u8> {
        match character {
            ' '..='~' => Some(character as u8),
            _ => (FIRST_EXTRA..=LAST_EXTRA)
                .find(|it| self.extra(it - FIRST_EXTRA) == Some(character)),
        }
    }

    /// The code that a character of a typed line is stored as: in lower case, if the story has it.
    pub fn typed(self, character: char) -> u8 {
        let character = plain_character(character);
        let lower_case = character.to_lowercase().next().and_then(|lower| self.to_code(lower));
        lower_case.or_else(|| self.to_code(character)).unwrap_or(UNKNOWN)
    }

    /// `None` for a key that the Z-machine does not have, such as Shift.
    pub fn key(self, name: &str) -> Option<u8> {
        let mut characters = name.chars();
        match (characters.next(), characters.next()) {
            (Some(only), None) => Some(self.to_code(plain_character(only)).unwrap_or(UNKNOWN)),
            _ => KEYS.iter().find(|(key, _)| *key == name).map(|&(_, code)| code),
        }
    }

    fn extra(self, index: u8) -> Option<char> {
        let Self(memory) = self;
        let field = header::extension_address(memory, extension::UNICODE_TABLE);
        match field.filter(|_| memory.story().version >= 5).map_or(0, |field| memory.word(field)) {
            0 => DEFAULT_EXTRAS.chars().nth(index.into()),
            table if index < memory.byte(table) => {
                printable(memory.word(word_index(table.wrapping_add(1), index.into())))
            }
            _ => None,
        }
    }
}
