//! Streams, to windows, memory, files and resources.

use crate::files::Encoding;
use crate::guest::{Array, Guest, Width};
use crate::objects::Id;
use crate::{Glk, Result, Stop, limits, work};

const READ: usize = 0;
const WRITTEN: usize = 1;

pub struct Stream {
    pub target: Target,
    pub mode: Mode,
    /// In characters of memory, or in bytes of a file or resource.
    pub position: u32,
    /// The characters that have been read, and written.
    pub counts: [u32; 2],
}

#[derive(Clone, Copy)]
pub enum Target {
    Window(Id),
    /// One that is only for writing ends where that has reached.
    Memory {
        array: Array,
        end: u32,
    },
    File(Id, Encoding),
    Resource(u32, Encoding),
}

/// As `glk_stream_open_file` has it.
#[derive(Clone, Copy, PartialEq)]
pub struct Mode(pub u32);

impl Mode {
    pub const WRITE: Self = Self(1);
    pub const READ: Self = Self(2);
    pub const APPEND: Self = Self(5);

    fn writes(self) -> bool {
        self.0 & 1 != 0
    }

    fn reads(self) -> bool {
        self.0 & 2 != 0
    }
}

impl Stream {
    pub fn of_window(id: Id) -> Self {
        Self { target: Target::Window(id), mode: Mode::WRITE, position: 0, counts: [0; 2] }
    }

    pub fn window(&self) -> Option<Id> {
        if let Target::Window(id) = self.target { Some(id) } else { None }
    }

    pub fn file(&self) -> Option<Id> {
        if let Target::File(id, _) = self.target { Some(id) } else { None }
    }

    /// What the program's positions are multiplied by.
    fn unit(&self) -> u32 {
        match self.target {
            Target::File(_, Encoding::Words) | Target::Resource(_, Encoding::Words) => 4,
            _ => 1,
        }
    }
}

impl Glk {
    pub(crate) fn open_stream(
        &mut self,
        target: Target,
        mode: Mode,
        position: u32,
        rock: u32,
    ) -> Result<Id> {
        if self.streams.len() >= limits::STREAMS {
            return Ok(0);
        }
        let id = self.new_id()?;
        Ok(self.streams.add(id, rock, Stream { target, mode, position, counts: [0; 2] }))
    }

    pub(crate) fn open_memory(&mut self, array: Array, mode: Mode, rock: u32) -> Result<Id> {
        let end = if mode == Mode::WRITE { 0 } else { array.length };
        self.open_stream(Target::Memory { array, end }, mode, 0, rock)
    }

    pub(crate) fn open_resource(&mut self, number: u32, width: Width, rock: u32) -> Result<Id> {
        let Some((_, is_text)) = self.host.resources.data(number) else { return Ok(0) };
        self.open_stream(
            Target::Resource(number, Encoding::of(width, is_text)),
            Mode::READ,
            0,
            rock,
        )
    }

    /// Gives its counts.
    pub(crate) fn close_stream(&mut self, id: Id) -> Result<[u32; 2]> {
        let &Stream { target, counts, .. } = self.streams.get(id)?;
        match target {
            Target::Window(_) => return Err(Stop::Mistake("closed a window’s stream")),
            Target::File(file, _) => self.keep_file(file)?,
            _ => {}
        }
        self.forget_stream(id)?;
        Ok(counts)
    }

    pub(crate) fn forget_stream(&mut self, id: Id) -> Result<()> {
        if self.streams.remove(id)?.file().is_some() {
            self.forget_unused_files();
        }
        let echoes = self.windows.iter_mut().map(|(_, it)| &mut it.echo_stream);
        echoes.chain([&mut self.current_stream]).filter(|it| **it == id).for_each(|it| *it = 0);
        Ok(())
    }

    /// To the current stream, if there is one.
    pub fn print(&mut self, guest: &mut dyn Guest, text: &[u32]) -> Result<()> {
        let printed = self.write(guest, self.current_stream, text);
        self.survive(printed)
    }

