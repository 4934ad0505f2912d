//! Copies another log of the same game into this one, moment by moment: an export's, or one in
//! version 1. A record is written only if it changes something, so a second copy writes nothing.
//! The host relies on that: it copies a version 1 log each time that the game is opened.

use std::rc::Rc;

use protocol::{Error, Part};

use crate::history::{History, Turns};
use crate::log::{BlockKind, Log};
use crate::schema::{self, Pointer, Record};
use crate::snapshot::Snapshot;
use crate::tree::{Index, Moment, Name, Tree};
use crate::{MomentId, Playable, Playthrough, damaged, v1};

/// Moments that need no copying are not counted.
const MOMENTS_AT_ONCE: usize = 16;

/// A whole log in memory, to be read.
pub struct StoredLog(Version);

enum Version {
    One(v1::Log),
    /// With the snapshot that was read last.
    Two(History, Option<Rc<Snapshot>>),
}

impl StoredLog {
    pub fn version_1(rows: &[&[u8]]) -> Self {
        Self(Version::One(v1::Log::new(rows)))
    }

    pub fn version_2(blocks: &[&[u8]]) -> Self {
        let mut history = History::new(Log::complete());
        history.load(blocks);
        Self(Version::Two(history, None))
    }

    pub(crate) fn turns(&self) -> &dyn Turns {
        match &self.0 {
            Version::One(log) => log,
            Version::Two(history, _) => history,
        }
    }

    fn snapshot(
        &mut self,
        index: Index,
        original: &[Part],
        machine: &dyn Playable,
    ) -> Option<Vec<Part>> {
        match &mut self.0 {
            Version::One(log) => log.snapshot(index, &original[1..], machine.layout()),
            Version::Two(history, last) => {
                let snapshot = history.snapshot(index, original, last.as_ref()).ok()??;
                Some(last.insert(snapshot).parts.clone())
            }
        }
    }
}

pub struct Import {
    source: StoredLog,
    /// Our place for each of its moments that has been copied.
    copied: Vec<Index>,
    /// The last snapshot that was written.
    snapshot: Option<Rc<Snapshot>>,
    purpose: Purpose,
}

enum Purpose {
    Migration,
    /// With the moment that it was exported at.
    Export(Index),
}

impl Playthrough {
    /// Starts to copy this game's autosave from an earlier version. Its resume point comes too.
    ///
    /// Gives the places of the rows that could not be read whole. If the log has been copied
    /// before there are none, so that the reader is told once.
    pub fn start_migration(&mut self, source: StoredLog) -> Vec<usize> {
        let (ours, theirs, mut copied) = (&self.history.tree, source.turns().tree(), Vec::new());
        while let Some(own) = counterpart(ours, theirs, copied.len(), &copied) {
            copied.push(own);
        }
        // A log with no readable moment has left no trace, so it counts once the game is played.
        let is_copied = ours.is_played && copied.len() == theirs.moments.len();
        let damaged = match &source.0 {
            Version::One(log) if !is_copied => log.damaged.clone(),
            _ => Vec::new(),
        };
        let purpose = Purpose::Migration;
        self.import = Some(Import { source, copied: Vec::new(), snapshot: None, purpose });
        damaged
    }

    /// Starts to copy an export's log. The host must afterwards go to a moment or start over.
    ///
    /// # Errors
    /// The machine cannot be put where the export was made. Nothing has been copied.
    pub fn start_import(
        &mut self,
        mut source: StoredLog,
        moment: Option<MomentId>,
    ) -> Result<(), Error> {
        let tree = source.turns().tree();
        let target = moment.and_then(|id| tree.find(id)).or(tree.left_off().map(|it| it.moment));
        let fits = |&target: &Index| {
            let parts = source.snapshot(target, &self.original, &*self.machine);
            parts.is_some_and(|parts| self.machine.restore(&parts[1..]).is_some())
        };
        let purpose =
            Purpose::Export(target.filter(fits).ok_or_else(|| damaged("That playthrough"))?);
        self.import = Some(Import { source, copied: Vec::new(), snapshot: None, purpose });
        Ok(())
    }

