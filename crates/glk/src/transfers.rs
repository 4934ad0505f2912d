//! Files on their way to the host and from it.
//!
//! The host keeps the files. It is asked for one when the program first looks at it in a turn, and
//! is given it when the program closes it, saves to it or waits. So going back to an earlier moment
//! does not take back what a story has written down for good.

use protocol::{Error, FileKind, Input, Request};

use crate::files::{File, Home, Status};
use crate::memory::Memory;
use crate::objects::{FileId, Id, StreamId};
use crate::{Glk, Result, Wait};

pub struct Transfer {
    pub request: Request,
    /// `None` for one that the player is choosing.
    file: Option<FileId>,
    /// The call wants to hear how it went.
    is_awaited: bool,
}

pub enum Answer {
    Chosen(Option<Vec<u8>>),
    Kept(bool),
}

impl Glk {
    /// Waits for the player to choose a file. `is_updated` says that it will be written back.
    pub(crate) fn ask_for_choice<T>(&mut self, kind: FileKind, is_updated: bool) -> Result<T> {
        // The file is the next object to be made.
        let handle = is_updated.then_some(self.last_id + 1);
        let request = Request::Restore { kind, name: None, suggestion: None, handle };
        self.wait_for(Wait::Transfer(Transfer { request, file: None, is_awaited: true }))
    }

    pub(crate) fn read_file(&mut self, id: FileId) -> Result<&mut File> {
        if let File { home: Home::Named(name), status: Status::Unread, .. } = self.files.get(id)?
            && self.host.options.data_files
        {
            let (kind, name) = (FileKind::Data, Some(name.clone()));
            let request = Request::Restore { kind, name, suggestion: None, handle: None };
            let transfer = Transfer { request, file: Some(id), is_awaited: false };
            return self.wait_for(Wait::Transfer(transfer));
        }
        self.files.get_mut(id)
    }

    /// Writes a saved position, and says whether it has been kept. It must be called again with the
    /// same after [`Stop::Waiting`](crate::Stop).
    pub fn save(
        &mut self,
        memory: &mut dyn Memory,
        stream: StreamId,
        position: &[u8],
    ) -> Result<bool> {
        if let Some(Answer::Kept(is_kept)) = self.answer.take() {
            return Ok(is_kept);
        }
        let file = self.streams.get(stream)?.file();
        for part in position.chunks(1 << 16) {
            self.write(memory, stream, &part.iter().map(|&it| it.into()).collect::<Vec<_>>())?;
        }
        let Some(file) = file else { return Ok(true) };
        self.offer_file(file, true)?;
        Ok(self.files.get(file)?.status != Status::Refused)
    }

    /// Gives the host the file, if it has changed.
    pub(crate) fn keep_file(&mut self, id: FileId) -> Result<()> {
        self.offer_file(id, false)
    }

    fn offer_file(&mut self, id: FileId, is_awaited: bool) -> Result<()> {
        let File { home, bytes, status } = self.files.get(id)?;
        let (kind, name, handle) = match home {
            _ if *status != Status::Changed => return Ok(()),
            Home::Named(name) if self.host.options.data_files => {
                (FileKind::Data, Some(name.clone()), None)
            }
            &Home::Chosen(kind) if bytes.is_some() => (kind, None, Some(id.number())),
            _ => return Ok(()),
        };
        let (deletes, bytes) = (bytes.is_none(), bytes.clone().unwrap_or_default());
        let request = Request::Save { kind, name, suggestion: None, handle, bytes, deletes };
        self.wait_for(Wait::Transfer(Transfer { request, file: Some(id), is_awaited }))
    }

    /// Gives the host the changed files that the program has named. When the program ends, the
    /// files that the player is to name go too.
    pub(crate) fn keep_open_files(&mut self, is_ending: bool) -> Result<()> {
        let wanted =
            self.files.iter().filter(|(_, it)| is_ending || matches!(it.home, Home::Named(_)));
        let ids: Vec<_> = wanted.map(|(id, _)| id).collect();
        ids.into_iter().try_for_each(|id| self.keep_file(id))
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
        if let Some(file) = file.and_then(|it| self.files.get_mut(it).ok()) {
            let is_refused = matches!(answer, Answer::Kept(false));
            file.status = if is_refused { Status::Refused } else { Status::Same };
            if let Answer::Chosen(bytes) = &answer {
                file.bytes.clone_from(bytes);
            }
        }
        (self.answer, self.wait) = (is_awaited.then_some(answer), None);
        Ok(())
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
