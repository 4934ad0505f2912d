//! What the program asks the player for in each window.

use protocol::command::plain_character;
use protocol::{Cursor, Request, StyleName, WindowId};

use crate::graphics::area;
use crate::memory::{Array, Memory, Width, to_codes, to_text};
use crate::output::is_printable;
use crate::styles::Pen;
use crate::windows::WindowType::{self, Graphics, Grid, Text};
use crate::windows::{Contents, Window};
use crate::{Event, Glk, Result, Stop, keys, limits};

/// The input that one window asks for.
#[derive(Default)]
pub struct Requests {
    pub keyboard: Option<Keyboard>,
    pub mouse: bool,
    pub link: bool,
    /// `hides_line` and `terminators` apply to the lines that are asked for next.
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

impl Requests {
    pub fn line(&mut self) -> Option<&mut Line> {
        if let Some(Keyboard::Line(line)) = &mut self.keyboard { Some(line) } else { None }
    }
}

impl Glk {
    pub fn request_key(&mut self, id: WindowId, width: Width) -> Result<()> {
        self.request_keyboard(id, &[Text, Grid, Graphics], Keyboard::Character(width))
    }

    /// The line starts with the first `typed` characters of its buffer.
    pub fn request_line(
        &mut self,
        memory: &dyn Memory,
        id: WindowId,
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
        let line = Line {
            buffer,
            text: to_text(&buffer.first(typed).read(memory)?),
            is_hidden: requests.hides_line,
            terminators: requests.terminators.clone(),
        };
        self.request_keyboard(id, &[Text, Grid], Keyboard::Line(line))?;
        if self.window_type(id)? == Text && self.prompted_in.replace(id) != Some(id) {
            self.arrange();
        }
        Ok(())
    }

    fn request_keyboard(
        &mut self,
        id: WindowId,
        types: &[WindowType],
        request: Keyboard,
    ) -> Result<()> {
        let window = self.windows.get_mut(id)?;
        if !types.contains(&window.window_type()) {
            return Err(Stop::Mistake("asked for typing in a window that takes none"));
        }
        if window.requests.keyboard.is_some() {
            return Err(Stop::Mistake("asked for typing in a window that was already asking"));
        }
        window.requests.keyboard = Some(request);
        Ok(())
    }

    pub fn cancel_key(&mut self, id: WindowId) -> Result<()> {
        let keyboard = &mut self.windows.get_mut(id)?.requests.keyboard;
        keyboard.take_if(|it| matches!(it, Keyboard::Character(_)));
        Ok(())
    }

    /// Ends a window's line with what has been typed. Gives no event if it was asking for none.
    pub fn cancel_line(&mut self, memory: &mut dyn Memory, id: WindowId) -> Result<Option<Event>> {
        self.end_line(memory, id, 0)
    }

    pub fn request_mouse(&mut self, id: WindowId, is_wanted: bool) -> Result<()> {
        let window = self.windows.get_mut(id)?;
        window.requests.mouse = is_wanted && matches!(window.window_type(), Grid | Graphics);
        Ok(())
    }

    pub fn request_link(&mut self, id: WindowId, is_wanted: bool) -> Result<()> {
        self.windows.get_mut(id)?.requests.link = is_wanted && self.support().links;
        Ok(())
    }

    pub fn set_line_echo(&mut self, id: WindowId, is_on: bool) -> Result<()> {
        self.windows.get_mut(id).map(|it| it.requests.hides_line = !is_on)
    }

    /// Keys that cannot end a line are left out.
    pub fn set_terminators(&mut self, id: WindowId, mut keys: Vec<u32>) -> Result<()> {
        keys.retain(|&it| keys::can_end_line(it));
        self.windows.get_mut(id).map(|it| it.requests.terminators = keys)
    }

    pub(crate) fn end_line(
        &mut self,
        memory: &mut dyn Memory,
        id: WindowId,
        terminator: u32,
    ) -> Result<Option<Event>> {
        let window = self.windows.get_mut(id)?;
        let request = window.requests.keyboard.take_if(|it| matches!(it, Keyboard::Line(_)));
        let Some(Keyboard::Line(Line { buffer, text, is_hidden, .. })) = request else {
            return Ok(None);
        };
        let pen = Pen { style: StyleName::Input, link: 0, ..window.pen };
        let (is_shown, echo_stream) =
            (!is_hidden || window.window_type() == Grid, window.echo_stream);
        let typed = text.chars().map(|it| if is_printable(it) { plain_character(it) } else { ' ' });
        let mut text = to_codes(&typed.collect::<String>());
        text.truncate(buffer.write(memory, &text)? as usize);
        if is_shown {
            self.print_in(id, &text, Some(pen))?;
            self.print_in(id, &['\n'.into()], None)?;
            if let Some(stream) = echo_stream {
                self.write(memory, stream, &[&text[..], &['\n'.into()]].concat())?;
            }
        }
        Ok(Some(Event::Line { window: id, length: text.len() as u32, terminator }))
    }

    /// Glk forbids printing in a window that is asking for a line. Such text goes above the line.
    /// But the links of Dead Cities print a command there in the style of input, then a newline, and
    /// mean it to be entered. Gives what is left to print.
    pub(crate) fn type_for_player<'a>(
        &mut self,
        memory: &mut dyn Memory,
        id: WindowId,
        text: &'a [u32],
    ) -> Result<&'a [u32]> {
        let window = self.windows.get_mut(id)?;
        let is_input = window.pen.style == StyleName::Input;
        let Some(line) = window.requests.line().filter(|_| is_input || self.typed_for == Some(id))
        else {
            return Ok(text);
        };
        let length = text.iter().take_while(|&&it| is_input && it != u32::from('\n')).count();
        if self.typed_for.replace(id) != Some(id) {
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
        self.typed_for = None;
        let event = self.end_line(memory, id, 0)?;
        self.events.extend(event.filter(|_| self.events.len() < limits::EVENTS));
        Ok(&text[length + 1..])
    }

    pub fn awaits_line(&self) -> bool {
        self.windows.iter().any(|(_, it)| matches!(it.requests.keyboard, Some(Keyboard::Line(_))))
    }

    /// The requests as the host is told of them, with those for typing first.
    pub(crate) fn requests(&self) -> Vec<Request> {
        let (mut typed, mut others) = (Vec::new(), Vec::new());
        for (window, Window { contents, requests, size, .. }) in self.windows.iter() {
            let cell =
                if let Contents::Grid(grid) = contents { Some(grid.next_cell()) } else { None };
            let cursor = cell.map(|[column, row]| Cursor { row, column });
            match &requests.keyboard {
                Some(Keyboard::Character(_)) => typed.push(Request::Key { window, cursor }),
                Some(Keyboard::Line(Line { buffer, text, terminators, .. })) => {
                    let names = terminators.iter().filter_map(|&it| keys::name(it));
                    typed.push(Request::Line {
                        window,
                        initial: text.clone(),
                        max_length: buffer.length,
                        terminators: names.map(Into::into).collect(),
                        cursor,
                    });
                    others.push(Request::Typing { window });
                }
                None => {}
            }
            let area = area(0, 0, size[0], size[1]);
            others.extend(requests.mouse.then_some(Request::Click { window, area }));
            others.extend(requests.link.then_some(Request::Link { window }));
        }
        typed.append(&mut others);
        typed.extend(self.timer.request());
        typed
    }
}
