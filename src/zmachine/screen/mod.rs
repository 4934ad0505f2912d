//! The screen model of versions 1 to 5, 7 and 8 (Standard §8): a main window of flowing text
//! below a grid. Wrapping, scrolling and paging are left to whoever shows the text.

mod batch;
mod grid;
mod pen;
mod status;

use super::ZMachine;
use crate::protocol::{Cursor, Style, Update};
use batch::Batch;
use grid::Grid;
use pen::Pen;

const NORMAL_FONT: u16 = 1;
const FIXED_PITCH_FONT: u16 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Window {
    Main,
    Upper,
}

#[derive(Clone)]
pub struct Screen {
    pub batch: Batch,
    pub pen: Pen,
    grid: Grid,
    window: Window,
    /// One for each window.
    fonts: [u16; 2],
    /// Columns and rows.
    size: (u8, u8),
}

impl Screen {
    pub fn new(columns: u32, rows: u32) -> Self {
        Self {
            batch: Batch::default(),
            pen: Pen::default(),
            grid: Grid::default(),
            window: Window::Main,
            fonts: [NORMAL_FONT; 2],
            size: fit_header(columns, rows),
        }
    }

    pub fn size(&self) -> (u8, u8) {
        self.size
    }

    pub fn resize(&mut self, columns: u32, rows: u32) {
        self.size = fit_header(columns, rows);
    }

    pub fn is_in_main_window(&self) -> bool {
        self.window == Window::Main
    }

    /// `force_fixed` is the header's fixed-pitch bit.
    pub fn print(&mut self, text: &str, force_fixed: bool) {
        let mut style = self.pen.style();
        style.fixed |= force_fixed || self.fonts[self.window as usize] == FIXED_PITCH_FONT;
        self.put(text, style);
    }

    /// Shows what the player typed.
    pub fn echo(&mut self, text: &str) {
        self.put(text, Style { input: true, ..self.pen.style() });
    }

    fn put(&mut self, text: &str, style: Style) {
        match self.window {
            Window::Main => self.batch.print(text, style),
            Window::Upper => {
                self.grid.print(text, Style { fixed: false, ..style }, self.pen.blank(), self.size);
            }
        }
    }

    /// Takes back the text just printed, if the reader has not been sent it.
    pub fn retract(&mut self, text: &str) -> bool {
        match self.window {
            Window::Main => self.batch.retract(text),
            Window::Upper => {
                self.grid.retract(text.chars().count(), self.pen.blank());
                true
            }
        }
    }

    /// Where typing goes, if it goes in the grid.
    pub fn typing_cursor(&self) -> Option<Cursor> {
        (self.window == Window::Upper).then(|| self.grid.cursor())
    }

    /// The grid's row and column from 1, whichever window is selected (§8.7.2.3.2).
    pub fn cursor(&self) -> (u16, u16) {
        let Cursor { row, column } = self.grid.cursor();
        (row as u16 + 1, column as u16 + 1)
    }

    pub fn set_cursor(&mut self, row: i16, column: i16) {
        let from_0 = |position: i16| position.clamp(1, 256) as usize - 1;
        if self.window == Window::Upper {
            self.grid.move_to(from_0(row), from_0(column));
        }
    }

    pub fn select(&mut self, window: u16) {
        self.window = if window == 0 { Window::Main } else { Window::Upper };
        if self.window == Window::Upper {
            self.grid.move_to(0, 0);
        }
    }

    pub fn split(&mut self, height: u16) {
        if let Some(quotation) = self.grid.set_height(height.min(255).into(), self.pen.blank()) {
            self.batch.push(quotation);
        }
    }

    /// In the main window the cursor is at the end of the text, with nothing to its right.
    pub fn erase_line(&mut self, how: u16) {
        if how == 1 && self.window == Window::Upper {
            self.grid.erase_line(self.pen.blank());
        }
    }

    /// -1 is the whole screen, which is also unsplit; -2 is the whole screen (§8.7.3).
    fn erase(&mut self, window: i16) {
        let blank @ Style { foreground, background, .. } = self.pen.blank();
        if matches!(window, -2 | -1 | 1) {
            self.grid.erase(blank);
        }
        if matches!(window, -2..=0) {
            self.batch.push(Update::Clear { foreground, background });
        }
        if window == -1 {
            self.split(0);
            self.window = Window::Main;
        }
    }

    /// The previous font, or 0 if there is no such font. Font 0 only asks.
    pub fn set_font(&mut self, font: u16) -> u16 {
        let current = &mut self.fonts[self.window as usize];
        match font {
            0 => *current,
            NORMAL_FONT | FIXED_PITCH_FONT => std::mem::replace(current, font),
            _ => 0,
        }
    }

    pub fn reset(&mut self) {
        (self.pen, self.fonts) = (Pen::default(), [NORMAL_FONT; 2]);
        self.erase(-1);
    }

    pub fn take_updates(&mut self, is_waiting: bool) -> Vec<Update> {
        if is_waiting {
            self.grid.settle();
        }
        let mut updates = self.batch.take();
        updates.extend(self.grid.take_update(self.size.0));
        updates
    }
}

/// Each has one byte, and 255 rows would mean "infinite", which upsets stories (§8.4.1).
fn fit_header(columns: u32, rows: u32) -> (u8, u8) {
    (columns.clamp(1, 255) as u8, rows.clamp(1, 254) as u8)
}

/// A window's worth of work, at most.
const WINDOW_COST: u32 = 256;

impl ZMachine {
    pub(super) fn split_window(&mut self, height: u16) {
        self.fuel.spend(WINDOW_COST);
        self.screen.split(height);
        if self.story().version == 3 {
            self.screen.erase(1);
        }
    }

    pub(super) fn erase_window(&mut self, window: i16) {
        self.fuel.spend(WINDOW_COST);
        self.screen.erase(window);
    }
}
