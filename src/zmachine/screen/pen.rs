//! The current text style and colours (Standard §8.3, §8.7.1).

use crate::protocol::{Color, Style};

const REVERSE: u16 = 1;
const BOLD: u16 = 2;
const ITALIC: u16 = 4;
const FIXED_PITCH: u16 = 8;

const TRUE_DEFAULT: u16 = -1_i16 as u16;
const TRUE_CURRENT: u16 = -2_i16 as u16;
/// Colours 1 to 12 as true colours (§8.3.1).
const PALETTE: [u16; 12] = [
    TRUE_DEFAULT,
    0x0000,
    0x001d,
    0x0340,
    0x03bd,
    0x59a0,
    0x7c1f,
    0x77a0,
    0x7fff,
    0x5ad6,
    0x4631,
    0x2d6b,
];

#[derive(Clone, Copy, Default)]
pub struct Pen {
    styles: u16,
    foreground: Option<Color>,
    background: Option<Color>,
}

impl Pen {
    /// Styles add up, until 0 clears them all.
    pub fn set_style(&mut self, style: u16) {
        self.styles = if style == 0 { 0 } else { self.styles | style };
    }

    pub fn set_colours(&mut self, foreground: u16, background: u16) {
        let true_colour = |number: u16| {
            PALETTE.get(usize::from(number.wrapping_sub(1))).copied().unwrap_or(TRUE_CURRENT)
        };
        self.set_true_colours(true_colour(foreground), true_colour(background));
    }

    pub fn set_true_colours(&mut self, foreground: u16, background: u16) {
        for (slot, colour) in
            [(&mut self.foreground, foreground), (&mut self.background, background)]
        {
            match colour {
                TRUE_DEFAULT => *slot = None,
                0..=0x7fff => *slot = Some(widen(colour)),
                _ => {}
            }
        }
    }

    pub fn style(&self) -> Style {
        Style {
            bold: self.styles & BOLD != 0,
            italic: self.styles & ITALIC != 0,
            fixed: self.styles & FIXED_PITCH != 0,
            reverse: self.styles & REVERSE != 0,
            // The screen's own ink is not known here, and may not show on the story's paper.
            foreground: self.foreground.or(self.background.map(contrasting)),
            background: self.background,
            input: false,
        }
    }

    /// What erasing leaves: the background colour, never reversed (§8.7.3.2).
    pub fn blank(&self) -> Style {
        let Style { foreground, background, .. } = self.style();
        Style { foreground: background.and(foreground), background, ..Style::default() }
    }
}

/// From five bits each of blue, green and red.
fn widen(colour: u16) -> Color {
    Color([0, 5, 10].map(|shift| (colour >> shift) as u8 & 31).map(|bits| bits << 3 | bits >> 2))
}

/// Black or white, whichever has the greater WCAG contrast. Squaring stands in for sRGB's curve.
fn contrasting(Color(channels): Color) -> Color {
    let [red, green, blue] = channels.map(|channel| u32::from(channel).pow(2));
    let luminance = (21 * red + 72 * green + 7 * blue) / (255 * 255);
    Color(if luminance > 20 { [0; 3] } else { [255; 3] })
}
