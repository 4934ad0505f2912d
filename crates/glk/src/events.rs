//! What the program asks the player for, and the events that answer it.

use std::mem::take;

use protocol::{Cursor, Error, Input, Request, WindowId};

use crate::graphics::area;
use crate::guest::{Array, Guest, Width, to_codes, to_text};
use crate::objects::Id;
use crate::output::is_printable;
use crate::styles::{INPUT, Pen};
use crate::windows::{Contents, GRAPHICS, GRID, TEXT_BUFFER, Window};
use crate::{Glk, Result, Stop, Wait, keys, limits};

pub const TIMER: u32 = 1;
const CHARACTER: u32 = 2;
const LINE: u32 = 3;
const MOUSE: u32 = 4;
const ARRANGE: u32 = 5;
pub const SOUND_NOTIFY: u32 = 7;
const HYPERLINK: u32 = 8;
pub const VOLUME_NOTIFY: u32 = 9;

/// By default, it is no event.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Event {
    pub kind: u32,
    pub window: Id,
    pub values: [u32; 2],
}

impl Event {
    pub fn fields(self) -> [u32; 4] {
        [self.kind, self.window, self.values[0], self.values[1]]
    }
}

/// The input that one window asks for.
#[derive(Default)]
pub struct Requests {
    pub keyboard: Option<Keyboard>,
    pub mouse: bool,
    pub link: bool,
    /// These two are for the lines that are asked for next.
    pub hides_line: bool,
    pub terminators: Vec<u32>,
}

pub enum Keyboard {
    Character(Width),
    Line(Line),
}

pub struct Line {
    pub buffer: Array,
    /// What has been typed, as far as we have been told.
    pub text: String,
    pub is_hidden: bool,
    pub terminators: Vec<u32>,
}

impl Window {
    fn line(&mut self) -> Option<&mut Line> {
        if let Some(Keyboard::Line(line)) = &mut self.requests.keyboard { Some(line) } else { None }
    }

    fn fits(&self, input: &Input) -> bool {
        match (input, &self.requests.keyboard) {
            (Input::Line { terminator: Some(key), .. }, Some(Keyboard::Line(line))) => {
                line.terminators.contains(&keys::code(key, Width::Byte))
            }
            (Input::Line { .. } | Input::Typing { .. }, Some(Keyboard::Line(_))) => true,
            (Input::Key { .. }, Some(Keyboard::Character(_))) => true,
            (&Input::Click { x, y, .. }, _) => {
                self.requests.mouse && area(0, 0, self.size[0], self.size[1]).contains(x, y)
            }
            (&Input::Link { id, .. }, _) => self.requests.link && id != 0,
            _ => false,
        }
    }
}

impl Glk {
    pub(crate) fn request_key(&mut self, id: Id, width: Width) -> Result<()> {
        self.request_keyboard(id, &[TEXT_BUFFER, GRID, GRAPHICS], Keyboard::Character(width))
    }

    pub(crate) fn request_line(
        &mut self,
        guest: &dyn Guest,
        id: Id,
        buffer: Array,
        typed: u32,
    ) -> Result<()> {
        let Window { contents, requests, .. } = self.windows.get(id)?;
        let buffer = match contents {
            Contents::Grid(grid) => {
                buffer.first(grid.columns.saturating_sub(grid.next_cell()[0] + 1))
            }
            _ => buffer.first(limits::TEXT),
        };
        let text = to_text(&buffer.first(typed).read(guest)?);
        let line = Line {
            buffer,
            text,
            is_hidden: requests.hides_line,
            terminators: requests.terminators.clone(),
        };
        self.request_keyboard(id, &[TEXT_BUFFER, GRID], Keyboard::Line(line))
    }

    fn request_keyboard(&mut self, id: Id, types: &[u32], request: Keyboard) -> Result<()> {
        let window = self.windows.get_mut(id)?;
        if !types.contains(&window.type_number()) {
            return Err(Stop::Mistake("asked for typing in a window that takes none"));
        }
        if window.requests.keyboard.is_some() {
            return Err(Stop::Mistake("asked for typing in a window that was already asking"));
        }
        window.requests.keyboard = Some(request);
        Ok(())
    }

    pub(crate) fn cancel_key(&mut self, id: Id) -> Result<()> {
        self.windows
            .get_mut(id)?
            .requests
            .keyboard
            .take_if(|it| matches!(it, Keyboard::Character(_)));
        Ok(())
    }

