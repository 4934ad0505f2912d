//! Finds which variable holds the location. From version 4 a story does not say, and names alone
//! would not tell one room of a maze from another. It is the one that changes when the status
//! line's name does, and otherwise only on a walk.

use super::observation::Observation;

/// Changing at the wrong time says more against one than missing a new name for the same room.
const FALSE_ALARM: u32 = 2;

#[derive(Clone, Default)]
struct Score {
    value: u16,
    /// At the last command's prompt.
    last: u16,
    agreements: u32,
    errors: u32,
    /// The times that it has lost the room or found it again, as in the dark.
    lapses: u32,
}

#[derive(Default)]
pub struct Scores {
    /// How many have been added.
    pub turns: usize,
    /// One for each [candidate](crate::Location::candidates).
    all: Vec<Score>,
    likely: usize,
    /// At the last command's prompt that had one.
    place: String,
    has_walked: bool,
}

impl Scores {
    pub fn add(&mut self, observation: &Observation) {
        self.turns += 1;
        self.all.resize(self.all.len().max(observation.count), Score::default());
        self.likely = self.likely.max(observation.likely);
        for &(index, value) in &observation.changes {
            self.all[index].value = value;
        }
        self.has_walked |= observation.bearing().is_some();
        let Some(place) = observation.place.as_ref().filter(|it| !it.is_empty()) else { return };
        let has_moved = *place != self.place;
        for score in &mut self.all {
            let last = std::mem::replace(&mut score.last, score.value);
            let is_lost = score.value == 0 || last == 0 && !self.place.is_empty();
            match (has_moved, score.value != last) {
                (true, true) if is_lost => score.lapses += 1,
                (true, true) => score.agreements += 1,
                (true, false) => score.errors += 1,
                (false, true) if !self.has_walked => score.errors += FALSE_ALARM,
                _ => {}
            }
        }
        (self.place, self.has_walked) = (place.clone(), false);
    }

    /// The machine has named just one, so it needs no evidence.
    pub fn is_certain(&self) -> bool {
        self.all.len() == 1
    }

    /// The candidate to go by. `None` if none is to be trusted.
    pub fn best(&self) -> Option<usize> {
        let net = |it: &Score| i64::from(it.agreements) - i64::from(it.errors);
        let best_of = |count| {
            let (index, best) = self
                .all
                .iter()
                .take(count)
                .enumerate()
                .min_by_key(|it| i64::from(it.1.lapses) - net(it.1))?;
            (self.is_certain() || best.agreements > 0 && net(best) >= 0).then_some(index)
        };
        best_of(self.likely).or_else(|| best_of(self.all.len()))
    }
}
