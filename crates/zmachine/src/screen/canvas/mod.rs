//! The screen of version 6 (Standard §8.8): eight windows over an array of pixels.
//!
//! No pixels are kept. [`display`] holds a list of what is painted where, which the host can draw
//! sharply at any size and which is cheap to snapshot. Every character is 8 by 16, so a story lays
//! itself out alike on every machine, whatever fonts that has.
//!
//! Text in a window that scrolls or is transcribed is the story's running text, and also goes out
//! as the main window's does in other versions.

mod colours;
mod display;
mod instructions;
mod menu;
mod typesetting;
mod window;

pub use instructions::Context;
pub use typesetting::{Backlog, Halt};

use super::Metrics;
use super::batch::Batch;
use crate::resources::{Palette, Resources};
use crate::snapshot::{Stored, schema};
use colours::ExtraColours;
use display::Display;
use protocol::{Area, Caret, Update};
use window::{Window, attributes};

const CHARACTER_WIDTH: i32 = 8;
const LINE_HEIGHT: i32 = 16;
const LARGEST: u32 = 254 * CHARACTER_WIDTH as u32;
const USUAL_SIZE: [i32; 2] = [640, 400];

#[derive(Clone)]
pub struct Canvas {
    screen: Area,
    display: Display,
    windows: [Window; 8],
    selected: usize,
    /// `None` for the whole screen.
    mouse_window: Option<usize>,
    is_split: bool,
    is_cursor_hidden: bool,
    /// What `buffer_screen` last set. Only whole steps are ever shown, so it changes nothing.
    buffering: u16,
    palette: Palette,
    extra_colours: ExtraColours,
    backlog: Backlog,
    counts_lines_late: bool,
    /// The last selected of those with running text.
    running_window: usize,
    /// The running text that has gone out does not end with a new line.
    is_mid_line: bool,
    /// Where the last word in a scrolling window was set, until the player has had time to read it.
    unread: Option<Area>,
    /// Drawn in this turn among the running text, which may be about to start beside it.
    last_picture: Option<(Area, Update)>,
    /// In this turn the cursor has been put back on running text, as it is to highlight an item.
    has_gone_back: bool,
    has_changed: bool,
}

/// A whole multiple of the size that the pictures were made for, so that they scale evenly.
pub fn size_for(resources: &Resources) -> [i32; 2] {
    const NARROWEST: u32 = 600;
    let Some(size) = resources.standard_size else { return USUAL_SIZE };
    let factor = NARROWEST.div_ceil(size[0]);
    size.map(|side| side.saturating_mul(factor).clamp(LINE_HEIGHT as u32, LARGEST) as i32)
}

impl Canvas {
    /// The windows start as §8.8.3.3 says.
    pub fn new([width, height]: [i32; 2], counts_lines_late: bool) -> Self {
        let screen = Area { x: 0, y: 0, width, height };
        let mut windows = [Window::new(); 8];
        (windows[0].area, windows[0].attributes) = (screen, attributes::ALL);
        windows[1].area.width = width;
        Self {
            screen,
            display: Display::new(screen, colours::PAPER),
            windows,
            selected: 0,
            mouse_window: Some(1),
            is_split: false,
            is_cursor_hidden: false,
            buffering: 0,
            palette: Palette::default(),
            extra_colours: ExtraColours::default(),
            backlog: Backlog::default(),
            counts_lines_late,
            running_window: 0,
            is_mid_line: false,
            unread: None,
            last_picture: None,
            has_gone_back: false,
            has_changed: true,
        }
    }

    pub fn reset(&mut self, batch: &mut Batch) {
        *self = Self::new(self.size(), self.counts_lines_late);
        batch.push(Update::Clear { foreground: None, background: None });
    }

    fn is_valid(&self) -> bool {
        [self.selected, self.running_window, self.mouse_window.unwrap_or(0)]
            .iter()
            .all(|&index| index < self.windows.len())
            && self.size().iter().all(|side| (LINE_HEIGHT..=LARGEST as i32).contains(side))
            && self.display.fits(self.screen)
    }

    fn size(&self) -> [i32; 2] {
        [self.screen.width, self.screen.height]
    }

