//! File references, and the files behind them.

use protocol::FileKind;

use crate::encoding::Encoding;
use crate::memory::{Width, to_text};
use crate::objects::{FileId, FilerefId, StreamId};
use crate::streams::{FileMode, Target};
use crate::transfers::Answer;
use crate::{Glk, Result, Stop, limits};

const LONGEST_NAME: usize = 100;
const TEXT_MODE: u32 = 0x100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileType {
    Data,
    SavedGame,
    Transcript,
    InputRecord,
}

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Usage {
    pub file_type: FileType,
    pub is_text: bool,
}

impl Usage {
    /// From Glk's `fileusage` constants. An unknown type is data.
    pub fn from_number(number: u32) -> Self {
        use FileType::*;
        let file_type = [Data, SavedGame, Transcript, InputRecord].get(number as usize & 0xf);
        Self { file_type: *file_type.unwrap_or(&Data), is_text: number & TEXT_MODE != 0 }
    }

    pub(crate) fn number(self) -> u32 {
        self.file_type as u32 | if self.is_text { TEXT_MODE } else { 0 }
    }
}

pub struct Fileref {
    pub file: FileId,
    pub usage: Usage,
}

pub struct File {
    pub home: Home,
    /// `None` if it does not exist, or has not been read.
    pub bytes: Option<Vec<u8>>,
    pub status: Status,
}

#[derive(Clone, PartialEq)]
pub enum Home {
    /// The program has named it.
    Named(String),
    /// The player is asked where it is, or where it goes.
    Chosen(FileKind),
    Temporary,
    /// A `Transcript` or a `Recording` goes to the host as it is written.
    Transcript,
    Recording,
}

/// How a file stands with the host's copy.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Unread,
    Same,
    Changed,
    /// The host would not keep it, so it lasts as long as the game.
    Refused,
}

/// Names a file as the specification recommends, except that no name ends as a player's own files
/// do.
fn file_name(given: &str, file_type: FileType) -> String {
    let is_allowed = |it: &char| !it.is_control() && !"/\\<>:\"|?*".contains(*it);
    let stem: String =
        given.chars().take_while(|&it| it != '.').filter(is_allowed).take(LONGEST_NAME).collect();
    let ending = match file_type {
        FileType::SavedGame => "glksave",
        FileType::Transcript | FileType::InputRecord => "txt.glkdata",
        FileType::Data => "glkdata",
    };
    format!("{}.{ending}", if stem.is_empty() { "null" } else { &stem })
}

/// Each call that makes an object gives `None` at a limit.
impl Glk {
    /// Whether a stream is open to the transcript, and whether one is to the recording of commands.
    pub fn is_logging(&self) -> (bool, bool) {
        let is_open = |home: Home| {
            self.streams.iter().any(|(_, stream)| match stream.target {
                Target::File(id, _) => self.files.get(id).is_ok_and(|it| it.home == home),
                _ => false,
            })
        };
        (is_open(Home::Transcript), is_open(Home::Recording))
    }

    pub fn create_temporary(&mut self, usage: Usage, rock: u32) -> Result<Option<FilerefId>> {
        self.create(File { home: Home::Temporary, bytes: None, status: Status::Same }, usage, rock)
    }

    pub fn create_by_name(
        &mut self,
        usage: Usage,
        name: &[u32],
        rock: u32,
    ) -> Result<Option<FilerefId>> {
        let home = Home::Named(file_name(&to_text(name), usage.file_type));
        let known = self.files.iter().find(|(_, it)| it.home == home).map(|(id, _)| id);
        match known {
            Some(file) => self.refer_to(file, usage, rock),
            None => self.create(File { home, bytes: None, status: Status::Unread }, usage, rock),
        }
    }

    /// The player is asked at once for a file whose contents matter, and may cancel. They are asked
    /// about any other when it has been written.
    pub fn create_by_prompt(
        &mut self,
        usage: Usage,
        mode: FileMode,
        rock: u32,
    ) -> Result<Option<FilerefId>> {
        let kind = match usage.file_type {
            FileType::SavedGame => FileKind::Position,
            FileType::InputRecord => FileKind::Commands,
            FileType::Data | FileType::Transcript => FileKind::Data,
        };
        let (home, bytes) = match (self.answer.take(), mode, usage.file_type) {
            (Some(Answer::Chosen(None)), ..) => return Ok(None),
            (Some(Answer::Chosen(bytes)), ..) => {
                (Home::Chosen(kind), bytes.filter(|it| !it.is_empty() || !mode.writes()))
            }
            (_, FileMode::Read, _) => return self.ask_for_choice(kind, false),
            (.., FileType::Transcript) => (Home::Transcript, None),
            (.., FileType::InputRecord) => (Home::Recording, None),
            (_, FileMode::Write, _) => (Home::Chosen(kind), None),
            _ => return self.ask_for_choice(kind, true),
        };
        self.create(File { home, bytes, status: Status::Same }, usage, rock)
    }

    pub fn copy_fileref(
        &mut self,
        usage: Usage,
        original: FilerefId,
        rock: u32,
    ) -> Result<Option<FilerefId>> {
        self.refer_to(self.filerefs.get(original)?.file, usage, rock)
    }

