//! Takes what the host gives, and makes events of it.

use std::mem::take;

use protocol::{Error, Input, WindowId};

use crate::clock::Clock;
use crate::graphics::area;
use crate::memory::{Memory, Width};
use crate::requests::Keyboard;
use crate::windows::Window;
use crate::{Event, Glk, Result, Wait, keys};

impl Window {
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
    /// As [`protocol::Machine::input`]. The inner error is the program's fault.
    pub fn input(
        &mut self,
        memory: &mut dyn Memory,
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
            (&Input::Clock { time, offset }, Some(Wait::Clock)) => {
                self.clock.catch_up(time, offset);
                self.wait = None;
            }
            (Input::Cancel, Some(Wait::Clock)) => {
                self.clock.guess();
                self.wait = None;
            }
            // A time that was not asked for sets the clock, even back.
            (&Input::Clock { time, offset }, _) => self.clock = Clock::new(time, offset, true),
            (_, Some(Wait::Transfer(_))) => self.answer_transfer(input)?,
            (Input::Tick, Some(Wait::Event)) if self.timer.is_on() => {
                self.clock.advance(self.timer.milliseconds.into());
                self.announce(Event::Timer);
            }
            (_, Some(Wait::Event)) => {
                let is_it = |(id, it): &(WindowId, &Window)| {
                    window.is_none_or(|window| window == *id) && it.fits(&input)
                };
                let found = self.windows.iter().find(is_it);
                let (id, _) = found.ok_or_else(|| input.does_not_fit(&self.state()))?;
                let answered = self.answer_window(memory, id, input);
                return Ok(self.survive(answered));
            }
            _ => return Err(input.does_not_fit(&self.state())),
        }
        Ok(Ok(()))
    }

    /// The input fits the window.
    fn answer_window(
        &mut self,
        memory: &mut dyn Memory,
        window: WindowId,
        input: Input,
    ) -> Result<()> {
        if let Input::Click { text: Some(text), .. } = &input
            && let Some(line) = self.windows.iter_mut().find_map(|(_, it)| it.requests.line())
        {
            line.text.clone_from(text);
        }
        let requests = &mut self.windows.get_mut(window)?.requests;
        if let (Input::Line { text, .. } | Input::Typing { text }, Some(line)) =
            (&input, requests.line())
        {
            line.text = text.chars().take(line.buffer.length as usize).collect();
        }
        let event = match input {
            Input::Line { terminator, .. } => {
                let terminator = terminator.map_or(0, |it| keys::code(&it, Width::Byte));
                self.end_line(memory, window, terminator)?
            }
            Input::Key { key } => match take(&mut requests.keyboard) {
                Some(Keyboard::Character(width)) => {
                    Some(Event::Character { window, key: keys::code(&key, width) })
                }
                _ => None,
            },
            Input::Click { x, y, .. } => take(&mut requests.mouse).then_some(Event::Mouse {
                window,
                x: x as u32,
                y: y as u32,
            }),
            Input::Link { id: link, .. } => {
                take(&mut requests.link).then_some(Event::Hyperlink { window, link })
            }
            _ => None,
        };
        if let Some(event) = event {
            self.clock.is_current = false;
            self.announce(event);
        }
        Ok(())
    }

    fn resize(&mut self, columns: u32, rows: u32) {
        let old = self.screen;
        self.set_screen(columns, rows);
        if self.screen != old && self.root.is_some() && !self.events.contains(&Event::Arrange) {
            self.announce(Event::Arrange);
        }
    }
}
