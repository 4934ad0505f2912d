//! A log together with the tree that its index describes.

use std::rc::Rc;

use protocol::Part;

use crate::log::{BlockKind, Log};
use crate::schema::{self, Pointer, Record};
use crate::snapshot::Snapshot;
use crate::tree::{Index, Tree};
use crate::turn::Turn;
use crate::{Failure, MomentId};

pub struct History {
    pub log: Log,
    pub tree: Tree,
}

/// What [`History::load`] found.
#[derive(Default)]
pub struct Loaded {
    /// The places of the blocks that could not be read whole.
    pub damaged: Vec<usize>,
    /// The newest resume point among them.
    pub resume_point: Option<MomentId>,
}

/// The turns of a history, in any version.
pub trait Turns {
    fn tree(&self) -> &Tree;

    /// Empty if it is damaged.
    fn turn(&self, index: Index) -> Result<Turn, Failure>;

    /// The turns that lead to `end`, oldest first.
    fn turns_to(&self, end: Index) -> Result<Vec<(Index, Turn)>, Failure> {
        self.require_turns(&mut self.tree().line(end))?;
        let mut turns = Vec::new();
        for index in self.tree().line(end) {
            turns.push((index, self.turn(index)?));
        }
        turns.reverse();
        Ok(turns)
    }

    /// Asks at once for all the blocks that these moments' turns are in.
    fn require_turns(&self, _moments: &mut dyn Iterator<Item = Index>) -> Result<(), Failure> {
        Ok(())
    }

    /// A frame of a turns block. `None` if it is damaged.
    fn frame(&self, _pointer: Pointer) -> Result<Option<&[u8]>, Failure> {
        Ok(None)
    }
}

impl History {
    pub fn new(log: Log) -> Self {
        Self { log, tree: Tree::default() }
    }

    /// Takes in what is new and readable of some blocks, of any kinds and in any order.
    pub fn load(&mut self, blocks: &[&[u8]]) -> Loaded {
        let (mut records, mut loaded) = (Vec::new(), Loaded::default());
        for (index, block) in blocks.iter().enumerate() {
            let (frames, is_whole) = self.log.load(block);
            // A whole record that cannot be decoded is a later release's.
            records.extend(frames.into_iter().filter_map(schema::decode::<Record>));
            loaded.damaged.extend((!is_whole).then_some(index));
        }
        let mut newest = 0;
        for record in &records {
            match *record {
                Record::Moment(schema::Moment { turn, snapshot, .. }) => {
                    self.log.drop_if_stale(turn);
                    self.log.drop_if_stale(snapshot);
                }
                Record::Unplayed { moves, .. } => self.log.drop_if_stale(moves),
                Record::ResumePoint { moment, time, .. } if time >= newest => {
                    (loaded.resume_point, newest) = (Some(moment), time);
                }
                _ => {}
            }
        }
        self.tree.merge(&records);
        loaded
    }

    pub fn write(&mut self, record: Record) {
        self.log.append(BlockKind::Index, &schema::encode(&record));
        self.tree.add(record);
    }

    pub fn write_turn(&mut self, turn: &Turn) -> Pointer {
        self.log.append(BlockKind::Turns, &schema::encode(&schema::Turn::from(turn)))
    }

    pub fn snapshot(
        &self,
        index: Index,
        original: &[Part],
        near: Option<&Rc<Snapshot>>,
    ) -> Result<Option<Rc<Snapshot>>, Failure> {
        Snapshot::read(&self.log, original, near, self.tree.moments[index].record.snapshot)
    }
}

impl Turns for History {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn turn(&self, index: Index) -> Result<Turn, Failure> {
        let frame = self.frame(self.tree.moments[index].record.turn)?;
        Ok(frame.and_then(schema::decode::<schema::Turn>).map(Turn::from).unwrap_or_default())
    }

    fn require_turns(&self, moments: &mut dyn Iterator<Item = Index>) -> Result<(), Failure> {
        self.log.require(moments.map(|it| self.tree.moments[it].record.turn.block))
    }

    fn frame(&self, pointer: Pointer) -> Result<Option<&[u8]>, Failure> {
        self.log.read(pointer)
    }
}
