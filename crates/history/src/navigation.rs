//! Going to another moment: resuming, undoing, redoing.

use protocol::{Error, ErrorCode, Input, Update, WindowUpdate};

use crate::history::Turns;
use crate::schema::Pointer;
use crate::screen::Screen;
use crate::scrollback::Scrollback;
use crate::tree::{Cursor, Index};
use crate::{Failure, MomentId, Playthrough, damaged};

/// How many moments' blocks are asked for together, to save the host some round trips.
const MOMENTS_AT_ONCE: usize = 200;
/// How many moments to try before giving up on a history. A checkpoint is among them.
const MAX_TRIES: usize = 300;

impl Playthrough {
    /// Goes to `wanted`, or else to the resume point, or else as near as can be. Says whether there
    /// was anywhere to go.
    pub fn resume(&mut self, wanted: Option<MomentId>) -> Result<bool, Failure> {
        let tree = &self.history.tree;
        let Some(Cursor { moment, tip }) = tree.left_off() else { return Ok(false) };
        let wanted = wanted.and_then(|id| tree.find(id));
        let candidates: Vec<_> =
            wanted.into_iter().chain(tree.line(moment)).take(MAX_TRIES).collect();
        for index in candidates {
            match self.jump(index, Some(tip)) {
                Err(Failure::Error(_)) => {}
                other => return other.map(|()| true),
            }
        }
        Ok(false)
    }

    pub fn go_to(&mut self, id: MomentId) -> Result<(), Failure> {
        self.go(self.history.tree.find(id))
    }

    /// Goes to just before the last move or visit, even one that has not been answered.
    pub fn undo(&mut self) -> Result<(), Failure> {
        self.go(self.before_visit()?.or(self.before_last_move()))
    }

    pub fn redo(&mut self) -> Result<(), Failure> {
        self.go(self.after_next_step()?)
    }

    pub(crate) fn before_last_move(&self) -> Option<Index> {
        let (tree, here) = (&self.history.tree, self.cursor()?.moment);
        let moves = tree.moves(here).saturating_add(self.turn.label.is_some().into());
        tree.line(here).find(|&it| tree.moves(it) < moves)
    }

    fn go(&mut self, index: Option<Index>) -> Result<(), Failure> {
        let index = index.ok_or(Error::new(ErrorCode::BadArgument, "There is no such turn."))?;
        self.jump(index, self.cursor().map(|it| it.tip))?;
        self.replay = None;
        self.set_resume_point();
        Ok(())
    }

    /// Puts the machine in a moment's state. Redo keeps to the line of `tip` if it can.
    pub(crate) fn jump(&mut self, index: Index, tip: Option<Index>) -> Result<(), Failure> {
        let history = &self.history;
        let text = self.scrollback(index)?;
        let turn = history.turn(index)?;
        let snapshot = history.snapshot(index, &self.original, self.snapshot.as_ref())?;
        let restored = snapshot.and_then(|snapshot| {
            let screen = Screen::from_part(&snapshot.parts[0])?;
            self.machine.restore(&snapshot.parts[1..]).map(|()| (snapshot, screen))
        });
        let Some((snapshot, screen)) = restored else {
            self.history.tree.moments[index].record.snapshot = Pointer::default();
            return Err(damaged("That turn").into());
        };
        self.abandon_turn();
        self.here = Some((self.history.tree.cursor(index, tip), turn));
        (self.snapshot, self.screen) = (Some(snapshot), screen);
        self.shown_place = self.screen.place();
        self.draw_again(text);
        self.postponed.push(Input::Resize { columns: self.size.0, rows: self.size.1 });
        Ok(())
    }

    /// The main window's newest text at a moment, and whether there is more before it.
    pub(crate) fn scrollback(&self, index: Index) -> Result<(Vec<Update>, bool), Failure> {
        let (mut text, mut line) = (
            Scrollback::for_main_window(self.machine.layout()),
            self.history.tree.line(index).peekable(),
        );
        for count in 0.. {
            if count % MOMENTS_AT_ONCE == 0 && !text.is_full() {
                self.history.require_turns(&mut line.clone().take(MOMENTS_AT_ONCE))?;
            }
            let Some(moment) = line.next_if(|_| !text.is_full()) else { break };
            text.prepend(self.history.turn(moment)?.text);
        }
        Ok((text.finish(), line.peek().is_some()))
    }

    /// Has the next step start with all that a blank screen needs.
    pub(crate) fn draw_again(&mut self, (text, is_cut): (Vec<Update>, bool)) {
        let main = self.machine.layout().main_window();
        let is_clear = |update: &Update| matches!(update, Update::Clear { .. });
        let (colours, rest): (Vec<_>, Vec<_>) = (self.screen.updates.iter().cloned())
            .partition(|it| Some(it.window) == main && is_clear(&it.update));
        // The page's colours may have been chosen before the text that is left.
        self.redraw = if is_cut && !text.iter().any(is_clear) { colours } else { Vec::new() };
        let addressed = |update| Some(WindowUpdate { window: main?, update });
        self.redraw.extend(text.into_iter().filter_map(addressed).chain(rest));
    }
}
