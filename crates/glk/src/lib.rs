//! Glk 0.7.6, with Gargoyle's text formatting. `docs/reference/glulx.md` lists where we depart from
//! the specification.
//!
//! A program calls it by selector, as through Glk's dispatch layer, and lends its memory as a
//! [`Guest`]. Nothing blocks. A call that needs an event, a file or the time fails with
//! [`Stop::Waiting`]. The program makes the same call again once [`Glk::input`] has answered.
//!
//! Real games break Glk's rules, mostly by using objects that they have closed. Such a call gives a
//! warning, does nothing and returns 0.

mod arrangement;
mod clock;
mod dispatch;
mod events;
mod files;
mod gestalt;
mod graphics;
mod grid;
mod guest;
mod keys;
pub mod limits;
mod objects;
mod output;
mod pictures;
mod resources;
pub mod selectors;
mod snapshot;
mod sound;
mod streams;
mod styles;
mod timer;
mod unicode;
mod windows;
mod work;

use std::collections::VecDeque;
use std::rc::Rc;

use protocol::{Layout, Media, Options, Request, State, WindowId, WindowKind};

pub use arrangement::CELL;
pub use guest::{Guest, Width};
pub use resources::Resources;

use objects::{Id, Objects};

/// Why a call has not returned.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// For what [`Glk::state`] says.
    Waiting,
    /// The program has called `glk_exit`.
    Exit,
    /// The program gave an address that cannot be read, or cannot be written to.
    Read(u32),
    Write(u32),
    /// Completes "The story ...".
    Fatal(&'static str),
    /// A misuse of Glk that the program survives. [`Glk::call`] reports it as a warning.
    Mistake(&'static str),
}

type Result<T, E = Stop> = std::result::Result<T, E>;

/// What the host offers. It is the same for all of a game.
pub struct Host {
    pub resources: Resources,
    pub options: Options,
}

pub struct Glk {
    host: Rc<Host>,
    /// In characters.
    screen: [u32; 2],
    /// The last id that was given to an object, a file or a sound.
    last_id: Id,
    windows: Objects<windows::Window>,
    /// 0 if no window is open.
    root: Id,
    hints: styles::AllHints,
    streams: Objects<streams::Stream>,
    current_stream: Id,
    filerefs: Objects<files::Fileref>,
    files: Objects<files::File>,
    channels: Objects<sound::Channel>,
    timer: timer::Timer,
    clock: clock::Clock,
    events: VecDeque<events::Event>,
    wait: Option<Wait>,
    /// How often the program has polled since it last waited.
    polls: u32,
    /// The window whose line it has been typing since then, or 0.
    typed_for: Id,
    /// What the host has said to a call that is about to be made again.
    answer: Option<files::Answer>,
    layout: Layout,
    batch: output::Batch,
}

enum Wait {
    Event,
    /// For the time, to tell whether a program that keeps polling is due a tick.
    Poll,
    Clock,
    Transfer(files::Transfer),
}

impl Glk {
    pub fn new(host: Rc<Host>, columns: u32, rows: u32) -> Self {
        let mut glk = Self {
            host,
            screen: [0; 2],
            last_id: 0,
            windows: Objects::default(),
            root: 0,
            hints: Default::default(),
            streams: Objects::default(),
            current_stream: 0,
            filerefs: Objects::default(),
            files: Objects::default(),
            channels: Objects::default(),
            timer: timer::Timer::default(),
            clock: clock::Clock::default(),
            events: VecDeque::new(),
            wait: None,
            polls: 0,
            typed_for: 0,
            answer: None,
            layout: Layout::single(WindowId::NONE, WindowKind::Text),
            batch: output::Batch::default(),
        };
        glk.set_screen(columns, rows);
        glk
    }

    /// A fresh Glk for the same host. Its timer's serials carry on from this one's.
    pub fn restarted(&self, columns: u32, rows: u32) -> Self {
        Self { timer: self.timer.renewed(0), ..Self::new(Rc::clone(&self.host), columns, rows) }
    }

    pub fn host(&self) -> &Rc<Host> {
        &self.host
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn resource(&self, name: &str) -> Option<Media> {
        self.host.resources.named(name)
    }

    pub fn is_waiting(&self) -> bool {
        self.wait.is_some()
    }

    /// `Busy` unless the last call is waiting.
    pub fn state(&self) -> State {
        match &self.wait {
            None => State::Busy,
            Some(Wait::Event) => State::Waiting { requests: self.requests() },
            Some(Wait::Clock | Wait::Poll) => State::waiting_for(Request::Clock),
            Some(Wait::Transfer(transfer)) => State::waiting_for(transfer.request.clone()),
        }
    }

    fn wait_for<T>(&mut self, wait: Wait) -> Result<T> {
        self.wait = Some(wait);
        Err(Stop::Waiting)
    }

    fn new_id(&mut self) -> Result<Id> {
        self.last_id = Some(self.last_id + 1)
            .filter(|&it| it < objects::NO_ID)
            .ok_or(Stop::Fatal("has made billions of Glk objects"))?;
        Ok(self.last_id)
    }

    /// Graphics, sound, timers and links.
    fn offers_media(&self) -> bool {
        !self.host.options.text_only
    }
}
