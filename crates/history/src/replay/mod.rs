//! Plays a [`Route`] from the beginning, with no screen. Links, walkthroughs and new builds all
//! come through here.
//!
//! A saved position belongs to the build that wrote it. So when a route saves, the file that this
//! build writes is kept, and stands in for the old one when the route restores that.
//!
//! An adventure's route may also have a destination, by names. The moves are still played first:
//! they remake the map and the history, and give values to whatever the new build has added.

mod fit;
mod report;
mod route;

use std::collections::VecDeque;
use std::mem::take;

use protocol::{DEFAULT_BUDGET, Error, FileKind, Input, Request, Seed, Start, State};
use serde::Deserialize;
use tsify::Tsify;

pub use report::{Change, Report};
pub use route::Route;

use crate::Playthrough;
use crate::tree::Index;
use crate::turn::{self, Event};
use fit::{Fit, fit};

/// A game that wants more keys than this in a row is in a menu, and not pausing.
const MAX_PAUSES: usize = 20;

/// Whose moves are replayed.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// Someone else's. A game that has been played still opens where it did.
    Link,
    Walkthrough,
    /// The player's own. Their branch keeps its name, and any that are left unplayed are kept for
    /// the next build.
    NewBuild,
}

pub struct Replay {
    route: Route,
    purpose: Purpose,
    start: Start,
    /// The moves that have been answered: where each led, and what the game said.
    played: Vec<(Index, String)>,
    /// What is left of the move under way, and what the game has said to it so far.
    events: VecDeque<Event>,
    reply: String,
    /// Something of that move has been done to the game.
    has_begun: bool,
    pauses: usize,
    /// Each position that was saved on the way, with the digest of the file that it stands for.
    saves: Vec<(Option<u64>, Vec<u8>)>,
    /// The last moment that has been heard from.
    last_moment: Option<Index>,
    has_new_moment: bool,
    fault: Option<Error>,
    is_over: bool,
}

impl Replay {
    /// True only the first time.
    pub(crate) fn take_first_new_moment(&mut self) -> bool {
        !std::mem::replace(&mut self.has_new_moment, true)
    }

    /// What this build saved in place of `file`. Version 1 did not note which file a SAVE wrote,
    /// so there it is known only if there was just one.
    fn stand_in(&mut self, file: &[u8]) -> Option<Vec<u8>> {
        let digest = Some(turn::digest(file));
        if let [(only @ None, _)] = &mut self.saves[..] {
            *only = digest;
        }
        self.saves.iter().rfind(|it| it.0 == digest).map(|it| it.1.clone())
    }
}

impl Playthrough {
    /// Starts over for a replay. `seed` is for a route that has none.
    pub fn start_replay(&mut self, mut route: Route, purpose: Purpose, seed: Seed) {
        let opening = route.moves.first_mut().map(|it| take(&mut it.events));
        let mut events = VecDeque::from(opening.unwrap_or_default());
        let start = match events.front() {
            Some(&Event::Start(start)) => start,
            _ => Start { seed, columns: self.size.0, rows: self.size.1 },
        };
        events.retain(|it| !matches!(it, Event::Start(_)));
        self.restart(start);
        let (played, reply, has_begun, pauses, saves, last_moment) = Default::default();
        let (has_new_moment, fault, is_over) = Default::default();
        self.replay = Some(Replay {
            route,
            purpose,
            start,
            played,
            events,
            reply,
            has_begun,
            pauses,
            saves,
            last_moment,
            has_new_moment,
            fault,
            is_over,
        });
    }

    /// Does a step's work, and says whether it was the last. Either way, the host may then
    /// [finish](Playthrough::finish_replay).
    pub fn replay_some(&mut self) -> bool {
        if self.replay.as_ref().is_none_or(|it| it.is_over) {
            return true;
        }
        let stepped = self.machine.step(DEFAULT_BUDGET).map(|output| self.absorb(output));
        let is_last =
            |it: &Replay| it.events.is_empty() && it.played.len() + 1 >= it.route.moves.len();
        // Time that has passed at the last prompt is part of where a link leads.
        if stepped.is_ok()
            && self.state.is_between_turns()
            && !self.turn.events.is_empty()
            && self.replay.as_ref().is_some_and(is_last)
        {
            self.record_moment();
        }
        let Some(mut replay) = self.replay.take() else { return true };
        if let Some((cursor, turn)) = &self.here
            && replay.last_moment.replace(cursor.moment) != Some(cursor.moment)
        {
            replay.reply += &format!("\n{}", turn.reply());
        }
        replay.is_over = match stepped {
            Ok(_) => {
                self.state != State::Busy
                    && !self.play_next_event(&mut replay)
                    && !self.go_to_destination(&mut replay)
            }
            Err(fault) => {
                if replay.route.destination.is_some() {
                    // A later replay would stop at the move that faulted.
                    self.turn.forget_inputs();
                }
                replay.fault = Some(fault).filter(|_| !self.go_to_destination(&mut replay));
                replay.fault.is_some()
            }
        };
        self.replay.insert(replay).is_over
    }

