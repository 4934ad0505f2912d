//! Dictionaries, and splitting a command into words (Standard §13).

use std::cmp::Ordering;

use super::fault::Fault;
use super::memory::Memory;
use super::text::DictionaryWord;

#[derive(Clone, Copy)]
pub struct Dictionary {
    separators: u16,
    separator_count: u8,
    entries: u16,
    entry_size: u8,
    /// Negative when the entries are unsorted.
    count: i16,
}

impl Dictionary {
    pub fn at(memory: &Memory, address: u16) -> Self {
        let separator_count = memory.byte(address);
        let field = |offset: u16| address.wrapping_add(u16::from(separator_count) + offset);
        Self {
            separators: address.wrapping_add(1),
            separator_count,
            entry_size: memory.byte(field(1)),
            count: memory.word(field(2)) as i16,
            entries: field(4),
        }
    }

    /// The most entries that one search looks at.
    pub fn search_length(&self) -> u32 {
        if self.count < 0 { self.count.unsigned_abs().into() } else { 16 }
    }

    pub fn entries(self) -> impl Iterator<Item = u16> {
        (0..self.count.unsigned_abs()).map(move |index| self.entry(index))
    }

    fn entry(&self, index: u16) -> u16 {
        self.entries.wrapping_add(index.wrapping_mul(self.entry_size.into()))
    }

    fn is_separator(&self, memory: &Memory, code: u8) -> bool {
        memory.bytes(self.separators, self.separator_count.into()).any(|it| it == code)
    }

    pub fn find(&self, memory: &Memory, word: &[u8]) -> Option<u16> {
        let wanted = DictionaryWord::encode(memory, word);
        let wanted = wanted.bytes();
        let entry = |index| self.entry(index);
        let compare = |entry| memory.bytes(entry, wanted.len() as u16).cmp(wanted.iter().copied());

        let (mut low, mut high) = (0, self.count.unsigned_abs());
        if self.count < 0 {
            return (low..high).map(entry).find(|&entry| compare(entry).is_eq());
        }
        while low < high {
            // The entry that Frotz probes. Some stories' dictionaries have duplicates or are not
            // quite sorted, and then another search finds other words.
            let middle = low.midpoint(high - 1);
            match compare(entry(middle)) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(entry(middle)),
                Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// Fills the parse buffer from the text buffer, and returns the number of words. With
    /// `keep_unknown`, the slots of words that this dictionary lacks are left as they are.
    pub fn tokenise(
        &self,
        memory: &mut Memory,
        text: u16,
        parse: u16,
        keep_unknown: bool,
    ) -> Result<u8, Fault> {
        let (start, line) = read_text_buffer(memory, text);
        let most = memory.byte(parse);
        let (mut count, mut position) = (0, 0);
        while count < most && position < line.len() {
            let rest = &line[position..];
            let ends_word = |&code: &u8| code == b' ' || self.is_separator(memory, code);
            // A separator is a word of its own.
            let word = &rest[..rest.iter().position(ends_word).unwrap_or(rest.len()).max(1)];
            if word != b" " {
                let entry = self.find(memory, word);
                if entry.is_some() || !keep_unknown {
                    let [high, low] = entry.unwrap_or(0).to_be_bytes();
                    let slot = parse.wrapping_add(2 + 4 * u16::from(count));
                    memory.set_bytes(
                        slot,
                        &[high, low, word.len() as u8, (start + position) as u8],
                    )?;
                }
                count += 1;
            }
            position += word.len();
        }
        memory.set_byte(parse.wrapping_add(1), count)?;
        Ok(count)
    }
}

/// How far into the buffer the text starts, and the text (§15, `read`).
pub fn read_text_buffer(memory: &Memory, buffer: u16) -> (usize, Vec<u8>) {
    let second = buffer.wrapping_add(1);
    if memory.story().version <= 4 {
        (1, memory.bytes(second, 255).take_while(|&code| code != 0).collect())
    } else {
        (2, memory.bytes(second.wrapping_add(1), memory.byte(second).into()).collect())
    }
}

pub fn write_text_buffer(memory: &mut Memory, buffer: u16, text: &[u8]) -> Result<(), Fault> {
    let parts: [&[u8]; 2] =
        if memory.story().version <= 4 { [text, &[0]] } else { [&[text.len() as u8], text] };
    memory.set_bytes(buffer.wrapping_add(1), &parts.concat())
}

impl assist::Dictionary for crate::ZMachine {
    fn carried(&self) -> Option<Vec<String>> {
        assist::world::carried(self)
    }

    fn knows(&self, word: &str) -> bool {
        let memory = &self.memory;
        let codes: Option<Vec<u8>> =
            word.chars().map(|it| crate::zscii::Charset(memory).to_code(it)).collect();
        let dictionary = Dictionary::at(memory, memory.word(crate::header::DICTIONARY));
        codes.is_some_and(|codes| dictionary.find(memory, &codes).is_some())
    }
}
