//! The keys that a story names while it waits for one.

use serde::Serialize;
use tsify::Tsify;

/// What to offer at a wait for a key.
#[derive(Debug, PartialEq, Serialize, Tsify)]
pub struct Keys {
    /// The capitals and digits that the story names. A letter is pressed in lower case.
    pub letters: Vec<String>,
    /// The key that goes on: a space, or `Enter`.
    pub onward: &'static str,
}

impl Keys {
    /// `above` is the text of the grid, and `below` the last lines of the running text. `reply` is
    /// more of that, since a table of keys takes several lines.
    pub(super) fn named_in(above: &str, below: &str, reply: &str) -> Self {
        let text = format!("{above}\n{below}");
        let mut letters = Vec::new();
        for (at, key) in
            text.match_indices(|it: char| it.is_ascii_uppercase() || it.is_ascii_digit())
        {
            let is_digit = key.as_bytes()[0].is_ascii_digit();
            let is_named = if is_digit { is_named_digit } else { is_named_letter };
            if is_named(&text[..at], &text[at + 1..]) && !letters.iter().any(|it| it == key) {
                letters.push(key.to_owned());
            }
        }
        for key in
            alternatives(&text).into_iter().chain(tabulated(reply)).map(str::to_ascii_uppercase)
        {
            letters.extend(Some(key).filter(|it| !letters.contains(it)));
        }
        // Under such a legend, as over a list of hints, other keys may lead back.
        let is_enter = |(at, _)| {
            let before = above[..at].trim_end();
            ["RETURN", "ENTER", "Return", "Enter"].iter().any(|it| ends_with_word(before, it))
        };
        let names_enter = ["=", " for "].iter().any(|it| above.match_indices(it).any(is_enter));
        Self { letters, onward: if names_enter { "Enter" } else { " " } }
    }
}

/// Whether a letter is named as a key, as in "Q = quit", "A : left", "Press 'R'", "or H to go on"
/// or "N for next item."
fn is_named_letter(before: &str, after: &str) -> bool {
    let is_in_legend =
        ends_with_word(before, "") && has_label(after, &["=", " =", "= ", " = ", " : "]);
    // The mark after the I of “I've” closes nothing.
    let is_quoted =
        after.strip_prefix(['\'', '’', '"']).is_some_and(|it| !it.starts_with(char::is_alphabetic))
            && before
                .strip_suffix(['\'', '‘', '"'])
                .is_some_and(|it| it.ends_with(char::is_whitespace));
    let starts_phrase = before.is_empty() || before.ends_with('\n') || before.ends_with("  ");
    let is_in_sentence =
        (starts_phrase || before.ends_with("ress ") || ends_with_word(before, "or "))
            && (after.starts_with(" to ") || after.starts_with(" for "));
    is_in_legend || is_quoted || is_in_sentence
}

/// Keys offered as alternatives, as in "Y or N", "A, B or C", "press 1 or 2" or "(y/n)".
fn alternatives(text: &str) -> Vec<&str> {
    let is_in_word = |it: char| it.is_alphanumeric() || "'’".contains(it);
    let is_named = |at: usize, joint: &str| {
        // A score is often written as "3/4".
        let is_key = match text.as_bytes().get(at) {
            Some(b'A'..=b'Z') => true,
            Some(b'a'..=b'z') => joint != ", ",
            Some(b'0'..=b'9') => joint.ends_with("or "),
            _ => false,
        };
        is_key && !text[..at].ends_with(is_in_word) && !text[at + 1..].starts_with(is_in_word)
    };
    let mut keys = Vec::new();
    for first in 0..text.len() {
        for joint in ["/", " or ", ", or ", ", "] {
            let second = first + 1 + joint.len();
            let is_joined = text.get(first + 1..second) == Some(joint);
            if is_joined && is_named(first, joint) && is_named(second, joint) {
                keys.extend([&text[first..=first], &text[second..=second]]);
            }
        }
    }
    keys
}

/// Keys that end their lines, as in "Quit : Q".
fn tabulated(text: &str) -> impl Iterator<Item = &str> {
    let keys = text.lines().filter_map(|it| Some(it.rsplit_once(" :")?.1.trim()));
    keys.filter(|it| matches!(it.as_bytes(), [b'A'..=b'Z']))
}

/// Whether a digit is named as a key, as in "1) north" or "2: south".
fn is_named_digit(before: &str, after: &str) -> bool {
    before.chars().next_back().is_none_or(char::is_whitespace) && has_label(after, &[") ", ": "])
}

/// Whether `text` starts with one of the separators, and then a letter.
fn has_label(text: &str, separators: &[&str]) -> bool {
    let mut labels = separators.iter().filter_map(|it| text.strip_prefix(it));
    labels.any(|label| label.starts_with(char::is_alphabetic))
}

/// Whether `text` ends with `word`, and not just with a longer word that ends the same way.
fn ends_with_word(text: &str, word: &str) -> bool {
    let is_in_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    text.strip_suffix(word).is_some_and(|rest| !rest.ends_with(is_in_word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_and_digits_are_found_as_menus_name_them() {
        for (text, expected) in [
            ("N = next   P = previous   Q=quit   N = next", "NPQ"),
            ("A : left", "A"),
            ("Press 'R', or ‘S’", "RS"),
            ("Press C for clues or H to go on", "CH"),
            ("Please press Y or N.", "YN"),
            ("Again? (y/n) Choose A, B or C", "YNABC"),
            ("Press 1 or 2", "12"),
            (
                "N for next item.  M for main menu.\nP for previous.  (Or use mouse.)  Q to resume.",
                "NMPQ",
            ),
            ("  Display help menu   :   M\n  Start   :  (SPACE)\n  Quit   :   Q\nGrade: B", "MQ"),
            ("She says \"I've none.\"", ""),
            ("Yard 3/4 and/or it's a, b", ""),
            ("1) north\n2: south", "12"),
            ("RETURN = read   A door. Plan B to the floor C to 10) end X = 3", ""),
        ] {
            assert_eq!(Keys::named_in(text, "", text).letters.concat(), expected, "{text}");
        }
    }

    #[test]
    fn enter_goes_on_only_where_the_heading_names_it() {
        let onward = |above| Keys::named_in(above, "ENTER = go", "").onward;
        let named = ["RETURN = read subject", "Q = quit ENTER=see", "Return for hints."];
        assert_eq!(named.map(onward), ["Enter"; 3]);
        assert_eq!(["", "CENTER = 3", "RETURN OF THE KING"].map(onward), [" "; 3]);
    }
}
