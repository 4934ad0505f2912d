//! Tells a line of prose that lacks its `>` from a statement with a mistake in it. Prose is often
//! pasted, and may start with a keyword, as in “Sur la table, il y a une clé.”

use std::sync::LazyLock;

use formats::keywords;
use protocol::Direction;

use super::mistakes::{Fix, Mistake};
use super::scanner::Scanner;
use super::sentence::say;
use super::syntax::{Name, Place};

const STATEMENTS: &str = "room screen exit button picture object flag counter everywhere adventure \
    author language classroom result version undo on when if else";
/// A line with no colon and so many words is no statement, however it starts and ends.
const MANY_WORDS: usize = 6;

/// The keyword that a line starts with, or seems to be a misspelling of.
pub fn keyword_meant(mut line: Scanner) -> Option<String> {
    static KNOWN: LazyLock<Vec<Name>> = LazyLock::new(|| {
        let spellings = STATEMENTS.split(' ').flat_map(keywords::spellings);
        spellings.map(|it| Name::new(it, Place::START)).collect()
    });
    line.word()?.nearest(KNOWN.iter()).map(|it| it.text.clone())
}

/// `line` is not a statement as it stands.
pub fn reads_as_prose(line: Scanner) -> bool {
    let (text, mut after) = (line.rest, line);
    if text.contains(|it: char| it == '>' || it.is_control() && it != '\t') {
        return false;
    }
    // Dialogue starts with a dash or a quotation mark.
    let Some(first) = after.word().filter(|it| !it.text.starts_with(['-', '‑', '\'', '’']))
    else {
        return true;
    };
    let is_capital = first.text.starts_with(char::is_uppercase);
    let has_stop = text.ends_with(['.', '!', '?', '…', '»', '”', '"', ',', ':']);
    let words_before_colon = text.split_once(':').map(|it| it.0.split_whitespace().count());
    let is_long = text.split_whitespace().count() >= MANY_WORDS;
    match (keyword_meant(line), words_before_colon) {
        (None, Some(count)) => has_stop || count > 2,
        (None, None) => is_capital || has_stop || is_long,
        _ if after.rest.starts_with(['[', ':']) => false,
        (_, Some(count)) => is_capital && count > 2 && has_stop,
        (Some(keyword), None) if is_capital => has_stop || is_long || keyword != first.key,
        // A rule for the compass, or a paragraph's condition with no `>` before its text.
        _ if line.is_at("if") || line.is_at("else") || after.is_at("start") => false,
        _ => is_long && after.one_of(&Direction::NAMED).is_none(),
    }
}

/// One mistake, with one fix, for all the lines of prose that start at these places.
pub fn lacking_signs(places: Vec<Place>) -> Option<Mistake> {
    let sentence = match places.len() {
        1 => say!("this line reads as text, which needs “>” in front"),
        count => say!("%1 lines read as text, which needs “>” in front. This is the first", count),
    };
    Some(places.first()?.mistake(sentence).fixed_by(Fix::MakeText(places)))
}
