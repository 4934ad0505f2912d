//! What one turn shows of where the player is, and how they got there.

use protocol::Direction;

use super::Bearing;
use crate::phrasebook::Phrasebook;
use crate::{Dictionary, Location};

/// What happened from one wait for the player to the next.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    /// The first line or choice among its inputs.
    pub command: Option<Command>,
    /// The command as the player would write it.
    pub label: String,
    /// The place that the status line names at the end of the turn.
    pub place: String,
    /// The plain text that it printed.
    pub text: String,
    /// The turn restored a saved position.
    pub is_restore: bool,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub enum Command {
    Line(String),
    /// By its id.
    Choice(u32),
}

/// A command, as far as it bears on the map.
#[derive(Clone, Default)]
pub struct Move {
    pub label: String,
    pub bearing: Option<Bearing>,
    /// The command is one plain order, so where it leads is worth showing again.
    pub is_simple: bool,
}

/// A turn without its text, small enough to keep for every one.
pub struct Observation {
    pub command: Option<Move>,
    /// The player has died, or gone to another position. No passage leads here.
    pub is_break: bool,
    /// The place that the status line names. `None` while the game waits for something other than a
    /// command.
    pub place: Option<String>,
    /// The text had that name too, as a room's heading does.
    pub is_name_confirmed: bool,
    /// How many [candidates](Location::candidates) there are, and how many are likely.
    pub count: usize,
    pub likely: usize,
    /// The index and value of each one that may have changed.
    pub changes: Vec<(usize, u16)>,
    exits: Vec<(u32, Direction)>,
}

impl Observation {
    pub fn bearing(&self) -> Option<Bearing> {
        self.command.as_ref()?.bearing
    }
}

#[derive(Default)]
pub struct Observer {
    /// The phrasebook is looked up at the first command. A game may have none.
    phrasebook: Option<Option<&'static Phrasebook>>,
    /// The room candidates as the last turn left them.
    candidates: Vec<u16>,
}

impl Observer {
    pub fn observe(
        &mut self,
        Turn { command, label, place, text, is_restore, location }: Turn,
        previous: Option<&Observation>,
        dictionary: &dyn Dictionary,
    ) -> Observation {
        let command = command.map(|command| {
            let book = *self.phrasebook.get_or_insert_with(|| Phrasebook::find(dictionary));
            Move {
                bearing: bearing_of(&command, previous, book),
                is_simple: book.is_some_and(|book| book.is_simple(&label)),
                label,
            }
        });
        let old = std::mem::replace(&mut self.candidates, location.candidates);
        let has_changed = |(index, value): &(usize, u16)| old.get(*index) != Some(value);
        Observation {
            command,
            // Every library sets a death or an ending between asterisks.
            is_break: is_restore || text.contains("*** "),
            is_name_confirmed: mentions(&text, &place),
            place: location.awaits_command.then_some(place),
            count: self.candidates.len(),
            likely: location.likely,
            changes: self.candidates.iter().copied().enumerate().filter(has_changed).collect(),
            exits: location.exits,
        }
    }

    /// After a rewind. The next observation then lists every candidate.
    pub fn forget_candidates(&mut self) {
        self.candidates.clear();
    }
}

fn bearing_of(
    command: &Command,
    previous: Option<&Observation>,
    book: Option<&Phrasebook>,
) -> Option<Bearing> {
    match command {
        Command::Line(line) => book?.bearing(line, previous.and_then(Observation::bearing)),
        Command::Choice(id) => {
            let exit = previous?.exits.iter().find(|(it, _)| it == id);
            exit.map(|&(_, direction)| direction.into())
        }
    }
}

/// A status line may add to the name, as in "Place: Kitchen (on the table)".
fn mentions(text: &str, place: &str) -> bool {
    let name = place.split(['(', ',']).next().and_then(|it| it.rsplit(':').next());
    let name = name.unwrap_or_default().trim().to_lowercase();
    !name.is_empty() && text.to_lowercase().contains(&name)
}
