//! Glk 0.7.6, with Gargoyle's text formatting. `docs/reference/glulx.md` lists where we depart from
//! the specification.
//!
//! Each of Glk's functions is a method of [`Glk`]. A program that has given Glk an array to keep
//! lends its [`Memory`] to the calls that may use it. Nothing blocks. A call that needs an event, a
//! file or the time fails with [`Stop::Waiting`]. The program makes the same call again once
//! [`Glk::input`] has answered.
//!
//! Real games break Glk's rules, mostly by using objects that they have closed. Such a call fails
//! with [`Stop::Mistake`] and does nothing, and [`Glk::survive`] makes a warning of that.

mod arrangement;
mod clock;
mod encoding;
mod events;
mod files;
mod fitting;
mod gestalt;
mod graphics;
mod grid;
mod input;
mod keys;
pub mod limits;
mod memory;
mod objects;
mod output;
mod pictures;
mod requests;
mod resources;
mod snapshot;
mod sound;
mod streams;
mod styles;
mod timer;
mod transfers;
pub mod unicode;
mod windows;

use std::collections::VecDeque;
use std::rc::Rc;

use protocol::{Layout, Media, Options, Request, State, Support, WindowKind};

pub use clock::{Date, Time};
pub use events::Event;
pub use files::{FileType, Usage};
pub use fitting::CELL;
pub use graphics::area;
pub use memory::{Array, Memory, Width};
pub use objects::{ChannelId, FilerefId, Id, StreamId};
pub use pictures::Scaling;
pub use protocol::{StyleName, WindowId};
pub use resources::Resources;
pub use sound::{FULL_VOLUME, Playback};
pub use streams::{Counts, FileMode, SeekFrom};
pub use styles::{Format, Hint, Ink, color};
pub use windows::{Arrangement, Method, Side, Split, WindowType};

use objects::{FileId, Objects};

/// Why a call has not returned.
#[derive(Debug, PartialEq)]
pub enum Stop {
    /// The call waits for what [`Glk::state`] says.
    Waiting,
    /// The program gave an address that cannot be read, or cannot be written to.
    Read(u32),
    Write(u32),
    /// Completes "The story ...".
    Fatal(&'static str),
    /// A misuse of Glk that the program survives. It also completes "The story ...".
    Mistake(&'static str),
}

pub type Result<T, E = Stop> = std::result::Result<T, E>;

/// What the host offers. It is the same for all of a game.
pub struct Host {
    pub resources: Resources,
    pub options: Options,
}

pub struct Glk {
    host: Rc<Host>,
    /// In characters.
    screen: [u32; 2],
    artwork: fitting::Artwork,
    /// The last number that was given to an object, a file or a sound.
    last_id: u32,
    windows: Objects<WindowId, windows::Window>,
    root: Option<WindowId>,
    /// The text buffer that last asked for a line.
    prompted_in: Option<WindowId>,
    hints: styles::AllHints,
    streams: Objects<StreamId, streams::Stream>,
    current_stream: Option<StreamId>,
    filerefs: Objects<FilerefId, files::Fileref>,
    files: Objects<FileId, files::File>,
    channels: Objects<ChannelId, sound::Channel>,
    timer: timer::Timer,
    clock: clock::Clock,
    events: VecDeque<Event>,
    wait: Option<Wait>,
    /// How often the program has polled since it last waited.
    polls: u32,
    /// The window whose line the program has been typing since then.
    typed_for: Option<WindowId>,
    /// What the host has said to a call that is about to be made again.
    answer: Option<transfers::Answer>,
    layout: Layout,
    batch: output::Batch,
}

enum Wait {
    Event,
    /// Glk waits for the time, to tell whether a program that keeps polling is due a tick.
    Poll,
    Clock,
    Transfer(transfers::Transfer),
}

/// How many objects are open. Many calls search all those of a class.
pub struct Census {
    pub windows: usize,
    pub streams: usize,
    pub files: usize,
}

impl Glk {
    pub fn new(host: Rc<Host>, columns: u32, rows: u32) -> Self {
        let mut glk = Self {
            host,
            screen: [0; 2],
            artwork: fitting::Artwork::Unknown,
            last_id: 0,
            windows: Objects::default(),
            root: None,
            prompted_in: None,
            hints: Default::default(),
            streams: Objects::default(),
            current_stream: None,
            filerefs: Objects::default(),
            files: Objects::default(),
            channels: Objects::default(),
            timer: timer::Timer::default(),
            clock: clock::Clock::default(),
            events: VecDeque::new(),
            wait: None,
            polls: 0,
            typed_for: None,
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

    pub fn census(&self) -> Census {
        Census { windows: self.windows.len(), streams: self.streams.len(), files: self.files.len() }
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

    /// Makes a warning of a mistake. The call then gives its type's default, such as 0.
    pub fn survive<T: Default>(&mut self, result: Result<T>) -> Result<T> {
        let Err(Stop::Mistake(mistake)) = result else { return result };
        self.warn(mistake);
        Ok(T::default())
    }

    fn wait_for<T>(&mut self, wait: Wait) -> Result<T> {
        self.wait = Some(wait);
        Err(Stop::Waiting)
    }

    fn new_number(&mut self) -> Result<u32> {
        self.last_id = Some(self.last_id + 1)
            .filter(|&it| it < objects::NO_ID)
            .ok_or(Stop::Fatal("has made billions of Glk objects"))?;
        Ok(self.last_id)
    }

    fn new_id<K: Id>(&mut self) -> Result<K> {
        self.new_number().map(K::new)
    }

    fn support(&self) -> Support {
        self.host.options.support
    }
}
