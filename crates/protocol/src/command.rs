//! Commands as people write them down: a line, the name of a key, or the label of a choice.

use crate::{Choice, Input, Request, WindowId};

/// Infocom's commands that start with `#`, and so only look like comments.
const INFOCOM_COMMANDS: [&str; 4] = ["#random", "#record", "#unrecord", "#command"];
const KEY_NAMES: [&str; 4] = ["Enter", "Escape", "Backspace", "Delete"];

/// The input that `text` stands for, when it is given to whatever is asked for first.
pub fn interpret(text: &str, requests: &[Request]) -> Option<(WindowId, Input)> {
    requests.iter().find_map(|request| match request {
        Request::Line { window, .. } => {
            Some((*window, Input::Line { text: text.into(), terminator: None }))
        }
        Request::Key { window, .. } => Some((*window, Input::Key { key: key_named(text).into() })),
        Request::Choice { window, choices } => {
            Some((*window, Input::Choice { id: choose(choices, text)? }))
        }
        _ => None,
    })
}

/// The command on a walkthrough's line, which may follow a `>`. `None` for a comment.
pub fn written(line: &str) -> Option<&str> {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_command = INFOCOM_COMMANDS.iter().any(|it| it.eq_ignore_ascii_case(first_word));
    if first_word.starts_with(['#', '!']) && !is_command {
        return None;
    }
    Some(line.trim_start().strip_prefix('>').map_or(line, str::trim))
}

/// What a line that a reader has typed is meant for.
#[derive(Debug, PartialEq)]
pub enum Typed<'a> {
    /// The words after the star, which are for the author.
    Remark(&'a str),
    /// The line that the story is to have.
    Command(&'a str),
}

/// A star and some words are a remark. A backslash before the star sends the rest to the story.
pub fn typed(line: &str) -> Typed<'_> {
    let start = line.trim_start();
    let words = start.trim_start_matches('*').trim();
    match start.strip_prefix('\\') {
        Some(rest) if rest.starts_with('*') => Typed::Command(rest),
        _ if start.starts_with('*') && !words.is_empty() => Typed::Remark(words),
        _ => Typed::Command(line),
    }
}

/// The key that a walkthrough's line such as `[y]` or `[ArrowDown]` names.
pub fn bracketed_key(line: &str) -> Option<&str> {
    let name = line.strip_prefix('[')?.strip_suffix(']')?;
    let is_function_key = name.strip_prefix('F').is_some_and(|it| it.parse::<u8>().is_ok());
    let is_key = name.chars().count() == 1
        || name == "Space"
        || name.starts_with("Arrow")
        || KEY_NAMES.contains(&name)
        || is_function_key;
    is_key.then(|| key_named(name))
}

/// The key that a line given to `play` stands for: its first character, unless it names another.
pub fn key_written(line: &str) -> Option<&str> {
    let line = if line.chars().count() == 1 { line } else { written(line)? };
    let first = line.chars().next().map_or("Enter", |it| &line[..it.len_utf8()]);
    Some(bracketed_key(line).unwrap_or(first))
}

fn key_named(name: &str) -> &str {
    match name {
        "Space" => " ",
        "" => "Enter",
        name => name,
    }
}

/// A label for each choice, to print and to type. Choices that read alike and do different things
/// are numbered.
pub fn labels(choices: &[Choice]) -> Vec<(String, u32)> {
    let mut all: Vec<(String, String, u32)> = Vec::new();
    for choice in choices {
        let own = choice.label.split_whitespace().collect::<Vec<_>>().join(" ");
        for count in 1.. {
            let label = if count == 1 { own.clone() } else { format!("{own} ({count})") };
            let plain = simplified(&label);
            match all.iter().find(|(it, ..)| *it == plain) {
                Some(&(.., id)) if id != choice.id => continue,
                Some(_) => {}
                None => all.push((plain, label, choice.id)),
            }
            break;
        }
    }
    all.into_iter().map(|(_, label, id)| (label, id)).collect()
}

/// The id of the choice with this label, which may be in square brackets.
pub fn choose(choices: &[Choice], label: &str) -> Option<u32> {
    let (all, wanted) = (labels(choices), simplified(label));
    let find = |wanted: &str| all.iter().find(|(it, _)| simplified(it) == wanted).map(|it| it.1);
    find(&wanted).or_else(|| find(wanted.strip_prefix('[')?.strip_suffix(']')?))
}

/// Undoes what phone keyboards do to spaces and punctuation: no parser expects it.
pub fn plain_character(typed: char) -> char {
    match typed {
        '‘' | '’' | '‚' | 'ʼ' => '\'',
        '“' | '”' | '„' => '"',
        '‐' | '‑' | '–' | '—' => '-',
        _ if typed.is_whitespace() => ' ',
        _ => typed,
    }
}

/// Without what differs between a label as it is typeset and as it is typed.
pub fn simplified(label: &str) -> String {
    let words = label.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let typed = [("’", "'"), ("œ", "oe"), ("…", "..."), (" ?", "?"), (" !", "!"), (" :", ":")];
    typed.iter().fold(words, |text, (from, to)| text.replace(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ChoiceKind;

    fn choices(all: &[(u32, &str)]) -> Vec<Choice> {
        let choice = |&(id, label): &(u32, &str)| Choice {
            id,
            label: label.into(),
            kind: ChoiceKind::Link,
            direction: None,
            object: None,
        };
        all.iter().map(choice).collect()
    }

    #[test]
    fn a_label_is_found_as_it_would_be_typed() {
        let all = choices(&[(1, "L’œuf\u{a0}?"), (2, "Nord")]);
        for (typed, id) in [("l'OEUF?", Some(1)), (" [nord] ", Some(2)), ("sud", None)] {
            assert_eq!(choose(&all, typed), id, "{typed}");
        }
    }

    #[test]
    fn choices_that_read_alike_are_numbered_unless_they_do_the_same() {
        let all = choices(&[(1, "door"), (2, "Door"), (1, "door")]);
        assert_eq!(labels(&all), [("door".into(), 1), ("Door (2)".into(), 2)]);
        assert_eq!(choose(&all, "door (2)"), Some(2));
    }

    #[test]
    fn only_the_name_of_a_key_is_one() {
        let keys = ["[y]", "[Space]", "[F10]", "[Click]", "y"].map(bracketed_key);
        assert_eq!(keys, [Some("y"), Some(" "), Some("F10"), None, None]);
    }
}

#[test]
fn a_written_command_may_follow_a_prompt_and_a_comment_is_none() {
    let lines =
        [" > take lamp ", ">", "look", "#random 5", "# Now the maze", "#comment", " ! Aside"];
    let expected = [Some("take lamp"), Some(""), Some("look"), Some("#random 5"), None, None, None];
    assert_eq!(lines.map(written), expected);
}

#[test]
fn a_star_and_words_are_a_remark_unless_a_backslash_comes_first() {
    use Typed::{Command, Remark};
    for (line, expected) in [
        ("* a typo ", Remark("a typo")),
        (" **bug", Remark("bug")),
        ("*", Command("*")),
        (r"\* a typo", Command("* a typo")),
        (r"\n", Command(r"\n")),
        ("dial *69", Command("dial *69")),
    ] {
        assert_eq!(typed(line), expected);
    }
}
