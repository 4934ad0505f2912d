//! The history as a screen lists it.

use std::mem::take;

use serde::Serialize;
use tsify::Tsify;

use super::log::{Account, Cause, Record};
use super::scene::text_of;
use super::tree::{Index, Tree};
use super::{Id, Playthrough};
use protocol::{Input, Kind, Seed, Start, Update};

/// A moment of play.
#[derive(Debug, Serialize, Tsify)]
pub struct Summary {
    /// What to go there by.
    pub id: String,
    /// How many the player had made.
    pub moves: u32,
    /// The last of them.
    pub label: String,
    pub place: String,
    /// In milliseconds since 1970.
    pub time: u64,
}

/// Where the player is in the history.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub here: Summary,
    /// What the game said on the way, without the command or a bare prompt.
    pub reply: String,
    /// A later move, which the game is busy with or has stopped on.
    pub unanswered: Option<String>,
    pub can_undo: bool,
    pub can_redo: bool,
}

/// A move, and all that was said until the next.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    pub moment: Summary,
    /// The move was a line, and not a key or a press.
    pub is_typed: bool,
    pub text: String,
    /// Most of that was in fixed pitch.
    pub is_fixed: bool,
    /// As in [`Standing`].
    pub reply: String,
}

/// What another build needs to play to the same moment.
#[derive(Debug, Serialize, Tsify)]
pub struct Past {
    /// `None` if the history's start has been lost.
    pub seed: Option<u32>,
    pub passages: Vec<Passage>,
}

/// One way that the game has been played.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Way {
    pub tip: Summary,
    /// Empty until the player gives one.
    pub name: String,
    /// After so many moves it parts from an older one.
    pub shared_moves: u32,
    pub is_current: bool,
}

impl Playthrough {
    /// `None` until the game first waits.
    pub fn standing(&self) -> Option<Standing> {
        let (here, tip) = self.here?;
        let account = self.tree.account(here);
        Some(Standing {
            reply: reply_in(&account),
            here: summary(&self.tree, here, account),
            unanswered: self.turn.label().map(str::to_owned),
            can_undo: self.before_last_move().is_some(),
            can_redo: self.tree.moves(tip) > self.tree.moves(here),
        })
    }

    /// The line being followed, from its start, with the moves that have been undone.
    pub fn transcript(&self) -> Vec<Passage> {
        self.here.map(|(_, tip)| passages(&self.tree, tip)).unwrap_or_default()
    }

    pub fn past(&self) -> Option<Past> {
        self.here.map(|(here, _)| Past::leading_to(&self.tree, here))
    }

    /// Oldest first. One on which only time has passed is left out.
    pub fn ways(&self) -> Vec<Way> {
        let current = self.here.map(|(_, tip)| self.tree.moments[tip].branch);
        let ways = self.tree.branches.iter().enumerate().map(|(number, branch)| Way {
            tip: summary(&self.tree, branch.tip, self.tree.account(branch.tip)),
            name: branch.name.clone(),
            shared_moves: branch.shared_moves,
            is_current: Some(number) == current,
        });
        ways.filter(|way| way.is_current || way.tip.moves > way.shared_moves).collect()
    }

    /// Whether a picture's status with this id is on. `None` if it names nothing in the game.
    pub fn holds(&self, id: &str) -> Option<bool> {
        let id = id.to_lowercase();
        let (kind, subject) = id.split_once(':').map(|(kind, rest)| (kind.trim(), rest.trim()))?;
        // A status line may add to the name, as in "Kitchen (on the table)".
        let is_here = || {
            let place = self.scene.place().to_lowercase();
            place
                .strip_prefix(subject)
                .is_some_and(|it| it.is_empty() || it.starts_with(" (") || it.starts_with(", "))
        };
        // An adventure knows its rooms.
        let is_by_status = kind == "room" && self.info.kind == Kind::Story;
        if is_by_status { Some(is_here()) } else { self.machine.holds(kind, subject) }
    }

    /// Names the branch that a moment is on.
    pub fn name(&mut self, moment: Id, name: String) {
        self.tree.write(&Record::Name { moment, name });
    }
}

impl Past {
    /// Up to where a log left off. It needs no game, so the log may be of another build.
    pub fn in_log(log: &[u8]) -> Option<Self> {
        let mut tree = Tree::default();
        tree.read(log);
        tree.left_off().map(|(here, _)| Self::leading_to(&tree, here))
    }

    fn leading_to(tree: &Tree, end: Index) -> Self {
        let start = tree.line(end).last().unwrap_or(end);
        let seed = match tree.account(start).causes.first() {
            Some(Cause::Start(Start { seed: Seed::Own(seed) | Seed::Frotz(seed), .. })) => {
                Some(*seed)
            }
            _ => None,
        };
        Self { seed, passages: passages(tree, end) }
    }
}

fn passages(tree: &Tree, end: Index) -> Vec<Passage> {
    let line: Vec<_> = tree.line(end).collect();
    let mut passages: Vec<Passage> = Vec::new();
    for &index in line.iter().rev() {
        let account = tree.account(index);
        let text = text_in(&account.shown, plain_text);
        let is_line = |cause: &Cause| matches!(cause, Cause::Input(Input::Line { .. }));
        match passages.last_mut() {
            Some(last) if last.moment.moves == tree.moves(index) => last.text += &text,
            _ => passages.push(Passage {
                is_typed: account.causes.iter().any(is_line),
                is_fixed: 2 * account.shown.iter().map(fixed_length).sum::<usize>() > text.len(),
                reply: reply_in(&account),
                moment: summary(tree, index, account),
                text,
            }),
        }
    }
    passages
}

fn summary(tree: &Tree, index: Index, Account { label, place, .. }: Account) -> Summary {
    let heading = tree.moments[index].heading;
    let id = format!("{:016x}", heading.id);
    Summary { id, moves: heading.moves, label, place, time: heading.time }
}

fn reply_in(account: &Account) -> String {
    text_in(&account.shown, without_echo).trim_end_matches([' ', '>']).trim().to_owned()
}

/// A quotation goes above the unfinished line, as it does on the screen.
fn text_in(shown: &[Update], read: fn(&Update) -> String) -> String {
    let (mut text, mut unfinished) = (String::new(), String::new());
    for update in shown {
        let part = read(update);
        let (lines, rest) = part.split_at(part.rfind('\n').map_or(0, |at| at + 1));
        if !lines.is_empty() && !matches!(update, Update::Box { .. }) {
            text += &take(&mut unfinished);
        }
        text += lines;
        unfinished += rest;
    }
    text + &unfinished
}

fn fixed_length(update: &Update) -> usize {
    let Update::Text { runs } = update else { return 0 };
    runs.iter().filter(|run| run.style.fixed).map(|run| run.text.len()).sum()
}

fn without_echo(update: &Update) -> String {
    let Update::Text { runs } = update else { return plain_text(update) };
    runs.iter().filter(|run| !run.style.input).map(|run| &*run.text).collect()
}

pub(super) fn plain_text(update: &Update) -> String {
    match update {
        Update::Text { runs } => text_of(runs),
        Update::Box { rows } => rows.iter().map(|row| text_of(row) + "\n").collect(),
        Update::Milestone { message, .. } => format!("\n\n{message}"),
        _ => "\n".into(),
    }
}
