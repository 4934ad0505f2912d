//! Plays moves on a bare machine. A turn comes out as a history would have recorded it, but no
//! snapshot is taken unless the host asks for one.

use std::mem::{replace, take};

use protocol::{DEFAULT_BUDGET, Error, Layout, Output, Part, Start, State};

use super::{Feed, Move, Next};
use crate::screen::Screen;
use crate::turn::{Event, OpenTurn, Turn};
use crate::{Playable, damaged};

pub struct DryRun {
    machine: Box<dyn Playable>,
    feed: Feed,
    screen: Screen,
    state: State,
    turn: OpenTurn,
}

/// A point between two turns, to come back to.
pub struct Bookmark {
    parts: Vec<Part>,
    screen: Screen,
    last_save: Option<Vec<u8>>,
}

impl DryRun {
    /// The host must [restart](Self::restart) it before the first step.
    pub fn new(machine: Box<dyn Playable>) -> Self {
        let (feed, screen, turn) = Default::default();
        Self { machine, feed, screen, state: State::Busy, turn }
    }

    /// What recorded moves have saved is kept, since a reader may start over and then restore.
    pub fn restart(&mut self, start: Start) {
        self.machine.restart(start);
        self.settle(Screen::new((start.columns, start.rows)), None);
    }

    /// `None` in the middle of a turn.
    pub fn bookmark(&mut self) -> Option<Bookmark> {
        self.state.is_between_turns().then(|| Bookmark {
            parts: self.machine.snapshot(),
            screen: self.screen.clone(),
            last_save: self.feed.last_save.clone(),
        })
    }

    pub fn go_to(&mut self, bookmark: &Bookmark) -> Result<(), Error> {
        self.machine.restore(&bookmark.parts).ok_or_else(|| damaged("That turn"))?;
        self.settle(bookmark.screen.clone(), bookmark.last_save.clone());
        // A Glulx story stands before the instruction that waits.
        self.step().map(drop)
    }

    fn settle(&mut self, screen: Screen, last_save: Option<Vec<u8>>) {
        (self.screen, self.feed.last_save) = (screen, last_save);
        (self.state, self.turn) = (State::Busy, OpenTurn::default());
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn layout(&self) -> &Layout {
        self.machine.layout()
    }

    /// As [`protocol::Machine::step`].
    pub fn step(&mut self) -> Result<Output, Error> {
        let output = self.machine.step(DEFAULT_BUDGET)?;
        self.screen.absorb(&output, self.machine.layout(), &mut self.turn);
        self.state = output.state.clone();
        Ok(output)
    }

    pub fn begin(&mut self, next: &Move) {
        self.feed.begin(next);
    }

    /// As [`Feed::next`], for the move that was begun.
    pub fn propose(&mut self) -> Next {
        self.feed.next(&self.state, &*self.machine)
    }

    pub fn give(&mut self, mut event: Event) -> Result<(), Error> {
        event.give(&mut *self.machine, &self.state, &mut self.screen)?;
        self.turn.add(event, &replace(&mut self.state, State::Busy));
        Ok(())
    }

    /// All that has been given and printed since the last call.
    pub fn take_turn(&mut self) -> Turn {
        self.screen.forget_closed_windows(self.machine.layout());
        Turn { place: self.screen.place(), ..take(&mut self.turn).close(self.screen.move_count()) }
    }
}
