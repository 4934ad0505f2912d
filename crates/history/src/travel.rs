//! Going to another moment: resuming, undoing, redoing.

use std::mem::take;

use super::scene::{Scene, running_weight};
use super::tree::Index;
use super::{Id, Playthrough, delta};
use protocol::{Error, ErrorCode, Input, Update};
use protocol::stored::{self, Part};

/// About how many bytes of earlier text are shown again.
const SCROLLBACK: usize = 100_000;
/// How many moments to try before giving up on a history.
const MOST_TRIES: usize = 200;

impl Playthrough {
    /// Goes to `wanted`, or else to where the log left off, or else as near as can be. Says whether
    /// there was anywhere to go.
    pub fn resume(&mut self, wanted: Option<Id>) -> bool {
        let Some((here, tip)) = self.tree.left_off() else { return false };
        self.here = None;
        let wanted = wanted.and_then(|id| self.tree.find(id));
        let candidates: Vec<_> =
            wanted.into_iter().chain(self.tree.line(here)).take(MOST_TRIES).collect();
        let Some(index) = candidates.into_iter().find(|&index| self.arrive(index).is_some()) else {
            return false;
        };
        if self.tree.line(tip).any(|it| it == index) {
            self.here = Some((index, tip));
        }
        true
    }

    /// Takes in a log from elsewhere, and goes to where that left off. All else stays. If that
    /// fails, nothing is taken in.
    pub fn import(&mut self, log: &[u8]) -> Result<(), Error> {
        let mut theirs = super::Tree::default();
        let place = Some(theirs.read(log)).filter(|&is_whole| is_whole).and(theirs.left_off());
        let (index, _) = place.ok_or_else(|| damaged("That playthrough"))?;
        let own = self.tree.log().len();
        self.tree.read(log);
        self.go_to(theirs.moments[index].heading.id).inspect_err(|_| {
            let merged = take(&mut self.tree);
            self.tree.read(&merged.log()[..own]);
        })
    }

    pub fn go_to(&mut self, id: Id) -> Result<(), Error> {
        self.go(self.tree.find(id))
    }

    /// Goes to just before the last move, even one that has not been answered.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.go(self.before_last_move())
    }

    pub fn redo(&mut self) -> Result<(), Error> {
        let next = self.here.and_then(|(here, tip)| {
            self.tree.line(tip).take_while(|&it| self.tree.moves(it) > self.tree.moves(here)).last()
        });
        self.go(next)
    }

    pub(super) fn before_last_move(&self) -> Option<Index> {
        let (here, _) = self.here?;
        let moves = self.tree.moves(here).saturating_add(self.turn.has_move().into());
        self.tree.line(here).find(|&it| self.tree.moves(it) < moves)
    }

    fn go(&mut self, index: Option<Index>) -> Result<(), Error> {
        let index = index.ok_or(Error::new(ErrorCode::BadArgument, "There is no such turn."))?;
        self.arrive(index).ok_or_else(|| damaged("That turn"))?;
        self.note_place();
        Ok(())
    }

    /// `None`, with nothing changed, if its snapshot is of no use.
    pub(super) fn arrive(&mut self, index: Index) -> Option<()> {
        let snapshot = self.snapshot_of(index)?;
        let (scene, parts) = snapshot.split_first()?;
        let scene: Scene = stored::load(scene)?;
        self.machine.thaw(parts)?;
        self.leave();
        self.recap = self.recap(index, &scene);
        (self.here, self.scene, self.snapshot) =
            (Some((index, self.tip_for(index))), scene, snapshot);
        self.postponed.push(Input::Resize { columns: self.size.0, rows: self.size.1 });
        Some(())
    }

    pub(super) fn snapshot_of(&self, index: Index) -> Option<Vec<Part>> {
        let depth = self.tree.moments[index].depth.min(super::LONGEST_CHAIN);
        let chain: Vec<_> = self.tree.line(index).take(depth as usize + 1).collect();
        chain.iter().rev().try_fold(Vec::new(), |it, &next| self.snapshot_after(&it, next))
    }

    pub(super) fn snapshot_after(&self, parents: &[Part], index: Index) -> Option<Vec<Part>> {
        let pieces = self.tree.snapshot(index)?;
        match self.tree.moments[index].heading.is_whole {
            true => delta::apply(&[self.machine.original()], &pieces),
            false => delta::apply(parents, &pieces),
        }
    }

    /// The line being followed is kept for as long as the player stays on it.
    pub(super) fn tip_for(&self, index: Index) -> Index {
        let own = self.tree.tip_after(index);
        let leads_here = |&tip: &Index| {
            tip == own || self.tree.line(tip).take_while(|&it| it >= index).last() == Some(index)
        };
        self.here.map(|(_, tip)| tip).filter(leads_here).unwrap_or(own)
    }

    fn recap(&self, index: Index, scene: &Scene) -> Vec<Update> {
        let (mut updates, mut weight) = (Vec::new(), 0);
        let is_clear = |update: &&Update| matches!(update, Update::Clear { .. });
        updates.extend(scene.updates.iter().filter(|it| !is_clear(it)).rev().cloned());
        for moment in self.tree.line(index) {
            if weight > SCROLLBACK {
                // The page's colours were chosen before the text that is left.
                let has_clear = updates.iter().any(|it| is_clear(&it));
                updates.extend(scene.updates.iter().find(is_clear).filter(|_| !has_clear).cloned());
                break;
            }
            let shown = self.tree.account(moment).shown;
            weight += 1 + shown.iter().filter_map(running_weight).sum::<usize>();
            updates.extend(shown.into_iter().rev());
        }
        updates.reverse();
        updates
    }
}

pub fn damaged(what: &str) -> Error {
    Error::new(ErrorCode::Damaged, format!("{what} is damaged, or comes from a newer Triptych."))
}
