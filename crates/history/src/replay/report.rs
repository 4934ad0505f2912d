//! The end of a replay: where it leaves the game, and what it has to tell.

use std::mem::take;

use protocol::Input;
use serde::Serialize;
use tsify::Tsify;

use super::{Purpose, Replay, Route};
use crate::log::BlockKind;
use crate::schema::Record;
use crate::turn::{self, Event};
use crate::{Failure, Playthrough};

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// How many moves were played, and how many were not.
    pub played: usize,
    pub left: usize,
    /// The first of those that were not.
    pub stopped_before: Option<String>,
    /// The route was played to its end.
    pub is_complete: bool,
    /// What the game stopped on.
    pub fault: Option<String>,
    /// Where the player had been, if that is not where they are now.
    pub earlier_place: Option<String>,
}

impl Playthrough {
    /// Stops the replay, and goes to where the route's player was, or as near as it got. After a
    /// fault the game stays on it if `stays_on_fault`, to be inspected.
    pub fn finish_replay(&mut self, stays_on_fault: bool) -> Result<Report, Failure> {
        let Some(replay) = &self.replay else { return Ok(Report::default()) };
        let here = self.cursor().map(|it| it.moment);
        // A link's moves are not told apart, and neither is the opening before it has been answered.
        let is_one_move = replay.purpose == Purpose::Link || replay.played.is_empty();
        let end = if is_one_move { here } else { replay.played.last().copied() };
        let target = replay.played.get(replay.route.position).copied().or(end);
        let (start, purpose) = (replay.start, replay.purpose);
        match (target, here) {
            (_, Some(here)) if stays_on_fault && replay.fault.is_some() => {
                let (mut text, is_cut) = self.scrollback(here)?;
                text.extend(self.turn.text.iter().cloned());
                self.draw_again((text, is_cut));
            }
            // A link may lead into the middle of a branch, which Redo then follows.
            (Some(target), _) => self.jump(target, end.filter(|_| purpose != Purpose::Link))?,
            (None, _) => self.restart(start),
        }
        let Some(mut replay) = self.replay.take() else { return Ok(Report::default()) };
        let report = self.report(&replay);
        let name = take(&mut replay.route.name);
        if let Some(end) = end.filter(|_| purpose == Purpose::NewBuild && !name.is_empty()) {
            // What the reader has called the branch in this build is newer.
            let tree = &self.history.tree;
            if tree.name(tree.last_heir(end)).is_none() {
                self.name_branch(tree.id(end), name);
            }
        }
        if let Some(end) = end.filter(|_| purpose == Purpose::NewBuild && report.left > 0) {
            let done = replay.played.len().max(1);
            let Route { moves, position, place, .. } = take(&mut replay.route);
            let position = (position + 1).saturating_sub(done);
            let mut rest =
                Route { moves: moves[done..].to_vec(), position, place, ..Route::default() };
            // The next build will know a SAVE by the file that this one wrote.
            for event in rest.moves.iter_mut().flat_map(|it| &mut it.events) {
                if let Event::LoadSave(file) | Event::Input(_, Input::File { bytes: file }) = event
                {
                    *file = replay.feed.position_for(take(file), &*self.machine);
                }
            }
            let moves = self.history.log.append(BlockKind::Turns, &rest.to_frame());
            self.history.write(Record::Unplayed { moment: self.history.tree.id(end), moves });
        }
        let tree = &self.history.tree;
        let has_own_game = tree.resume_point.is_some_and(|(it, _)| tree.moves(it.tip) > 0);
        if purpose != Purpose::Link || !has_own_game {
            self.set_resume_point();
        }
        self.remade_saves = replay.feed.saves;
        Ok(report)
    }

    /// The position that the last replay saved in place of an earlier build's `file`.
    pub fn remade_save(&self, file: &[u8]) -> Option<&[u8]> {
        let digest = Some(turn::digest(file));
        self.remade_saves.iter().rfind(|it| it.0 == digest).map(|it| &it.1[..])
    }

    fn report(&self, Replay { route, played, fault, .. }: &Replay) -> Report {
        let count = played.len().saturating_sub(1);
        let place = self.here.as_ref().map(|(_, turn)| &turn.place);
        Report {
            played: count,
            left: route.move_count().saturating_sub(count),
            stopped_before: route.moves.get(count + 1).map(|it| it.label.clone()),
            is_complete: played.len() >= route.moves.len(),
            fault: fault.as_ref().map(|it| it.message.clone()),
            earlier_place: Some(&route.place)
                .filter(|&it| !it.is_empty() && Some(it) != place)
                .cloned(),
        }
    }
}
