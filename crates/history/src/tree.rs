//! Every moment that has been played to, with the branches that they form. It is what the log's
//! index says: a moment's turn and snapshot are read only when they are wanted.

use std::collections::HashMap;
use std::iter;

use xxhash_rust::xxh64::xxh64;

use crate::schema::{self, Pointer, Record};
use crate::{MomentId, Time};

/// A place in [`Tree::moments`]. A parent's is always lower than its children's.
pub type Index = usize;

pub struct Moment {
    pub record: schema::Moment,
    /// `None` at a start, and where what came before has been lost.
    pub parent: Option<Index>,
    pub branch: usize,
    /// The child that a name passes to.
    heir: Option<Index>,
}

/// A moment's first child carries its branch on, and each later child starts another.
pub struct Branch {
    pub tip: Index,
    /// The moves that it shares with the branch that it left.
    pub shared_moves: u32,
}

/// A name belongs to a moment, and moves on only with a player who had seen it there.
pub struct Name {
    pub moment: Index,
    pub text: String,
    pub time: Time,
}

/// A moment, and the end of the line that Redo follows from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor {
    pub moment: Index,
    pub tip: Index,
}

#[derive(Default)]
pub struct Tree {
    /// By id, and also by [`child_id`]. They differ for a moment that came from version 1.
    indexes: HashMap<MomentId, Index>,
    pub moments: Vec<Moment>,
    pub branches: Vec<Branch>,
    pub names: Vec<Name>,
    /// Where the game opens, and when that was said.
    pub resume_point: Option<(Cursor, Time)>,
    /// Each moment that has been the resume point, with when it became that.
    pub visits: Vec<(Time, Index)>,
    pub unplayed: Vec<(Index, Pointer)>,
    /// There is more than openings.
    pub is_played: bool,
}

/// The id of the moment that events with this digest lead to.
pub fn child_id(parent: Option<MomentId>, digest: u64) -> MomentId {
    xxh64(&digest.to_le_bytes(), parent.unwrap_or(0))
}

impl Tree {
    pub fn find(&self, id: MomentId) -> Option<Index> {
        self.indexes.get(&id).copied()
    }

    /// The moment that events with this digest have led to before.
    pub fn find_child(&self, parent: Option<Index>, digest: u64) -> Option<Index> {
        self.find(child_id(parent.map(|it| self.id(it)), digest))
    }

    /// Takes in records from any number of players, in any order.
    pub fn merge(&mut self, records: &[Record]) {
        // The moments come first, and by time.
        let time =
            |record: &Record| if let Record::Moment(it) = record { it.time } else { Time::MAX };
        let mut order: Vec<_> = records.iter().map(time).zip(0u64..).collect();
        order.sort_unstable();
        let mut places = HashMap::new();
        for (index, record) in records.iter().enumerate() {
            if let Record::Moment(it) = record {
                places.insert(it.id, index);
            }
        }
        for (_, index) in order {
            // An imported moment may be older than our copy of its parent.
            let mut line = vec![index as usize];
            while let Record::Moment(it) = &records[line[line.len() - 1]]
                && let Some(parent) = it.parent.filter(|&id| self.find(id).is_none())
                && let Some(place) = places.remove(&parent)
            {
                line.push(place);
            }
            for index in line.into_iter().rev() {
                self.add(records[index].clone());
            }
        }
    }

    /// A record about a moment that has been lost is passed over.
    pub fn add(&mut self, record: Record) -> Option<()> {
        match record {
            Record::Moment(moment) => self.add_moment(moment),
            Record::ResumePoint { moment, tip, time } => {
                let moment = self.find(moment)?;
                self.visits.push((time, moment));
                let cursor = Cursor { moment, tip: self.find(tip).unwrap_or(moment) };
                if self.resume_point.is_none_or(|(_, newest)| time >= newest) {
                    self.resume_point = Some((cursor, time));
                }
            }
            Record::Name { moment, name, time } => {
                let name = Name { moment: self.last_heir(self.find(moment)?), text: name, time };
                match self.names.iter_mut().find(|it| it.moment == name.moment) {
                    Some(old) if old.time > time => {}
                    Some(old) => *old = name,
                    None => self.names.push(name),
                }
            }
            Record::Unplayed { moment, moves } => {
                self.unplayed.push((self.find(moment)?, moves));
                self.is_played = true;
            }
            Record::Migrated { .. } => {}
        }
        Some(())
    }

    fn add_moment(&mut self, record: schema::Moment) {
        if let Some(known) = self.find(record.id) {
            // The moment has been written again, perhaps because the first copy was lost.
            let old = &mut self.moments[known].record;
            (old.turn, old.snapshot) = (record.turn, record.snapshot);
            return;
        }
        let (index, parent) = (self.moments.len(), record.parent.and_then(|id| self.find(id)));
        let continues =
            |&branch: &usize| Some(self.branches[branch].tip) == parent && !record.starts_branch;
        let branch =
            parent.map(|it| self.moments[it].branch).filter(continues).unwrap_or_else(|| {
                self.branches.push(Branch {
                    tip: index,
                    shared_moves: parent.map_or(0, |it| self.moves(it)),
                });
                self.branches.len() - 1
            });
        self.branches[branch].tip = index;
        if let Some(parent) =
            parent.filter(|&it| record.keeps_name && self.moments[it].heir.is_none())
        {
            self.moments[parent].heir = Some(index);
            self.names.iter_mut().filter(|it| it.moment == parent).for_each(|it| it.moment = index);
        }
        self.is_played |= record.parent.is_some();
        self.indexes.insert(record.id, index);
        self.indexes.entry(child_id(record.parent, record.digest)).or_insert(index);
        self.moments.push(Moment { record, parent, branch, heir: None });
    }

    /// The resume point, or else the newest moment.
    pub fn left_off(&self) -> Option<Cursor> {
        let newest = self.moments.len().checked_sub(1).map(|it| Cursor { moment: it, tip: it });
        self.resume_point.map(|(cursor, _)| cursor).or(newest)
    }

    /// `index`, then its ancestors.
    pub fn line(&self, index: Index) -> impl Iterator<Item = Index> + Clone {
        iter::successors(Some(index), |&it| self.moments[it].parent)
    }

    pub fn leads_to(&self, ancestor: Index, index: Index) -> bool {
        self.line(index).find(|&it| it <= ancestor) == Some(ancestor)
    }

    pub fn id(&self, index: Index) -> MomentId {
        self.moments[index].record.id
    }

    /// Whether its snapshot has been found unreadable. The next that comes by is then written.
    pub fn is_lost(&self, index: Index) -> bool {
        self.moments[index].record.snapshot == Pointer::default()
    }

    pub fn moves(&self, index: Index) -> u32 {
        self.moments[index].record.moves
    }

    pub fn name(&self, index: Index) -> Option<&Name> {
        self.names.iter().find(|it| it.moment == index)
    }

    /// The moment that a name given to `index` passes to.
    pub fn last_heir(&self, index: Index) -> Index {
        iter::successors(Some(index), |&it| self.moments[it].heir).last().unwrap_or(index)
    }

    /// A cursor at `moment`. It keeps to the line that ends at `tip` if the moment is on that.
    pub fn cursor(&self, moment: Index, tip: Option<Index>) -> Cursor {
        let own = self.branches[self.moments[moment].branch].tip;
        let tip = tip.filter(|&tip| tip == own || self.leads_to(moment, tip)).unwrap_or(own);
        Cursor { moment, tip }
    }
}