    fn create(&mut self, file: File, usage: Usage, rock: u32) -> Result<Option<FilerefId>> {
        if self.files.len() >= limits::FILEREFS || self.filerefs.len() >= limits::FILEREFS {
            return Ok(None);
        }
        let id = self.new_id()?;
        self.files.add(id, 0, file);
        self.refer_to(id, usage, rock)
    }

    fn refer_to(&mut self, file: FileId, usage: Usage, rock: u32) -> Result<Option<FilerefId>> {
        if self.filerefs.len() >= limits::FILEREFS {
            return Ok(None);
        }
        let id = self.new_id()?;
        Ok(Some(self.filerefs.add(id, rock, Fileref { file, usage })))
    }

    pub fn destroy_fileref(&mut self, id: FilerefId) -> Result<()> {
        self.filerefs.remove(id)?;
        self.forget_unused_files();
        Ok(())
    }

    /// With its rock.
    pub fn next_fileref(&self, after: Option<FilerefId>) -> Result<Option<(FilerefId, u32)>> {
        self.filerefs.after(after)
    }

    pub fn fileref_rock(&self, id: FilerefId) -> Result<u32> {
        self.filerefs.rock(id)
    }

    pub fn file_exists(&mut self, fileref: FilerefId) -> Result<bool> {
        Ok(self.read_file(self.filerefs.get(fileref)?.file)?.bytes.is_some())
    }

    pub fn delete_file(&mut self, fileref: FilerefId) -> Result<()> {
        let id = self.filerefs.get(fileref)?.file;
        let file = self.files.get_mut(id)?;
        if file.bytes.take().is_some() || file.status == Status::Unread {
            file.status = Status::Changed;
        }
        self.keep_file(id)
    }

    /// Gives `None` if no stream can be opened, or if the file is to be read and does not exist.
    pub fn open_file(
        &mut self,
        fileref: FilerefId,
        mode: FileMode,
        width: Width,
        rock: u32,
    ) -> Result<Option<StreamId>> {
        let &Fileref { file: id, usage } = self.filerefs.get(fileref)?;
        let is_replaced = mode == FileMode::Write;
        let file = if is_replaced { self.files.get_mut(id)? } else { self.read_file(id)? };
        if is_replaced || mode.writes() && file.bytes.is_none() {
            (file.bytes, file.status) = (Some(Vec::new()), Status::Changed);
        } else if mode.writes() && file.status == Status::Refused {
            file.status = Status::Changed;
        }
        let Some(bytes) = &file.bytes else { return Ok(None) };
        let position = if mode == FileMode::Append { bytes.len() as u32 } else { 0 };
        let is_typed = file.home == Home::Chosen(FileKind::Commands);
        let encoding = if is_typed { Encoding::Utf8 } else { Encoding::of(width, usage.is_text) };
        self.open_stream(Target::File(id, encoding), mode, position, rock)
    }

    /// Gives the position after the text.
    pub(crate) fn write_file(
        &mut self,
        id: FileId,
        position: u32,
        encoding: Encoding,
        text: &[u32],
    ) -> Result<u32> {
        let used: usize =
            self.files.iter().filter_map(|(_, it)| it.bytes.as_ref()).map(Vec::len).sum();
        self.batch.work += self.files.len() as u32;
        let file = self.files.get_mut(id)?;
        if let Home::Transcript | Home::Recording = file.home {
            self.batch.log(file.home == Home::Transcript, to_text(text));
            return Ok(position);
        }
        let (new, bytes) = (encoding.encode(text), file.bytes.get_or_insert_default());
        let start = bytes.len().min(position as usize);
        let end = start + new.len();
        if used + end.saturating_sub(bytes.len()) > limits::FILE_BYTES {
            return Err(Stop::Mistake("wrote more than 64 MiB to its files, and the rest is lost"));
        }
        bytes.resize(bytes.len().max(end), 0);
        bytes[start..end].copy_from_slice(&new);
        // A player who has cancelled a save is not asked again about what the story adds to it.
        if !matches!((&file.home, file.status), (Home::Chosen(_), Status::Refused)) {
            file.status = Status::Changed;
        }
        Ok(end as u32)
    }

    pub(crate) fn forget_unused_files(&mut self) {
        let mut used: Vec<_> = self.filerefs.iter().map(|(_, it)| it.file).collect();
        used.extend(self.streams.iter().filter_map(|(_, it)| it.file()));
        used.sort_unstable();
        let is_known = |it: &File| matches!(it.home, Home::Named(_)) && it.status != Status::Unread;
        self.files.retain(|id, file| is_known(file) || used.binary_search(&id).is_ok());
        self.batch.work += (used.len() + self.files.len()) as u32;
    }
}

#[test]
fn a_name_is_made_safe() {
    for (given, name) in
        [("../../etc", "null.glkdata"), ("a/b:c.txt", "abc.glkdata"), ("", "null.glkdata")]
    {
        assert_eq!(file_name(given, FileType::Data), name);
    }
    assert_eq!(file_name("notes", FileType::Transcript), "notes.txt.glkdata");
}
