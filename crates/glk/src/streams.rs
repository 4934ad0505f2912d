//! Streams, to windows, memory, files and resources.

use protocol::WindowId;

use crate::encoding::Encoding;
use crate::memory::{Array, Memory, Width};
use crate::objects::{FileId, StreamId};
use crate::{Glk, Result, Stop, limits};

/// The work, in instructions, of reaching one stream of a chain in which each window echoes to the next.
pub const ECHO_COST: u32 = 20;

pub struct Stream {
    pub target: Target,
    pub mode: FileMode,
    /// In characters of memory, or in bytes of a file or resource.
    pub position: u32,
    pub counts: Counts,
}

/// How many characters have been read from a stream, and written to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub read: u32,
    pub written: u32,
}

#[derive(Clone, Copy)]
pub enum Target {
    Window(WindowId),
    /// One that is only for writing ends where that has reached.
    Memory {
        array: Array,
        end: u32,
    },
    File(FileId, Encoding),
    Resource(u32, Encoding),
}

/// The numbers are Glk's `filemode` constants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileMode {
    Write = 1,
    Read = 2,
    ReadWrite = 3,
    Append = 5,
}

impl FileMode {
    pub fn from_number(number: u32) -> Option<Self> {
        let all = [Self::Write, Self::Read, Self::ReadWrite, Self::Append];
        all.into_iter().find(|&it| it as u32 == number)
    }

    pub(crate) fn writes(self) -> bool {
        self != Self::Read
    }

