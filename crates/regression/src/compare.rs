//! Compares two replies word by word. The serial number and the breaking of lines do not count.

use std::mem::take;

use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, get_diff_ratio};
use tsify::Tsify;

/// The time that a comparison takes grows with the square of this.
const MAX_WORDS: usize = 3000;
/// How many words are shown on either side of a change.
const CONTEXT: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Leeway<'a> {
    /// The new build's serial number. Where it stands, the old reply may have any other.
    pub serial: Option<&'a str>,
    /// The old reply is from a transcript, where a line may end in the middle of a word.
    pub is_wrapped: bool,
    /// The old reply may stop short.
    pub is_cut: bool,
}

/// Some words of a changed reply, with the space after them.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Piece {
    pub side: Side,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Both,
    Old,
    New,
}

pub fn without_prompt(reply: &str) -> &str {
    reply.trim_end_matches(|it: char| it == '>' || it.is_whitespace()).trim_start()
}

pub fn is_same(old: &str, new: &str, leeway: Leeway) -> bool {
    let (mut old, mut new) = (without_prompt(old), without_prompt(new));
    loop {
        let (old_rest, new_rest) = (old.trim_start(), new.trim_start());
        let (old_gap, has_new_gap) = (&old[..old.len() - old_rest.len()], new != new_rest);
        if let Some(rest) =
            after_box(old_rest).filter(|_| leeway.is_wrapped && !new_rest.starts_with("[ "))
        {
            old = rest;
            continue;
        }
        let (Some(a), Some(b)) = (old_rest.chars().next(), new_rest.chars().next()) else {
            return old_rest.is_empty() && (new_rest.is_empty() || leeway.is_cut);
        };
        if old_gap.is_empty() == has_new_gap && !(leeway.is_wrapped && old_gap.contains('\n')) {
            return false;
        }
        let length =
            match leeway.serial.filter(|it| new_rest.starts_with(it) && is_like(old_rest, it)) {
                Some(serial) => serial.len(),
                None if a == b => a.len_utf8(),
                None => return false,
            };
        (old, new) = (&old_rest[length..], &new_rest[length..]);
    }
}

/// Inform copies a quotation box to the transcript alone, between brackets.
fn after_box(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("[ ")?;
    rest.find("]\n").map(|end| &rest[end + 1..]).or(rest.ends_with(']').then_some(""))
}

/// Whether a text starts with what could be another build's serial number.
fn is_like(text: &str, serial: &str) -> bool {
    let start = text.get(..serial.len()).filter(|it| !it.is_empty());
    start.is_some_and(|it| it.bytes().all(|it| it.is_ascii_alphanumeric()))
}

/// The words that both have are spaced as `new` has them, and left out where no change is near.
pub fn pieces(old: &str, new: &str, leeway: Leeway) -> Vec<Piece> {
    let (mut old, mut new) = (words(without_prompt(old)), words(without_prompt(new)));
    // A long reply is compared from a little before its first difference.
    let alike = old.iter().zip(&new).take_while(|(a, b)| a.trim_end() == b.trim_end()).count();
    for words in [&mut old, &mut new] {
        words.drain(..alike.saturating_sub(MAX_WORDS / 2));
        words.truncate(MAX_WORDS);
    }
    let [old_keys, new_keys] =
        [&old, &new].map(|it| it.iter().map(|it| it.trim_end()).collect::<Vec<_>>());
    let operations = capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys);
    // In a reply that has been written anew, a few words in common are an accident.
    let is_rewritten = get_diff_ratio(&operations, old.len(), new.len()) < 0.5;
    let (mut pieces, mut gone, mut come) = (Vec::new(), String::new(), String::new());
    for (tag, old_words, new_words) in operations.iter().map(DiffOp::as_tag_tuple) {
        let is_accident = is_rewritten && new_words.len() < 3;
        let (old_text, new_text) = (old[old_words].concat(), new[new_words].concat());
        let is_alike = tag == DiffTag::Equal
            || is_same(&old_text, &new_text, Leeway { is_cut: false, ..leeway });
        if is_alike && !is_accident {
            let sides = [
                (Side::Old, take(&mut gone)),
                (Side::New, take(&mut come)),
                (Side::Both, new_text),
            ];
            sides.into_iter().for_each(|(side, text)| add(&mut pieces, side, &text));
        } else {
            gone += &if leeway.is_wrapped { unwrapped(&old_text) } else { old_text };
            come += &new_text;
        }
    }
    add(&mut pieces, Side::Old, &gone);
    add(&mut pieces, Side::New, &come);
    let last = pieces.len().saturating_sub(1);
    for (index, it) in
        pieces.iter_mut().enumerate().filter(|it| last > 0 && it.1.side == Side::Both)
    {
        it.text = shortened(&it.text, index > 0, index < last);
    }
    pieces
}

