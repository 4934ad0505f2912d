//! What goes into a machine and comes out of it between two moments.

use std::collections::VecDeque;
use std::mem::take;

use protocol::{Error, Input, Request, Run, Start, State, Update, WindowId, text_of};
use xxhash_rust::xxh64::xxh64;

use crate::schema::{self, values};
use crate::screen::Screen;
use crate::{Playable, damaged};

/// Ticks alone make a moment once they stand for so many milliseconds.
const LONGEST_IDLE: u32 = 30_000;
/// The limit on a turn's text. If a turn prints without end, the newest text is kept.
const HEAVIEST: usize = 1 << 20;

/// The label of the move that loads a position which the game has not asked for.
pub const SAVED_POSITION: &str = "[Saved position]";

/// Something that was done to a machine.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Start(Start),
    /// With its window only where several had a request, so that one move is always one event.
    Input(Option<WindowId>, Input),
    Ticks(u32),
    /// The file that the game asked to save was kept. Its [`digest`] tells a later RESTORE of it.
    /// Version 1 noted none.
    Saved(Option<u64>),
    /// A saved position that the game had not asked for.
    LoadSave(Vec<u8>),
    /// A line of a walkthrough. What it means depends on what the game asks for.
    Command(String),
}

impl Event {
    /// Does the event to a machine that is in `state`, and gives it the form that it is noted in.
    /// `Ticks` must be of one.
    pub(crate) fn give(
        &mut self,
        machine: &mut dyn Playable,
        state: &State,
        screen: &mut Screen,
    ) -> Result<(), Error> {
        match self {
            Self::Start(_) | Self::Command(_) => return Err(damaged("That list of moves")),
            Self::Input(window, input) => {
                machine.input(*window, input.clone())?;
                window.take_if(|_| !state.has_rival_requests());
                match *input {
                    Input::Resize { columns, rows } => screen.size = (columns, rows),
                    Input::SoundEnded { id } => screen.end_sound(id),
                    _ => {}
                }
            }
            Self::Ticks(_) => machine.input(None, Input::Tick)?,
            Self::Saved(saved) => {
                machine.input(None, Input::Saved)?;
                *saved = state.requests().iter().find_map(Request::bytes).map(digest);
            }
            Self::LoadSave(file) => machine.load_save(file)?,
        }
        Ok(())
    }
}

/// How a moment was reached from its parent.
#[derive(Default)]
pub struct Turn {
    pub events: Vec<Event>,
    /// The move, as the player would call it.
    pub label: String,
    pub place: String,
    /// The moves that the story itself last said had been made.
    pub count: Option<u16>,
    /// What was added to the main window.
    pub text: Vec<Update>,
}

/// The turn that is under way.
#[derive(Default)]
pub struct OpenTurn {
    pub events: Vec<Event>,
    /// Present once the player has made a move.
    pub label: Option<String>,
    pub text: VecDeque<Update>,
    weight: usize,
    /// What the ticks stand for.
    milliseconds: u32,
}

impl OpenTurn {
    /// Notes an event that the machine has taken in `state`.
    pub fn add(&mut self, event: Event, state: &State) {
        self.label = self.label.take().or_else(|| label(&event, state));
        if let Event::Ticks(_) = event {
            self.milliseconds = self.milliseconds.saturating_add(state.timer().unwrap_or(0));
        }
        push_event(&mut self.events, event);
    }

    /// Keeps only the start and the text.
    pub fn forget_inputs(&mut self) {
        self.events.retain(|it| matches!(it, Event::Start(_)));
        (self.label, self.milliseconds) = (None, 0);
    }

    pub fn print(&mut self, update: &Update) {
        let Some(weight) = text_weight(update) else { return };
        while self.weight > HEAVIEST {
            self.weight -= self.text.pop_front().as_ref().and_then(text_weight).unwrap_or(0);
        }
        self.weight += weight;
        self.text.push_back(update.clone());
    }

    /// Whether it ends now that the machine is in `state`.
    pub fn ends_at(&self, state: &State) -> bool {
        let has_clock_stopped = self.milliseconds > 0 && state.timer().is_none();
        state.is_between_turns()
            && (self.label.is_some()
                || matches!(self.events.first(), Some(Event::Start(_)))
                || has_clock_stopped
                || self.milliseconds >= LONGEST_IDLE)
    }

    /// The finished turn's `place` is left empty.
    pub fn close(self, count: Option<u16>) -> Turn {
        let label = self.label.unwrap_or_default();
        Turn { events: self.events, label, place: String::new(), count, text: self.text.into() }
    }
}

impl Turn {
    /// All that the main window was given, as plain text.
    pub fn plain_text(&self) -> String {
        plain_text(&self.text, |_| true)
    }

    pub fn is_key(&self) -> bool {
        self.events.iter().any(|it| matches!(it, Event::Input(_, Input::Key { .. })))
    }

    pub fn is_command(&self) -> bool {
        self.events.iter().any(|it| matches!(it, Event::Input(_, Input::Line { .. })))
    }

    pub fn reply(&self) -> String {
        reply_in(&self.text)
    }

    /// The text as another interpreter's transcript has it after the command. A quotation box is
    /// drawn in the upper window there, and so is left out.
    pub fn transcribed(&self) -> String {
        let texts = self.text.iter().flat_map(|update| match update {
            Update::Text { runs } => runs.iter().map(|it| (it.style.input, &*it.text)).collect(),
            Update::Clear { .. } => vec![(false, "\n")],
            _ => Vec::new(),
        });
        texts.skip_while(|it| it.0).map(|it| it.1).collect()
    }
}

