//! A reader's position by the source's own names, so that a corrected build can load it. **This is a
//! stored format**: see `docs/reference/stored-formats.md`.
//!
//! Loading one changes only what it names. A thing that the correction has added keeps the value
//! that it has, and a name that has gone is passed over. A room or a result that has only been
//! renamed is known by what readers see it called.

use std::fmt::Write;
use std::rc::Rc;

use protocol::{ChoiceKind, Error, ErrorCode, Milestone, SaveFiles};

use crate::labels::Labels;
use crate::offers::Press;
use crate::page::Page;
use crate::source::{Kind, Screens, Thing};
use crate::world::World;
use crate::{Phase, RoomMachine};

const FIRST_LINE: &str = "triptych-position 1\n";
const SAVE_POINT: &str = "save-point\n";
/// More texts in a row than this, each with only Ok, are a loop.
const MAX_OKS: usize = 100;

impl SaveFiles for RoomMachine {
    fn check_save(&self, file: &[u8]) -> Result<(), Error> {
        self.clone().load_save(file)
    }

    fn load_save(&mut self, file: &[u8]) -> Result<(), Error> {
        let refusal = |message| Error::new(ErrorCode::BadSave, message);
        let text = str::from_utf8(file)
            .ok()
            .and_then(|it| it.strip_prefix(FIRST_LINE))
            .ok_or_else(|| {
                refusal("That position was saved from a story, and this game has no such files.")
            })?;
        let (own, saved) = text.split_once(&format!("\n{SAVE_POINT}")).unwrap_or((text, ""));
        let (labels, ending) = (&self.adventure.labels, field(own, "ending"));
        let world = read_world(own, &self.world, labels);
        // A game that has been won stays so, even if its last room has gone.
        self.world = (world.or_else(|| (ending == Some("won")).then(|| self.world.clone())))
            .ok_or_else(|| refusal("That position is in a room that this adventure has not."))?;
        let before = self.save_point.as_deref().unwrap_or(&self.world);
        self.save_point = read_world(saved, before, labels).map(Rc::new);
        let player = &mut self.player;
        for (name, key) in
            [(&mut player.first_name, "first-name"), (&mut player.surname, "surname")]
        {
            *name = field(own, key).map(Into::into).or(name.take());
        }
        self.phase = match ending {
            Some(ending) => self.end(ending == "won"),
            None => self.redraw(),
        };
        Ok(())
    }

    /// A text that waits for Ok is in the middle of a rule, so this is the position after it.
    fn named_position(&self) -> Option<String> {
        let mut after = self.past_ok()?;
        let labels = &self.adventure.labels;
        let mut text = format!("{FIRST_LINE}{}", write_world(&after.world, labels)?);
        let (first_name, surname) = (after.player.first_name.take(), after.player.surname.take());
        let ending = after.ending().map(Into::into);
        for (key, value) in [("first-name", first_name), ("surname", surname), ("ending", ending)] {
            text.extend(value.map(|it| format!("{key} {it}\n")));
        }
        let saved = after.save_point.and_then(|it| write_world(&it, labels));
        Some(text + &saved.map(|it| format!("{SAVE_POINT}{it}")).unwrap_or_default())
    }

    fn is_at(&self, file: &[u8]) -> bool {
        self.past_ok().is_some_and(|mut it| {
            it.load_save(file).is_ok() && it.named_position() == self.named_position()
        })
    }
}

impl RoomMachine {
    /// The machine once every rule that waits for Ok has run. `None` if it is not then at a screen.
    fn past_ok(&self) -> Option<Self> {
        let mut machine = self.clone();
        for _ in 0..MAX_OKS {
            machine.phase = match machine.phase.clone() {
                Phase::Choosing(_, None) | Phase::Won => return Some(machine),
                Phase::Choosing(_, waiting) => machine.press(Press::Ok, waiting),
                Phase::Running(pass) => machine.run(pass, u32::MAX).ok()?,
                _ => return None,
            };
        }
        None
    }

