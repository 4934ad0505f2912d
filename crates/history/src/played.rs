//! Writes all that a reader has played, in the order played, as a text to send to the author.
//! `docs/reference/stored-formats.md` has its form, which can be replayed.

use formats::written::marks::{AGAIN, BACK, FIRST, RESTORED, SAVED, START};
use protocol::command::{self, Typed};
use protocol::{Input, Seed, Start};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::history::Turns;
use crate::remark::Remark;
use crate::tree::{Index, Tree};
use crate::turn::{Event, digest};
use crate::{Failure, Playthrough, Time, parse_id};

/// A longer gap between two moves is a break, and does not count as time played.
const LONGEST_THOUGHT: Time = 10 * 60_000;

/// What the text says of its own, in the reader's language.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Wording {
    /// Each of these is followed by a number.
    pub started: String,
    pub undone: String,
    pub saved: String,
    pub restored: String,
    /// Heads the remarks on turns that the log does not have.
    pub other_remarks: String,
}

/// The text, and the facts for its heading.
#[derive(Serialize, Tsify)]
pub struct Played {
    pub text: String,
    pub release: Option<u16>,
    pub serial: Option<String>,
    /// When play began and ended, and how long it lasted without its breaks, in milliseconds.
    pub first: u64,
    pub last: u64,
    pub duration: u64,
}

/// How the reader came to a moment.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// By making its move.
    Played,
    /// On the way to a later moment, with its reply unread.
    Passed,
    /// By taking back so many moves.
    Back(u32),
}

impl Playthrough {
    pub fn played(&self, remarks: &[Remark], wording: &Wording) -> Result<Played, Failure> {
        let tree = &self.history.tree;
        self.history.require_turns(&mut (0..tree.moments.len()))?;
        let (path, mut restored) = (path_through(tree), Vec::new());
        for moment in 0..tree.moments.len() {
            restored.extend(self.history.turn(moment)?.events.iter().filter_map(restored_by));
        }
        let place_of = |remark: &Remark| {
            let moment = tree.find(parse_id(&remark.moment))?;
            let mut places = (0..path.len()).filter(|&at| path[at].1 == moment);
            let seen = |&at: &usize| path[at].0 <= remark.time && path[at].2 != Way::Passed;
            places.clone().rfind(seen).or(places.next())
        };
        let places: Vec<_> = remarks.iter().map(place_of).collect();
        let remarks_at = |place| remarks.iter().zip(&places).filter(move |it| *it.1 == place);
        let mut text = format!("{FIRST}1]\n");
        for (at, &(_, moment, way)) in path.iter().enumerate() {
            text += &self.entry(moment, way, wording, &restored)?;
            for (remark, _) in remarks_at(Some(at)) {
                text += &format!("\n> * {}\n", on_one_line(&remark.text));
            }
        }
        for (at, (Remark { count, place, label, text: words, .. }, _)) in
            remarks_at(None).enumerate()
        {
            text += &if at == 0 {
                format!("\n{START}{}]\n", wording.other_remarks)
            } else {
                String::new()
            };
            text += &format!(
                "\n> * {}\n",
                on_one_line(&format!("({count}, {place}, {label}) {words}"))
            );
        }
        let times = path.iter().map(|it| it.0);
        let gaps = times.clone().zip(times.clone().skip(1)).map(|(a, b)| b - a);
        Ok(Played {
            text,
            release: self.info.release,
            serial: self.info.serial.clone(),
            first: times.clone().next().unwrap_or(0),
            last: times.max().unwrap_or(0),
            duration: gaps.filter(|&it| it <= LONGEST_THOUGHT).sum(),
        })
    }

    /// `restored` has the digest of each save that is ever gone back to. Its place there numbers it.
    fn entry(
        &self,
        moment: Index,
        way: Way,
        wording: &Wording,
        restored: &[u64],
    ) -> Result<String, Failure> {
        let (tree, turn) = (&self.history.tree, self.history.turn(moment)?);
        let label = match command::typed(&turn.label) {
            Typed::Remark(_) => format!("\\{}", on_one_line(turn.label.trim_start())),
            Typed::Command(_) => on_one_line(&turn.label),
        };
        let is_move =
            tree.moments[moment].parent.is_some_and(|it| tree.moves(it) < tree.moves(moment));
        let mut heading = match (way, turn.events.first()) {
            (Way::Back(0), _) => String::new(),
            (Way::Back(count), _) => format!("\n{BACK}{} {count}]\n", wording.undone),
            (_, Some(Event::Start(Start { seed: Seed::Own(seed) | Seed::Frotz(seed), .. }))) => {
                format!("\n{START}{} {seed}]\n", wording.started)
            }
            (Way::Played, _) if is_move => format!("\n> {label}\n"),
            (Way::Passed, _) if is_move => format!("{AGAIN}{label}]\n"),
            _ => String::new(),
        };
        for event in turn.events.iter().filter(|_| !matches!(way, Way::Back(_))) {
            let (mark, words, file) = match *event {
                Event::Saved(file) => (SAVED, &wording.saved, file),
                _ => (RESTORED, &wording.restored, restored_by(event)),
            };
            let place = restored.iter().position(|&it| Some(it) == file);
            heading.extend(place.map(|it| format!("{mark}{words} {}]\n", it + 1)));
        }
        let reply = if way == Way::Played { turn.reply() } else { String::new() };
        // A line of the story's must not pass for one of ours.
        let is_like_ours = |line: &str| {
            [">", START, BACK, AGAIN, SAVED, RESTORED].iter().any(|it| line.starts_with(it))
        };
        let lines = formats::text::lines(&reply);
        Ok(lines
            .fold(heading, |text, it| text + if is_like_ours(it) { " " } else { "" } + it + "\n"))
    }
}

/// The digest of the saved position that an event goes to.
fn restored_by(event: &Event) -> Option<u64> {
    let (Event::LoadSave(file) | Event::Input(_, Input::File { bytes: file })) = event else {
        return None;
    };
    formats::is_saved_position(file).then(|| digest(file))
}

fn on_one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

/// Each moment that the reader has been at, with when and how they came to it. A replay and an
/// import make moments that are not visited, and those count as played when they were made.
fn path_through(tree: &Tree) -> Vec<(Time, Index, Way)> {
    let made = tree.moments.iter().enumerate().map(|(index, it)| (it.record.time, index, false));
    let visited = tree.visits.iter().map(|&(time, index)| (time, index, true));
    let mut arrivals: Vec<_> = made.chain(visited).collect();
    arrivals.sort_unstable();
    let (mut path, mut is_played) = (Vec::new(), vec![false; tree.moments.len()]);
    let mut here: Option<Index> = None;
    for (time, target, is_visit) in arrivals {
        if here == Some(target) || is_played[target] && !is_visit {
            continue;
        }
        // A parent's index is lower than its children's, so the higher side climbs until they meet.
        let (mut shared, mut other, mut onward) = (here, Some(target), Vec::new());
        while shared != other {
            if shared > other {
                shared = shared.and_then(|it| tree.moments[it].parent);
            } else {
                onward.extend(other);
                other = other.and_then(|it| tree.moments[it].parent);
            }
        }
        if let Some((here, shared)) = here.zip(shared).filter(|(here, shared)| here != shared) {
            path.push((
                time,
                shared,
                Way::Back(tree.moves(here).saturating_sub(tree.moves(shared))),
            ));
        }
        for moment in onward.into_iter().rev() {
            let is_read = !std::mem::replace(&mut is_played[moment], true) || moment == target;
            path.push((time, moment, if is_read { Way::Played } else { Way::Passed }));
        }
        here = Some(target);
    }
    path
}
