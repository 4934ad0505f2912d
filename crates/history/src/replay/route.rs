//! The moves to replay, from wherever they come: a history, a link or a walkthrough.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use protocol::command::Typed;
use protocol::{Error, ErrorCode, Input, Start};

use crate::history::Turns;
use crate::tree::Cursor;
use crate::turn::{Event, push_event, stored_events};
use crate::{Failure, MomentId, Playthrough, StoredLog, damaged, log, schema, v1};

/// Some 200,000 moves, once inflated.
const LARGEST_LINK: usize = 4 << 20;

#[derive(Default)]
pub struct Route {
    /// The opening, and then each move.
    pub moves: Vec<Move>,
    /// How many of the moves the player had made. The rest had been undone.
    pub(crate) position: usize,
    /// Where the player was then.
    pub(crate) place: String,
    /// What the player called the branch, or nothing. No stored form of a route has it.
    pub(crate) name: String,
    /// The named position that the player is to end at, wherever the moves lead. It is not stored.
    pub(crate) destination: Option<Vec<u8>>,
}

#[derive(Clone, Default)]
pub struct Move {
    pub events: Vec<Event>,
    /// Finds a choice or a menu's item again, since their numbers change from build to build.
    pub label: String,
    /// What the game said to it.
    pub reply: String,
}

impl Move {
    /// A command, a key or a label, as a walkthrough has it.
    pub fn written(command: &str) -> Self {
        let events = vec![Event::Command(command.into())];
        Self { events, label: command.into(), reply: String::new() }
    }

    /// Takes out the event that an opening starts with.
    pub fn take_start(&mut self) -> Option<Start> {
        let start = if let Some(&Event::Start(it)) = self.events.first() { Some(it) } else { None };
        self.events.retain(|it| !matches!(it, Event::Start(_)));
        start
    }
}

impl Route {
    /// Not counting the opening.
    pub fn move_count(&self) -> usize {
        self.moves.len().saturating_sub(1)
    }

    /// The line that a log was left on. It needs no machine, so the log may be of another build.
    pub fn in_log(log: &StoredLog) -> Self {
        let along = |cursor| Self::along(log.turns(), cursor).ok();
        log.turns().tree().left_off().and_then(along).unwrap_or_default()
    }

    /// Has the replay end at a [named position](protocol::SaveFiles::named_position). The moves
    /// that had been undone are left out.
    pub fn ending_at(mut self, position: String) -> Self {
        self.moves.truncate(self.position.saturating_add(1));
        Self { destination: Some(position.into()), ..self }
    }

    /// The other, if it goes the same way as this one and further. This one's name is the newer.
    pub fn or_longer(self, other: Self) -> Self {
        let is_same_way = self.moves.iter().zip(&other.moves).all(|(a, b)| a.label == b.label);
        if !is_same_way || other.moves.len() <= self.moves.len() {
            return self;
        }
        if self.name.is_empty() { other } else { Self { name: self.name, ..other } }
    }

    /// To the cursor's tip, and on through any moves that a replay left unplayed there.
    fn along(history: &dyn Turns, cursor: Cursor) -> Result<Self, Failure> {
        let (tree, mut route) = (history.tree(), Self::default());
        // Another player may have carried the branch on, and its name with it.
        let name = tree.name(cursor.tip).or_else(|| tree.name(tree.cursor(cursor.tip, None).tip));
        route.name = name.map(|it| it.text.clone()).unwrap_or_default();
        let (mut last_count, mut unplayed) = (None, None);
        for (index, turn) in history.turns_to(cursor.tip)? {
            // A moment that only time has led to belongs to the move before it.
            if last_count.replace(tree.moves(index)) != last_count {
                route.moves.push(Move { label: turn.label.clone(), ..Move::default() });
                unplayed = None;
            }
            unplayed = tree.unplayed.iter().rfind(|it| it.0 == index).or(unplayed);
            if index == cursor.moment {
                (route.position, route.place) = (route.move_count(), turn.place.clone());
            }
            let Some(last) = route.moves.last_mut() else { continue };
            last.reply += &format!("\n{}", turn.reply());
            turn.events.into_iter().for_each(|event| push_event(&mut last.events, event));
        }
        let frame = unplayed.map(|&(_, pointer)| history.frame(pointer)).transpose()?.flatten();
        if let Some(rest) = frame.and_then(Self::from_frame) {
            if route.position == route.move_count() && rest.position > 0 {
                (route.position, route.place) =
                    (route.position.saturating_add(rest.position), rest.place);
            }
            route.moves.extend(rest.moves);
        }
        Ok(route)
    }

    /// `None` if the file is something else, such as prose or a program's source.
    pub fn from_walkthrough(file: &[u8]) -> Option<Self> {
        let text = formats::text::decode(file).ok()?;
        let commands = formats::written::walkthrough(text).ok()?.into_iter();
        let moves = commands.filter_map(|(_, it)| match it {
            Typed::Command(command) => Some(Move::written(command)),
            Typed::Remark(_) => None,
        });
        Some(Self::to_the_end([Move::default()].into_iter().chain(moves).collect()))
    }