    fn ending(&mut self) -> Option<&'static str> {
        let is_over = |phase: &Phase| matches!(phase, Phase::Choosing(all, _) if all.iter().any(|it| it.kind == ChoiceKind::Restart));
        match self.phase {
            Phase::Won => Some("won"),
            // A screen with nothing to press also offers Restart, and a correction may mend that.
            _ => (is_over(&self.phase) && !is_over(&self.redraw())).then_some("lost"),
        }
    }

    /// The rule's own text has no name, and the room's would ask its question again, so none shows.
    fn end(&mut self, is_won: bool) -> Phase {
        match self.compose(false) {
            Ok(_) => self.show(Page::default(), false),
            Err(fault) => return Phase::Faulted(fault, None),
        }
        self.conclude(if is_won { Milestone::Won } else { Milestone::Lost })
    }
}

/// What follows the key, on the last line that starts with it.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().rev().find_map(|it| it.strip_prefix(key)?.strip_prefix(' '))
}

/// `None` for an adventure that has no source.
fn write_world(world: &World, labels @ Labels { symbols, .. }: &Labels) -> Option<String> {
    let (room, screens) = symbols.rooms.get(world.room)?;
    let mut text = format!("room {room}\ntitle {}\n", labels.rooms.get(world.room)?.title);
    for it in &labels.results {
        writeln!(text, "result {} {}", world.counters[usize::from(it.counter)], it.label).ok()?;
    }
    let name_in = |all: &Screens, index: Option<usize>| all.get(index?)?.clone();
    let global = name_in(&symbols.global_screens, world.global_screen);
    for (key, name) in [("screen", name_in(screens, world.screen)), ("global-screen", global)] {
        text.extend(name.map(|it| format!("{key} {it}\n")));
    }
    for (name, Thing { kind, number, .. }) in &symbols.things {
        let value = match kind {
            Kind::Object => world.carried[usize::from(*number)].into(),
            Kind::Flag => world.flags[usize::from(*number)].into(),
            Kind::Counter => world.counters[usize::from(*number)],
        };
        writeln!(text, "{} {value} {name}", kind.keyword()).ok()?;
    }
    Some(text)
}

/// `before`, with what the text names. `None` if its room has gone.
fn read_world(
    text: &str,
    before: &World,
    labels @ Labels { symbols, .. }: &Labels,
) -> Option<World> {
    let title = field(text, "title");
    let titled = (0..symbols.rooms.len()).filter(|&it| Some(&*labels.rooms[it].title) == title);
    let only = <[usize; 1]>::try_from(titled.collect::<Vec<_>>()).ok();
    let room = symbols.room(field(text, "room")?).or(only.map(|[it]| it))?;
    let index_in = |all: &Screens, key| {
        let name = field(text, key)?;
        all.iter().position(|it| it.as_deref() == Some(name))
    };
    let mut world = World {
        room,
        screen: index_in(&symbols.rooms[room].1, "screen"),
        global_screen: index_in(&symbols.global_screens, "global-screen"),
        ..before.clone()
    };
    let read_thing = |line: &str| {
        let (keyword, rest) = line.split_once(' ')?;
        let (value, name) = rest.split_once(' ')?;
        // The `result` lines come first, so a counter's own line has the last word.
        let (keyword, name) =
            match labels.results.iter().find(|it| keyword == "result" && it.label == name) {
                Some(result) => ("counter", symbols.name_of(Kind::Counter, result.counter)?),
                None => (keyword, name),
            };
        let kind = Kind::ALL.into_iter().find(|it| it.keyword() == keyword)?;
        Some((symbols.thing(kind, name)?, value.parse::<u16>().ok()?))
    };
    for (Thing { kind, number, twin }, value) in text.lines().filter_map(read_thing) {
        match kind {
            Kind::Object => world.carried[usize::from(number)] = value != 0,
            Kind::Flag => world.flags[usize::from(number)] = (value != 0).into(),
            Kind::Counter => world.counters[usize::from(number)] = value,
        }
        match (twin.map(usize::from), kind) {
            (Some(twin), Kind::Counter) => world.counters[twin] = !value,
            (Some(twin), _) => world.flags[twin] = (value == 0).into(),
            (None, _) => {}
        }
    }
    Some(world)
}
