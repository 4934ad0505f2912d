//! Glk's whole state as bytes, for a program that is waiting for an event or has ended.

mod schema;
mod streams;
mod windows;

use std::rc::Rc;

use protocol::{Fade, StyleName, WindowId};

use crate::clock::Clock;
use crate::files::{Fileref, Usage};
use crate::fitting::Artwork;
use crate::objects::{FileId, Id, NO_ID, Object, Objects};
use crate::sound::{Channel, Playback};
use crate::styles::{AllHints, Hint, Hints};
use crate::{Event, Glk, limits};

impl Glk {
    pub fn snapshot(&self) -> Vec<u8> {
        let stored = schema::Glk {
            screen: self.screen,
            last_id: self.last_id,
            root: Id::number_or_null(self.root),
            current_stream: Id::number_or_null(self.current_stream),
            timer: self.timer.milliseconds,
            clock: (self.clock.time, self.clock.offset, self.clock.is_current),
            hints: [&self.hints.buffer, &self.hints.grid].map(store_hints),
            streams: store(&self.streams, streams::store_stream),
            filerefs: store(&self.filerefs, |it| [it.file.number(), it.usage.number()]),
            channels: store(&self.channels, store_channel),
            events: self.events.iter().map(|it| it.fields()).collect(),
            polls: self.polls,
            windows: store(&self.windows, windows::store),
            files: store(&self.files, streams::store_file),
        };
        let artwork = match self.artwork {
            Artwork::Unknown => schema::Artwork::Unknown,
            Artwork::Measured => schema::Artwork::Measured,
            Artwork::Fixed { window, width } => schema::Artwork::Fixed { window: window.0, width },
        };
        let layout = schema::Layout { prompted_in: Id::number_or_null(self.prompted_in), artwork };
        borsh::to_vec(&schema::Versioned::Two(stored, layout))
            .expect("a vector takes whatever fits in memory")
    }

    /// Another for the same host. It is not waiting until the program makes its call again. `None`
    /// if this is no state that Glk could be in.
    pub fn restored(&self, snapshot: &[u8]) -> Option<Self> {
        let (stored, layout) = match borsh::from_slice(snapshot).ok()? {
            schema::Versioned::One(stored) => (stored, schema::Layout::default()),
            schema::Versioned::Two(stored, layout) => (stored, layout),
        };
        let schema::Glk {
            last_id, clock: (time, offset, is_current), hints: [buffer, grid], ..
        } = stored;
        let fileref = |[file, usage]: [u32; 2]| {
            Some(Fileref { file: FileId::new(file), usage: Usage::from_number(usage) })
        };
        let mut glk = Self {
            last_id: Some(last_id).filter(|&it| it < NO_ID)?,
            root: Id::optional(stored.root),
            prompted_in: Id::optional(layout.prompted_in),
            artwork: match layout.artwork {
                schema::Artwork::Unknown => Artwork::Unknown,
                schema::Artwork::Measured => Artwork::Measured,
                schema::Artwork::Fixed { window, width } => {
                    Artwork::Fixed { window: WindowId(window), width }
                }
            },
            current_stream: Id::optional(stored.current_stream),
            timer: self.timer.renewed(stored.timer),
            clock: Clock::new(time, offset, is_current),
            hints: AllHints { buffer: load_hints(buffer)?, grid: load_hints(grid)? },
            streams: load(
                stored.streams,
                last_id,
                limits::STREAMS + 2 * limits::WINDOWS,
                streams::load_stream,
            )?,
            filerefs: load(stored.filerefs, last_id, limits::FILEREFS, fileref)?,
            channels: load(stored.channels, last_id, limits::CHANNELS, load_channel)?,
            events: stored.events.into_iter().map(Event::from_fields).collect::<Option<_>>()?,
            polls: stored.polls,
            windows: load(stored.windows, last_id, 2 * limits::WINDOWS, windows::load)?,
            files: load(stored.files, last_id, limits::FILEREFS, streams::load_file)?,
            ..Self::new(Rc::clone(&self.host), 0, 0)
        };
        let mut tree = glk.root.map(|it| glk.descendants(it)).unwrap_or_default();
        tree.sort_unstable();
        let is_whole = tree.into_iter().eq(glk.windows.iter().map(|(id, _)| id));
        let has_stream =
            |id, stream| glk.streams.get(stream).is_ok_and(|it| it.window() == Some(id));
        if !is_whole || !glk.windows.iter().all(|(id, it)| has_stream(id, it.stream)) {
            return None;
        }
        glk.set_screen(stored.screen[0], stored.screen[1]);
        Some(glk)
    }
}

fn store<K: Id, T, S>(objects: &Objects<K, T>, store: fn(&T) -> S) -> schema::Objects<S> {
    objects.all().iter().map(|it| (it.id.number(), it.rock, store(&it.value))).collect()
}

fn load<K: Id, T, S>(
    stored: schema::Objects<S>,
    last_id: u32,
    most: usize,
    load: fn(S) -> Option<T>,
) -> Option<Objects<K, T>> {
    let object = |(id, rock, value)| Some(Object { id: K::new(id), rock, value: load(value)? });
    (stored.len() <= most).then_some(())?;
    Objects::of(stored.into_iter().map(object).collect::<Option<_>>()?, last_id)
}

fn store_hints(Hints(hints): &Hints) -> schema::Hints {
    hints.iter().map(|&(style, hint, value)| (style as u32, hint as u32, value)).collect()
}

fn load_hints(stored: schema::Hints) -> Option<Hints> {
    (stored.len() <= StyleName::ALL.len() * Hint::ALL.len()).then_some(())?;
    let load = |(style, hint, value)| {
        Some((StyleName::from_number(style)?, Hint::from_number(hint)?, value))
    };
    stored.into_iter().map(load).collect::<Option<_>>().map(Hints)
}

fn store_channel(&Channel { volume, is_paused, sound, fade }: &Channel) -> schema::Channel {
    let sound = sound.map(|(id, it)| [id, it.sound, it.repeats, it.notify]);
    let fade = fade.map(|(it, notify)| [it.id, it.milliseconds, notify]);
    schema::Channel { volume, is_paused, sound, fade }
}

fn load_channel(
    schema::Channel { volume, is_paused, sound, fade }: schema::Channel,
) -> Option<Channel> {
    let sound = sound.map(|[id, sound, repeats, notify]| (id, Playback { sound, repeats, notify }));
    let fade =
        fade.map(|[id, milliseconds, notify]| (Fade { id, from: volume, milliseconds }, notify));
    Some(Channel { volume, is_paused, sound, fade })
}
