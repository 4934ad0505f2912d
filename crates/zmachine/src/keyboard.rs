//! Reading lines and keys (Standard §10, and `read` and `read_char` in §15).

use super::dictionary::{self, Dictionary};
use super::fault::Fault;
use super::files::Wanted;
use super::instruction::Outcome;
use super::interrupts::Interrupt;
use super::mouse::{DOUBLE_CLICK, MENU_CLICK, Pointer, SINGLE_CLICK};
use super::script::{Entry, Script};
use super::snapshot::{Stored, schema};
use super::story::Address;
use super::zscii::{self, Charset, NEWLINE};
use super::{Phase, ZMachine, header, windows};
use protocol::{Area, Error, ErrorCode, Input, Menu, Request, State};

/// The key that ends a read which its interrupt routine cut short.
const TIMED_OUT: u8 = 0;
/// In the table of terminating characters: every function key.
const ANY_FUNCTION_KEY: u8 = 255;
/// Echoing, encoding and looking up a line, at most.
const READ_COST: u32 = 2000;

/// A `read` or `read_char` in progress.
#[derive(Clone)]
pub struct Read {
    pub instruction: Address,
    outcome: Outcome,
    timer: Option<Timer>,
    /// `None` when one key is wanted.
    line: Option<Line>,
}

#[derive(Clone, Copy)]
struct Timer {
    tenths: u16,
    routine: u16,
}

impl Timer {
    fn new(tenths: u16, routine: u16) -> Option<Self> {
        (tenths != 0 && routine != 0).then_some(Self { tenths, routine })
    }
}

#[derive(Clone)]
struct Line {
    text_buffer: u16,
    parse_buffer: u16,
    max_length: u8,
    /// What the story put in the buffer beforehand, and has printed itself.
    preloaded: String,
    /// The printing of `preloaded` was taken back, so that the player can edit the text in its
    /// place.
    is_retracted: bool,
}

impl ZMachine {
    #[inline(never)]
    pub(super) fn read_line(
        &mut self,
        outcome: Outcome,
        text_buffer: u16,
        parse_buffer: u16,
        tenths: u16,
        routine: u16,
    ) -> Result<(), Fault> {
        self.show_status()?;
        let version = self.story().version;
        let size = self.memory.byte(text_buffer);
        let (max_length, preloaded) = if version <= 4 {
            (size.saturating_sub(1), String::new())
        } else {
            let (_, codes) = dictionary::read_text_buffer(&self.memory, text_buffer);
            let text = Charset(&self.memory).to_text(&codes[..codes.len().min(size.into())]);
            (size, text.replace('\n', " "))
        };
        let is_retracted = !preloaded.is_empty() && self.screen.retract(&preloaded);
        let line = Some(Line { text_buffer, parse_buffer, max_length, preloaded, is_retracted });
        let timer = Timer::new(tenths, routine).filter(|_| version >= 4);
        self.start_read(outcome, timer, line)
    }

    pub(super) fn read_key(
        &mut self,
        outcome: Outcome,
        tenths: u16,
        routine: u16,
    ) -> Result<(), Fault> {
        self.start_read(outcome, Timer::new(tenths, routine), None)
    }

    /// Each timed read has a timer of its own, which runs on through the read's interrupts.
    fn start_read(
        &mut self,
        outcome: Outcome,
        timer: Option<Timer>,
        line: Option<Line>,
    ) -> Result<(), Fault> {
        self.timer_serial = self.timer_serial.wrapping_add(timer.is_some().into());
        self.begin_read(Read { instruction: self.instruction, outcome, timer, line })
    }

    pub(super) fn select_input(&mut self, outcome: Outcome, stream: u16) {
        match stream {
            0 => self.script = Script::default(),
            1 => self.ask_for_file(outcome, Wanted::Commands),
            _ => {}
        }
    }

    pub(super) fn begin_read(&mut self, read: Read) -> Result<(), Fault> {
        if let Some(routine) = self.sounds.take_due_routine() {
            return self.interrupt(Interrupt::Sound(read), routine);
        }
        let charset = Charset(&self.memory);
        let Some(mut entry) = self.script.next(charset) else {
            self.phase = Phase::Reading(read);
            return Ok(());
        };
        if read.line.is_none()
            && let Some(first) = entry.text.chars().next()
        {
            entry = Entry::of_key(charset.to_code(first).unwrap_or(zscii::UNKNOWN));
        }
        self.finish_read(read, entry)
    }

