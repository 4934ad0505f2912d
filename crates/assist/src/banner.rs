//! A story's title and author, from the banner that it prints.
//!
//! Infocom's, Inform's and Dialog's banners are a few lines that start with the title and have the
//! serial number near their end. The number is the same in every language.
//! A wrong title is worse than none, so whatever reads like prose is passed over.

use protocol::{Info, Input, Machine, Output, Request, Run, Snapshots, Start, State, Update};

/// Enough for the opening of a large Inform 7 story.
const OPENING_BUDGET: u32 = 3_000_000;
/// Limits on the search for a banner past the opening.
const MAX_STEPS: usize = 11;
const BUDGET: u32 = 250_000;
/// The most lines from a title to its serial number.
const LONGEST_BANNER: usize = 8;
const LONGEST_TITLE: usize = 80;
/// The second is for a story that opens by asking whether the player wants instructions.
const COMMANDS: [&str; 2] = ["version", "n"];

/// What comes before an author's name, in lower case.
const BY: [&str; 7] = ["by", "par", "von", "av", "por", "автор", "автор:"];

/// Gives a story that has no title of its own the title and author in its banner. The machine has
/// just been started with `start`.
///
/// Most stories print the banner in their first step. That step's output is then given back, for
/// the host to show as its own first step. Otherwise the machine is left at its start.
pub fn read<M>(machine: &mut M, info: &mut Info, start: Start) -> Option<Output>
where
    M: Machine + Snapshots + ?Sized,
{
    let serial = info.serial.clone().filter(|_| info.lacks_title())?;
    let opening = machine.step(OPENING_BUDGET).ok();
    let runs = runs_in(opening.iter().flat_map(|it| &it.updates).map(|it| &it.update));
    if let Some((title, author)) = banner_in(&runs, &serial) {
        info.set_banner(title, author);
        return opening;
    }
    if let Some((title, author)) = opening.and_then(|it| search(machine, &serial, runs, it.state)) {
        info.set_banner(title, author);
    }
    machine.restart(start);
    None
}

/// Plays on from the opening, and asks for the version.
fn search(
    machine: &mut (impl Machine + ?Sized),
    serial: &str,
    mut runs: Vec<Run>,
    mut state: State,
) -> Option<(String, Option<String>)> {
    let mut commands = COMMANDS.into_iter();
    for _ in 0..MAX_STEPS {
        let input = match state.requests().first() {
            None if state == State::Busy => None,
            Some(Request::Key { .. }) => Some(Input::Key { key: " ".into() }),
            Some(Request::Restore { .. }) => Some(Input::Cancel),
            Some(Request::Line { .. }) => {
                Some(Input::Line { text: commands.next()?.into(), terminator: None })
            }
            _ => return None,
        };
        input.map_or(Ok(()), |it| machine.input(None, it)).ok()?;
        let output = machine.step(BUDGET).ok()?;
        runs.extend(runs_in(output.updates.iter().map(|it| &it.update)));
        if let Some(banner) = banner_in(&runs, serial) {
            return Some(banner);
        }
        state = output.state;
    }
    None
}

/// The title, and the author if there is one, in the text of one turn of play.
pub fn in_turn(text: &[Update], serial: &str) -> Option<(String, Option<String>)> {
    // A blank serial number is given as dashes, which any line that is ruled across a page has.
    if !serial.contains(char::is_alphanumeric) {
        return None;
    }
    // SCRIPT prints the banner under "Start of a transcript of", which passes for the title if
    // nothing is in bold (Deja Vu, Zork II).
    banner_in(&runs_in(text.iter()), serial).filter(|(title, _)| !title.contains("transcript"))
}

fn banner_in(runs: &[Run], serial: &str) -> Option<(String, Option<String>)> {
    let title = title_in(runs, serial)?;
    let author = author_in(runs, &title, serial);
    Some((title, author))
}

/// The running text of some updates. A cleared screen ends a paragraph.
pub fn runs_in<'a>(updates: impl Iterator<Item = &'a Update>) -> Vec<Run> {
    let gap = Run { text: "\n\n".into(), style: Default::default(), choice: None };
    let runs = updates.flat_map(|update| match update {
        Update::Text { runs } => runs.clone(),
        Update::Clear { .. } => vec![gap.clone()],
        _ => Vec::new(),
    });
    runs.collect()
}

#[derive(Default)]
struct Line {
    text: String,
    /// The start of the line, as far as it is in bold type.
    bold: String,
    is_command: bool,
}

impl Line {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn is_sentence(&self) -> bool {
        let text = self.text.trim_end().trim_end_matches(['"', '”', '\'', '’', ')', ']']);
        text.ends_with(['.', '!', '?', '…', ':', ',']) && text.contains(char::is_lowercase)
    }

    /// The line's bold start, unless that is only a stressed word of a sentence.
    fn heading(&self) -> Option<&str> {
        let is_whole = self.bold.trim() == self.text.trim();
        let is_heading =
            self.bold.contains(char::is_alphanumeric) && (is_whole || !self.is_sentence());
        is_heading.then_some(&self.bold)
    }
}

