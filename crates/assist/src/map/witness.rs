//! Finds which variable holds the location. From version 4 a story does not say, and names alone
//! would not tell one room of a maze from another. It is the one that changes when the status
//! line's name does, and otherwise only on a walk.

use super::sighting::Sighting;

/// Changing at the wrong time says more against one than missing a new name for the same room.
const FALSE_ALARM: u32 = 2;

#[derive(Clone, Default)]
struct Witness {
    value: u16,
    /// At the last command's prompt.
    last: u16,
    agreements: u32,
    faults: u32,
    /// The times that it has lost the room or found it again, as in the dark.
    lapses: u32,
}

#[derive(Default)]
pub struct Witnesses {
    all: Vec<Witness>,
    likely: usize,
    /// At the last command's prompt that had one.
    place: String,
    has_walked: bool,
}

impl Witnesses {
    pub fn hear(&mut self, sighting: &Sighting) {
        self.all.resize(self.all.len().max(sighting.count), Witness::default());
        self.likely = self.likely.max(sighting.likely);
        for &(index, value) in &sighting.changes {
            self.all[index].value = value;
        }
        self.has_walked |= sighting.bearing.is_some();
        let Some(place) = sighting.place.as_ref().filter(|it| !it.is_empty()) else { return };
        let has_moved = *place != self.place;
        for witness in &mut self.all {
            let last = std::mem::replace(&mut witness.last, witness.value);
            let is_lost = witness.value == 0 || last == 0 && !self.place.is_empty();
            match (has_moved, witness.value != last) {
                (true, true) if is_lost => witness.lapses += 1,
                (true, true) => witness.agreements += 1,
                (true, false) => witness.faults += 1,
                (false, true) if !self.has_walked => witness.faults += FALSE_ALARM,
                _ => {}
            }
        }
        (self.place, self.has_walked) = (place.clone(), false);
    }

    /// The machine has named just one, so it needs no evidence.
    pub fn is_certain(&self) -> bool {
        self.all.len() == 1
    }

    /// `None` if none is to be trusted.
    pub fn best(&self) -> Option<usize> {
        let merit = |it: &Witness| i64::from(it.agreements) - i64::from(it.faults);
        let best_of = |count| {
            let (index, best) = self
                .all
                .iter()
                .take(count)
                .enumerate()
                .min_by_key(|it| i64::from(it.1.lapses) - merit(it.1))?;
            (self.is_certain() || best.agreements > 0 && merit(best) >= 0).then_some(index)
        };
        best_of(self.likely).or_else(|| best_of(self.all.len()))
    }
}
