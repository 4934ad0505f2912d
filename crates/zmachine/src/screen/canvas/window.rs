//! One of the eight windows, and its properties (Standard §8.8.3). Stories count places from 1,
//! and we from 0.

use super::colours::{ExtraColours, INK, PAPER};
use super::{CHARACTER_WIDTH, LINE_HEIGHT};
use crate::screen::pen::{self, Font, Ink, Pen};
use crate::snapshot::{Stored, is_coordinate, is_length, schema};
use protocol::{Area, Color, Style};

pub mod attributes {
    pub const WRAPS: u16 = 1 << 0;
    pub const SCROLLS: u16 = 1 << 1;
    pub const TRANSCRIBED: u16 = 1 << 2;
    pub const BUFFERED: u16 = 1 << 3;
    pub const ALL: u16 = 0xf;
}

/// The line count that means never to pause.
pub const NO_PAUSES: i16 = -999;

#[derive(Clone, Copy, Default)]
pub struct Window {
    pub area: Area,
    /// The cursor, from the window's corner.
    pub x: i32,
    pub y: i32,
    pub left_margin: i32,
    pub right_margin: i32,
    pub interrupt: u16,
    pub countdown: u16,
    pub pen: Pen,
    pub font: Font,
    is_transparent: bool,
    pub attributes: u16,
    pub line_count: i16,
}

/// A place as a story gives it.
pub fn from_1(place: u16) -> i32 {
    i32::from(place as i16) - 1
}

/// A size as a story gives it.
pub fn length(size: u16) -> i32 {
    (size as i16).max(0).into()
}

impl Window {
    pub fn new() -> Self {
        Self { attributes: attributes::BUFFERED, ..Self::default() }
    }

    fn is_valid(&self) -> bool {
        [self.x, self.y].into_iter().all(is_coordinate)
            && [self.left_margin, self.right_margin].into_iter().all(is_length)
    }

    /// Whether the window has any of these attributes.
    pub fn has(&self, attributes: u16) -> bool {
        self.attributes & attributes != 0
    }

    pub fn has_running_text(&self) -> bool {
        self.has(attributes::SCROLLS | attributes::TRANSCRIBED)
    }

    /// The width between the margins.
    pub fn line_width(&self) -> i32 {
        self.area.width - self.left_margin - self.right_margin
    }

    /// From the cursor to the right margin, on the screen.
    pub fn rest_of_line(&self) -> Area {
        let width = (self.area.width - self.right_margin - self.x).max(0);
        Area { x: self.area.x + self.x, y: self.area.y + self.y, width, height: LINE_HEIGHT }
    }

    pub fn go_home(&mut self) {
        (self.x, self.y) = (self.left_margin, 0);
    }

    pub fn keep_cursor_within_margins(&mut self) {
        if !(self.left_margin..=self.area.width - self.right_margin).contains(&self.x) {
            self.x = self.left_margin;
        }
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        (self.area.width, self.area.height) = (width, height);
        if self.x > width || self.y >= height {
            self.go_home();
        }
    }

    /// The foreground, and the background unless that is transparent.
    pub fn colours(&self) -> (Color, Option<Color>) {
        let Style { foreground, background, .. } = self.pen.style();
        (foreground.unwrap_or(INK), (!self.is_transparent).then(|| background.unwrap_or(PAPER)))
    }

    pub fn set_inks(&mut self, [foreground, background]: [Ink; 2]) {
        if background != Ink::Current {
            self.is_transparent = background == Ink::Transparent;
        }
        self.pen
            .set_inks([foreground, if self.is_transparent { Ink::Default } else { background }]);
    }

    /// How its text is painted.
    pub fn style(&self) -> Style {
        let style = self.pen.style();
        let (foreground, background) = match self.colours() {
            (ink, Some(paper)) if style.reverse => (Some(paper), Some(ink)),
            (ink, paper) => (Some(ink), paper),
        };
        Style { bold: style.bold, italic: style.italic, foreground, background, ..Style::default() }
    }

    pub fn property(&self, number: u16, extra_colours: &mut ExtraColours) -> Option<u16> {
        const TRUE_TRANSPARENT: u16 = -4_i16 as u16;
        let (ink, paper) = self.colours();
        Some(match number {
            0 => (self.area.y + 1) as u16,
            1 => (self.area.x + 1) as u16,
            2 => self.area.height as u16,
            3 => self.area.width as u16,
            4 => (self.y + 1) as u16,
            5 => (self.x + 1) as u16,
            6 => self.left_margin as u16,
            7 => self.right_margin as u16,
            8 => self.interrupt,
            9 => self.countdown,
            10 => self.pen.styles,
            11 => extra_colours.number(paper) << 8 | extra_colours.number(Some(ink)),
            12 => self.font as u16,
            13 => (LINE_HEIGHT << 8 | CHARACTER_WIDTH) as u16,
            14 => self.attributes,
            15 => self.line_count as u16,
            16 => pen::narrow(ink),
            17 => paper.map_or(TRUE_TRANSPARENT, pen::narrow),
            _ => return None,
        })
    }

    pub fn set_property(
        &mut self,
        number: u16,
        value: u16,
        extra_colours: &ExtraColours,
    ) -> Option<()> {
        match number {
            0 => self.area.y = from_1(value),
            1 => self.area.x = from_1(value),
            2 => self.area.height = length(value),
            3 => self.area.width = length(value),
            4 => self.y = from_1(value),
            5 => self.x = from_1(value),
            6 => self.left_margin = length(value),
            7 => self.right_margin = length(value),
            8 => self.interrupt = value,
            9 => self.countdown = value,
            10 => [0, value].into_iter().for_each(|style| self.pen.set_style(style)),
            11 => self.set_inks([value & 0xff, value >> 8].map(|it| extra_colours.ink(it))),
            12 => _ = self.font.change(value),
            13 => {}
            14 => self.attributes = value & attributes::ALL,
            15 => self.line_count = value as i16,
            _ => return None,
        }
        Some(())
    }
}

impl Stored for Window {
    type Schema = schema::Window;

    fn to_stored(&self) -> schema::Window {
        schema::Window {
            area: self.area.to_stored(),
            x: self.x,
            y: self.y,
            left_margin: self.left_margin,
            right_margin: self.right_margin,
            interrupt: self.interrupt,
            countdown: self.countdown,
            pen: self.pen.to_stored(),
            font: self.font.to_stored(),
            is_transparent: self.is_transparent,
            attributes: self.attributes,
            line_count: self.line_count,
        }
    }

    fn from_stored(stored: schema::Window) -> Option<Self> {
        Some(Self {
            area: Stored::from_stored(stored.area)?,
            x: stored.x,
            y: stored.y,
            left_margin: stored.left_margin,
            right_margin: stored.right_margin,
            interrupt: stored.interrupt,
            countdown: stored.countdown,
            pen: Stored::from_stored(stored.pen)?,
            font: Stored::from_stored(stored.font)?,
            is_transparent: stored.is_transparent,
            attributes: stored.attributes,
            line_count: stored.line_count,
        })
        .filter(Self::is_valid)
    }
}