/// The first bold heading of the paragraph that has the serial number, or else its first line.
pub fn title_in(runs: &[Run], serial: &str) -> Option<String> {
    let lines = lines_of(runs);
    let end = lines.iter().position(|line| line.text.contains(serial))?;
    let reply = lines[..end].rsplit(|line| line.is_command).next()?;
    let mut paragraphs = reply.rsplit(Line::is_blank);
    let title = match paragraphs.next()? {
        // A blank line may come before the serial number. A room's description is no banner.
        [] => match paragraphs.next()? {
            banner @ [first, .., last] if banner.len() <= LONGEST_BANNER => {
                first.heading().filter(|_| !last.is_sentence())
            }
            _ => None,
        },
        paragraph @ [first, ..] => {
            let nearest = &paragraph[paragraph.len().saturating_sub(LONGEST_BANNER)..];
            let is_title = paragraph.len() <= LONGEST_BANNER && !first.is_sentence();
            nearest.iter().find_map(Line::heading).or(is_title.then_some(&first.text))
        }
    };
    let title = title?.split_whitespace().collect::<Vec<_>>().join(" ");
    (title.contains(char::is_alphanumeric) && title.chars().count() <= LONGEST_TITLE)
        .then_some(title)
}

/// The name after the first "by" between the title and the serial number.
fn author_in(runs: &[Run], title: &str, serial: &str) -> Option<String> {
    let lines = lines_of(runs);
    let end = lines.iter().position(|line| line.text.contains(serial))?;
    let start = lines[..end].iter().rposition(|line| {
        line.text.split_whitespace().collect::<Vec<_>>().join(" ").starts_with(title)
    })?;
    lines[start..end].iter().zip(0..).find_map(|(line, index)| {
        // What is in brackets is a date or a remark.
        let text: String = line.text.split(['(', ')']).step_by(2).collect();
        let words =
            text.split_whitespace().skip(if index == 0 { title.split(' ').count() } else { 0 });
        let mut name = Vec::new();
        for word in words.skip_while(|it| !BY.contains(&&*it.to_lowercase())).skip(1) {
            // An initial does not end the sentence.
            let last =
                word.strip_suffix('.').filter(|it| it.chars().count() > 2 && !it.contains('.'));
            name.push(last.unwrap_or(word));
            if last.is_some() {
                break;
            }
        }
        Some(name.join(" ").trim_end_matches(',').to_owned())
            .filter(|it| (1..=LONGEST_TITLE).contains(&it.len()))
    })
}

fn lines_of(runs: &[Run]) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for run in runs {
        for (index, part) in run.text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            let is_bold_so_far = line.text.trim() == line.bold.trim();
            if is_bold_so_far && (run.style.bold || part.trim().is_empty()) {
                line.bold += part;
            }
            line.text += part;
            line.is_command |= run.style.input;
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use protocol::Style;

    use super::*;

    /// Text between asterisks is bold.
    fn title(text: &str) -> Option<String> {
        let run = |(index, text): (usize, &str)| Run {
            text: text.into(),
            style: Style { bold: index % 2 == 1, ..Style::default() },
            choice: None,
        };
        title_in(&text.split('*').enumerate().map(run).collect::<Vec<_>>(), "261225")
    }

    #[test]
    fn the_title_is_the_bold_line_or_the_first() {
        let inform = "You wake.\n*The  Well*\nBy Ann\nRelease 1 / Serial number 261225\n\n*Yard*";
        assert_eq!(title(inform).as_deref(), Some("The Well"));
        let infocom = "You wake.\n\nTHE WELL\nCopyright\nRevision 2 / Serial number 261225";
        assert_eq!(title(infocom).as_deref(), Some("THE WELL"));
    }

    #[test]
    fn a_blank_line_may_come_before_the_serial_number() {
        let banner = "*The Well*\nBy Ann\n\nSerial number 261225";
        assert_eq!(title(banner).as_deref(), Some("The Well"));
        assert_eq!(title("*Yard*\nGrass grows here.\n\nSerial number 261225"), None);
    }

    #[test]
    fn the_author_follows_the_first_by() {
        for (lines, expected) in [
            (
                "\nA story by Ann B. Lee (1999) and Bob. Type HELP.\nPorted by Cy",
                Some("Ann B. Lee and Bob"),
            ),
            ("\nCopyright (c) 1993 by Ann Lee. All rights reserved.", Some("Ann Lee")),
            (" by Ann\nA story", Some("Ann")),
            ("\nA story", None),
        ] {
            let text =
                format!("Seen by all.\n\nStand by Me{lines}\nSerial number 261225, by Inform");
            let runs = [Run { text, style: Style::default(), choice: None }];
            assert_eq!(author_in(&runs, "Stand by Me", "261225").as_deref(), expected);
        }
    }

    #[test]
    fn a_ruled_line_or_the_start_of_a_transcript_gives_no_title_in_play() {
        for (text, serial, expected) in [
            ("THE WELL\nSerial number 261225", "261225", Some(("THE WELL".into(), None))),
            ("Start of a transcript of\nTHE WELL\nSerial number 261225", "261225", None),
            ("Chapter One\n------------\n", "------", None),
        ] {
            let runs = vec![Run { text: text.into(), style: Style::default(), choice: None }];
            assert_eq!(in_turn(&[Update::Text { runs }], serial), expected);
        }
    }

    #[test]
    fn a_stressed_word_is_no_title() {
        for text in ["*You* wake.\n*Help!*\nSerial 261225", "HELP!\nType *about*\nSerial 261225"] {
            assert_eq!(title(text).unwrap().to_lowercase(), "help!");
        }
    }

    #[test]
    fn other_text_is_no_title() {
        assert_eq!(title("*Yard*\nGrass grows here."), None);
        assert_eq!(title("Marooned again!\nThe Well\nSerial number 261225"), None);
        assert_eq!(title("-----\nSerial number 261225"), None);
        assert_eq!(title("*Yard*\n\nSerial number 261225"), None);
        assert_eq!(title(&format!("{}\nSerial number 261225", "Long prose ".repeat(9))), None);
    }
}