    /// Printing to no stream is illegal, but too common to warn of.
    pub(crate) fn write(&mut self, guest: &mut dyn Guest, mut id: Id, text: &[u32]) -> Result<()> {
        for _ in 0..=self.windows.len() {
            if id == 0 {
                break;
            }
            let stream = self.streams.get_mut(id)?;
            if !stream.mode.writes() {
                return Err(Stop::Mistake("wrote to a stream that is for reading"));
            }
            stream.counts[WRITTEN] = stream.counts[WRITTEN].wrapping_add(text.len() as u32);
            self.batch.work += work::ECHO + text.len() as u32;
            match &mut stream.target {
                &mut Target::Window(window) => {
                    let text = self.type_for_player(guest, window, text)?;
                    self.print_in(window, text, None)?;
                    id = if text.is_empty() { 0 } else { self.windows.get(window)?.echo_stream };
                    continue;
                }
                Target::Memory { array, end } => {
                    for (index, &character) in (stream.position..array.length).zip(text) {
                        array.set(guest, index, character)?;
                        stream.position = index + 1;
                    }
                    *end = stream.position.max(*end);
                }
                &mut Target::File(file, encoding) => {
                    let position = stream.position;
                    self.streams.get_mut(id)?.position =
                        self.write_file(file, position, encoding, text)?;
                }
                Target::Resource(..) => {}
            }
            break;
        }
        Ok(())
    }

    /// `None` at its end.
    pub(crate) fn read(&mut self, guest: &dyn Guest, id: Id) -> Result<Option<u32>> {
        let &Stream { target, mode, position, .. } = self.streams.get(id)?;
        if !mode.reads() {
            return Err(Stop::Mistake("read from a stream that is for writing"));
        }
        let next = match target {
            Target::Memory { array, .. } if position < array.length => {
                Some((array.get(guest, position)?, 1))
            }
            Target::File(_, encoding) | Target::Resource(_, encoding) => {
                self.bytes_of(target).get(position as usize..).and_then(|it| encoding.decode(it))
            }
            _ => None,
        };
        let (stream, Some((character, length))) = (self.streams.get_mut(id)?, next) else {
            return Ok(None);
        };
        stream.position += length;
        stream.counts[READ] = stream.counts[READ].wrapping_add(1);
        self.batch.work += 1;
        Ok(Some(character))
    }

    /// Fills the array, or reads a line and puts a 0 after it. Gives the number of characters.
    pub(crate) fn read_into(
        &mut self,
        guest: &mut dyn Guest,
        id: Id,
        array: Array,
        is_line: bool,
    ) -> Result<u32> {
        let (mut count, room) = (0, array.length.saturating_sub(is_line.into()).min(limits::TEXT));
        while count < room
            && let Some(character) = self.read(guest, id)?
        {
            array.set(guest, count, character)?;
            count += 1;
            if is_line && character == u32::from('\n') {
                break;
            }
        }
        if is_line && array.length > 0 {
            array.set(guest, count, 0)?;
        }
        Ok(count)
    }

    /// All that is left of a stream of bytes, such as a saved position.
    pub fn read_to_end(&mut self, guest: &dyn Guest, id: Id) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut read = || {
            while bytes.len() < limits::FILE_BYTES
                && let Some(byte) = self.read(guest, id)?
            {
                bytes.push(byte as u8);
            }
            Ok(())
        };
        let read = read();
        self.survive(read).map(|()| bytes)
    }

    pub(crate) fn position(&self, id: Id) -> Result<u32> {
        self.streams.get(id).map(|it| it.position / it.unit())
    }

    /// `from` is 0 for the start, 1 for the position and 2 for the end.
    pub(crate) fn seek(&mut self, id: Id, offset: i32, from: u32) -> Result<()> {
        let stream = self.streams.get(id)?;
        let end = match stream.target {
            Target::Memory { end, .. } => end,
            other => self.bytes_of(other).len() as u32,
        };
        let base = *[0, stream.position, end].get(from as usize).unwrap_or(&0);
        let position = i64::from(base) + i64::from(offset) * i64::from(stream.unit());
        self.streams.get_mut(id)?.position = position.clamp(0, end.into()) as u32;
        Ok(())
    }

    fn bytes_of(&self, target: Target) -> &[u8] {
        match target {
            Target::File(id, _) => self.files.get(id).ok().and_then(|it| it.bytes.as_deref()),
            Target::Resource(number, _) => self.host.resources.data(number).map(|it| it.0),
            _ => None,
        }
        .unwrap_or_default()
    }
}
