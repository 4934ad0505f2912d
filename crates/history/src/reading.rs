//! What the map, the status line, the library and an illustration may read of a playthrough.

use std::rc::Rc;

use assist::map::{self, Moments};
use assist::{Dictionary, banner};
use protocol::command::simplified;
use protocol::{Input, Run, Update, WindowId};

use crate::history::Turns;
use crate::snapshot::Snapshot;
use crate::turn::{Event, Turn};
use crate::{Failure, Playthrough};

impl Playthrough {
    /// The rows that a window's grid has now.
    pub fn grid(&self, window: WindowId) -> Option<&[Vec<Run>]> {
        self.screen.updates.iter().find_map(|it| match &it.update {
            Update::Grid { rows, .. } if it.window == window => Some(&rows[..]),
            _ => None,
        })
    }

    /// The title and any author of a story that has only its file's name, if the turn that led to
    /// this moment printed its banner. Some stories do that only after a prologue.
    pub fn late_banner(&self) -> Option<(String, Option<String>)> {
        let serial = self.info.serial.as_ref().filter(|_| self.info.lacks_title())?;
        banner::in_turn(&self.here.as_ref()?.1.text, serial)
    }

    /// Whether a picture's status with this id is on. `None` if it names nothing in the game.
    pub fn holds(&self, id: &str) -> Option<bool> {
        let id = simplified(id);
        let (kind, subject) = id.split_once(':').map(|(kind, rest)| (kind.trim(), rest.trim()))?;
        // A status line may add to the name, as in "Kitchen (on the table)".
        let is_here = || {
            let shown = self.screen.place();
            let whole = self.here.as_ref().filter(|_| shown == self.shown_place);
            let place = simplified(whole.map_or(&shown, |it| &it.1.place));
            let rest = place.strip_prefix(subject);
            rest.is_some_and(|it| it.is_empty() || it.starts_with(" (") || it.starts_with(", "))
        };
        // An adventure knows its rooms.
        let is_by_status = kind == "room" && self.info.kind == protocol::Kind::Story;
        if is_by_status { Some(is_here()) } else { self.machine.holds(kind, subject) }
    }
}

/// Nothing is stored for the map, so each turn's location is read from its snapshot.
impl Moments for Playthrough {
    type Failure = Failure;
    /// The last snapshot that was read. The next is stored as its differences from that one.
    type Cache = Option<Rc<Snapshot>>;

    fn line(&self) -> impl Iterator<Item = usize> {
        self.cursor().into_iter().flat_map(|it| self.history.tree.line(it.moment))
    }

    fn require(&self, moments: &[usize]) -> Result<(), Failure> {
        self.history.require_turns(&mut moments.iter().copied())
    }

    fn turn(&self, moment: usize, last: &mut Self::Cache) -> Result<map::Turn, Failure> {
        let turn = self.history.turn(moment)?;
        *last = self.history.snapshot(moment, &self.original, last.as_ref())?;
        let location = last.as_ref().and_then(|it| self.machine.locate(&it.parts[1..]));
        Ok(for_map(turn, location.unwrap_or_default()))
    }

    fn dictionary(&self) -> &dyn Dictionary {
        &*self.machine
    }
}

fn for_map(turn: Turn, location: assist::Location) -> map::Turn {
    let command = turn.events.iter().find_map(|event| match event {
        Event::Input(_, Input::Line { text, .. }) => Some(map::Command::Line(text.clone())),
        Event::Input(_, Input::Choice { id }) => Some(map::Command::Choice(*id)),
        _ => None,
    });
    let is_restore =
        |it: &Event| matches!(it, Event::LoadSave(_) | Event::Input(_, Input::File { .. }));
    let (is_restore, text) = (turn.events.iter().any(is_restore), turn.plain_text());
    map::Turn { command, label: turn.label, place: turn.place, text, is_restore, location }
}
