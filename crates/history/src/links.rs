//! A moment as the seed and inputs that lead to it. A machine is deterministic, so they lead there
//! anywhere.

use std::collections::VecDeque;

use super::log::{self, Cause};
use super::travel::damaged;
use super::{Playthrough, turn};
use protocol::{Error, ErrorCode, Wait};
use protocol::stored;

impl Playthrough {
    /// `None` if the history's start has been lost.
    pub fn link(&self) -> Option<Vec<u8>> {
        let (here, _) = self.here?;
        let line: Vec<_> = self.tree.line(here).collect();
        let past = line.iter().rev().flat_map(|&index| self.tree.account(index).causes);
        // Time that has passed at a prompt is part of what is on the screen.
        let since = self.turn.causes().iter().filter(|_| !self.turn.has_move()).cloned();
        let mut causes = Vec::new();
        past.chain(since).for_each(|cause| turn::join(&mut causes, cause));
        matches!(causes.first(), Some(Cause::Start(_))).then(|| log::frame(&causes))
    }

    /// Readies a link for [`Playthrough::replay`].
    pub fn follow(&mut self, mut link: &[u8]) -> Result<(), Error> {
        let causes: Option<Vec<Cause>> = log::take_frame(&mut link).and_then(stored::load);
        let mut script = VecDeque::from(causes.unwrap_or_default());
        let Some(Cause::Start(start)) = script.pop_front() else {
            return Err(damaged("That link"));
        };
        self.restart(start);
        self.script = script;
        Ok(())
    }

    /// Does a step's work on the link, and says whether that was the last. The line that it makes
    /// is kept, but the game does not come back to it unless the player goes on from there.
    pub fn replay(&mut self) -> Result<bool, Error> {
        let advanced = self.advance(None).map(|step| step.wait);
        let next = match advanced {
            Ok(Wait::Busy) => return Ok(false),
            Ok(_) => self.next_cause().map(|cause| self.give(cause)),
            Err(fault) => Some(Err(fault)),
        };
        if let Some(Ok(())) = next {
            return Ok(false);
        }
        if next.is_none() && !self.turn.causes().is_empty() && turn::is_rest(&self.wait) {
            self.note_moment();
        }
        let (here, _) = self.here.ok_or_else(|| damaged("That link"))?;
        self.arrive(here).ok_or_else(|| damaged("That link"))?;
        next.map_or(Ok(true), |_| {
            let moves = self.tree.moves(here);
            let message = format!("The link does not fit this game after move {moves}.");
            Err(Error::new(ErrorCode::UnexpectedInput, message))
        })
    }

    fn next_cause(&mut self) -> Option<Cause> {
        match self.script.front_mut()? {
            Cause::Ticks(count @ 2..) => {
                *count -= 1;
                Some(Cause::Ticks(1))
            }
            _ => self.script.pop_front(),
        }
    }
}
