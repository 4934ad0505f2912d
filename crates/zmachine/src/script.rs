//! Lists of commands, as output stream 4 writes them and input stream 1 reads them.
//!
//! The format is the one suggested in the remarks to Standard §7: one entry a line, with `[N]`
//! for ZSCII code N. A code that is no character, at the end of a line, is the key that ended it.
//! A click is followed by its x and y, and a choice from a menu by the menu and the item.

use std::rc::Rc;
use std::str::FromStr;

use super::mouse::{DOUBLE_CLICK, MENU_CLICK, Pointer, SINGLE_CLICK};
use super::zscii::{Charset, NEWLINE};

/// A line of text and the key that ended it, or a key alone.
pub struct Entry {
    pub text: String,
    pub key: u8,
    /// Present when the key stands for the mouse.
    pub pointer: Option<Pointer>,
}

impl Entry {
    pub fn of_key(key: u8) -> Self {
        Self { text: String::new(), key, pointer: None }
    }

    pub fn to_line(&self) -> String {
        let (text, key) = (self.text.replace('[', "[91]"), self.key);
        match (key, self.pointer) {
            (NEWLINE, _) => text + "\n",
            (MENU_CLICK, Some(Pointer { menu: [id, item], .. })) => {
                format!("{text}[{key}][{id}][{item}]\n")
            }
            (_, Some(Pointer { x, y, .. })) => format!("{text}[{key}][{x}][{y}]\n"),
            _ => format!("{text}[{key}]\n"),
        }
    }

    fn from_line(mut line: &str, charset: Charset) -> Self {
        let mut entry = Self::of_key(NEWLINE);
        while let Some(first) = line.chars().next() {
            match take_number::<u8>(&mut line) {
                Some(code @ (32..=126 | 155..=251)) => entry.text.extend(charset.to_char(code)),
                Some(code) => {
                    entry.key = code;
                    entry.pointer = take_pointer(code, &mut line);
                }
                None => {
                    entry.text.push(first);
                    line = &line[first.len_utf8()..];
                }
            }
        }
        entry
    }
}

fn take_number<T: FromStr>(line: &mut &str) -> Option<T> {
    let rest = line.strip_prefix('[')?;
    let (digits, rest) = rest.split_at(rest.bytes().take(6).position(|it| it == b']')?);
    digits.parse().ok().inspect(|_| *line = &rest[1..])
}

fn take_pointer(key: u8, line: &mut &str) -> Option<Pointer> {
    let clicked = Pointer { buttons: 1, ..Pointer::default() };
    match key {
        MENU_CLICK => Some(Pointer { menu: [take_number(line)?, take_number(line)?], ..clicked }),
        DOUBLE_CLICK | SINGLE_CLICK => {
            Some(Pointer { x: take_number(line)?, y: take_number(line)?, ..clicked })
        }
        _ => None,
    }
}

/// A list being replayed. When it runs out, the keyboard takes over.
#[derive(Default)]
pub struct Script {
    text: Rc<str>,
    position: usize,
}

impl Script {
    pub fn new(file: &[u8]) -> Self {
        let text = String::from_utf8_lossy(file);
        Self { text: text.trim_start_matches('\u{feff}').into(), position: 0 }
    }

    pub fn is_playing(&self) -> bool {
        self.position < self.text.len()
    }

    pub fn next(&mut self, charset: Charset) -> Option<Entry> {
        let line = self.text[self.position..].split_inclusive('\n').next()?;
        self.position += line.len();
        Some(Entry::from_line(line.trim_end_matches(['\r', '\n']), charset))
    }
}