    pub(super) fn read_requests(&self, read: &Read) -> State {
        let cursor = self.screen.typing_cursor();
        let window = if cursor.is_some() { windows::UPPER } else { windows::MAIN };
        let mut requests = vec![match &read.line {
            None => Request::Key { window, cursor },
            Some(line) => Request::Line {
                window,
                initial: line.preloaded.clone(),
                max_length: line.max_length.into(),
                terminators: self.terminators().map(|(name, _)| name.to_owned()).collect(),
                cursor,
            },
        }];
        let timer = |timer: Timer| Request::Timer {
            milliseconds: 100 * u32::from(timer.tenths),
            serial: self.timer_serial,
        };
        requests.extend(read.timer.map(timer));
        let click = |area| Request::Click { window: windows::UPPER, area };
        requests.extend(self.clickable(read).map(click));
        if let menus @ [_, ..] = self.menus(read) {
            requests.push(Request::Menu { menus: menus.to_vec() });
        }
        State::Waiting { requests }
    }

    fn terminators(&self) -> impl Iterator<Item = (&'static str, u8)> {
        let has_any = self.listed_terminators().next().is_some();
        let keys = zscii::function_keys().take_while(move |_| has_any);
        keys.filter(|&(_, key)| self.is_terminator(key))
    }

    fn is_terminator(&self, key: u8) -> bool {
        self.listed_terminators().any(|code| code == key || code == ANY_FUNCTION_KEY)
    }

    fn listed_terminators(&self) -> impl Iterator<Item = u8> {
        let table = self.memory.word(header::TERMINATORS);
        let length = if self.story().version >= 5 && table != 0 { 256 } else { 0 };
        self.memory.bytes(table, length).take_while(|&code| code != 0)
    }

    fn is_ended_by(&self, read: &Read, key: u8) -> bool {
        read.line.is_none() || self.is_terminator(key)
    }

    fn clickable(&self, read: &Read) -> Option<Area> {
        self.mouse_area().filter(|_| self.is_ended_by(read, SINGLE_CLICK))
    }

    fn menus(&self, read: &Read) -> &[Menu] {
        if self.is_ended_by(read, MENU_CLICK) { &self.mouse.menus } else { &[] }
    }

    /// The outer error is the host's mistake, and the inner one the story's.
    pub(super) fn answer_read(
        &mut self,
        read: Read,
        input: Input,
    ) -> Result<Result<(), Fault>, Error> {
        let refuse = |key: &str, problem: &str| {
            Error::new(ErrorCode::UnexpectedInput, format!("“{key}” {problem}."))
        };
        let entry = match (input, &read.line, read.timer) {
            (Input::Line { text, terminator }, Some(_), _) => {
                let name = terminator.as_deref().unwrap_or("Enter");
                let mut keys = self.terminators().chain([("Enter", NEWLINE)]);
                let found = keys.find(|&(it, _)| it == name);
                let (_, key) = found.ok_or_else(|| refuse(name, "does not end this line"))?;
                Entry { text, ..Entry::of_key(key) }
            }
            (Input::Key { key: name }, None, _) => {
                let key = Charset(&self.memory).key(&name);
                let key = key.ok_or_else(|| refuse(&name, "is not a key that stories can read"))?;
                Entry::of_key(key)
            }
            (Input::Click { x, y, buttons, double, text }, ..)
                if self.clickable(&read).is_some_and(|area| area.contains(x, y)) =>
            {
                // Only version 6 tells the two apart (§3.8.6).
                let is_double = double == Some(true)
                    && self.story().version == 6
                    && self.is_ended_by(&read, DOUBLE_CLICK);
                let (x, y, buttons) = (x as u16 + 1, y as u16 + 1, buttons.unwrap_or(1));
                let pointer = Some(Pointer { x, y, buttons, menu: [0; 2] });
                let key = if is_double { DOUBLE_CLICK } else { SINGLE_CLICK };
                Entry { text: text.unwrap_or_default(), key, pointer }
            }
            (Input::Menu { id, item, text }, ..)
                if self
                    .menus(&read)
                    .iter()
                    .any(|it| it.id == id && usize::from(item) < it.items.len()) =>
            {
                let pointer = Some(Pointer { buttons: 1, menu: [id, item], ..Pointer::default() });
                Entry { text: text.unwrap_or_default(), key: MENU_CLICK, pointer }
            }
            (Input::Tick, _, Some(timer)) => {
                return Ok(self.interrupt(Interrupt::Timer(read), timer.routine));
            }
            (input, ..) => return Err(input.does_not_fit(&self.read_requests(&read))),
        };
        Ok(self.finish_read(read, entry))
    }

