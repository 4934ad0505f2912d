//! Copies another log of the same game into this one, moment by moment: an export's, or one in
//! version 1. Only a moment that is lost is replaced, so a log can be copied twice to no effect.

use std::rc::Rc;

use protocol::{Error, Part};

use crate::history::{History, Turns};
use crate::log::{BlockKind, Log};
use crate::schema::{Pointer, Record};
use crate::snapshot::Snapshot;
use crate::tree::Index;
use crate::{MomentId, Playable, Playthrough, damaged, v1};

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

    /// The places of the version 1 rows that could not be read whole.
    pub fn damaged_rows(&self) -> Vec<usize> {
        if let Version::One(log) = &self.0 { log.damaged.clone() } else { Vec::new() }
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
    /// With the mark that the host knows the old log by.
    Migration(String),
    /// With the moment that it was exported at.
    Export(Index),
}

impl Playthrough {
    pub fn has_migrated(&self, mark: &str) -> bool {
        self.history.tree.migrated.iter().any(|it| it == mark)
    }

    /// Starts to copy this game's autosave from an earlier version. Its resume point comes too.
    pub fn start_migration(&mut self, source: StoredLog, mark: String) {
        let purpose = Purpose::Migration(mark);
        self.import = Some(Import { source, copied: Vec::new(), snapshot: None, purpose });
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
        for index in (import.copied.len()..count).take(MOMENTS_AT_ONCE) {
            let own = self.copy_moment(&mut import, index);
            import.copied.push(own);
        }
        if import.copied.len() < count {
            self.import = Some(import);
            return None;
        }
        Some(self.copy_the_rest(import))
    }

    fn copy_moment(&mut self, import: &mut Import, index: Index) -> Index {
        let theirs = &import.source.turns().tree().moments[index];
        let (mut record, tree) = (theirs.record, &self.history.tree);
        let parent = theirs.parent.map(|it| import.copied[it]);
        let is_orphan = parent.is_none() && record.parent.is_some();
        let twin = tree.find_child(parent, record.digest).filter(|_| !is_orphan);
        let own = tree.find(record.id).or(twin);
        match own {
            Some(own) if tree.is_lost(own) => record = self.same_moment(own),
            Some(own) => return own,
            None => record.parent = parent.map(|it| tree.id(it)).or(record.parent),
        }
        record.turn =
            self.history.write_turn(&import.source.turns().turn(index).unwrap_or_default());
        // A moment whose snapshot is damaged is still part of the transcript.
        let parts = import.source.snapshot(index, &self.original, &*self.machine);
        let (log, last) = (&mut self.history.log, import.snapshot.as_ref());
        let snapshot = parts.and_then(|parts| Snapshot::write(log, &self.original, last, parts));
        record.snapshot = snapshot.as_ref().map_or(Pointer::default(), |it| it.pointer);
        import.snapshot = snapshot.or(import.snapshot.take());
        self.history.write(Record::Moment(record));
        own.unwrap_or(self.history.tree.moments.len() - 1)
    }

    fn copy_the_rest(&mut self, Import { source, copied, purpose, .. }: Import) -> MomentId {
        let (theirs, history) = (source.turns().tree(), &mut self.history);
        let ids: Vec<_> = copied.iter().map(|&it| history.tree.id(it)).collect();
        for name in &theirs.names {
            history.write(Record::Name {
                moment: ids[name.moment],
                name: name.text.clone(),
                time: name.time,
            });
        }
        for &(moment, pointer) in &theirs.unplayed {
            if let Ok(Some(frame)) = source.turns().frame(pointer) {
                let moves = history.log.append(BlockKind::Turns, frame);
                history.write(Record::Unplayed { moment: ids[moment], moves });
            }
        }
        match purpose {
            Purpose::Export(moment) => ids[moment],
            Purpose::Migration(mark) => {
                if let Some((cursor, time)) = theirs.resume_point {
                    let (moment, tip) = (ids[cursor.moment], ids[cursor.tip]);
                    history.write(Record::ResumePoint { moment, tip, time });
                }
                history.write(Record::Migrated { mark });
                theirs.left_off().map_or(0, |it| ids[it.moment])
            }
        }
    }
}
