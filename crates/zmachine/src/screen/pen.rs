//! Text styles, colours and fonts (Standard §8.1, §8.3, §8.7.1).

use crate::snapshot::{Stored, schema};
use protocol::{Color, Style};

const REVERSE: u16 = 1;
const BOLD: u16 = 2;
const ITALIC: u16 = 4;
const FIXED_PITCH: u16 = 8;

/// Colours 2 to 12 as true colours (§8.3.1).
const PALETTE: [u16; 11] =
    [0x0000, 0x001d, 0x0340, 0x03bd, 0x59a0, 0x7c1f, 0x77a0, 0x7fff, 0x5ad6, 0x4631, 0x2d6b];
const FIRST_IN_PALETTE: u16 = 2;

/// A colour as a story asks for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Current,
    Default,
    Exact(Color),
    /// `UnderCursor` and `Transparent` are for version 6, and mean nothing to a pen.
    UnderCursor,
    Transparent,
}

impl Ink {
    pub fn numbered(number: u16) -> Self {
        match number as i16 {
            -1 | 255 => Self::UnderCursor,
            1 => Self::Default,
            2..=12 => Self::true_colour(PALETTE[usize::from(number - FIRST_IN_PALETTE)]),
            15 => Self::Transparent,
            _ => Self::Current,
        }
    }

    pub fn true_colour(colour: u16) -> Self {
        match colour as i16 {
            0.. => Self::Exact(widen(colour)),
            -1 => Self::Default,
            -3 => Self::UnderCursor,
            -4 => Self::Transparent,
            _ => Self::Current,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Font {
    #[default]
    Normal = 1,
    Graphics = 3,
    FixedPitch = 4,
}

impl Font {
    /// Gives the previous font, or 0 if there is no such font. Font 0 only asks.
    pub fn change(&mut self, number: u16) -> u16 {
        let new = match number {
            0 => *self,
            1 => Self::Normal,
            3 => Self::Graphics,
            4 => Self::FixedPitch,
            _ => return 0,
        };
        std::mem::replace(self, new) as u16
    }
}

#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub styles: u16,
    foreground: Option<Color>,
    background: Option<Color>,
}

impl Pen {
    /// Styles add up, until 0 clears them all.
    pub fn set_style(&mut self, style: u16) {
        self.styles = if style == 0 { 0 } else { self.styles | style & 0xf };
    }

    /// The foreground, then the background.
    pub fn set_inks(&mut self, inks: [Ink; 2]) {
        for (slot, ink) in [&mut self.foreground, &mut self.background].into_iter().zip(inks) {
            match ink {
                Ink::Default => *slot = None,
                Ink::Exact(colour) => *slot = Some(colour),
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
            ..Style::default()
        }
    }

    /// What erasing leaves: the background colour, never reversed (§8.7.3.2).
    pub fn blank(&self) -> Style {
        let Style { foreground, background, .. } = self.style();
        Style { foreground: background.and(foreground), background, ..Style::default() }
    }
}

/// The colour's number, if it is one of the Standard's.
pub fn standard_number(colour: Color) -> Option<u16> {
    (FIRST_IN_PALETTE..).zip(PALETTE).find(|&(_, it)| widen(it) == colour).map(|(number, _)| number)
}

pub fn narrow(Color([red, green, blue]): Color) -> u16 {
    [blue, green, red].into_iter().fold(0, |colour, channel| colour << 5 | u16::from(channel >> 3))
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

impl Stored for Font {
    type Schema = u8;

    fn to_stored(&self) -> u8 {
        *self as u8
    }

    fn from_stored(stored: u8) -> Option<Self> {
        [Self::Normal, Self::Graphics, Self::FixedPitch].into_iter().find(|&it| it as u8 == stored)
    }
}

impl Stored for Pen {
    type Schema = schema::Pen;

    fn to_stored(&self) -> schema::Pen {
        schema::Pen {
            styles: self.styles,
            foreground: self.foreground.to_stored(),
            background: self.background.to_stored(),
        }
    }

    fn from_stored(stored: schema::Pen) -> Option<Self> {
        Some(Self {
            styles: stored.styles,
            foreground: Stored::from_stored(stored.foreground)?,
            background: Stored::from_stored(stored.background)?,
        })
    }
}
