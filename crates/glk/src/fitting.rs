//! The screen that the story is told of.
//!
//! Stories with pictures were made for a desktop's screen. With the option `fits_screen`, a story on
//! a smaller one is told of more pixels than there are, and the host scales its graphics down. Its
//! text is not scaled, so each character then counts as more pixels.
//!
//! A story that draws across the screen without asking how large any graphics window is has drawn
//! for one size, as Photopia and Cave have. It is given a screen just as wide as its pictures.

use protocol::{Area, WindowId};

use crate::{Glk, limits};

/// The pixels of a character, across and down. A host measures its screen by the same.
pub const CELL: [u32; 2] = [8, 20];
/// The least screen, in pixels, that stories expect.
pub const USUAL_SCREEN: [u32; 2] = [640, 480];
const WIDEST_ARTWORK: u32 = 2048;

/// What is known of how the story lays out its pictures.
#[derive(Clone, Copy, PartialEq)]
pub enum Artwork {
    Unknown,
    /// The story has asked a graphics window's size, so it draws to suit.
    Measured,
    /// The story has drawn for a screen of this width. That holds while the window is open.
    Fixed {
        window: WindowId,
        width: u32,
    },
}

/// The sizes of a screen and of a character, in the story's pixels.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub screen: [u32; 2],
    pub cell: [u32; 2],
    /// The host's pixels across that the screen is shown in.
    shown_width: u32,
}

impl Metrics {
    /// The host's pixels for so many of the story's. A thin line stays in sight.
    pub fn to_host(self, pixels: u32) -> u32 {
        ((pixels * self.shown_width + self.screen[0] / 2) / self.screen[0]).max(pixels.min(1))
    }
}

impl Glk {
    pub(crate) fn set_screen(&mut self, columns: u32, rows: u32) {
        self.screen = [columns, rows].map(|it| it.clamp(1, limits::SCREEN));
        self.arrange();
    }

    pub(crate) fn metrics(&self) -> Metrics {
        let ([columns, rows], fixed) = (self.screen, self.fixed_width());
        let least = if self.host.options.fits_screen { USUAL_SCREEN[0] } else { 0 };
        let across = fixed.unwrap_or(least).div_ceil(columns).max(CELL[0]);
        let cell = self.host.options.cell.unwrap_or([across, across * CELL[1] / CELL[0]]);
        let width = fixed.unwrap_or(columns * cell[0]);
        let shown_width = width.min(columns * self.host.options.cell.unwrap_or(CELL)[0]);
        Metrics { screen: [width, rows * cell[1]], cell, shown_width }
    }

    pub(crate) fn fixed_width(&self) -> Option<u32> {
        match self.artwork {
            Artwork::Fixed { window, width } if self.windows.has(window) => {
                Some(width.clamp(USUAL_SCREEN[0], WIDEST_ARTWORK))
            }
            _ => None,
        }
    }

    pub(crate) fn note_measuring(&mut self) {
        self.set_artwork(Artwork::Measured);
    }

    /// Notes a picture that is about to be drawn in a graphics window, since it may fix the
    /// artwork's width.
    pub(crate) fn note_picture(&mut self, window: WindowId, area: Area) {
        let spans_screen =
            self.windows.get(window).is_ok_and(|it| it.size[0] == self.metrics().screen[0]);
        // A tiled background goes on far past any screen, so only what starts on the usual one counts.
        let is_on_usual_screen = area.x < USUAL_SCREEN[0] as i32;
        let width = area.right().max(1) as u32;
        if self.host.options.fits_screen
            && self.artwork != Artwork::Measured
            && spans_screen
            && is_on_usual_screen
            && self.fixed_width().is_none_or(|it| it < width)
        {
            self.set_artwork(Artwork::Fixed { window, width });
        }
    }

    fn set_artwork(&mut self, artwork: Artwork) {
        let before = self.fixed_width();
        self.artwork = artwork;
        if self.fixed_width() != before {
            self.arrange();
        }
    }
}
