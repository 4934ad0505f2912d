//! Lists of commands, as output stream 4 writes them and input stream 1 reads them.
//!
//! The format is the one suggested in the remarks to Standard §7: one entry a line, with `[N]`
//! for ZSCII code N. A code that is no character, at the end of a line, is the key that ended it.

use std::rc::Rc;

use super::zscii::{Charset, NEWLINE};

/// A line of text and the key that ended it, or a key alone.
pub struct Entry {
    pub text: String,
    pub key: u8,
}

impl Entry {
    pub fn to_line(&self) -> String {
        let text = self.text.replace('[', "[91]");
        if self.key == NEWLINE { text + "\n" } else { format!("{text}[{}]\n", self.key) }
    }

    fn from_line(mut line: &str, charset: Charset) -> Self {
        let mut entry = Self { text: String::new(), key: NEWLINE };
        while let Some(first) = line.chars().next() {
            let escape = line.strip_prefix('[').and_then(|rest| {
                let (code, rest) = rest.split_at(rest.bytes().take(4).position(|it| it == b']')?);
                Some((code.parse::<u8>().ok()?, &rest[1..]))
            });
            match escape {
                Some((code @ (32..=126 | 155..=251), _)) => {
                    entry.text.extend(charset.to_char(code))
                }
                Some((code, _)) => entry.key = code,
                None => entry.text.push(first),
            }
            line = escape.map_or(&line[first.len_utf8()..], |(_, rest)| rest);
        }
        entry
    }
}

/// A list being replayed. When it runs out, the keyboard takes over.
#[derive(Clone, Default)]
pub struct Script {
    text: Rc<str>,
    position: usize,
}

impl Script {
    pub fn new(file: &[u8]) -> Self {
        let text = String::from_utf8_lossy(file);
        Self { text: text.trim_start_matches('\u{feff}').into(), position: 0 }
    }

    pub fn next(&mut self, charset: Charset) -> Option<Entry> {
        let line = self.text[self.position..].split_inclusive('\n').next()?;
        self.position += line.len();
        Some(Entry::from_line(line.trim_end_matches(['\r', '\n']), charset))
    }
}
