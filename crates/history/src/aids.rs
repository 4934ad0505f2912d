//! Gives the reader's aids what they need of a game and its history.

use std::rc::Rc;

use assist::Dictionary;
use assist::map::{self, Mapper, RoomMap};
use assist::typing::Vocabulary;
use protocol::{Input, Layout, Update, WindowUpdate};

use crate::history::Turns;
use crate::snapshot::Snapshot;
use crate::tree::Index;
use crate::turn::{Event, Turn};
use crate::{Failure, Playthrough};

#[derive(Default)]
pub struct Aids {
    vocabulary: Vocabulary,
    mapper: Mapper,
    /// The moments that the mapper has been given, oldest first, and the last one's snapshot.
    mapped: Vec<Index>,
    snapshot: Option<Rc<Snapshot>>,
}

impl Aids {
    pub fn read(&mut self, updates: &[WindowUpdate], layout: &Layout) {
        let main = layout.main_window();
        for it in updates.iter().filter(|it| Some(it.window) == main) {
            if let Update::Text { runs } = &it.update {
                self.vocabulary.read(runs);
            }
        }
    }

    pub fn forget_text(&mut self) {
        self.vocabulary.reset();
    }
}

impl Playthrough {
    /// The words that the game has shown, and the dictionary to look them up in.
    pub fn vocabulary(&mut self) -> (&mut Vocabulary, &dyn Dictionary) {
        (&mut self.aids.vocabulary, &*self.machine)
    }

    /// The rooms visited on the way to the present moment. Nothing is stored for the map: it reads
    /// the snapshots, `most` at a time. `None` if there is more to do.
    pub fn map(&mut self, most: usize) -> Result<Option<RoomMap>, Failure> {
        let Self { aids, history, machine, original, here, .. } = self;
        let line = here.iter().flat_map(|(cursor, _)| history.tree.line(cursor.moment));
        // Indexes rise along a line, so the mapped ones are in order.
        let mut news: Vec<_> =
            line.take_while(|it| aids.mapped.binary_search(it).is_err()).collect();
        let last_shared = match news.last() {
            Some(&oldest) => history.tree.moments[oldest].parent,
            None => here.as_ref().map(|(cursor, _)| cursor.moment),
        };
        let shared = aids.mapped.partition_point(|&it| Some(it) <= last_shared);
        if shared < aids.mapped.len() {
            aids.mapped.truncate(shared);
            aids.mapper.truncate(shared);
        }
        let is_whole = news.len() <= most;
        news.reverse();
        news.truncate(most);
        history.require_turns(&mut news.iter().copied())?;
        for index in news {
            let snapshot = history.snapshot(index, original, aids.snapshot.as_ref())?;
            let location = snapshot.as_ref().and_then(|it| machine.locate(&it.parts[1..]));
            aids.mapper
                .push(for_map(history.turn(index)?, location.unwrap_or_default()), &**machine);
            aids.mapped.push(index);
            aids.snapshot = snapshot;
        }
        Ok(if is_whole { aids.mapper.draw(most) } else { None })
    }

    /// Whether a picture's status with this id is on. `None` if it names nothing in the game.
    pub fn holds(&self, id: &str) -> Option<bool> {
        let id = id.to_lowercase();
        let (kind, subject) = id.split_once(':').map(|(kind, rest)| (kind.trim(), rest.trim()))?;
        // A status line may add to the name, as in "Kitchen (on the table)".
        let is_here = || {
            let place = self.screen.place().to_lowercase();
            let rest = place.strip_prefix(subject);
            rest.is_some_and(|it| it.is_empty() || it.starts_with(" (") || it.starts_with(", "))
        };
        // An adventure knows its rooms.
        let is_by_status = kind == "room" && self.info.kind == protocol::Kind::Story;
        if is_by_status { Some(is_here()) } else { self.machine.holds(kind, subject) }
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