    pub(crate) fn request_mouse(&mut self, id: Id, is_wanted: bool) -> Result<()> {
        let window = self.windows.get_mut(id)?;
        window.requests.mouse = is_wanted && matches!(window.type_number(), GRID | GRAPHICS);
        Ok(())
    }

    /// Ends a window's line with what has been typed. Gives no event if it was asking for none.
    pub(crate) fn end_line(
        &mut self,
        guest: &mut dyn Guest,
        id: Id,
        terminator: u32,
    ) -> Result<Event> {
        let window = self.windows.get_mut(id)?;
        let request = window.requests.keyboard.take_if(|it| matches!(it, Keyboard::Line(_)));
        let Some(Keyboard::Line(Line { buffer, text, is_hidden, .. })) = request else {
            return Ok(Event::default());
        };
        let (pen, echo_stream) = (Pen { style: INPUT, link: 0, ..window.pen }, window.echo_stream);
        let is_shown = !is_hidden || window.type_number() == GRID;
        let mut text = to_codes(&text.replace(|it| it == '\n' || !is_printable(it), " "));
        text.truncate(buffer.write(guest, &text)? as usize);
        if is_shown {
            self.print_in(id, &text, Some(pen))?;
            self.print_in(id, &['\n'.into()], None)?;
            self.write(guest, echo_stream, &[&text[..], &['\n'.into()]].concat())?;
        }
        Ok(Event { kind: LINE, window: id, values: [text.len() as u32, terminator] })
    }

