//! File references, and the files behind them.
//!
//! The host keeps the files. It is asked for one when the program first looks at it in a turn, and
//! is given it when the program closes it, saves to it or waits. So going back to an earlier moment
//! does not take back what a story has written down for good.

use protocol::{Error, FileKind, Input, Request};

use crate::guest::{Guest, Width, to_text};
use crate::objects::Id;
use crate::streams::{Mode, Target};
use crate::{Glk, Result, Stop, Wait, limits};

const SAVED_GAME: u32 = 1;
const TRANSCRIPT: u32 = 2;
const INPUT_RECORD: u32 = 3;
const TYPE_MASK: u32 = 0xf;
const TEXT_MODE: u32 = 0x100;
const LONGEST_NAME: usize = 100;

pub struct Fileref {
    pub file: Id,
    pub usage: u32,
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
    /// These two go to the host as they are written.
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

pub struct Transfer {
    pub request: Request,
    /// 0 for one that the player is choosing.
    file: Id,
    /// The call wants to hear how it went.
    is_awaited: bool,
}

pub enum Answer {
    Chosen(Option<Vec<u8>>),
    Kept(bool),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Latin1,
    Utf8,
    /// Big-endian.
    Words,
}

impl Encoding {
    pub fn of(width: Width, is_text: bool) -> Self {
        match width {
            Width::Byte => Self::Latin1,
            Width::Word if is_text => Self::Utf8,
            Width::Word => Self::Words,
        }
    }