fn add(pieces: &mut Vec<Piece>, side: Side, text: &str) {
    match pieces.last_mut().filter(|it| it.side == side) {
        Some(last) => last.text += text,
        None => pieces.extend((!text.is_empty()).then(|| Piece { side, text: text.into() })),
    }
}

/// Keeps only the words at the ends that have a change beside them.
fn shortened(text: &str, keeps_start: bool, keeps_end: bool) -> String {
    let all = words(text);
    let [start, end] = [keeps_start, keeps_end].map(|it| if it { CONTEXT } else { 0 });
    if all.len() < start + end + CONTEXT / 2 {
        return text.into();
    }
    format!("{}… {}", all[..start].concat(), all[all.len() - end..].concat())
}

/// A blank line parts two paragraphs, and any other break is taken for the interpreter's.
fn unwrapped(text: &str) -> String {
    let spaced = |word: &str| match word.matches('\n').count() {
        0 => word.into(),
        1 => format!("{} ", word.trim_end()),
        _ => format!("{}\n\n", word.trim_end()),
    };
    words(text).into_iter().map(spaced).collect()
}

/// Each word with the space after it.
fn words(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let after = rest.trim_start_matches(|it: char| !it.is_whitespace()).trim_start();
        words.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(old: &str, new: &str, leeway: Leeway) -> String {
        let mark = |Piece { side, text }| match side {
            Side::Both => text,
            Side::Old => format!("[-{text}]"),
            Side::New => format!("[+{text}]"),
        };
        pieces(old, new, leeway).into_iter().map(mark).collect()
    }

    #[test]
    fn wrapping_and_the_serial_number_do_not_count() {
        let plain = Leeway { serial: Some("270101"), ..Leeway::default() };
        let wrapped = Leeway { is_wrapped: true, ..plain };
        for (old, new, leeway, expected) in [
            ("A red\r\n door.\n\n>", "\nA red door.", plain, true),
            ("A well-\nknown door.", "A well-known door.", wrapped, true),
            ("A door.\nA lamp.", "A door.A lamp.", plain, false),
            ("A red door.", "A reddoor.", wrapped, false),
            ("Release 1 / Serial 261231 /", "Release 1 / Serial 270101 /", plain, true),
            ("Release 1 / Serial 261231 /", "Release 2 / Serial 270101 /", plain, false),
            ("The code is 123456.", "The code is 654321.", plain, false),
            ("A door.\n[ [He] said\n  -- Poe]\n\nA lamp.", "A door. A lamp.", wrapped, true),
            ("A door. [ Locked ]", "A door.", plain, false),
            ("A red", "A red door.", plain, false),
            ("A red do", "A red door.", Leeway { is_cut: true, ..plain }, true),
            ("A red door.", "A red", Leeway { is_cut: true, ..plain }, false),
        ] {
            assert_eq!(is_same(old, new, leeway), expected, "{old}");
        }
    }

    #[test]
    fn words_that_are_far_from_a_change_are_left_out() {
        let [near, far] = [12, 40].map(|it| "a ".repeat(it));
        let shown = marked(&format!("{far}b {far}"), &format!("{far}c {far}"), Leeway::default());
        assert_eq!(shown, format!("… {near}[-b ][+c ]{near}… "));
    }

    #[test]
    fn each_changed_word_is_marked_by_itself() {
        let leeway = Leeway { serial: Some("270101"), is_wrapped: true, is_cut: false };
        assert_eq!(
            marked(
                "A red\ndoor, well-\nmade in 261231 by an elf.",
                "A blue door, well-made in 270101 by elf.",
                leeway
            ),
            "A [-red ][+blue ]door, well-made in 270101 by [-an ]elf."
        );
        assert_eq!(
            marked("Up to the roof.", "Not safe to climb.", leeway),
            "[-Up to the roof.][+Not safe to climb.]"
        );
    }
}
