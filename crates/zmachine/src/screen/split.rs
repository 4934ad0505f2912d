//! The screen of every version but 6 (Standard §8.5 to §8.7): a main window of flowing text below
//! a grid. Wrapping, scrolling and paging are left to whoever shows the text.

use super::Metrics;
use super::batch::Batch;
use super::font3;
use super::grid::Grid;
use super::pen::{Font, Ink, Pen};
use crate::Fuel;
use crate::execute::Effect;
use crate::instruction::MAX_OPERANDS;
use crate::memory::Memory;
use crate::opcodes::Opcode;
use crate::snapshot::{Stored, schema};
use protocol::{Area, Cursor, Style, Update};

/// A window's worth of work, at most.
const WINDOW_COST: u32 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Window {
    Main,
    Upper,
}

pub struct SplitScreen {
    pen: Pen,
    grid: Grid,
    window: Window,
    /// One for each window.
    fonts: [Font; 2],
    /// Columns and rows.
    size: (u8, u8),
}

impl SplitScreen {
    pub fn new(columns: u32, rows: u32) -> Self {
        let (pen, grid, fonts) = Default::default();
        Self { pen, grid, window: Window::Main, fonts, size: fit_header(columns, rows) }
    }

    pub fn perform(
        &mut self,
        opcode: Opcode,
        &[a, b, ..]: &[u16; MAX_OPERANDS],
        memory: &mut Memory,
        batch: &mut Batch,
        fuel: &mut Fuel,
    ) -> Effect {
        let is_upper = self.window == Window::Upper;
        let from_0 = |position: u16| (position as i16).clamp(1, 256) as usize - 1;
        match opcode {
            Opcode::SplitWindow => {
                fuel.spend(WINDOW_COST);
                self.split(a, batch);
                if memory.story().version == 3 {
                    self.erase(1, batch);
                }
            }
            Opcode::SetWindow if a == 0 => self.window = Window::Main,
            Opcode::SetWindow => {
                self.window = Window::Upper;
                self.grid.move_to(0, 0);
            }
            Opcode::EraseWindow => {
                fuel.spend(WINDOW_COST);
                self.erase(a as i16, batch);
            }
            // In the main window the cursor is at the end of the text, with nothing to its right.
            Opcode::EraseLine if a == 1 && is_upper => self.grid.erase_line(self.pen.blank()),
            Opcode::SetCursor if is_upper => self.grid.move_to(from_0(a), from_0(b)),
            // The grid's, whichever window is selected (§8.7.2.3.2).
            Opcode::GetCursor => {
                let Cursor { row, column } = self.grid.cursor();
                memory.set_words(a, &[row as u16 + 1, column as u16 + 1])?;
            }
            Opcode::SetTextStyle => self.pen.set_style(a),
            Opcode::SetColour => self.pen.set_inks([a, b].map(Ink::numbered)),
            Opcode::SetTrueColour => self.pen.set_inks([a, b].map(Ink::true_colour)),
            Opcode::SetFont => return Ok(Some(self.fonts[self.window as usize].change(a))),
            _ => {}
        }
        Ok(None)
    }

    pub fn metrics(&self) -> Metrics {
        Metrics { screen: [self.size.0.into(), self.size.1.into()], character: [1, 1] }
    }

    pub fn resize(&mut self, columns: u32, rows: u32) {
        self.size = fit_header(columns, rows);
    }

    pub fn is_in_main_window(&self) -> bool {
        self.window == Window::Main
    }

    pub fn print(&mut self, text: &str, force_fixed: bool, batch: &mut Batch) {
        let (mut style, font) = (self.pen.style(), self.fonts[self.window as usize]);
        style.fixed |= force_fixed || font == Font::FixedPitch;
        if font != Font::Graphics {
            return self.put(text, style, batch);
        }
        for (character, style) in text.chars().map(|it| font3::glyph(it, style)) {
            self.put(character.encode_utf8(&mut [0; 4]), style, batch);
        }
    }

    pub fn echo(&mut self, text: &str, batch: &mut Batch) {
        self.put(text, Style { input: true, ..self.pen.style() }, batch);
    }

    fn put(&mut self, text: &str, style: Style, batch: &mut Batch) {
        match self.window {
            Window::Main => batch.print(text, style),
            Window::Upper => {
                self.grid.print(text, Style { fixed: false, ..style }, self.pen.blank(), self.size);
            }
        }
    }

    pub fn retract(&mut self, text: &str, batch: &mut Batch) -> bool {
        match self.window {
            Window::Main => batch.retract(text),
            Window::Upper => {
                self.grid.retract(text.chars().count(), self.pen.blank());
                true
            }
        }
    }

    pub fn column(&self) -> i32 {
        self.grid.cursor().column as i32
    }

    pub fn start_row(&mut self, column: i32, batch: &mut Batch) {
        self.print("\n", false, batch);
        if let Some(Cursor { row, .. }) = self.typing_cursor() {
            self.grid.move_to(row as usize, column as usize);
        }
    }

    pub fn typing_cursor(&self) -> Option<Cursor> {
        (self.window == Window::Upper).then(|| self.grid.cursor())
    }

    pub fn grid_area(&self) -> Area {
        Area { x: 0, y: 0, width: self.size.0.into(), height: self.grid.height() as i32 }
    }

    pub fn split(&mut self, height: u16, batch: &mut Batch) {
        if let Some(quotation) = self.grid.set_height(height.min(255).into(), self.pen.blank()) {
            batch.push(quotation);
        }
    }

    /// -1 is the whole screen, which is also unsplit; -2 is the whole screen (§8.7.3).
    fn erase(&mut self, window: i16, batch: &mut Batch) {
        let blank @ Style { foreground, background, .. } = self.pen.blank();
        if matches!(window, -2 | -1 | 1) {
            self.grid.erase(blank);
        }
        if matches!(window, -2..=0) {
            batch.push(Update::Clear { foreground, background });
        }
        if window == -1 {
            self.split(0, batch);
            self.window = Window::Main;
        }
    }

    pub fn reset(&mut self, batch: &mut Batch) {
        (self.pen, self.fonts) = Default::default();
        self.erase(-1, batch);
    }

    pub fn take_update(&mut self, is_waiting: bool) -> Option<Update> {
        if is_waiting {
            self.grid.mark_seen(self.size.0.into());
        }
        self.grid.take_update(self.size.0)
    }
}

/// Each has one byte, and 255 rows would mean "infinite", which upsets stories (§8.4.1).
fn fit_header(columns: u32, rows: u32) -> (u8, u8) {
    (columns.clamp(1, 255) as u8, rows.clamp(1, 254) as u8)
}

impl Stored for SplitScreen {
    type Schema = schema::SplitScreen;

    fn to_stored(&self) -> schema::SplitScreen {
        schema::SplitScreen {
            pen: self.pen.to_stored(),
            grid: self.grid.to_stored(),
            is_in_upper_window: self.window == Window::Upper,
            fonts: self.fonts.to_stored(),
            columns: self.size.0,
            rows: self.size.1,
        }
    }

    fn from_stored(stored: schema::SplitScreen) -> Option<Self> {
        let size = fit_header(stored.columns.into(), stored.rows.into());
        Some(Self {
            pen: Stored::from_stored(stored.pen)?,
            grid: Stored::from_stored(stored.grid)?,
            window: if stored.is_in_upper_window { Window::Upper } else { Window::Main },
            fonts: Stored::from_stored(stored.fonts)?,
            size: Some(size).filter(|&it| it == (stored.columns, stored.rows))?,
        })
    }
}