    /// The first character, and the bytes that it takes.
    pub fn decode(self, bytes: &[u8]) -> Option<(u32, u32)> {
        match self {
            Self::Latin1 => Some(((*bytes.first()?).into(), 1)),
            Self::Words => Some((u32::from_be_bytes(*bytes.first_chunk()?), 4)),
            Self::Utf8 => {
                let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
                let valid = chunk.valid().chars().next().map(|it| (it, it.len_utf8()));
                let (character, length) =
                    valid.unwrap_or((char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
                Some((character.into(), length as u32))
            }
        }
    }

    fn encode(self, text: &[u32]) -> Vec<u8> {
        match self {
            Self::Latin1 => text.iter().map(|&it| Width::Byte.fit(it) as u8).collect(),
            Self::Words => text.iter().flat_map(|it| it.to_be_bytes()).collect(),
            Self::Utf8 => to_text(text).into(),
        }
    }
}

/// As the specification recommends, except that no name ends as a player's own files do.
fn file_name(given: &str, usage: u32) -> String {
    let is_allowed = |it: &char| !it.is_control() && !"/\\<>:\"|?*".contains(*it);
    let stem: String =
        given.chars().take_while(|&it| it != '.').filter(is_allowed).take(LONGEST_NAME).collect();
    let ending = match usage & TYPE_MASK {
        SAVED_GAME => "glksave",
        TRANSCRIPT | INPUT_RECORD => "txt.glkdata",
        _ => "glkdata",
    };
    format!("{}.{ending}", if stem.is_empty() { "null" } else { &stem })
}

impl Glk {
    pub(crate) fn create_temporary(&mut self, usage: u32, rock: u32) -> Result<Id> {
        self.create(File { home: Home::Temporary, bytes: None, status: Status::Same }, usage, rock)
    }

    pub(crate) fn create_by_name(&mut self, usage: u32, name: &[u32], rock: u32) -> Result<Id> {
        let home = Home::Named(file_name(&to_text(name), usage));
        let known = self.files.iter().find(|(_, it)| it.home == home).map(|(id, _)| id);
        match known {
            Some(file) => self.refer_to(file, usage, rock),
            None => self.create(File { home, bytes: None, status: Status::Unread }, usage, rock),
        }
    }

    /// The player is asked for a file to read at once, and about one to write when it is ready.
    pub(crate) fn create_by_prompt(&mut self, usage: u32, mode: Mode, rock: u32) -> Result<Id> {
        let kind = match usage & TYPE_MASK {
            SAVED_GAME => FileKind::Position,
            INPUT_RECORD => FileKind::Commands,
            _ => FileKind::Data,
        };
        let (home, bytes) = match (usage & TYPE_MASK, self.answer.take()) {
            (_, Some(Answer::Chosen(None))) => return Ok(0),
            (_, Some(Answer::Chosen(bytes))) => (Home::Chosen(kind), bytes),
            _ if mode == Mode::READ => {
                let request = Request::Restore { kind, name: None, suggestion: None };
                return self.wait_for(Wait::Transfer(Transfer {
                    request,
                    file: 0,
                    is_awaited: true,
                }));
            }
            (TRANSCRIPT, _) => (Home::Transcript, None),
            (INPUT_RECORD, _) => (Home::Recording, None),
            _ => (Home::Chosen(kind), None),
        };
        self.create(File { home, bytes, status: Status::Same }, usage, rock)
    }

    fn create(&mut self, file: File, usage: u32, rock: u32) -> Result<Id> {
        if self.files.len() >= limits::FILEREFS || self.filerefs.len() >= limits::FILEREFS {
            return Ok(0);
        }
        let id = self.new_id()?;
        self.files.add(id, 0, file);
        self.refer_to(id, usage, rock)
    }

    pub(crate) fn refer_to(&mut self, file: Id, usage: u32, rock: u32) -> Result<Id> {
        if self.filerefs.len() >= limits::FILEREFS {
            return Ok(0);
        }
        let id = self.new_id()?;
        Ok(self.filerefs.add(id, rock, Fileref { file, usage }))
    }

    pub(crate) fn destroy_fileref(&mut self, id: Id) -> Result<()> {
        self.filerefs.remove(id)?;
        self.forget_unused_files();
        Ok(())
    }

    pub(crate) fn file_exists(&mut self, fileref: Id) -> Result<bool> {
        Ok(self.read_file(self.filerefs.get(fileref)?.file)?.bytes.is_some())
    }

    pub(crate) fn delete_file(&mut self, fileref: Id) -> Result<()> {
        let id = self.filerefs.get(fileref)?.file;
        let file = self.files.get_mut(id)?;
        if file.bytes.take().is_some() || file.status == Status::Unread {
            file.status = Status::Changed;
        }
        self.keep_file(id)
    }

    pub(crate) fn open_file(
        &mut self,
        fileref: Id,
        mode: Mode,
        width: Width,
        rock: u32,
    ) -> Result<Id> {
        let &Fileref { file: id, usage } = self.filerefs.get(fileref)?;
        let file = if mode == Mode::WRITE { self.files.get_mut(id)? } else { self.read_file(id)? };
        if mode == Mode::WRITE || mode != Mode::READ && file.bytes.is_none() {
            (file.bytes, file.status) = (Some(Vec::new()), Status::Changed);
        }
        let Some(bytes) = &file.bytes else { return Ok(0) };
        let position = if mode == Mode::APPEND { bytes.len() as u32 } else { 0 };
        let is_typed = file.home == Home::Chosen(FileKind::Commands);
        let encoding =
            if is_typed { Encoding::Utf8 } else { Encoding::of(width, usage & TEXT_MODE != 0) };
        self.open_stream(Target::File(id, encoding), mode, position, rock)
    }

    fn read_file(&mut self, id: Id) -> Result<&mut File> {
        if let File { home: Home::Named(name), status: Status::Unread, .. } = self.files.get(id)?
            && self.host.options.data_files
        {
            let request = Request::Restore {
                kind: FileKind::Data,
                name: Some(name.clone()),
                suggestion: None,
            };
            return self.wait_for(Wait::Transfer(Transfer {
                request,
                file: id,
                is_awaited: false,
            }));
        }
        self.files.get_mut(id)
    }

    /// Gives the position after the text.
    pub(crate) fn write_file(
        &mut self,
        id: Id,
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
        file.status = Status::Changed;
        Ok(end as u32)
    }

    /// Writes a saved position, and says whether it has been kept. It must be called again with the
    /// same after [`Stop::Waiting`].
    pub fn save(&mut self, guest: &mut dyn Guest, stream: Id, position: &[u8]) -> Result<bool> {
        if let Some(Answer::Kept(is_kept)) = self.answer.take() {
            return Ok(is_kept);
        }
        let mut save = || {
            let file = self.streams.get(stream)?.file();
            for part in position.chunks(1 << 16) {
                self.write(guest, stream, &part.iter().map(|&it| it.into()).collect::<Vec<_>>())?;
            }
            file.map_or(Ok(()), |file| self.offer_file(file, true)).map(|()| true)
        };
        let saved = save();
        self.survive(saved)
    }

    /// Gives the host the file, if it has changed.
    pub(crate) fn keep_file(&mut self, id: Id) -> Result<()> {
        self.offer_file(id, false)
    }

    fn offer_file(&mut self, id: Id, is_awaited: bool) -> Result<()> {
        let File { home, bytes, status } = self.files.get(id)?;
        let (kind, name) = match home {
            _ if *status != Status::Changed => return Ok(()),
            Home::Named(name) if self.host.options.data_files => {
                (FileKind::Data, Some(name.clone()))
            }
            &Home::Chosen(kind) if bytes.is_some() => (kind, None),
            _ => return Ok(()),
        };
        let (deletes, bytes) = (bytes.is_none(), bytes.clone().unwrap_or_default());
        let request = Request::Save { kind, name, suggestion: None, bytes, deletes };
        self.wait_for(Wait::Transfer(Transfer { request, file: id, is_awaited }))
    }

    /// Those that the program has named, and at its end also those that the player is to name.
    pub(crate) fn keep_open_files(&mut self, is_ending: bool) -> Result<()> {
        let wanted =
            self.files.iter().filter(|(_, it)| is_ending || matches!(it.home, Home::Named(_)));
        wanted
            .map(|(id, _)| id)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|id| self.keep_file(id))
    }

    /// Call this until it has nothing to wait for, once the program has ended.
    pub fn finish(&mut self) -> Result<()> {
        self.keep_open_files(true)
    }

    /// # Errors
    /// The input does not answer the transfer.
    pub(crate) fn answer_transfer(&mut self, input: Input) -> Result<(), Error> {
        let misfit = input.does_not_fit(&self.state());
        let Some(Wait::Transfer(Transfer { request, file, is_awaited })) = &self.wait else {
            return Err(misfit);
        };
        let answer = match (request, input) {
            (Request::Save { .. }, Input::Saved) => Answer::Kept(true),
            (Request::Save { .. }, Input::Cancel) => Answer::Kept(false),
            (Request::Restore { kind: FileKind::Commands, .. }, Input::File { bytes }) => {
                let text = formats::text::decode(&bytes).map_err(|it| it.about("That file"))?;
                let lines = formats::text::lines(text).map(|it| format!("{it}\n"));
                Answer::Chosen(Some(lines.collect::<String>().into()))
            }
            (Request::Restore { .. }, Input::File { bytes }) => Answer::Chosen(Some(bytes)),
            (Request::Restore { .. }, Input::Cancel) => Answer::Chosen(None),
            _ => return Err(misfit),
        };
        if let Ok(file) = self.files.get_mut(*file) {
            let is_refused = matches!((&answer, &file.home), (Answer::Kept(false), Home::Named(_)));
            file.status = if is_refused { Status::Refused } else { Status::Same };
            if let Answer::Chosen(bytes) = &answer {
                file.bytes.clone_from(bytes);
            }
        }
        (self.answer, self.wait) = (is_awaited.then_some(answer), None);
        Ok(())
    }

    pub(crate) fn forget_unused_files(&mut self) {
        let mut used: Vec<_> = self.filerefs.iter().map(|(_, it)| it.file).collect();
        used.extend(self.streams.iter().filter_map(|(_, it)| it.file()));
        used.sort_unstable();
        let is_known = |it: &File| matches!(it.home, Home::Named(_)) && it.status != Status::Unread;
        self.files.retain(|id, file| is_known(file) || used.binary_search(&id).is_ok());
        self.batch.work += (used.len() + self.files.len()) as u32;
    }

    /// At the end of a turn. The host may have other contents for them by the next.
    pub(crate) fn forget_contents(&mut self) {
        let open: Vec<_> = self.streams.iter().filter_map(|(_, it)| it.file()).collect();
        for (id, file) in self.files.iter_mut() {
            if matches!(file.home, Home::Named(_))
                && file.status == Status::Same
                && !open.contains(&id)
            {
                (file.bytes, file.status) = (None, Status::Unread);
            }
        }
        self.forget_unused_files();
    }
}

#[test]
fn a_name_is_made_safe() {
    for (given, name) in
        [("../../etc", "null.glkdata"), ("a/b:c.txt", "abc.glkdata"), ("", "null.glkdata")]
    {
        assert_eq!(file_name(given, 0), name);
    }
    assert_eq!(file_name("notes", TRANSCRIPT | TEXT_MODE), "notes.txt.glkdata");
}
