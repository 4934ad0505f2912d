//! The history as a screen lists it: the present moment, the transcript and the branches.

use protocol::{Kind, Update};
use serde::Serialize;
use tsify::Tsify;

use crate::history::Turns;
use crate::schema::Record;
use crate::tree::Index;
use crate::turn::Turn;
use crate::visit::{MoveKind, keys_in_visit};
use crate::{Failure, MomentId, Playthrough, format_id};

/// A moment of play.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Summary {
    /// What to go there by.
    pub id: String,
    /// How many the player had made.
    pub moves: u32,
    /// The number to show: the story's own count of moves, if it has one.
    pub count: u32,
    /// The last of them.
    pub label: String,
    pub place: String,
    /// In milliseconds since 1970.
    pub time: u64,
}

/// Where the player is in the history.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Current {
    pub moment: Summary,
    /// What the game said on the way, without the command or a bare prompt.
    pub reply: String,
    pub can_undo: bool,
    pub can_redo: bool,
}

/// A move, and all that was said until the next.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TranscriptEntry {
    pub moment: Summary,
    pub text: String,
    /// Most of that was in fixed pitch.
    pub is_fixed: bool,
}

/// One way that the game has been played.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Branch {
    pub tip: Summary,
    /// Empty until the player gives one.
    pub name: String,
    /// After so many moves it parts from an older one.
    pub shared_moves: u32,
    /// The same, as in [`Summary::count`].
    pub shared_count: u32,
    pub is_current: bool,
}

impl Playthrough {
    /// `None` until the game first waits.
    pub fn current(&self) -> Option<Current> {
        let ((cursor, turn), tree) = (self.here.as_ref()?, &self.history.tree);
        Some(Current {
            moment: self.summary(cursor.moment, turn),
            reply: turn.reply(),
            can_undo: self.before_last_move().is_some(),
            can_redo: tree.moves(cursor.tip) > tree.moves(cursor.moment),
        })
    }

    /// The moment that the game would open at.
    pub fn resume_point(&self) -> Result<Option<Summary>, Failure> {
        let Some(cursor) = self.history.tree.left_off() else { return Ok(None) };
        Ok(Some(self.summary(cursor.moment, &self.history.turn(cursor.moment)?)))
    }

    /// The line being followed, from its start, with the moves that have been undone. A visit to a
    /// menu is one entry, unless the player is in the middle of it.
    pub fn transcript(&self) -> Result<Vec<TranscriptEntry>, Failure> {
        let (moves, here) = (self.moves()?, self.current().map_or(0, |it| it.moment.moves));
        let kinds: Vec<_> = moves.iter().map(|it| it.0).collect();
        let (mut rest, mut entries) = (moves.into_iter().map(|it| it.1), Vec::new());
        while let Some(mut entry) = rest.next() {
            let keys = keys_in_visit(&kinds[kinds.len() - rest.len() - 1..]);
            let is_inside = (entry.moment.moves..entry.moment.moves.saturating_add(keys as u32))
                .contains(&here);
            let mut last = String::new();
            for key in rest.by_ref().take(if is_inside { 0 } else { keys }) {
                // A menu is drawn again after each key.
                entry.text += if key.text == last { "" } else { &key.text };
                (entry.moment, last) =
                    (Summary { label: entry.moment.label, ..key.moment }, key.text);
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    /// An entry for each move.
    fn moves(&self) -> Result<Vec<(MoveKind, TranscriptEntry)>, Failure> {
        let Some(cursor) = self.cursor() else { return Ok(Vec::new()) };
        let mut entries: Vec<(_, TranscriptEntry)> = Vec::new();
        for (index, turn) in self.history.turns_to(cursor.tip)? {
            let text = turn.plain_text();
            match entries.last_mut() {
                Some((_, last)) if last.moment.moves == self.history.tree.moves(index) => {
                    last.text += &text
                }
                _ => {
                    let is_fixed =
                        2 * turn.text.iter().map(fixed_length).sum::<usize>() > text.len();
                    entries.push((
                        self.kind_of(index, &turn),
                        TranscriptEntry { moment: self.summary(index, &turn), is_fixed, text },
                    ))
                }
            }
        }
        Ok(entries)
    }

    /// The transcript up to the present moment, as a file. A story echoes its commands, and an
    /// adventure does not show what was pressed.
    pub fn transcript_text(&self) -> Result<String, Failure> {
        let moves = self.cursor().map_or(0, |it| self.history.tree.moves(it.moment));
        let played = self.moves()?.into_iter().map(|it| it.1).filter(|it| it.moment.moves <= moves);
        let written = |TranscriptEntry { moment, text, .. }| match (self.info.kind, moment.moves) {
            (Kind::Story, _) => text,
            (_, 0) => format!("{}\n\n", text.trim()),
            _ => format!("> {}\n\n{}\n\n", moment.label, text.trim()),
        };
        Ok(played.map(written).collect())
    }

    /// Oldest first. One on which only time has passed is left out.
    pub fn branches(&self) -> Result<Vec<Branch>, Failure> {
        let tree = &self.history.tree;
        let mut tips: Vec<_> = tree.branches.iter().map(|it| it.tip).collect();
        // Another player may have gone on from a moment without knowing that it had a name.
        let named = tree.names.iter().filter(|it| !it.text.is_empty()).map(|it| it.moment);
        tips.extend(named.filter(|it| !tips.contains(it)).collect::<Vec<_>>());
        let own = self.cursor().map(|it| it.tip);
        let current = own.map(|it| if tips.contains(&it) { it } else { tree.cursor(it, None).tip });
        self.history.require_turns(&mut tips.iter().copied())?;
        let mut branches = Vec::new();
        for tip in tips {
            let shared_moves = tree.branches[tree.moments[tip].branch].shared_moves;
            let fork = tree.line(tip).find(|&it| tree.moves(it) <= shared_moves).unwrap_or(tip);
            let branch = Branch {
                shared_count: self.history.turn(fork)?.count.map_or(shared_moves, u32::from),
                tip: self.summary(tip, &self.history.turn(tip)?),
                name: tree.name(tip).map(|it| it.text.clone()).unwrap_or_default(),
                shared_moves,
                is_current: Some(tip) == current,
            };
            if branch.is_current
                || branch.tip.moves > branch.shared_moves
                || !branch.name.is_empty()
            {
                branches.push(branch);
            }
        }
        Ok(branches)
    }

    /// Names the branch that ends at a moment.
    pub fn name_branch(&mut self, moment: MomentId, name: String) {
        let time = self.time_after(self.history.tree.names.iter().map(|it| it.time).max());
        self.history.write(Record::Name { moment, name, time });
    }

    fn summary(&self, index: Index, Turn { label, place, count, .. }: &Turn) -> Summary {
        let record = self.history.tree.moments[index].record;
        let (label, place) = (label.clone(), place.clone());
        let count = count.map_or(record.moves, u32::from);
        Summary {
            id: format_id(record.id),
            moves: record.moves,
            count,
            label,
            place,
            time: record.time,
        }
    }
}

fn fixed_length(update: &Update) -> usize {
    let Update::Text { runs } = update else { return 0 };
    runs.iter().filter(|run| run.style.fixed).map(|run| run.text.len()).sum()
}
