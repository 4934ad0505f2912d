//! A story's title, from the banner that it prints.
//!
//! Infocom's, Inform's and Dialog's banners are a few lines that start with the title and have the
//! serial number near their end. The number is the same in every language.

use protocol::{Input, Machine, Request, Run, State, Update};

/// For the whole search: enough for the opening of a large Inform 7 story.
const MOST_STEPS: usize = 12;
const BUDGET: u32 = 250_000;
/// The most lines from a title to its serial number.
const LONGEST_BANNER: usize = 8;
const LONGEST_TITLE: usize = 80;

/// Plays the opening, and asks for the version if that shows no banner. The machine must be
/// restarted afterwards.
pub fn find_title(machine: &mut dyn Machine, serial: &str) -> Option<String> {
    let (mut runs, mut has_asked) = (Vec::new(), false);
    for _ in 0..MOST_STEPS {
        let output = machine.step(BUDGET).ok()?;
        runs.extend(runs_in(output.updates.iter().map(|it| &it.update)));
        if let Some(title) = title_in(&runs, serial) {
            return Some(title);
        }
        let input = match output.state.requests().first() {
            None if output.state == State::Busy => continue,
            Some(Request::Key { .. }) => Input::Key { key: " ".into() },
            Some(Request::Restore { .. }) => Input::Cancel,
            Some(Request::Line { .. }) if !has_asked => {
                has_asked = true;
                Input::Line { text: "version".into(), terminator: None }
            }
            _ => return None,
        };
        machine.input(None, input).ok()?;
    }
    None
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
    /// The part of that in bold type.
    bold: String,
    is_command: bool,
}

/// The first bold line of the paragraph that has the serial number, or else its first line.
pub fn title_in(runs: &[Run], serial: &str) -> Option<String> {
    let lines = lines_of(runs);
    let end = lines.iter().position(|line| line.text.contains(serial))?;
    let is_gap = |line: &Line| line.is_command || line.text.trim().is_empty();
    let paragraph = lines[..end].rsplit(is_gap).next()?;
    let nearest = &paragraph[paragraph.len().saturating_sub(LONGEST_BANNER)..];
    let bold = nearest.iter().map(|line| &line.bold).find(|it| !it.trim().is_empty());
    let first = paragraph.first().filter(|_| paragraph.len() <= LONGEST_BANNER);
    let words: Vec<_> = bold.or(first.map(|line| &line.text))?.split_whitespace().collect();
    Some(words.join(" ")).filter(|title| title.chars().count() <= LONGEST_TITLE)
}

fn lines_of(runs: &[Run]) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for run in runs {
        for (index, part) in run.text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            line.text += part;
            line.bold += if run.style.bold { part } else { "" };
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
    fn other_text_is_no_title() {
        assert_eq!(title("*Yard*\nGrass grows here."), None);
        assert_eq!(title("*Yard*\n\nSerial number 261225"), None);
        assert_eq!(title(&format!("{}\nSerial number 261225", "Long prose. ".repeat(9))), None);
    }
}
