//! Strings of five-bit Z-characters, to and from ZSCII (Standard §3.1 to §3.7).

use super::fault::Fault;
use super::header;
use super::memory::{Memory, word_index};
use super::story::Address;
use super::zscii::{NEWLINE, UNKNOWN};

const ALPHABETS: [&[u8; 26]; 3] = [
    b"abcdefghijklmnopqrstuvwxyz",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b" \r0123456789.,!?_#'\"/\\-:()",
];
const VERSION_1_PUNCTUATION: &[u8; 26] = b" 0123456789.,!?_#'\"/\\<-:()";

/// Z-characters below this are spaces, shifts and abbreviations.
const FIRST_LETTER: u8 = 6;
/// In the third alphabet: the next two Z-characters are a ZSCII code (§3.4).
const ESCAPE: u8 = 6;
const PADDING: u8 = 5;
const LAST_WORD: u16 = 0x8000;

/// §3.3.1 forbids an abbreviation inside another, but such stories were shipped.
const DEEPEST_ABBREVIATION: u8 = 3;
/// Nested abbreviations multiply, so depth alone does not bound a string. This is 96 KiB of text.
const MAX_WORDS: u32 = 1 << 15;

/// Appends the string at `address` to `text`, and returns how many words that took.
pub fn decode(memory: &Memory, address: Address, text: &mut Vec<u8>) -> Result<u32, Fault> {
    let mut decoder = Decoder { memory, text, words_read: 0 };
    decoder.string(address, 0)?;
    Ok(decoder.words_read)
}

struct Decoder<'a> {
    memory: &'a Memory,
    text: &'a mut Vec<u8>,
    words_read: u32,
}

/// A construction of several Z-characters that has been started.
#[derive(Clone, Copy)]
enum Pending {
    Nothing,
    Abbreviation { bank: u8 },
    Escape,
    EscapeLow { high: u8 },
}

impl Decoder<'_> {
    fn string(&mut self, mut address: Address, depth: u8) -> Result<(), Fault> {
        let version = self.memory.story().version;
        let (mut locked, mut alphabet, mut pending) = (0, 0, Pending::Nothing);
        loop {
            self.words_read += 1;
            if depth > DEEPEST_ABBREVIATION || self.words_read > MAX_WORDS {
                return Err(Fault::EndlessText);
            }
            let word = self.memory.far_word(address).ok_or(Fault::OutsideStory(address))?;
            for zchar in [word >> 10, word >> 5, word].map(|bits| bits as u8 & 31) {
                let current = std::mem::replace(&mut alphabet, locked);
                match (std::mem::replace(&mut pending, Pending::Nothing), zchar, version) {
                    (Pending::Abbreviation { bank }, ..) => {
                        self.string(self.abbreviation(32 * bank + zchar), depth + 1)?;
                    }
                    (Pending::Escape, ..) => pending = Pending::EscapeLow { high: zchar },
                    (Pending::EscapeLow { high: high @ 0..8 }, ..) => {
                        self.text.push(high << 5 | zchar)
                    }
                    (Pending::EscapeLow { .. }, ..) => self.text.push(UNKNOWN),
                    (_, 0, _) => self.text.push(b' '),
                    (_, 1, 1) => self.text.push(NEWLINE),
                    (_, 1, _) | (_, 2..=3, 3..) => {
                        pending = Pending::Abbreviation { bank: zchar - 1 }
                    }
                    (_, 2..=3, _) => alphabet = (locked + zchar - 1) % 3,
                    (_, 4..=5, 3..) => alphabet = zchar - 3,
                    (_, 4..=5, _) => {
                        locked = (locked + zchar - 3) % 3;
                        alphabet = locked;
                    }
                    (_, ESCAPE, _) if current == 2 => pending = Pending::Escape,
                    _ => self.text.push(letter(self.memory, current, zchar)),
                }
            }
            if word & LAST_WORD != 0 {
                return Ok(());
            }
            address += 2;
        }
    }

    fn abbreviation(&self, index: u8) -> Address {
        let table = self.memory.word(header::ABBREVIATIONS);
        2 * Address::from(self.memory.word(word_index(table, index.into())))
    }
}

/// What a Z-character stands for in an alphabet (§3.5).
fn letter(memory: &Memory, alphabet: u8, zchar: u8) -> u8 {
    let index = zchar - FIRST_LETTER;
    let version = memory.story().version;
    let custom = if version >= 5 { memory.word(header::ALPHABETS) } else { 0 };
    match (alphabet, zchar) {
        (2, _) if version == 1 => VERSION_1_PUNCTUATION[usize::from(index)],
        (2, 7) => NEWLINE,
        _ if custom != 0 => memory.byte(custom.wrapping_add((26 * alphabet + index).into())),
        _ => ALPHABETS[usize::from(alphabet)][usize::from(index)],
    }
}

/// A word as dictionaries hold it: two words of Z-characters, or from version 4 three (§3.7).
pub struct DictionaryWord {
    bytes: [u8; 6],
    length: usize,
}

impl DictionaryWord {
    pub fn encode(memory: &Memory, word: &[u8]) -> Self {
        let version = memory.story().version;
        let mut zchars = [PADDING; 9];
        let mut slots = zchars.iter_mut();
        let mut put = |zchar| slots.next().map(|slot| *slot = zchar);

        let mut locked = 0;
        let mut letters = word.iter().take(10).map(|&code| (code, locate(memory, code))).peekable();
        while let Some((code, (alphabet, zchar))) = letters.next() {
            let distance = (alphabet + 3 - locked) % 3;
            if distance != 0 && zchar != 0 {
                // Versions 1 and 2 lock the shift when two letters in a row need it (§3.7.1).
                let again = letters.peek().is_some_and(|(_, (next, _))| *next == alphabet);
                put(if version >= 3 || again { 3 + distance } else { 1 + distance });
                if version <= 2 && again {
                    locked = alphabet;
                }
            }
            put(zchar);
            if (alphabet, zchar) == (2, ESCAPE) {
                put(code >> 5);
                put(code & 31);
            }
        }

        let length = if version <= 3 { 4 } else { 6 };
        let mut bytes = [0; 6];
        for (pair, three) in bytes.chunks_exact_mut(2).zip(zchars.chunks_exact(3)) {
            let word = three.iter().fold(0, |word, &zchar| word << 5 | u16::from(zchar));
            pair.copy_from_slice(&word.to_be_bytes());
        }
        bytes[length - 2] |= (LAST_WORD >> 8) as u8;
        Self { bytes, length }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// The alphabet and Z-character that stand for a ZSCII code: the escape, if no other does.
fn locate(memory: &Memory, code: u8) -> (u8, u8) {
    if code == b' ' {
        return (0, 0);
    }
    if code.is_ascii_lowercase() && memory.word(header::ALPHABETS) == 0 {
        return (0, FIRST_LETTER + (code - b'a'));
    }
    (0..3)
        .flat_map(|alphabet| (FIRST_LETTER..32).map(move |zchar| (alphabet, zchar)))
        .find(|&place| place != (2, ESCAPE) && letter(memory, place.0, place.1) == code)
        .unwrap_or((2, ESCAPE))
}