    /// Copies a few moments. Once that was the last, gives the one at which the log left off, or 0.
    pub fn import_some(&mut self) -> Option<MomentId> {
        let Some(mut import) = self.import.take() else { return Some(0) };
        let count = import.source.turns().tree().moments.len();
        let mut budget = MOMENTS_AT_ONCE;
        while import.copied.len() < count && budget > 0 {
            let (ours, index) = (&self.history.tree, import.copied.len());
            let own = match counterpart(ours, import.source.turns().tree(), index, &import.copied) {
                Some(own) if !ours.is_lost(own) => own,
                lost => {
                    budget -= 1;
                    self.copy_moment(&mut import, index, lost)
                }
            };
            import.copied.push(own);
        }
        if import.copied.len() < count {
            self.import = Some(import);
            return None;
        }
        Some(self.copy_the_rest(import))
    }

    /// `lost` is our own record of the moment, if we have one that has no snapshot.
    fn copy_moment(&mut self, import: &mut Import, index: Index, lost: Option<Index>) -> Index {
        let parts = import.source.snapshot(index, &self.original, &*self.machine);
        let (log, last) = (&mut self.history.log, import.snapshot.as_ref());
        let snapshot = parts.and_then(|parts| Snapshot::write(log, &self.original, last, parts));
        let theirs = &import.source.turns().tree().moments[index];
        let mut record = match lost {
            Some(own) if snapshot.is_none() => return own,
            Some(own) => self.same_moment(own),
            None => {
                let parent = theirs.parent.map(|it| self.history.tree.id(import.copied[it]));
                schema::Moment { parent: parent.or(theirs.record.parent), ..theirs.record }
            }
        };
        // A moment whose snapshot is damaged is still part of the transcript.
        record.turn =
            self.history.write_turn(&import.source.turns().turn(index).unwrap_or_default());
        record.snapshot = snapshot.as_ref().map_or(Pointer::default(), |it| it.pointer);
        import.snapshot = snapshot.or(import.snapshot.take());
        self.history.write(Record::Moment(record));
        lost.unwrap_or(self.history.tree.moments.len() - 1)
    }

    fn copy_the_rest(&mut self, Import { source, copied, purpose, .. }: Import) -> MomentId {
        let (theirs, history) = (source.turns().tree(), &mut self.history);
        let ids: Vec<_> = copied.iter().map(|&it| history.tree.id(it)).collect();
        for &Name { moment, ref text, time } in &theirs.names {
            let own = history.tree.name(history.tree.last_heir(copied[moment]));
            if own.is_none_or(|it| it.time < time) {
                history.write(Record::Name { moment: ids[moment], name: text.clone(), time });
            }
        }
        // Only a moment's last unplayed moves count. They have no time, so ours are preferred.
        for &(moment, pointer) in theirs.unplayed.iter().rev() {
            let own = history.tree.unplayed.iter().rfind(|it| it.0 == copied[moment]);
            if own.is_none_or(|it| history.frame(it.1) == Ok(None))
                && let Ok(Some(frame)) = source.turns().frame(pointer)
            {
                let moves = history.log.append(BlockKind::Turns, frame);
                history.write(Record::Unplayed { moment: ids[moment], moves });
            }
        }
        match purpose {
            Purpose::Export(moment) => ids[moment],
            Purpose::Migration => {
                if let Some((cursor, time)) = theirs.resume_point
                    && history.tree.resume_point.is_none_or(|(_, own)| own < time)
                {
                    let (moment, tip) = (ids[cursor.moment], ids[cursor.tip]);
                    history.write(Record::ResumePoint { moment, tip, time });
                }
                theirs.left_off().map_or(0, |it| ids[it.moment])
            }
        }
    }
}

/// Our place for one of their moments: it has the same id, or the same inputs have led to it.
/// `copied` has our places for the moments before it.
fn counterpart(ours: &Tree, theirs: &Tree, index: Index, copied: &[Index]) -> Option<Index> {
    let Moment { record, parent, .. } = theirs.moments.get(index)?;
    let is_orphan = parent.is_none() && record.parent.is_some();
    let twin = || ours.find_child(parent.map(|it| copied[it]), record.digest);
    ours.find(record.id).or_else(|| twin().filter(|_| !is_orphan))
}