    pub(super) fn time_out(&mut self, read: Read) -> Result<(), Fault> {
        self.finish_read(read, Entry::of_key(TIMED_OUT))
    }

    fn finish_read(&mut self, read: Read, mut entry: Entry) -> Result<(), Fault> {
        (self.phase, self.instruction) = (Phase::Running, read.instruction);
        self.fuel.spend(READ_COST);
        let key = entry.key;
        if key != TIMED_OUT {
            self.screen.start_turn();
            self.sounds.start_turn();
        }
        if let Some(pointer) = entry.pointer {
            self.point(pointer);
        }
        if let Some(line) = &read.line {
            let typed = entry.text.chars().map(|it| if it.is_control() { ' ' } else { it });
            entry.text = typed.take(line.max_length.into()).collect();
            self.echo(line, &entry);
            self.store_line(line, &entry.text)?;
        } else if key.is_ascii_graphic() {
            entry = Entry { text: char::from(key).into(), ..Entry::of_key(NEWLINE) };
        } else {
            entry.text.clear();
        }
        if self.streams.is_recording {
            self.screen.batch.recording.push_str(&entry.to_line());
        }
        self.store_and_branch(read.outcome, key.into())
    }

    /// Preloaded text is already in the transcript, and on the screen unless it was retracted.
    fn echo(&mut self, line: &Line, entry: &Entry) {
        let addition = match entry.text.strip_prefix(&line.preloaded) {
            Some(addition) => addition.to_owned(),
            None => format!("\n{}", entry.text),
        };
        let ending = if entry.key == NEWLINE { "\n" } else { "" };
        if !self.streams.is_screen_off {
            self.screen.echo(if line.is_retracted { &entry.text } else { &addition });
            self.screen.print(ending, false);
        }
        // In version 6 that is the story's job (§7.1.1.1).
        if self.story().version != 6 {
            self.transcribe(&(addition + ending));
        }
    }

    fn store_line(&mut self, line: &Line, text: &str) -> Result<(), Fault> {
        let memory = &mut self.memory;
        let codes: Vec<u8> = text.chars().map(|it| Charset(memory).typed(it)).collect();
        dictionary::write_text_buffer(memory, line.text_buffer, &codes)?;
        if line.parse_buffer != 0 {
            let dictionary = Dictionary::at(memory, memory.word(header::DICTIONARY));
            dictionary.tokenise(memory, line.text_buffer, line.parse_buffer, false)?;
        }
        Ok(())
    }
}

impl Stored for Read {
    type Schema = schema::Read;

    fn to_stored(&self) -> schema::Read {
        schema::Read {
            instruction: self.instruction,
            outcome: self.outcome.to_stored(),
            timer: self.timer.to_stored(),
            line: self.line.to_stored(),
        }
    }

    fn from_stored(stored: schema::Read) -> Option<Self> {
        Some(Self {
            instruction: stored.instruction,
            outcome: Stored::from_stored(stored.outcome)?,
            timer: Stored::from_stored(stored.timer)?,
            line: Stored::from_stored(stored.line)?,
        })
    }
}

impl Stored for Timer {
    type Schema = schema::Timer;

    fn to_stored(&self) -> schema::Timer {
        schema::Timer { tenths: self.tenths, routine: self.routine }
    }

    fn from_stored(stored: schema::Timer) -> Option<Self> {
        Some(Self { tenths: stored.tenths, routine: stored.routine })
    }
}

impl Stored for Line {
    type Schema = schema::Line;

    fn to_stored(&self) -> schema::Line {
        schema::Line {
            text_buffer: self.text_buffer,
            parse_buffer: self.parse_buffer,
            max_length: self.max_length,
            preloaded: self.preloaded.clone(),
            is_retracted: self.is_retracted,
        }
    }

    fn from_stored(stored: schema::Line) -> Option<Self> {
        Some(Self {
            text_buffer: stored.text_buffer,
            parse_buffer: stored.parse_buffer,
            max_length: stored.max_length,
            preloaded: stored.preloaded,
            is_retracted: stored.is_retracted,
        })
    }
}
