//! Gives the reader's aids what they need of a game and its history.

use std::rc::Rc;

use assist::Dictionary;
use assist::map::{self, Mapper, RoomMap};
use assist::menu::{self, MenuRow, MenuWalk, TextMenu};
use assist::narration::{Narrator, Scene};
use assist::typing::{Vocabulary, shortcuts};
use protocol::command::simplified;
use protocol::{Input, Layout, Output, Request, Update, WindowId};

use crate::history::Turns;
use crate::snapshot::Snapshot;
use crate::tree::Index;
use crate::turn::{Event, Turn};
use crate::{Failure, Playthrough};

#[derive(Default)]
pub struct Aids {
    vocabulary: Vocabulary,
    narrator: Narrator,
    /// The menu on the screen, and the way to an item of it that has been pressed.
    menu: Option<TextMenu>,
    walk: Option<MenuWalk>,
    mapper: Mapper,
    /// The moments that the mapper has been given, oldest first, and the last one's snapshot.
    mapped: Vec<Index>,
    /// As it was last given out.
    map: RoomMap,
    snapshot: Option<Rc<Snapshot>>,
}

impl Aids {
    /// A side window is heard only while the player types there.
    pub(crate) fn read(&mut self, Output { updates, state }: &Output, layout: &Layout) {
        let main = layout.main_window();
        let typed_in = state.requests().iter().find_map(|request| match request {
            Request::Line { window, .. } | Request::Key { window, .. } => Some(*window),
            _ => None,
        });
        for it in updates.iter().filter(|it| [main, typed_in].contains(&Some(it.window))) {
            self.narrator.hear(&it.update);
            if let Update::Text { runs } = &it.update {
                self.vocabulary.read(runs);
            }
        }
    }

    pub(crate) fn forget_text(&mut self) {
        self.vocabulary.reset();
        self.walk = None;
    }

    /// Looks for a menu among some rows, which is then the one on the screen.
    pub fn find_menu(&mut self, rows: &[MenuRow]) -> Option<&TextMenu> {
        self.menu = menu::find(rows);
        self.menu.as_ref()
    }

    /// Starts for an item of that menu.
    pub fn walk_to(&mut self, item: usize) {
        self.walk = self.menu.as_ref().map(|menu| MenuWalk::new(menu, item));
    }

    /// The next key on the way there. What is printed on the way is not narrated.
    pub fn next_menu_key(&mut self) -> Option<&'static str> {
        let key = self.walk.as_mut()?.next_key(self.menu.as_ref());
        match key {
            Some(_) => self.narrator.forget(),
            None => self.walk = None,
        }
        key
    }

    /// As [`Narrator::tell`].
    pub fn narrate(
        &mut self,
        lines: Vec<String>,
        is_at_key: bool,
        menu_page: Vec<String>,
    ) -> Vec<String> {
        self.narrator.tell(Scene { lines, is_at_key, menu: self.menu.as_ref(), menu_page })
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
        let map = if is_whole { aids.mapper.draw(most) } else { None };
        Ok(map.inspect(|it| aids.map.clone_from(it)))
    }

    /// What to type or press next on the way to a room of the last map, and the room that it should
    /// lead to. As [`RoomMap::step_towards`].
    pub fn step_towards(&self, room: usize, may_guess: bool) -> Option<(String, usize)> {
        let step = self.aids.map.step_towards(room, may_guess)?;
        let text = self.state.requests().iter().find_map(|request| match (request, step.bearing) {
            (Request::Line { .. } | Request::Choice { .. }, None) => Some(step.command.to_owned()),
            (Request::Line { .. }, Some(bearing)) => shortcuts(&*self.machine)
                .directions
                .iter()
                .find(|it| it.bearing == bearing)
                .map(|it| it.word.into()),
            (Request::Choice { choices, .. }, bearing) => choices
                .iter()
                .find(|it| it.direction.map(Into::into) == bearing)
                .map(|it| it.label.clone()),
            _ => None,
        });
        Some((text.filter(|it| self.interpret(it).is_some())?, step.to))
    }

    /// As [`assist::status::parts`], for the grid that a window has now.
    pub fn status_parts(&self, window: WindowId) -> Option<Vec<String>> {
        self.screen.updates.iter().filter(|it| it.window == window).find_map(|it| {
            match &it.update {
                Update::Grid { rows, .. } => assist::status::parts(rows),
                _ => None,
            }
        })
    }

    /// Whether a picture's status with this id is on. `None` if it names nothing in the game.
    pub fn holds(&self, id: &str) -> Option<bool> {
        let id = simplified(id);
        let (kind, subject) = id.split_once(':').map(|(kind, rest)| (kind.trim(), rest.trim()))?;
        // A status line may add to the name, as in "Kitchen (on the table)".
        let is_here = || {
            let place = simplified(&self.screen.place());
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