    pub fn metrics(&self) -> Metrics {
        let [screen, character] =
            [self.size(), [CHARACTER_WIDTH, LINE_HEIGHT]].map(|size| size.map(|it| it as u16));
        Metrics { screen, character }
    }

    fn window(&self) -> &Window {
        &self.windows[self.selected]
    }

    /// The index of the window that an operand means.
    fn find(&self, number: u16) -> Option<usize> {
        const SELECTED: i16 = -3;
        match number as i16 {
            SELECTED => Some(self.selected),
            0..8 => Some(number.into()),
            _ => None,
        }
    }

    pub fn is_transcribed(&self) -> bool {
        self.window().has(attributes::TRANSCRIBED)
    }

    pub fn column(&self) -> i32 {
        self.window().x
    }

    pub fn mouse_area(&self) -> Area {
        self.mouse_window.map_or(self.screen, |index| self.windows[index].area.within(self.screen))
    }

    pub fn characters_in(&self, width: u16) -> Option<usize> {
        let units = match width as i16 {
            negative @ ..0 => -i32::from(negative),
            _ => self.windows[self.find(width)?].line_width(),
        };
        Some((units / CHARACTER_WIDTH).max(1) as usize)
    }

    pub fn start_turn(&mut self) {
        self.windows.iter_mut().for_each(|window| window.line_count = 0);
        (self.unread, self.last_picture, self.has_gone_back) = (None, None, false);
    }

    /// Shows the canvas as it stands, and ends the step.
    pub fn pause(&mut self, batch: &mut Batch) {
        if let Some(update) = self.take_update() {
            batch.push(update);
        }
        batch.pause();
        self.unread = None;
    }

    pub fn is_crowded(&self) -> bool {
        self.display.is_crowded()
    }

    pub fn take_work(&mut self) -> u32 {
        std::mem::take(&mut self.display.work)
    }

    pub fn take_update(&mut self) -> Option<Update> {
        std::mem::take(&mut self.has_changed).then(|| Update::Canvas {
            width: self.screen.width,
            height: self.screen.height,
            marks: self.display.marks(),
            caret: Caret {
                area: self.window().rest_of_line(),
                color: self.window().colours().0,
                hidden: self.is_cursor_hidden,
            },
            captions: self.display.captions(),
        })
    }
}

impl Stored for Canvas {
    type Schema = schema::Canvas;

    fn to_stored(&self) -> schema::Canvas {
        schema::Canvas {
            screen: self.screen.to_stored(),
            display: self.display.to_stored(),
            windows: self.windows.to_stored(),
            selected: self.selected.to_stored(),
            mouse_window: self.mouse_window.to_stored(),
            is_split: self.is_split,
            is_cursor_hidden: self.is_cursor_hidden,
            buffering: self.buffering,
            palette: self.palette.to_stored(),
            extra_colours: self.extra_colours.to_stored(),
            backlog: self.backlog.to_stored(),
            counts_lines_late: self.counts_lines_late,
            running_window: self.running_window.to_stored(),
            is_mid_line: self.is_mid_line,
            unread: self.unread.to_stored(),
            has_changed: self.has_changed,
        }
    }

    fn from_stored(stored: schema::Canvas) -> Option<Self> {
        Some(Self {
            screen: Stored::from_stored(stored.screen)?,
            display: Stored::from_stored(stored.display)?,
            windows: Stored::from_stored(stored.windows)?,
            selected: Stored::from_stored(stored.selected)?,
            mouse_window: Stored::from_stored(stored.mouse_window)?,
            is_split: stored.is_split,
            is_cursor_hidden: stored.is_cursor_hidden,
            buffering: stored.buffering,
            palette: Stored::from_stored(stored.palette)?,
            extra_colours: Stored::from_stored(stored.extra_colours)?,
            backlog: Stored::from_stored(stored.backlog)?,
            counts_lines_late: stored.counts_lines_late,
            running_window: Stored::from_stored(stored.running_window)?,
            is_mid_line: stored.is_mid_line,
            unread: Stored::from_stored(stored.unread)?,
            last_picture: None,
            has_gone_back: false,
            has_changed: stored.has_changed,
        })
        .filter(Self::is_valid)
    }
}
