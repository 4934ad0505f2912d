//! Texts in which play has been written down. This tells them apart, and reads a list of commands.
//! The `regression` crate reads the others.

use protocol::command::{self, Typed};

use crate::text::lines;

/// Longer than any parser's line.
const LONGEST_COMMAND: usize = 255;
/// Lines of prose have more.
const MAX_WORDS_ON_AVERAGE: usize = 6;

/// How the lines start that Triptych adds to its own transcript. Each ends with `]`.
pub mod marks {
    /// With the format's version.
    pub const FIRST: &str = "[Triptych transcript ";
    /// The game starts, with a seed.
    pub const START: &str = "[== ";
    /// So many moves are taken back.
    pub const BACK: &str = "[<< ";
    /// A move is made again, with its reply unread.
    pub const AGAIN: &str = "[>> ";
    /// The move above has made, or has gone back to, the save with a number.
    pub const SAVED: &str = "[++ ";
    pub const RESTORED: &str = "[-- ";
}

/// A text that has the story's replies, or checks on them, as well as commands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// What **Download text** writes.
    OwnTranscript,
    Transcript,
    RegTest,
    Skein,
}

/// `None` for a list of commands, and for a text that has no commands at all.
pub fn form(text: &str) -> Option<Form> {
    let all = || lines(text).map(str::trim).filter(|it| !it.is_empty());
    let has_prompts = all().any(|it| it.starts_with('>'));
    // A walkthrough may start with a remark, but has nothing besides its commands.
    let has_checks = || all().any(|it| !it.starts_with(['>', '*', '#']));
    let is_headed = |it: &str| it.starts_with('*') && !it.starts_with("***") && !it.ends_with('*');
    match all().find(|it| !it.starts_with('#'))? {
        first if first.starts_with('<') && text.contains("<Skein") => Some(Form::Skein),
        _ if all().any(|it| it.starts_with(marks::FIRST)) => Some(Form::OwnTranscript),
        first if first.starts_with("** ") && first.contains(':') => Some(Form::RegTest),
        first if is_headed(first) && has_prompts && has_checks() => Some(Form::RegTest),
        _ => (has_prompts && all().any(is_sentence)).then_some(Form::Transcript),
    }
}

/// Whether the line reads as the story's, and not as commands such as `N. Take lamp`.
fn is_sentence(line: &str) -> bool {
    let closed = line.trim_end_matches(['"', '”', '»', ')', ']', ' ']);
    let first = line.chars().find(|it| it.is_alphabetic());
    !line.starts_with(['>', '#', '!', '*'])
        && first.is_some_and(|it| !it.is_lowercase())
        && closed.ends_with(['.', '!', '?', '。'])
        && line.chars().count() > 4
}

/// Each command or remark of a walkthrough, with the number of its line.
///
/// # Errors
/// The text is something else, such as prose or a program's source. The number is that of the first
/// line that shows it.
pub fn walkthrough(text: &str) -> Result<Vec<(usize, Typed<'_>)>, usize> {
    let numbered =
        (1..).zip(lines(text.trim_end()).map(str::trim)).skip_while(|it| it.1.is_empty());
    let written =
        numbered.filter_map(|(number, it)| Some((number, command::typed(command::written(it)?))));
    let written: Vec<_> = written.collect();
    let commands = written.iter().filter_map(|it| match *it {
        (number, Typed::Command(command)) if !command.is_empty() => Some((number, command)),
        _ => None,
    });
    let is_foreign = |it: char| ";{}<".contains(it) || it.is_control() && it != '\t';
    let words = |command: &str| command.split_whitespace().count();
    let (count, total) = commands.clone().fold((0, 0), |sum, it| (sum.0 + 1, sum.1 + words(it.1)));
    let is_prose = total > MAX_WORDS_ON_AVERAGE * count;
    let has_replies = form(text).is_some();
    let wrong = commands.clone().find(|(_, it)| {
        it.chars().count() > LONGEST_COMMAND
            || it.contains(is_foreign)
            || is_prose && words(it) > MAX_WORDS_ON_AVERAGE
    });
    match wrong {
        Some((number, _)) => Err(number),
        None if count == 0 || has_replies => Err(1),
        None => Ok(written),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_with_replies_is_told_from_a_list_of_commands() {
        for (text, expected) in [
            ("take lamp\n> n\nn. e.\n", None),
            ("Take lamp.\nGo north.\n", None),
            ("* The first puzzle\n> n\n> e\n", None),
            (">take lamp\nTaken.\n\n>n\nHall\n", Some(Form::Transcript)),
            ("*** Welcome ***\n>взять\nВзято.\n", Some(Form::Transcript)),
            ("# Tests\n* lamp\n> take lamp\ntaken\n", Some(Form::RegTest)),
            ("** game: a.ulx\n* lamp\n> n\n", Some(Form::RegTest)),
            ("<?xml version=\"1.0\"?>\n<Skein rootNode=\"a\">", Some(Form::Skein)),
            ("Cellar\n[Triptych transcript 1]\n", Some(Form::OwnTranscript)),
        ] {
            assert_eq!(form(text), expected, "{text}");
            assert_eq!(walkthrough(text).is_ok(), expected.is_none(), "{text}");
        }
    }

    #[test]
    fn a_walkthrough_has_remarks_and_names_a_line_that_is_no_command() {
        let expected = [(2, Typed::Command("n")), (4, Typed::Remark("slow; why?"))];
        assert_eq!(walkthrough("\n> n\n# Aside\n* slow; why?\n\n").unwrap(), expected);
        assert_eq!(walkthrough("n\ne\nlet x = 1;\n"), Err(3));
    }
}