/// Ticks in a row are only counted.
pub fn push_event(events: &mut Vec<Event>, event: Event) {
    match (events.last_mut(), event) {
        (Some(Event::Ticks(count)), Event::Ticks(more)) => *count = count.saturating_add(more),
        (_, event) => events.push(event),
    }
}

/// The same events have the same digest, whichever version noted them.
pub fn digest_of(events: &[Event]) -> u64 {
    let mut stored = stored_events(events);
    for event in &mut stored {
        if let schema::Event::Saved { digest } = event {
            *digest = None;
        }
    }
    digest(&schema::encode(&stored))
}

pub fn digest(file: &[u8]) -> u64 {
    xxh64(file, 0)
}

/// About how many bytes `update` adds to a window's running text, if it is part of that.
pub fn text_weight(update: &Update) -> Option<usize> {
    const OVERHEAD: usize = 40;
    let weigh = |runs: &Vec<Run>| runs.iter().map(|run| OVERHEAD + run.text.len()).sum();
    match update {
        Update::Text { runs } => Some(weigh(runs)),
        Update::Box { rows } => Some(rows.iter().map(weigh).sum()),
        Update::Picture(picture) => Some(10 * OVERHEAD + picture.description.len()),
        Update::Clear { .. }
        | Update::Figure { .. }
        | Update::FlowBreak
        | Update::Milestone { .. } => Some(OVERHEAD),
        _ => None,
    }
}

/// What the game said, without the command or a bare prompt.
fn reply_in(updates: &[Update]) -> String {
    plain_text(updates, |run| !run.style.input).trim_end_matches([' ', '>']).trim().to_owned()
}

/// A quotation goes above the unfinished line, as it does on the screen.
pub fn plain_text(updates: &[Update], is_wanted: fn(&&Run) -> bool) -> String {
    let (mut text, mut unfinished) = (String::new(), String::new());
    for update in updates {
        let part: String = match update {
            Update::Text { runs } => runs.iter().filter(is_wanted).map(|run| &*run.text).collect(),
            Update::Box { rows } => rows.iter().map(|row| text_of(row) + "\n").collect(),
            Update::Milestone { message, .. } => format!("\n\n{message}"),
            Update::Figure { .. } | Update::Picture(_) | Update::FlowBreak => continue,
            _ => "\n".into(),
        };
        let (lines, rest) = part.split_at(part.rfind('\n').map_or(0, |at| at + 1));
        if !lines.is_empty() && !matches!(update, Update::Box { .. }) {
            text += &take(&mut unfinished);
        }
        text += lines;
        unfinished += rest;
    }
    text + &unfinished
}

/// What the history lists a move as. `None` for what is not a move.
fn label(event: &Event, state: &State) -> Option<String> {
    let input = match event {
        Event::Input(_, input) => input,
        Event::LoadSave(_) => return Some(SAVED_POSITION.into()),
        _ => return None,
    };
    let offered = |request: &Request| match (input, request) {
        (Input::Menu { id, item, .. }, Request::Menu { menus }) => {
            menus.iter().find(|menu| menu.id == *id)?.items.get(usize::from(*item)).cloned()
        }
        (Input::Choice { id }, Request::Choice { choices, .. }) => {
            choices.iter().find(|choice| choice.id == *id).map(|choice| choice.label.clone())
        }
        _ => None,
    };
    match input {
        Input::Line { text, .. } => Some(text.clone()),
        Input::Key { key } => Some(format!("[{}]", if key == " " { "Space" } else { key })),
        Input::Click { .. } => Some("[Click]".into()),
        Input::Link { label, .. } => Some(format!("[{:.80}]", label.as_deref().unwrap_or("Link"))),
        _ => state.requests().iter().find_map(offered),
    }
}

pub fn stored_events(events: &[Event]) -> Vec<schema::Event> {
    let stored = |event: &Event| {
        Some(match event.clone() {
            Event::Start(start) => schema::Event::Start(start.into()),
            Event::Input(window, input) => schema::Event::Input {
                window: window.map(|it| it.0),
                input: values::Input::of(input)?,
            },
            Event::Ticks(count) => schema::Event::Ticks(count),
            Event::Saved(digest) => schema::Event::Saved { digest },
            Event::LoadSave(file) => schema::Event::LoadSave(file),
            Event::Command(text) => schema::Event::Command(text),
        })
    };
    events.iter().filter_map(stored).collect()
}

impl From<schema::Event> for Event {
    fn from(event: schema::Event) -> Self {
        match event {
            schema::Event::Start(start) => Self::Start(start.into()),
            schema::Event::Input { window, input } => {
                Self::Input(window.map(WindowId), input.into())
            }
            schema::Event::Ticks(count) => Self::Ticks(count),
            schema::Event::Saved { digest } => Self::Saved(digest),
            schema::Event::LoadSave(file) => Self::LoadSave(file),
            schema::Event::Command(text) => Self::Command(text),
        }
    }
}

impl From<&Turn> for schema::Turn {
    fn from(Turn { events, label, place, count, text }: &Turn) -> Self {
        let status = count.map(|_| Update::Status {
            location: String::new(),
            score: None,
            moves: *count,
            time: None,
        });
        let text = text.iter().chain(&status).filter_map(values::Update::of).collect();
        Self { events: stored_events(events), label: label.clone(), place: place.clone(), text }
    }
}

impl From<schema::Turn> for Turn {
    fn from(schema::Turn { events, label, place, text }: schema::Turn) -> Self {
        let events = events.into_iter().map(Into::into).collect();
        let mut text: Vec<_> = text.into_iter().map(Into::into).collect();
        let count = match text.pop_if(|it| matches!(it, Update::Status { .. })) {
            Some(Update::Status { moves, .. }) => moves,
            _ => None,
        };
        Self { events, label, place, count, text }
    }
}
