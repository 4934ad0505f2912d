//! A transcript from any interpreter: the story's own, or a copy of the screen. A line that starts
//! with `>` has a command, and all that follows until the next is its reply.

use std::iter::once;

use protocol::command::{self, Typed};

use super::{Mistake, numbered_lines};
use crate::case::{Action, After, Case, Expected};

/// The replies to these tell of the transcript itself, or of the interpreter that made it.
const UNCOMPARED: [&str; 6] = ["script", "unscript", "noscript", "transcript", "version", "verify"];

pub fn read(text: &str) -> Result<Case, Mistake> {
    let mut turns = vec![(1, None, String::new())];
    let mut lines = numbered_lines(text);
    while let Some((number, line)) = lines.next() {
        match (line.trim_start().strip_prefix('>'), turns.last_mut()) {
            (None, Some((.., reply))) => reply.extend([line, "\n"]),
            (typed, _) => {
                let mut typed = typed.map(|it| it.trim_start_matches('>').trim());
                // Inform copies a quotation box to the transcript, even between prompt and command.
                if let Some(first) = typed.filter(|it| it.starts_with("[ ")) {
                    let mut rest = once(first).chain(lines.by_ref().map(|it| it.1.trim()));
                    rest.find(|it| it.ends_with(']'));
                    typed = Some(rest.find(|it| !it.is_empty()).unwrap_or_default());
                }
                turns.push((number, typed, String::new()));
            }
        }
    }
    let ends_at_prompt = turns.pop_if(|it| it.1 == Some("") && it.2.trim().is_empty()).is_some();
    let bare: Vec<_> = turns.iter().filter(|it| it.1 == Some("")).map(|it| it.0).collect();
    if 2 * bare.len() + 1 >= turns.len() {
        let problem = "Most prompts have no command after them, as when a program has fed in the \
                       commands. Make the transcript with the story’s SCRIPT command.";
        return Err((bare.first().copied().unwrap_or(1), problem.into()));
    }
    let (mut case, mut last, count) = (Case::default(), None, turns.len());
    for (index, (line, typed, reply)) in turns.into_iter().enumerate() {
        if let (Some(Typed::Remark(text)), Some(step)) = (typed.map(command::typed), last) {
            case.written_remarks.push((step, line, text.into()));
            continue;
        }
        let verb = typed.map(|it| it.split(' ').next().unwrap_or_default().to_lowercase());
        // What comes before the first prompt is seldom the opening, and never the opening alone.
        let expected = match verb.is_none_or(|it| UNCOMPARED.contains(&&*it)) {
            true => Expected::Nothing,
            false => {
                let is_last = index + 1 == count && !ends_at_prompt;
                Expected::Wrapped { reply: reply.clone(), is_last }
            }
        };
        let action = Action::Transcribed { command: typed.map(Into::into), reply };
        last = Some(case.add(
            last.map_or(After::Start(None), After::Step),
            action,
            expected,
            Some(line),
        ));
    }
    Ok(case)
}
