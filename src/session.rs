//! All that is kept for a game with a history. A `Playthrough` owns it, and its `Aids`, `Log` and
//! `Replay` are handles on it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use assist::map::LiveMap;
use formats::Sorted;
use history::export::Export;
use protocol::Layout;

pub struct Session {
    pub game: history::Playthrough,
    pub aids: assist::Aids,
    pub map: LiveMap<history::Playthrough>,
    /// The layout as the shell was last given it.
    pub layout: Option<Layout>,
    pub files: Sorted,
    /// The export that the game's files came in, until it has been imported.
    pub export: Option<Export>,
}

impl Session {
    /// Takes the game to another moment. If that succeeds, the aids forget the text of this one.
    pub fn jump<T, E>(
        &mut self,
        go: impl FnOnce(&mut history::Playthrough) -> Result<T, E>,
    ) -> Result<T, E> {
        go(&mut self.game).inspect(|_| self.aids.forget_text())
    }
}

/// A handle does not keep its session alive, so freeing the playthrough frees all the memory.
pub struct Handle(Weak<RefCell<Session>>);

impl Handle {
    pub fn new(session: &Rc<RefCell<Session>>) -> Self {
        Self(Rc::downgrade(session))
    }

    pub fn with<T>(&self, call: impl FnOnce(&mut Session) -> T) -> T {
        call(&mut self.session().borrow_mut())
    }

    fn session(&self) -> Rc<RefCell<Session>> {
        self.0.upgrade().expect("api/guard.js refuses the handles of a game that has been freed")
    }
}