    /// It is illegal to print in a window that is asking for a line, and we print it above the line.
    /// But the links of Dead Cities print a command there in the style of input, then a newline, and
    /// mean it to be entered. Gives what is left to print.
    pub(crate) fn type_for_player<'a>(
        &mut self,
        guest: &mut dyn Guest,
        id: Id,
        text: &'a [u32],
    ) -> Result<&'a [u32]> {
        let window = self.windows.get_mut(id)?;
        let is_input = window.pen.style == INPUT;
        let Some(line) = window.line().filter(|_| is_input || self.typed_for == id) else {
            return Ok(text);
        };
        let length = text.iter().take_while(|&&it| is_input && it != u32::from('\n')).count();
        if std::mem::replace(&mut self.typed_for, id) != id {
            line.text.clear();
        }
        line.text = line
            .text
            .chars()
            .chain(to_text(&text[..length]).chars())
            .take(line.buffer.length as usize)
            .collect();
        if text.get(length) != Some(&'\n'.into()) {
            return Ok(&text[length..]);
        }
        self.typed_for = 0;
        let event = self.end_line(guest, id, 0)?;
        if self.events.len() < limits::EVENTS {
            self.events.push_back(event);
        }
        Ok(&text[length + 1..])
    }

    pub(crate) fn select(&mut self) -> Result<Event> {
        (self.polls, self.typed_for) = (0, 0);
        self.timer.end_polling();
        if let Some(event) = self.events.pop_front() {
            return Ok(event);
        }
        self.keep_open_files(false)?;
        self.forget_contents();
        self.wait_for(Wait::Event)
    }

    /// Never waits for the player or for a tick (Glk §4), though the host may be asked the time.
    pub(crate) fn poll(&mut self) -> Result<Event> {
        self.polls = self.polls.saturating_add(1);
        let is_internal =
            |it: &Event| matches!(it.kind, TIMER | ARRANGE | SOUND_NOTIFY | VOLUME_NOTIFY);
        self.batch.work += self.events.len() as u32;
        match self.events.iter().position(is_internal).and_then(|it| self.events.remove(it)) {
            Some(event) => Ok(event),
            None => self.time_poll().map(|()| Event::default()),
        }
    }

    /// The program has been taken elsewhere, so it no longer wants what it has asked to be typed.
    pub fn abandon_wait(&mut self) {
        self.windows.iter_mut().for_each(|(_, it)| it.requests.keyboard = None);
        (self.wait, self.answer) = (None, None);
        self.events.retain(|it| !matches!(it.kind, LINE | CHARACTER));
    }

    pub fn awaits_line(&self) -> bool {
        self.windows.iter().any(|(_, it)| matches!(it.requests.keyboard, Some(Keyboard::Line(_))))
    }

    pub(crate) fn requests(&self) -> Vec<Request> {
        let (mut typed, mut others) = (Vec::new(), Vec::new());
        for (id, Window { contents, requests, size, .. }) in self.windows.iter() {
            let window = WindowId(id);
            let cell =
                if let Contents::Grid(grid) = contents { Some(grid.next_cell()) } else { None };
            let cursor = cell.map(|[column, row]| Cursor { row, column });
            match &requests.keyboard {
                Some(Keyboard::Character(_)) => typed.push(Request::Key { window, cursor }),
                Some(Keyboard::Line(Line { buffer, text, terminators, .. })) => {
                    let terminators = terminators
                        .iter()
                        .filter_map(|&it| keys::name(it))
                        .map(Into::into)
                        .collect();
                    typed.push(Request::Line {
                        window,
                        initial: text.clone(),
                        max_length: buffer.length,
                        terminators,
                        cursor,
                    });
                    others.push(Request::Typing { window });
                }
                None => {}
            }
            others.extend(
                requests
                    .mouse
                    .then(|| Request::Click { window, area: area(0, 0, size[0], size[1]) }),
            );
            others.extend(requests.link.then_some(Request::Link { window }));
        }
        typed.append(&mut others);
        typed.extend(self.timer.request());
        typed
    }

    /// As [`protocol::Machine::input`]. The inner error is the program's fault.
    pub fn input(
        &mut self,
        guest: &mut dyn Guest,
        window: Option<WindowId>,
        input: Input,
    ) -> Result<Result<()>, Error> {
        match (&input, &self.wait) {
            (&Input::Resize { columns, rows }, _) => self.resize(columns, rows),
            (&Input::SoundEnded { id }, _) => self.end_sound(id),
            (&Input::Clock { time, offset }, Some(Wait::Poll)) => {
                self.answer_poll(Some((time, offset)))
            }
            (Input::Cancel, Some(Wait::Poll)) => self.answer_poll(None),
            (&Input::Clock { time, offset }, _) => self.set_clock(Some((time, offset))),
            (Input::Cancel, Some(Wait::Clock)) => self.set_clock(None),
            (_, Some(Wait::Transfer(_))) => self.answer_transfer(input)?,
            (Input::Tick, Some(Wait::Event)) if self.timer.is_on() => {
                self.clock.advance(self.timer.milliseconds);
                self.announce(Event { kind: TIMER, ..Event::default() });
            }
            (_, Some(Wait::Event)) => {
                let is_it = |(id, it): &(Id, &Window)| {
                    window.is_none_or(|window| window.0 == *id) && it.fits(&input)
                };
                let (id, _) = self
                    .windows
                    .iter()
                    .find(is_it)
                    .ok_or_else(|| input.does_not_fit(&self.state()))?;
                let answered = self.answer_window(guest, id, input);
                return Ok(self.survive(answered));
            }
            _ => return Err(input.does_not_fit(&self.state())),
        }
        Ok(Ok(()))
    }

    fn answer_window(&mut self, guest: &mut dyn Guest, id: Id, input: Input) -> Result<()> {
        if let Input::Click { text: Some(text), .. } = &input
            && let Some(line) = self.windows.iter_mut().find_map(|(_, it)| it.line())
        {
            line.text.clone_from(text);
        }
        let window = self.windows.get_mut(id)?;
        if let (Input::Line { text, .. } | Input::Typing { text }, Some(line)) =
            (&input, window.line())
        {
            line.text = text.chars().take(line.buffer.length as usize).collect();
        }
        let event = |kind, values| Event { kind, window: id, values };
        let event = match (input, &mut window.requests) {
            (Input::Line { terminator, .. }, _) => {
                self.end_line(guest, id, terminator.map_or(0, |it| keys::code(&it, Width::Byte)))?
            }
            (Input::Key { key }, Requests { keyboard, .. }) => match take(keyboard) {
                Some(Keyboard::Character(width)) => event(CHARACTER, [keys::code(&key, width), 0]),
                _ => return Ok(()),
            },
            (Input::Click { x, y, .. }, Requests { mouse, .. }) => {
                *mouse = false;
                event(MOUSE, [x as u32, y as u32])
            }
            (Input::Link { id, .. }, Requests { link, .. }) => {
                *link = false;
                event(HYPERLINK, [id, 0])
            }
            _ => return Ok(()),
        };
        self.clock.is_current = false;
        self.announce(event);
        Ok(())
    }

    fn resize(&mut self, columns: u32, rows: u32) {
        let (old, event) = (self.screen, Event { kind: ARRANGE, ..Event::default() });
        self.set_screen(columns, rows);
        if self.screen != old && self.root != 0 && !self.events.contains(&event) {
            self.announce(event);
        }
    }

    pub(crate) fn announce(&mut self, event: Event) {
        self.events.push_back(event);
        self.wait.take_if(|it| matches!(it, Wait::Event));
    }
}
