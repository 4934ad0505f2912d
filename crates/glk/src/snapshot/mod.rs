//! Glk's whole state as bytes, for a program that is waiting for an event or has ended.

mod schema;
mod streams;
mod windows;

use std::rc::Rc;

use protocol::Fade;

use crate::clock::Clock;
use crate::events::Event;
use crate::files::Fileref;
use crate::objects::{NO_ID, Object, Objects};
use crate::sound::{Channel, Sound};
use crate::styles::{AllHints, HINTS, Hints, STYLES};
use crate::{Glk, limits};

impl Glk {
    pub fn snapshot(&self) -> Vec<u8> {
        let stored = schema::Glk {
            screen: self.screen,
            last_id: self.last_id,
            root: self.root,
            current_stream: self.current_stream,
            timer: self.timer.milliseconds,
            clock: (self.clock.time, self.clock.offset, self.clock.is_current),
            hints: [self.hints.buffer.0.clone(), self.hints.grid.0.clone()],
            streams: store(&self.streams, streams::store_stream),
            filerefs: store(&self.filerefs, |it| [it.file, it.usage]),
            channels: store(&self.channels, store_channel),
            events: self.events.iter().map(|it| it.fields()).collect(),
            polls: self.polls,
            windows: store(&self.windows, windows::store),
            files: store(&self.files, streams::store_file),
        };
        borsh::to_vec(&schema::Versioned::One(stored))
            .expect("a vector takes whatever fits in memory")
    }

    /// Another for the same host. It is not waiting until the program makes its call again. `None`
    /// if this is no state that Glk could be in.
    pub fn restored(&self, snapshot: &[u8]) -> Option<Self> {
        let schema::Versioned::One(stored) = borsh::from_slice(snapshot).ok()?;
        let schema::Glk {
            last_id, clock: (time, offset, is_current), hints: [buffer, grid], ..
        } = stored;
        let event = |[kind, window, values @ ..]: [u32; 4]| Event { kind, window, values };
        let fileref = |[file, usage]: [u32; 2]| Some(Fileref { file, usage });
        let mut glk = Self {
            last_id: Some(last_id).filter(|&it| it < NO_ID)?,
            root: stored.root,
            current_stream: stored.current_stream,
            timer: self.timer.renewed(stored.timer),
            clock: Clock { time, offset, is_current },
            hints: AllHints { buffer: load_hints(buffer)?, grid: load_hints(grid)? },
            streams: load(
                stored.streams,
                last_id,
                limits::STREAMS + 2 * limits::WINDOWS,
                streams::load_stream,
            )?,
            filerefs: load(stored.filerefs, last_id, limits::FILEREFS, fileref)?,
            channels: load(stored.channels, last_id, limits::CHANNELS, load_channel)?,
            events: stored.events.into_iter().map(event).collect(),
            polls: stored.polls,
            windows: load(stored.windows, last_id, 2 * limits::WINDOWS, windows::load)?,
            files: load(stored.files, last_id, limits::FILEREFS, streams::load_file)?,
            ..Self::new(Rc::clone(&self.host), 0, 0)
        };
        let mut tree = if glk.root == 0 { Vec::new() } else { glk.descendants(glk.root) };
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

fn store<T, S>(objects: &Objects<T>, store: fn(&T) -> S) -> schema::Objects<S> {
    objects.all().iter().map(|it| (it.id, it.rock, store(&it.value))).collect()
}

fn load<T, S>(
    stored: schema::Objects<S>,
    last_id: u32,
    most: usize,
    load: fn(S) -> Option<T>,
) -> Option<Objects<T>> {
    let object = |(id, rock, value)| Some(Object { id, rock, value: load(value)? });
    (stored.len() <= most).then_some(())?;
    Objects::of(stored.into_iter().map(object).collect::<Option<_>>()?, last_id)
}

fn load_hints(stored: schema::Hints) -> Option<Hints> {
    (stored.len() <= (STYLES * HINTS) as usize).then_some(Hints(stored))
}

fn store_channel(&Channel { volume, is_paused, sound, fade }: &Channel) -> schema::Channel {
    let sound = sound.map(|it| [it.id, it.number, it.repeats, it.notify]);
    let fade = fade.map(|(it, notify)| [it.id, it.milliseconds, notify]);
    schema::Channel { volume, is_paused, sound, fade }
}

fn load_channel(
    schema::Channel { volume, is_paused, sound, fade }: schema::Channel,
) -> Option<Channel> {
    let sound = sound.map(|[id, number, repeats, notify]| Sound { id, number, repeats, notify });
    let fade = fade.map(|[id, milliseconds, notify]| (Fade { id, milliseconds }, notify));
    Some(Channel { volume, is_paused, sound, fade })
}
