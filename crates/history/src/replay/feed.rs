//! Decides what a game is given next, as a recorded move is played on it.
//!
//! A saved position belongs to the build that wrote it. So when a move saves, the file that this
//! build writes is kept, and stands in for the old one when a later move restores that.

use std::collections::VecDeque;

use protocol::{FileKind, Input, Request, State};

use super::Move;
use super::fit::{Fit, fit};
use crate::Playable;
use crate::turn::{self, Event};

/// A game that wants more keys than this in a row is in a menu, and not pausing.
pub const MAX_PAUSES: usize = 20;

#[derive(Default)]
pub struct Feed {
    /// What is left of the move under way.
    events: VecDeque<Event>,
    label: String,
    /// The move is a written command, which says nothing of the files that it saves or restores.
    is_written: bool,
    pauses: usize,
    /// Each position that was saved on the way, with the digest of the file that it stands for.
    pub(crate) saves: Vec<(Option<u64>, Vec<u8>)>,
    /// The position that a written SAVE last kept, which a written RESTORE goes back to.
    pub(crate) last_save: Option<Vec<u8>>,
}

/// What to do to a game that is not busy.
pub enum Next {
    /// Give an event of the move, or the answer to a request for a file.
    Play(Event),
    /// Give an event that gets past a pause which the move knows nothing of.
    Pass(Event),
    /// Give an event that the game may refuse, with no harm done.
    News(Event),
    /// Tell the time, of which the move has no record.
    Time,
    /// The move has been answered.
    Done,
    /// The rest of the move does not fit.
    Stop,
}

impl Feed {
    pub fn begin(&mut self, Move { events, label, .. }: &Move) {
        self.is_written = events.iter().any(|it| matches!(it, Event::Command(_)));
        (self.events, self.label, self.pauses) = (events.clone().into(), label.clone(), 0);
    }

    /// Whether all of the move has been given.
    pub fn is_done(&self) -> bool {
        self.events.is_empty()
    }

    pub fn next(&mut self, state: &State, machine: &dyn Playable) -> Next {
        loop {
            let is_news =
                |it: &Input| matches!(it, Input::Resize { .. } | Input::SoundEnded { .. });
            if let Some(news) = self.take_if(|it| matches!(it, Event::Input(_, it) if is_news(it)))
            {
                return Next::News(news);
            }
            if state.requests() == [Request::Clock] {
                let time = self.take_if(|it| matches!(it, Event::Input(_, Input::Clock { .. })));
                return time.map_or(Next::Time, Next::Play);
            }
            if !state.is_between_turns() {
                return Next::Play(self.answer_file_request(state, machine));
            }
            let Some(event) = self.events.front_mut() else { return Next::Done };
            match fit(event, &self.label, state) {
                Fit::Skip => drop(self.events.pop_front()),
                Fit::Pass(onward) if self.pauses < MAX_PAUSES => {
                    self.pauses += 1;
                    return Next::Pass(onward);
                }
                Fit::Pass(_) | Fit::Stop => return Next::Stop,
                Fit::Play(fitted) => {
                    match event {
                        Event::Ticks(count @ 2..) => *count -= 1,
                        _ => drop(self.events.pop_front()),
                    }
                    self.pauses = 0;
                    return Next::Play(match fitted {
                        Event::LoadSave(file) => Event::LoadSave(self.position_for(file, machine)),
                        other => other,
                    });
                }
            }
        }
    }

    fn take_if(&mut self, is_it: impl Fn(&Event) -> bool) -> Option<Event> {
        self.events.front().is_some_and(is_it).then(|| self.events.pop_front())?
    }

    fn answer_file_request(&mut self, state: &State, machine: &dyn Playable) -> Event {
        use FileKind::Position;
        let recorded = self.take_if(|it| {
            matches!(it, Event::Saved(_) | Event::Input(_, Input::File { .. } | Input::Cancel))
        });
        let file = |bytes| Event::Input(None, Input::File { bytes });
        let cancel = Event::Input(None, Input::Cancel);
        match (state.requests().first(), recorded) {
            (Some(Request::Save { kind, bytes, .. }), Some(Event::Saved(digest))) => {
                self.saves.extend((*kind == Position).then(|| (digest, bytes.clone())));
                Event::Saved(None)
            }
            (Some(Request::Save { kind: Position, bytes, .. }), None) if self.is_written => {
                self.last_save = Some(bytes.clone());
                Event::Saved(None)
            }
            (Some(Request::Restore { kind, .. }), Some(Event::Input(_, Input::File { bytes }))) => {
                file(if *kind == Position { self.position_for(bytes, machine) } else { bytes })
            }
            (Some(Request::Restore { kind: Position, .. }), None) if self.is_written => {
                self.last_save.clone().map_or(cancel, file)
            }
            _ => cancel,
        }
    }

    /// A saved position as it is if this build takes it, and otherwise what this build saved in its
    /// place. Version 1 did not note which file a SAVE wrote, so that is known only if there was one.
    pub(super) fn position_for(&mut self, file: Vec<u8>, machine: &dyn Playable) -> Vec<u8> {
        if machine.check_save(&file).is_ok() {
            return file;
        }
        let digest = Some(turn::digest(&file));
        if let [(only @ None, _)] = &mut self.saves[..] {
            *only = digest;
        }
        self.saves.iter().rfind(|it| it.0 == digest).map_or(file, |it| it.1.clone())
    }
}
