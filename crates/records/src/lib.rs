//! The one merge for all that a reader keeps. A second tab, an import, a restore and a migration
//! all go through it.
//!
//! A *record* is a note, a save, a name or the like. A change to it is a new *version*, whose
//! [`Clock`] says which versions it follows. [`merge`] keeps every version that no other follows. So
//! it is commutative, associative and idempotent, and two versions that were made apart both survive.
//!
//! The crate sees no contents and does no I/O. The host keeps each version under its [`Clock::id`].

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use xxhash_rust::xxh64::Xxh64;

/// A version vector: for each writer, the count of its last change that this version includes.
/// **A stored format.** The writers are in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Clock(pub Vec<(String, u64)>);

/// What the merge needs to know of a version.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Tsify)]
pub struct Stamp {
    pub clock: Clock,
    /// In milliseconds since 1970. It orders the versions that survive, and never drops one.
    pub time: u64,
    /// A hash of the contents.
    pub digest: String,
}

impl Clock {
    /// The clock of a version that replaces those that have been `seen`. Its writer's count is at
    /// least `least`.
    ///
    /// Each version of a writer must follow that writer's last, so a host takes a new name
    /// whenever it has not seen its own. Writers that share a name and count by the time of day
    /// get a record whose newest version wins.
    pub fn after(seen: &[Self], writer: &str, least: u64) -> Self {
        let mut clock = Self::default();
        for (name, count) in seen.iter().flat_map(|it| &it.0) {
            clock.raise(name, *count);
        }
        clock.raise(writer, clock.count(writer).saturating_add(1).max(least));
        clock
    }

    /// Names the version among those of its record.
    pub fn id(&self) -> String {
        let mut hash = Xxh64::new(0);
        for (writer, count) in &self.0 {
            for piece in [writer.as_bytes(), &[0], &count.to_le_bytes()] {
                hash.update(piece);
            }
        }
        format!("{:016x}", hash.digest())
    }

    fn count(&self, writer: &str) -> u64 {
        self.0.iter().find(|it| it.0 == writer).map_or(0, |it| it.1)
    }

    fn raise(&mut self, writer: &str, count: u64) {
        match self.0.binary_search_by(|it| it.0.as_str().cmp(writer)) {
            Ok(at) => self.0[at].1 = self.0[at].1.max(count),
            Err(at) => self.0.insert(at, (writer.into(), count)),
        }
    }

    fn includes(&self, other: &Self) -> bool {
        other.0.iter().all(|(writer, count)| self.count(writer) >= *count)
    }
}

impl Stamp {
    /// Every device puts versions in this order, whichever it met first.
    fn rank(&self) -> (u64, &str, &[(String, u64)]) {
        (self.time, &self.digest, &self.clock.0)
    }

    fn replaces(&self, other: &Self) -> bool {
        let is_same_version = other.clock.includes(&self.clock);
        self.clock.includes(&other.clock) && (!is_same_version || self.rank() >= other.rank())
    }
}

/// The places of the versions of one record that survive, newest first. Of two copies of a version,
/// the first is kept.
pub fn merge(versions: &[Stamp]) -> Vec<usize> {
    let mut kept: Vec<usize> = Vec::new();
    for (index, version) in versions.iter().enumerate() {
        if kept.iter().any(|&it| versions[it].replaces(version)) {
            continue;
        }
        kept.retain(|&it| !version.replaces(&versions[it]));
        kept.insert(kept.partition_point(|&it| versions[it].rank() > version.rank()), index);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `a2 b1` is a clock with two writers.
    fn stamp(clock: &str, time: u64) -> Stamp {
        let count = |it: &str| (it[..1].to_owned(), it[1..].parse().unwrap());
        Stamp { clock: Clock(clock.split(' ').map(count).collect()), time, digest: String::new() }
    }

    #[test]
    fn a_version_replaces_only_those_that_it_follows_whatever_the_time() {
        for (versions, expected) in [
            ([("a1", 9), ("a2", 1)], vec![1]),
            ([("a1 b1", 1), ("a1", 9)], vec![0]),
            ([("a1 b1", 1), ("a2", 2)], vec![1, 0]),
            ([("a1", 2), ("b1", 1)], vec![0, 1]),
            ([("a1", 1), ("a1", 1)], vec![0]),
            ([("a1", 1), ("a1", 2)], vec![1]),
        ] {
            let stamps = versions.map(|(clock, time)| stamp(clock, time));
            assert_eq!(merge(&stamps), expected, "{versions:?}");
        }
    }

    #[test]
    fn a_clock_follows_all_that_were_seen() {
        let seen = [stamp("a2 c1", 0).clock, stamp("a1 d4", 0).clock];
        assert_eq!(Clock::after(&seen, "b", 0), stamp("a2 b1 c1 d4", 0).clock);
        assert_eq!(Clock::after(&seen, "a", 0), stamp("a3 c1 d4", 0).clock);
        assert_eq!(Clock::after(&seen, "d", 70), stamp("a2 c1 d70", 0).clock);
    }
}
