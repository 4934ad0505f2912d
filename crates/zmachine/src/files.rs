//! Saved positions and the story's other files (Standard §7.6). The host keeps them, so each is
//! a request.

use super::fault::Fault;
use super::instruction::Outcome;
use super::memory::Memory;
use super::script::Script;
use super::zscii::Charset;
use super::{Phase, ZMachine, quetzal};
use protocol::{Error, FileKind, Input, Request, SaveFiles, State};

/// The operands of a `save` or `restore` that covers one table.
#[derive(Clone, Copy)]
pub struct DataFile {
    table: u16,
    size: u16,
    /// The address of its name, or 0.
    name: u16,
    /// The player is to be asked, and the name is only a suggestion.
    prompts: bool,
}

impl DataFile {
    pub fn new(table: u16, size: u16, name: u16, prompt: u16) -> Self {
        Self { table, size, name, prompts: prompt != 0 }
    }

    /// The name to use without asking, and the one to suggest (§15, `save`).
    fn names(&self, memory: &Memory) -> (Option<String>, Option<String>) {
        if self.prompts { (None, self.name(memory)) } else { (self.name(memory), None) }
    }

    /// Safe as a file name, and the same in any letter case (§7.6.1).
    fn name(&self, memory: &Memory) -> Option<String> {
        (self.name != 0).then(|| {
            let codes = memory.bytes(self.name.wrapping_add(1), memory.byte(self.name).into());
            let name: String = codes
                .filter_map(|code| Charset(memory).to_char(code))
                .take_while(|&character| character != '.')
                .filter(|&character| !"/\\<>:\"|?*\n".contains(character))
                .map(|character| character.to_ascii_uppercase())
                .collect();
            format!("{}.AUX", if name.is_empty() { "NULL" } else { &name })
        })
    }
}

/// What a file that has been asked for will be used as.
#[derive(Clone, Copy)]
pub enum Wanted {
    Position,
    Data(DataFile),
    Commands,
}

/// A file on its way out or in.
#[derive(Clone)]
pub struct Transfer {
    pub request: Request,
    outcome: Outcome,
    /// `None` when saving.
    wanted: Option<Wanted>,
}

impl ZMachine {
    /// The result, if it has failed already.
    #[inline(never)]
    pub(super) fn save(&mut self, outcome: Outcome) -> Option<u16> {
        let file = self.position(outcome).and_then(|it| quetzal::write(self.story(), &it));
        let Some(bytes) = file else { return Some(0) };
        let request = Request::Save {
            kind: FileKind::Position,
            name: None,
            suggestion: None,
            handle: None,
            bytes,
            deletes: false,
        };
        self.phase = Phase::Transferring(Transfer { request, outcome, wanted: None });
        None
    }

    #[inline(never)]
    pub(super) fn save_table(&mut self, outcome: Outcome, file: DataFile) {
        let bytes = self.memory.bytes(file.table, file.size).collect();
        let (name, suggestion) = file.names(&self.memory);
        let request = Request::Save {
            kind: FileKind::Data,
            name,
            suggestion,
            handle: None,
            bytes,
            deletes: false,
        };
        self.phase = Phase::Transferring(Transfer { request, outcome, wanted: None });
    }

    pub(super) fn ask_for_file(&mut self, outcome: Outcome, wanted: Wanted) {
        let (kind, (name, suggestion)) = match wanted {
            Wanted::Position => (FileKind::Position, (None, None)),
            Wanted::Data(file) => (FileKind::Data, file.names(&self.memory)),
            Wanted::Commands => (FileKind::Commands, (None, None)),
        };
        let request = Request::Restore { kind, name, suggestion, handle: None };
        self.phase = Phase::Transferring(Transfer { request, outcome, wanted: Some(wanted) });
    }

    /// The outer error is the host's mistake, and the inner one the story's.
    #[inline(never)]
    pub(super) fn answer_transfer(
        &mut self,
        Transfer { request, outcome, wanted }: Transfer,
        input: Input,
    ) -> Result<Result<(), Fault>, Error> {
        let result = match (input, wanted) {
            (Input::Cancel, _) => Ok(0),
            (Input::Saved, None) => Ok(1),
            (Input::File { bytes }, Some(Wanted::Position)) => return self.restore_file(&bytes),
            (Input::File { bytes }, Some(Wanted::Data(file))) => {
                let bytes = &bytes[..bytes.len().min(file.size.into())];
                self.memory.set_bytes(file.table, bytes).map(|()| bytes.len() as u16)
            }
            (Input::File { bytes }, Some(Wanted::Commands)) => {
                formats::text::check_plain(&bytes).map_err(|it| it.about("That list"))?;
                self.script = Script::new(&bytes);
                Ok(0)
            }
            (input, _) => return Err(input.does_not_fit(&State::waiting_for(request))),
        };
        self.phase = Phase::Running;
        Ok(result.and_then(|result| self.store_and_branch(outcome, result)))
    }

    /// The errors are as above.
    fn restore_file(&mut self, file: &[u8]) -> Result<Result<(), Fault>, Error> {
        let position = quetzal::read(&self.memory, file)?;
        if self.story().version == 3 {
            self.screen.unsplit(); // §8.6.1.3
        }
        Ok(self.resume(&position))
    }
}

impl SaveFiles for ZMachine {
    fn check_save(&self, file: &[u8]) -> Result<(), Error> {
        quetzal::read(&self.memory, file).map(drop)
    }

    fn load_save(&mut self, file: &[u8]) -> Result<(), Error> {
        let resumed = self.restore_file(file)?;
        self.stop_on_fault(resumed);
        Ok(())
    }
}
