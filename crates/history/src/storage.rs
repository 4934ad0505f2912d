//! What a host does to keep a playthrough's log, and to lend it back.

use crate::Playthrough;
pub use crate::history::Loaded;
use crate::log::{BlockId, Log};
use crate::schema::{self, Record};
use crate::transcript::Summary;

/// What is to be kept now, all or nothing.
#[derive(Default)]
pub struct Unsaved {
    pub blocks: Vec<(BlockId, Vec<u8>)>,
    /// Where the game will open, if that has changed.
    pub resume_point: Option<Summary>,
}

impl Playthrough {
    /// Takes in blocks that the host has kept: the whole index first, and others when asked for.
    pub fn load_blocks(&mut self, blocks: &[&[u8]]) -> Loaded {
        self.history.load(blocks)
    }

    /// Takes over the blocks that an earlier playthrough of this game could not get kept.
    pub fn adopt_blocks(&mut self, blocks: &[&[u8]]) {
        self.history.load(blocks);
        blocks.iter().for_each(|block| self.history.log.mark_unsaved(block));
    }

    pub fn log(&mut self) -> &mut Log {
        &mut self.history.log
    }

    /// Whether any move has been made in this build.
    pub fn is_played(&self) -> bool {
        self.history.tree.is_played
    }

    /// About `most` bytes at a time. A game that was only looked at has no blocks to keep.
    pub fn take_unsaved(&mut self, most: usize) -> Unsaved {
        let blocks = if self.is_played() { self.history.log.take_unsaved(most) } else { vec![] };
        Unsaved { blocks, resume_point: self.new_resume_point.take() }
    }

    /// The host has lost the log. All of it that is in memory is to be kept again, and the present
    /// moment is written anew so that it depends on nothing else.
    pub fn rewrite(&mut self) {
        self.history.log.mark_all_unsaved();
        self.snapshot = None;
        let is_at_moment = self.state.is_between_turns() && self.turn.label.is_none();
        // Ticks or a new size have taken the machine past its last moment.
        if is_at_moment && !self.turn.events.is_empty() {
            self.record_moment();
        }
        let Some(cursor) = self.cursor().filter(|_| is_at_moment) else { return };
        let Some((snapshot, (_, turn))) = self.write_snapshot().zip(self.here.as_ref()) else {
            return;
        };
        let (record, turn) = (self.same_moment(cursor.moment), self.history.write_turn(turn));
        self.history.write(Record::Moment(schema::Moment { turn, snapshot, ..record }));
        self.set_resume_point();
    }
}