    fn reads(self) -> bool {
        matches!(self, Self::Read | Self::ReadWrite)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeekFrom {
    Start,
    Current,
    End,
}

impl Stream {
    pub fn new(target: Target, mode: FileMode, position: u32) -> Self {
        Self { target, mode, position, counts: Counts::default() }
    }

    pub fn window(&self) -> Option<WindowId> {
        if let Target::Window(id) = self.target { Some(id) } else { None }
    }

    pub fn file(&self) -> Option<FileId> {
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
    /// `None` at the limit.
    pub(crate) fn open_stream(
        &mut self,
        target: Target,
        mode: FileMode,
        position: u32,
        rock: u32,
    ) -> Result<Option<StreamId>> {
        if self.streams.len() >= limits::STREAMS {
            return Ok(None);
        }
        let id = self.new_id()?;
        Ok(Some(self.streams.add(id, rock, Stream::new(target, mode, position))))
    }

    pub fn open_memory(
        &mut self,
        array: Array,
        mode: FileMode,
        rock: u32,
    ) -> Result<Option<StreamId>> {
        let end = if mode == FileMode::Write { 0 } else { array.length };
        self.open_stream(Target::Memory { array, end }, mode, 0, rock)
    }

    pub fn open_resource(
        &mut self,
        number: u32,
        width: Width,
        rock: u32,
    ) -> Result<Option<StreamId>> {
        let Some((_, is_text)) = self.host.resources.data(number) else { return Ok(None) };
        let target = Target::Resource(number, Encoding::of(width, is_text));
        self.open_stream(target, FileMode::Read, 0, rock)
    }

    pub fn close_stream(&mut self, id: StreamId) -> Result<Counts> {
        let &Stream { target, counts, .. } = self.streams.get(id)?;
        match target {
            Target::Window(_) => return Err(Stop::Mistake("closed a window’s stream")),
            Target::File(file, _) => self.keep_file(file)?,
            _ => {}
        }
        self.forget_stream(id)?;
        Ok(counts)
    }

    pub(crate) fn forget_stream(&mut self, id: StreamId) -> Result<()> {
        if self.streams.remove(id)?.file().is_some() {
            self.forget_unused_files();
        }
        let echoes = self.windows.iter_mut().map(|(_, it)| &mut it.echo_stream);
        for user in echoes.chain([&mut self.current_stream]) {
            user.take_if(|it| *it == id);
        }
        Ok(())
    }

    /// With its rock.
    pub fn next_stream(&self, after: Option<StreamId>) -> Result<Option<(StreamId, u32)>> {
        self.streams.after(after)
    }

    pub fn stream_rock(&self, id: StreamId) -> Result<u32> {
        self.streams.rock(id)
    }

    pub fn current_stream(&self) -> Option<StreamId> {
        self.current_stream
    }

    /// A stream that has been closed counts as none.
    pub fn set_current_stream(&mut self, id: Option<StreamId>) {
        self.current_stream = id.filter(|&it| self.streams.has(it));
    }

    /// Writes to the current stream. To print with none is illegal, but too common to warn of.
    pub fn print(&mut self, memory: &mut dyn Memory, text: &[u32]) -> Result<()> {
        self.current_stream.map_or(Ok(()), |it| self.write(memory, it, text))
    }

    pub fn write(&mut self, memory: &mut dyn Memory, mut id: StreamId, text: &[u32]) -> Result<()> {
        for _ in 0..=self.windows.len() {
            let stream = self.streams.get_mut(id)?;
            if !stream.mode.writes() {
                return Err(Stop::Mistake("wrote to a stream that is for reading"));
            }
            stream.counts.written = stream.counts.written.wrapping_add(text.len() as u32);
            self.batch.work += ECHO_COST + text.len() as u32;
            match &mut stream.target {
                &mut Target::Window(window) => {
                    let text = self.type_for_player(memory, window, text)?;
                    self.print_in(window, text, None)?;
                    if let Some(echo) = self.echo_stream(window)?.filter(|_| !text.is_empty()) {
                        id = echo;
                        continue;
                    }
                }
                Target::Memory { array, end } => {
                    for (index, &character) in (stream.position..array.length).zip(text) {
                        array.set(memory, index, character)?;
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

    /// The next character. `None` at the stream's end.
    pub fn read(&mut self, memory: &dyn Memory, id: StreamId) -> Result<Option<u32>> {
        let &Stream { target, mode, position, .. } = self.streams.get(id)?;
        if !mode.reads() {
            return Err(Stop::Mistake("read from a stream that is for writing"));
        }
        let bytes = self.bytes_of(target);
        let next = match target {
            Target::Memory { array, .. } if position < array.length => {
                Some((array.get(memory, position)?, 1))
            }
            Target::File(_, encoding) => encoding.decode_file(bytes, position as usize),
            Target::Resource(_, encoding) => {
                bytes.get(position as usize..).and_then(|it| encoding.decode(it))
            }
            _ => None,
        };
        let (stream, Some((character, length))) = (self.streams.get_mut(id)?, next) else {
            return Ok(None);
        };
        stream.position += length;
        stream.counts.read = stream.counts.read.wrapping_add(1);
        self.batch.work += 1;
        Ok(Some(character))
    }

    /// Fills the array, or reads a line and puts a 0 after it. Gives the number of characters.
    pub fn read_into(
        &mut self,
        memory: &mut dyn Memory,
        id: StreamId,
        array: Array,
        is_line: bool,
    ) -> Result<u32> {
        let (mut count, room) = (0, array.length.saturating_sub(is_line.into()).min(limits::TEXT));
        while count < room
            && let Some(character) = self.read(memory, id)?
        {
            array.set(memory, count, character)?;
            count += 1;
            if is_line && character == u32::from('\n') {
                break;
            }
        }
        if is_line && array.length > 0 {
            array.set(memory, count, 0)?;
        }
        Ok(count)
    }

    /// At most `count` bytes, such as those of a saved position.
    pub fn read_bytes(&mut self, memory: &dyn Memory, id: StreamId, count: u32) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < limits::FILE_BYTES.min(count as usize)
            && let Some(byte) = self.read(memory, id)?
        {
            bytes.push(byte as u8);
        }
        Ok(bytes)
    }

    pub fn position(&self, id: StreamId) -> Result<u32> {
        self.streams.get(id).map(|it| it.position / it.unit())
    }

    pub fn seek(&mut self, id: StreamId, offset: i32, from: SeekFrom) -> Result<()> {
        let stream = self.streams.get(id)?;
        let end = match stream.target {
            Target::Memory { end, .. } => end,
            other => self.bytes_of(other).len() as u32,
        };
        let base = match from {
            SeekFrom::Start => 0,
            SeekFrom::Current => stream.position,
            SeekFrom::End => end,
        };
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
