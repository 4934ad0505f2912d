//! The text that [`history::played`] writes. It has each seed, each key, and each move taken back.

use formats::written::marks::{AGAIN, BACK, FIRST, RESTORED, SAVED, START};
use history::replay::{Event, Move, SAVED_POSITION, digest};
use protocol::command::{self, Typed};
use protocol::{Input, Options, Seed, Start};

use super::{Mistake, numbered_lines};
use crate::case::{Action, After, Case, Expected};
use crate::player::line_of;

pub fn read(text: &str) -> Result<Case, Mistake> {
    let mut case = Case::default();
    // The steps from the opening to where the reader is, and whether text belongs to the last.
    let (mut path, mut is_in_reply) = (Vec::new(), false);
    for (number, line) in numbered_lines(text) {
        let marked = |mark| line.trim_end().strip_prefix(mark)?.strip_suffix(']');
        let last_number = |text: &str| text.rsplit(' ').next()?.parse::<u32>().ok();
        let mistake = |problem: &str| (number, problem.to_owned());
        let here = path.last().copied();
        if marked(FIRST).is_some_and(|version| version != "1") {
            return Err(mistake("This transcript comes from a newer Triptych."));
        } else if let Some(words) = marked(START) {
            // The heading of the remarks on other builds has no seed.
            let Some(seed) = last_number(words).map(Seed::Own) else {
                is_in_reply = false;
                path.truncate(1);
                continue;
            };
            let after = After::Start(Some(Start { seed, ..Options::default().start() }));
            let opening = Action::Recorded(Move::default());
            (path, is_in_reply) =
                (vec![case.add(after, opening, Expected::Nothing, Some(number))], true);
        } else if let Some(words) = marked(BACK) {
            let left = last_number(words).and_then(|it| path.len().checked_sub(it as usize));
            let left = left.filter(|&it| it > 0);
            path.truncate(
                left.ok_or_else(|| mistake("More moves are undone than have been made."))?,
            );
            is_in_reply = false;
        } else if let Some(words) = marked(SAVED).or(marked(RESTORED)) {
            let action = here.map(|it| &mut case.steps[it].action);
            let (Some(Action::Recorded(played)), Some(save)) = (action, last_number(words)) else {
                return Err(mistake("The save has no number, or no move before it."));
            };
            // A replay puts its own file in the place of any that the build refuses.
            let bytes = format!("save {save}").into_bytes();
            match line.starts_with(SAVED) {
                true => played.events.push(Event::Saved(Some(digest(&bytes)))),
                false if played.label == SAVED_POSITION => {
                    played.events = vec![Event::LoadSave(bytes)]
                }
                false => played.events.push(Event::Input(None, Input::File { bytes })),
            }
        } else if let Some(typed) = marked(AGAIN).or(line.strip_prefix('>')) {
            let here = here.ok_or_else(|| mistake("A move comes before the game has started."))?;
            is_in_reply = false;
            match command::typed(typed.trim()) {
                Typed::Remark(text) => case.written_remarks.push((here, number, text.into())),
                Typed::Command(command) => {
                    is_in_reply = line.starts_with('>');
                    let expected =
                        if is_in_reply { Expected::Reply("".into()) } else { Expected::Nothing };
                    let action = Action::Recorded(line_of(command));
                    path.push(case.add(After::Step(here), action, expected, Some(number)));
                }
            }
        } else if let Some(step) = here.filter(|_| is_in_reply) {
            match &mut case.steps[step].expected {
                Expected::Reply(reply) => reply.extend([line, "\n"]),
                nothing => *nothing = Expected::unless_blank(format!("{line}\n")),
            }
        }
    }
    Some(case).filter(|it| !it.steps.is_empty()).ok_or((1, "The game is never started.".into()))
}
