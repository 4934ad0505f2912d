//! What one moment shows of where the player is, and how they got there.

use super::{Bearing, Survey};
use crate::Playthrough;
use crate::log::Cause;
use crate::outline::plain_text;
use crate::phrasebook::Phrasebook;
use crate::tree::Index;
use protocol::{Input, Location};
use protocol::stored::Part;

#[derive(Default)]
pub struct Sighting {
    /// The line typed or the choice pressed, if there was one.
    pub command: Option<String>,
    pub bearing: Option<Bearing>,
    /// The player has died, or gone to another position. No passage leads here.
    pub is_break: bool,
    /// The command is one plain order, so where it leads is worth showing again.
    pub is_simple: bool,
    /// As the status line has it. `None` while the game waits for something other than a command.
    pub place: Option<String>,
    /// The text had that name too, as a room's heading does.
    pub is_named: bool,
    /// How many [candidates](Location::candidates) there are, and how many are likely.
    pub count: usize,
    pub likely: usize,
    /// Those that have changed.
    pub changes: Vec<(usize, u16)>,
}

/// What must be known of a moment to make sense of the next.
#[derive(Default)]
pub struct Before {
    moment: Option<Index>,
    snapshot: Vec<Part>,
    whereabouts: Location,
    bearing: Option<Bearing>,
}

impl Playthrough {
    /// Fills in the sightings for `line`, which is oldest first. If more than `most` are missing,
    /// it cuts the line short and says false.
    pub(super) fn look_at(
        &self,
        line: &mut Vec<Index>,
        Survey { sightings, before, .. }: &mut Survey,
        most: usize,
    ) -> bool {
        sightings.resize_with(self.tree.moments.len(), || None);
        let Some(start) = line.iter().position(|&it| sightings[it].is_none()) else { return true };
        let is_whole = line.len() - start <= most;
        line.truncate(start.saturating_add(most));

        let moment = self.tree.moments[line[start]].parent;
        if moment != before.moment {
            let snapshot = moment.and_then(|it| self.snapshot_of(it)).unwrap_or_default();
            let bearing = moment.and_then(|it| sightings[it].as_ref()?.bearing);
            *before =
                Before { moment, whereabouts: self.whereabouts(&snapshot), snapshot, bearing };
        }
        let phrasebook = self.phrasebook();
        for &index in &line[start..] {
            sightings[index] = Some(self.sighting(index, before, phrasebook));
        }
        is_whole
    }

    fn whereabouts(&self, snapshot: &[Part]) -> Location {
        snapshot.get(1..).and_then(|parts| self.machine.whereabouts(parts)).unwrap_or_default()
    }

    fn sighting(&self, index: Index, before: &mut Before, book: Option<&Phrasebook>) -> Sighting {
        let account = self.tree.account(index);
        let snapshot = self.snapshot_after(&before.snapshot, index).unwrap_or_default();
        let now = self.whereabouts(&snapshot);

        let bearing = account.causes.iter().find_map(|cause| match cause {
            Cause::Input(Input::Line { text, .. }) => {
                Some(book.and_then(|book| book.bearing(text, before.bearing)))
            }
            Cause::Input(Input::Choice { id }) => {
                let exit = before.whereabouts.exits.iter().find(|(it, _)| it == id);
                Some(exit.map(|&(_, direction)| direction.into()))
            }
            _ => None,
        });
        // A status line may add to the name, as in "Place: Kitchen (on the table)".
        let name = account.place.split(['(', ',']).next().and_then(|it| it.rsplit(':').next());
        let name = name.unwrap_or_default().trim().to_lowercase();
        let text: String = account.shown.iter().map(plain_text).collect();
        let has_changed = |&(at, value): &(usize, u16)| {
            before.whereabouts.candidates.get(at).is_none_or(|&old| old != value)
        };
        let is_restore =
            |it: &Cause| matches!(it, Cause::Position(_) | Cause::Input(Input::File { .. }));
        let sighting = Sighting {
            // Every library sets a death or an ending between asterisks.
            is_break: text.contains("*** ") || account.causes.iter().any(is_restore),
            is_simple: book.is_some_and(|book| book.is_simple(&account.label)),
            command: bearing.map(|_| account.label),
            bearing: bearing.flatten(),
            is_named: !name.is_empty() && text.to_lowercase().contains(&name),
            place: now.awaits_command.then_some(account.place),
            count: now.candidates.len(),
            likely: now.likely,
            changes: now.candidates.iter().copied().enumerate().filter(has_changed).collect(),
        };
        *before =
            Before { moment: Some(index), snapshot, whereabouts: now, bearing: sighting.bearing };
        sighting
    }
}