    /// A link's data, in either version. A sentence around the link may have added its stop.
    pub fn from_link(data: &str) -> Result<Self, Error> {
        let is_foreign = |it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it);
        let data = data.split(is_foreign).next().unwrap_or_default();
        let deflated = URL_SAFE_NO_PAD.decode(data).unwrap_or_default();
        let bytes = formats::zip::inflate_up_to(&deflated, LARGEST_LINK).unwrap_or_default();
        let moves = match bytes.split_first() {
            Some((&schema::VERSION, mut rest)) => {
                log::take_frame(&mut rest).flatten().and_then(Self::from_frame).map(|it| it.moves)
            }
            _ => v1::link(&bytes).map(|events| vec![Move { events, ..Move::default() }]),
        };
        moves.map(Self::to_the_end).filter(Self::has_start).ok_or_else(|| damaged("That link"))
    }

    /// `moves` starts with the opening.
    pub fn to_the_end(moves: Vec<Move>) -> Self {
        Self { position: moves.len().saturating_sub(1), moves, ..Self::default() }
    }

    fn has_start(&self) -> bool {
        matches!(self.moves.first().and_then(|it| it.events.first()), Some(Event::Start(_)))
    }

    /// For the host to hand to another playthrough. This is not a stored format.
    pub fn to_bytes(&self) -> Vec<u8> {
        schema::encode(&(self.to_stored(), &self.name))
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        schema::decode(bytes).map(|(stored, name)| Self { name, ..Self::from_stored(stored) })
    }

    /// The contents of a frame of a link or a log.
    pub(super) fn to_frame(&self) -> Vec<u8> {
        schema::encode(&self.to_stored())
    }

    pub(super) fn from_frame(frame: &[u8]) -> Option<Self> {
        schema::decode(frame).map(Self::from_stored)
    }

    fn to_stored(&self) -> schema::Route {
        let stored = |it: &Move| schema::Move {
            events: stored_events(&it.events),
            label: it.label.clone(),
            reply: it.reply.clone(),
        };
        let (moves, place) = (self.moves.iter().map(stored).collect(), self.place.clone());
        schema::Route { moves, position: self.position as u32, place }
    }

    fn from_stored(schema::Route { moves, position, place }: schema::Route) -> Self {
        let running = |schema::Move { events, label, reply }| Move {
            events: events.into_iter().map(Into::into).collect(),
            label,
            reply,
        };
        let moves = moves.into_iter().map(running).collect();
        Self { moves, position: position as usize, place, ..Self::default() }
    }
}

impl Playthrough {
    /// The line being followed, for another build to play.
    pub fn route(&self) -> Result<Route, Failure> {
        let Some(cursor) = self.cursor() else { return Ok(Route::default()) };
        let mut route = Route::along(&self.history, cursor)?;
        let made = self.history.tree.line(cursor.moment).last().map_or(0, |first| {
            self.history.tree.moves(cursor.moment).saturating_sub(self.history.tree.moves(first))
                as usize
        });
        // The move that the game has stopped on is likely the one that has been mended.
        if let Some(label) = self.turn.label.clone()
            && route.moves.get(made + 1).is_none_or(|next| next.label != label)
        {
            route.moves.truncate(made + 1);
            route.moves.push(Move {
                events: self.turn.events.clone(),
                label,
                reply: String::new(),
            });
            // After an undo, the move would have started a branch of its own.
            let name = if cursor.moment == cursor.tip { route.name } else { String::new() };
            route = Route { name, ..Route::to_the_end(route.moves) };
        }
        Ok(route)
    }

    /// The data of a link to a moment, or else to the present, to be deflated.
    pub fn link(&self, to: Option<MomentId>) -> Result<Vec<u8>, Failure> {
        let (mut moves, mut is_whole) = (Vec::new(), true);
        let here = self.cursor().map(|it| it.moment);
        if let Some(moment) = to.map_or(here, |id| self.history.tree.find(id)) {
            for (_, turn) in self.history.turns_to(moment)? {
                is_whole &= !turn.events.is_empty();
                push_for_link(&mut moves, turn.events, turn.label);
            }
        }
        // Time that has passed at a prompt is part of what is on the screen.
        if self.turn.label.is_none() && to.is_none() {
            push_for_link(&mut moves, self.turn.events.clone(), String::new());
        }
        let route = Route::to_the_end(moves);
        let link = [vec![schema::VERSION], log::frame(&route.to_frame())].concat();
        match is_whole && route.has_start() && link.len() <= LARGEST_LINK {
            true => Ok(link),
            false => Err(Error::new(ErrorCode::TooLarge, "This history can have no link.").into()),
        }
    }
}

/// A link must be short, so it has a label only where a replay needs one.
fn push_for_link(moves: &mut Vec<Move>, events: Vec<Event>, label: String) {
    let is_by_label =
        |it: &Event| matches!(it, Event::Input(_, Input::Choice { .. } | Input::Menu { .. }));
    let label = if events.iter().any(is_by_label) { label } else { String::new() };
    match moves.last_mut() {
        Some(last) if events.iter().all(|it| matches!(it, Event::Ticks(_))) => {
            events.into_iter().for_each(|event| push_event(&mut last.events, event));
        }
        _ => moves.push(Move { events, label, reply: String::new() }),
    }
}