    /// Does one thing to the game. False if there is nothing left that can be done.
    fn play_next_event(&mut self, replay: &mut Replay) -> bool {
        loop {
            if let Some(Event::Input(_, Input::Resize { .. } | Input::SoundEnded { .. })) =
                replay.events.front()
            {
                match replay.events.pop_front().map(|event| self.apply(event)) {
                    Some(Ok(())) => return true,
                    _ => continue,
                }
            }
            if self.state.requests() == [Request::Clock] {
                let is_time = |it: &Event| matches!(it, Event::Input(_, Input::Clock { .. }));
                let recorded = replay.events.front().is_some_and(is_time);
                return match recorded.then(|| replay.events.pop_front()).flatten() {
                    Some(time) => self.apply(time).is_ok(),
                    None => self.tell_time(0).is_ok(),
                };
            }
            if !self.state.is_between_turns() {
                return self.answer_file_request(replay);
            }
            let Some(event) = replay.events.front_mut() else {
                let Some(cursor) = self.cursor() else { return false };
                replay.played.push((cursor.moment, take(&mut replay.reply)));
                let Some(next) = replay.route.moves.get(replay.played.len()) else { return false };
                (replay.events, replay.has_begun) = (next.events.clone().into(), false);
                continue;
            };
            let label = replay.route.moves.get(replay.played.len()).map_or("", |it| &it.label);
            match fit(event, label, &self.state) {
                Fit::Skip => drop(replay.events.pop_front()),
                Fit::Pass(onward) if replay.pauses < MAX_PAUSES => {
                    replay.pauses += 1;
                    return self.apply(onward).is_ok();
                }
                Fit::Pass(_) | Fit::Stop => return false,
                Fit::Play(fitted) => {
                    match event {
                        Event::Ticks(count @ 2..) => *count -= 1,
                        _ => drop(replay.events.pop_front()),
                    }
                    // What was said during a pause is the end of the last move's reply.
                    if let Some((_, reply)) = replay.played.last_mut().filter(|_| !replay.has_begun)
                    {
                        *reply += &take(&mut replay.reply);
                    }
                    (replay.pauses, replay.has_begun) = (0, true);
                    let fitted = match fitted {
                        Event::LoadSave(file) => Event::LoadSave(self.position_for(file, replay)),
                        other => other,
                    };
                    return self.apply(fitted).is_ok();
                }
            }
        }
    }

    /// The moves have gone as far as they can. Loads the route's destination as one move more, in
    /// place of any that are left. False if there is no need, or this build has no such place.
    fn go_to_destination(&mut self, replay: &mut Replay) -> bool {
        let Replay { route, played, events, .. } = replay;
        let Some(file) = route.destination.take() else { return false };
        if self.machine.check_save(&file).is_err() {
            return false;
        }
        let is_elsewhere = !self.machine.is_at(&file);
        events.clear();
        route.moves.truncate(played.len());
        route.moves.extend(is_elsewhere.then(route::Move::default));
        route.position = route.move_count();
        is_elsewhere && self.apply(Event::LoadSave(file)).is_ok()
    }

    /// As the route did. A walkthrough keeps its saves, and restores the last.
    fn answer_file_request(&mut self, replay: &mut Replay) -> bool {
        let is_answer = |it: &Event| {
            matches!(it, Event::Saved(_) | Event::Input(_, Input::File { .. } | Input::Cancel))
        };
        let recorded = if replay.events.front().is_some_and(is_answer) {
            replay.events.pop_front()
        } else {
            None
        };
        let is_written = replay.purpose == Purpose::Walkthrough;
        let file = |bytes| Event::Input(None, Input::File { bytes });
        let cancel = Event::Input(None, Input::Cancel);
        let answer = match (self.state.requests().first(), recorded) {
            (Some(Request::Save { kind, bytes, .. }), Some(Event::Saved(digest))) => {
                replay.saves.extend((*kind == FileKind::Position).then(|| (digest, bytes.clone())));
                Event::Saved(None)
            }
            (Some(Request::Save { kind: FileKind::Position, bytes, .. }), None) if is_written => {
                replay.saves = vec![(None, bytes.clone())];
                Event::Saved(None)
            }
            (Some(Request::Restore { kind, .. }), Some(Event::Input(_, Input::File { bytes }))) => {
                file(if *kind == FileKind::Position {
                    self.position_for(bytes, replay)
                } else {
                    bytes
                })
            }
            (Some(Request::Restore { kind: FileKind::Position, .. }), None) if is_written => {
                replay.saves.last().map_or(cancel, |(_, bytes)| file(bytes.clone()))
            }
            _ => cancel,
        };
        self.apply(answer).is_ok()
    }

    /// A saved position as it is if this build takes it, and otherwise its stand-in.
    fn position_for(&self, file: Vec<u8>, replay: &mut Replay) -> Vec<u8> {
        if self.machine.check_save(&file).is_ok() {
            file
        } else {
            replay.stand_in(&file).unwrap_or(file)
        }
    }
}
