//! Events, and waiting for them.

use protocol::WindowId;

use crate::{Glk, Result, Wait};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Timer,
    Character {
        window: WindowId,
        key: u32,
    },
    /// The terminator is 0 for Enter.
    Line {
        window: WindowId,
        length: u32,
        terminator: u32,
    },
    Mouse {
        window: WindowId,
        x: u32,
        y: u32,
    },
    Arrange,
    SoundEnded {
        sound: u32,
        notify: u32,
    },
    Hyperlink {
        window: WindowId,
        link: u32,
    },
    FadeEnded {
        notify: u32,
    },
}

impl Event {
    /// The fields of an `event_t`: the type, the window and two values.
    pub fn fields(self) -> [u32; 4] {
        match self {
            Self::Timer => [1, 0, 0, 0],
            Self::Character { window, key } => [2, window.0, key, 0],
            Self::Line { window, length, terminator } => [3, window.0, length, terminator],
            Self::Mouse { window, x, y } => [4, window.0, x, y],
            Self::Arrange => [5, 0, 0, 0],
            Self::SoundEnded { sound, notify } => [7, 0, sound, notify],
            Self::Hyperlink { window, link } => [8, window.0, link, 0],
            Self::FadeEnded { notify } => [9, 0, 0, notify],
        }
    }

    pub(crate) fn from_fields([kind, window, first, second]: [u32; 4]) -> Option<Self> {
        let window = WindowId(window);
        Some(match kind {
            1 => Self::Timer,
            2 => Self::Character { window, key: first },
            3 => Self::Line { window, length: first, terminator: second },
            4 => Self::Mouse { window, x: first, y: second },
            5 => Self::Arrange,
            7 => Self::SoundEnded { sound: first, notify: second },
            8 => Self::Hyperlink { window, link: first },
            9 => Self::FadeEnded { notify: second },
            _ => return None,
        })
    }

    /// The window in which the player did this. The other events are *internal*.
    pub(crate) fn window(self) -> Option<WindowId> {
        match self {
            Self::Character { window, .. }
            | Self::Line { window, .. }
            | Self::Mouse { window, .. }
            | Self::Hyperlink { window, .. } => Some(window),
            _ => None,
        }
    }
}

impl Glk {
    pub fn select(&mut self) -> Result<Event> {
        (self.polls, self.typed_for) = (0, None);
        self.timer.end_polling();
        self.clock.end_watching();
        if let Some(event) = self.events.pop_front() {
            return Ok(event);
        }
        self.keep_open_files(false)?;
        self.forget_contents();
        self.wait_for(Wait::Event)
    }

    /// Never waits for the player or for a tick (Glk §4), though the host may be asked the time.
    pub fn poll(&mut self) -> Result<Option<Event>> {
        self.polls = self.polls.saturating_add(1);
        self.batch.work += self.events.len() as u32;
        match self.events.iter().position(|it| it.window().is_none()) {
            Some(place) => Ok(self.events.remove(place)),
            None => self.time_poll().map(|()| None),
        }
    }

    /// The program has been taken elsewhere, so it no longer wants what it has asked to be typed.
    pub fn abandon_wait(&mut self) {
        self.windows.iter_mut().for_each(|(_, it)| it.requests.keyboard = None);
        (self.wait, self.answer) = (None, None);
        self.events.retain(|it| !matches!(it, Event::Line { .. } | Event::Character { .. }));
    }

    pub(crate) fn announce(&mut self, event: Event) {
        self.events.push_back(event);
        self.wait.take_if(|it| matches!(it, Wait::Event));
    }
}
