//! Plays a [`Route`] from the beginning, with no screen. Links, walkthroughs and new builds all
//! come through here. A [`DryRun`] plays moves by the same rules, and keeps no history of them.
//!
//! An adventure's route may also have a destination, by names. The moves are still played first:
//! they remake the map and the history, and give values to whatever the new build has added.

mod dry_run;
mod feed;
mod fit;
mod moves;
mod report;
mod route;

use std::mem::take;

use protocol::{DEFAULT_BUDGET, Error, Seed, Start, State};
use serde::Deserialize;
use tsify::Tsify;

pub use dry_run::{Bookmark, DryRun};
pub use feed::{Feed, MAX_PAUSES, Next};
pub use moves::RecordedMove;
pub use report::Report;
pub use route::{Move, Route};

pub use crate::turn::{Event, SAVED_POSITION, digest, digest_of};

use crate::Playthrough;
use crate::tree::Index;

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
    /// Where each move that has been answered led.
    played: Vec<Index>,
    feed: Feed,
    has_new_moment: bool,
    fault: Option<Error>,
    is_over: bool,
}

impl Replay {
    /// True only the first time.
    pub(crate) fn take_first_new_moment(&mut self) -> bool {
        !std::mem::replace(&mut self.has_new_moment, true)
    }
}

impl Playthrough {
    /// Starts over for a replay. `seed` is for a route that has none.
    pub fn start_replay(&mut self, mut route: Route, purpose: Purpose, seed: Seed) {
        let mut opening = route.moves.first_mut().map(take).unwrap_or_default();
        let own = Start { seed, columns: self.size.0, rows: self.size.1 };
        let start = opening.take_start().unwrap_or(own);
        self.restart(start);
        let (played, mut feed, has_new_moment, fault, is_over): (_, Feed, _, _, _) =
            Default::default();
        feed.begin(&opening);
        self.replay =
            Some(Replay { route, purpose, start, played, feed, has_new_moment, fault, is_over });
    }

    /// Does a step's work, and says whether it was the last. Either way, the host may then
    /// [finish](Playthrough::finish_replay).
    pub fn replay_some(&mut self) -> bool {
        if self.replay.as_ref().is_none_or(|it| it.is_over) {
            return true;
        }
        let stepped = self.machine.step(DEFAULT_BUDGET).map(|output| self.absorb(output));
        let is_last =
            |it: &Replay| it.feed.is_done() && it.played.len() + 1 >= it.route.moves.len();
        // Time that has passed at the last prompt is part of where a link leads.
        if stepped.is_ok()
            && self.state.is_between_turns()
            && !self.turn.events.is_empty()
            && self.replay.as_ref().is_some_and(is_last)
        {
            self.record_moment();
        }
        let Some(mut replay) = self.replay.take() else { return true };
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
            match replay.feed.next(&self.state, &*self.machine) {
                Next::News(news) => {
                    if self.apply(news).is_ok() {
                        return true;
                    }
                }
                Next::Time => return self.tell_time(0).is_ok(),
                Next::Pass(event) | Next::Play(event) => return self.apply(event).is_ok(),
                Next::Stop => return false,
                Next::Done => {
                    let Some(cursor) = self.cursor() else { return false };
                    replay.played.push(cursor.moment);
                    let next = replay.route.moves.get(replay.played.len());
                    let Some(next) = next else { return false };
                    replay.feed.begin(next);
                }
            }
        }
    }

    /// The moves have gone as far as they can. Loads the route's destination as one move more, in
    /// place of any that are left. False if there is no need, or this build has no such place.
    fn go_to_destination(&mut self, replay: &mut Replay) -> bool {
        let Replay { route, played, feed, .. } = replay;
        let Some(file) = route.destination.take() else { return false };
        if self.machine.check_save(&file).is_err() {
            return false;
        }
        let is_elsewhere = !self.machine.is_at(&file);
        feed.begin(&Move::default());
        route.moves.truncate(played.len());
        route.moves.extend(is_elsewhere.then(Move::default));
        route.position = route.move_count();
        is_elsewhere && self.apply(Event::LoadSave(file)).is_ok()
    }
}
