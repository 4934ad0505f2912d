//! All that is kept for a game with a history. A `Playthrough` owns it, and its `Aids`, `Log` and
//! `Replay` are handles on it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use assist::map::LiveMap;
use formats::Sorted;
use history::export::Export;
use protocol::{DEFAULT_BUDGET, Error, Input, Layout, Output, Update, WindowId};

pub struct Session {
    pub game: history::Playthrough,
    pub aids: assist::Aids,
    pub map: LiveMap<history::Playthrough>,
    /// The layout as the shell was last given it.
    pub layout: Option<Layout>,
    pub files: Sorted,
    /// The export that the game's files came in, until it has been imported.
    pub export: Option<Export>,
    #[cfg(feature = "recording")]
    pub recorder: Option<glkote::Recorder>,
}

impl Session {
    pub fn new(game: history::Playthrough, files: Sorted, export: Option<Export>) -> Self {
        let (aids, map, layout) = Default::default();
        Self {
            game,
            aids,
            map,
            layout,
            files,
            export,
            #[cfg(feature = "recording")]
            recorder: None,
        }
    }

    pub fn step(&mut self) -> Result<Output, Error> {
        #[cfg(feature = "recording")]
        let is_redraw = self.game.will_redraw();
        let output = self.game.step(DEFAULT_BUDGET)?;
        let layout = self.game.machine().layout();
        self.aids.read(&output, layout);
        #[cfg(feature = "recording")]
        self.recorder.iter_mut().for_each(|it| it.output(&output, layout, is_redraw));
        Ok(output)
    }

    pub fn input(&mut self, window: Option<WindowId>, input: Input) -> Result<(), Error> {
        #[cfg(feature = "recording")]
        if let Some(recorder) = &mut self.recorder {
            let state = self.game.state().clone();
            self.game.input(window, input.clone())?;
            recorder.input(&state, window, &input);
            return Ok(());
        }
        self.game.input(window, input)
    }

    /// Tells any recorder of a typed remark, and gives what the story's own logs gain.
    pub fn log_remark(&mut self, text: &str) -> Vec<Update> {
        #[cfg(feature = "recording")]
        if let Some(recorder) = &mut self.recorder {
            let (state, layout) = (self.game.state(), self.game.machine().layout());
            recorder.aside(&format!("* {text}"), &self.game.prompt(), state, layout);
        }
        self.game.log_remark(text)
    }

    /// The game goes on from its start or from a saved position, and what it says next is new.
    pub fn note_fresh_start(&mut self) {
        #[cfg(feature = "recording")]
        self.recorder.iter_mut().for_each(glkote::Recorder::interrupt);
    }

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
