//! Every moment that has been played to. It holds the log, and an index into that: a moment's
//! text and snapshot are decoded only when they are wanted.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use super::delta::Piece;
use super::log::{self, Account, Heading, Id, Record, Time};
use protocol::stored::{self, Store};

/// A place in [`Tree::moments`].
pub type Index = usize;

pub struct Moment {
    pub heading: Heading,
    /// `None` at a start, and where what came before has been lost.
    pub parent: Option<Index>,
    /// How many ancestors' snapshots its own depends on.
    pub depth: u32,
    pub branch: usize,
    /// Where its account and snapshot are in the log.
    body: Range<usize>,
}

/// A moment's first child carries its branch on, and each later child starts another.
pub struct Branch {
    pub tip: Index,
    /// The moves that it shares with the branch that it left.
    pub shared_moves: u32,
    pub name: String,
}

#[derive(Default)]
pub struct Tree {
    log: Vec<u8>,
    indexes: HashMap<Id, Index>,
    pub moments: Vec<Moment>,
    pub branches: Vec<Branch>,
    /// The moment and the tip that were last said to be the player's.
    pub here: Option<(Index, Index)>,
    /// When that was said.
    pub time: Time,
}

impl Tree {
    pub fn log(&self) -> &[u8] {
        &self.log
    }

    pub fn find(&self, id: Id) -> Option<Index> {
        self.indexes.get(&id).copied()
    }

    /// Takes in what is new and readable of a log. Says whether it was all readable.
    pub fn read(&mut self, mut bytes: &[u8]) -> bool {
        let mut is_whole = true;
        while !bytes.is_empty() {
            let before = bytes;
            let mut contents = log::take_frame(&mut bytes).unwrap_or_default();
            let frame = &before[..before.len() - bytes.len()];
            match stored::take(&mut contents) {
                Some(record) => self.add(record, frame, contents.len()),
                // Zeros would pass for one empty frame after another.
                None if frame.iter().all(|&byte| byte == 0) => return false,
                None => is_whole = false,
            }
        }
        is_whole
    }

    /// `record` must start with a [`Record`].
    pub fn write(&mut self, record: &impl Store) {
        self.read(&log::frame(record));
    }

    fn add(&mut self, record: Record, frame: &[u8], body_size: usize) {
        let end = self.log.len() + frame.len();
        let taken = match record {
            Record::Moment(heading) => self.add_moment(heading, end - body_size..end),
            Record::Here { moment, tip, time } => self.find(moment).zip(self.find(tip)).map(|it| {
                if time >= self.time {
                    (self.here, self.time) = (Some(it), time);
                }
            }),
            Record::Name { moment, name } => {
                self.find(moment).map(|it| self.branches[self.moments[it].branch].name = name)
            }
        };
        if taken.is_some() {
            self.log.extend_from_slice(frame);
        }
    }

    fn add_moment(&mut self, heading: Heading, body: Range<usize>) -> Option<()> {
        if self.find(heading.id).is_some() {
            return None;
        }
        let (index, parent) = (self.moments.len(), heading.parent.and_then(|id| self.find(id)));
        let depth = if heading.is_whole { 0 } else { self.moments[parent?].depth + 1 };
        let is_at_tip = |&branch: &usize| Some(self.branches[branch].tip) == parent;
        let branch = parent.map(|it| self.moments[it].branch).filter(is_at_tip);
        let branch = branch.unwrap_or_else(|| {
            let shared_moves = parent.map_or(0, |it| self.moments[it].heading.moves);
            self.branches.push(Branch { tip: index, shared_moves, name: String::new() });
            self.branches.len() - 1
        });
        self.branches[branch].tip = index;
        self.indexes.insert(heading.id, index);
        self.moments.push(Moment { heading, parent, depth, branch, body });
        Some(())
    }

    /// As `here`, or else the newest moment: following a link says no place.
    pub fn left_off(&self) -> Option<(Index, Index)> {
        self.here.or(self.moments.len().checked_sub(1).map(|index| (index, index)))
    }

    /// `index`, then its ancestors.
    pub fn line(&self, index: Index) -> impl Iterator<Item = Index> {
        iter::successors(Some(index), |&it| self.moments[it].parent)
    }

    pub fn moves(&self, index: Index) -> u32 {
        self.moments[index].heading.moves
    }

    /// The end of the branch that `index` is on.
    pub fn tip_after(&self, index: Index) -> Index {
        self.branches[self.moments[index].branch].tip
    }

    pub fn account(&self, index: Index) -> Account {
        stored::take(&mut self.body(index)).unwrap_or_default()
    }

    pub fn snapshot(&self, index: Index) -> Option<Vec<Piece>> {
        stored::load::<(Account, _)>(self.body(index)).map(|(_, pieces)| pieces)
    }

    fn body(&self, index: Index) -> &[u8] {
        &self.log[self.moments[index].body.clone()]
    }
}
