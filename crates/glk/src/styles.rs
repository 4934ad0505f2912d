//! Glk's styles, the hints that change them, and Gargoyle's colours.

use protocol::{Align, Color, Style};

use crate::windows::{GRID, TEXT_BUFFER};

pub const STYLES: u32 = 11;
pub const NORMAL: u32 = 0;
const EMPHASIZED: u32 = 1;
const PREFORMATTED: u32 = 2;
const HEADER: u32 = 3;
const SUBHEADER: u32 = 4;
const ALERT: u32 = 5;
const NOTE: u32 = 6;
const BLOCK_QUOTE: u32 = 7;
pub const INPUT: u32 = 8;

pub const HINTS: u32 = 10;
const INDENTATION: u32 = 0;
const PARAGRAPH_INDENTATION: u32 = 1;
const JUSTIFICATION: u32 = 2;
const SIZE: u32 = 3;
const WEIGHT: u32 = 4;
const OBLIQUE: u32 = 5;
const PROPORTIONAL: u32 = 6;
const TEXT_COLOR: u32 = 7;
const BACK_COLOR: u32 = 8;
const REVERSE_COLOR: u32 = 9;

const ALIGNMENTS: [Option<Align>; 4] =
    [None, Some(Align::Justify), Some(Align::Center), Some(Align::Right)];
/// Gargoyle's names for colours that are none.
const DEFAULT_COLOR: u32 = -1_i32 as u32;
const LAST_COLOR: u32 = 0xff_ffff;

/// What a window's next text is written with.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pen {
    pub style: u32,
    /// 0 for none.
    pub link: u32,
    /// These three are Gargoyle's, and go before any hint.
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub is_reversed: bool,
}

impl Pen {
    pub fn set_style(&mut self, style: u32) {
        self.style = if style < STYLES { style } else { NORMAL };
    }

    /// Any other value than a colour or the default leaves it as it is.
    pub fn set_colors(&mut self, foreground: u32, background: u32) {
        for (own, new) in [(&mut self.foreground, foreground), (&mut self.background, background)] {
            match new {
                DEFAULT_COLOR => *own = None,
                ..=LAST_COLOR => *own = Some(color(new)),
                _ => {}
            }
        }
    }

    pub fn link(self) -> Option<u32> {
        Some(self.link).filter(|&it| it != 0)
    }
}

/// Each is a style, a hint and its value.
#[derive(Clone, Default)]
pub struct Hints(pub Vec<(u32, u32, i32)>);

/// For the windows that are opened next.
#[derive(Default)]
pub struct AllHints {
    pub buffer: Hints,
    pub grid: Hints,
}

impl AllHints {
    /// With no value, the hint is cleared.
    pub fn set(&mut self, window_type: u32, style: u32, hint: u32, value: Option<i32>) {
        const ALL_TYPES: u32 = 0;
        for (Hints(hints), own) in [(&mut self.buffer, TEXT_BUFFER), (&mut self.grid, GRID)] {
            if [own, ALL_TYPES].contains(&window_type) && style < STYLES && hint < HINTS {
                hints.retain(|it| (it.0, it.1) != (style, hint));
                hints.extend(value.map(|value| (style, hint, value)));
            }
        }
    }
}

impl Hints {
    /// A style as it is drawn, before any of Gargoyle's colours.
    pub fn style(&self, number: u32) -> Style {
        let mut style = Style {
            bold: matches!(number, HEADER | SUBHEADER | ALERT),
            italic: matches!(number, EMPHASIZED | NOTE),
            fixed: number == PREFORMATTED,
            input: number == INPUT,
            size: (number == HEADER).into(),
            indent: if number == BLOCK_QUOTE { 2 } else { 0 },
            ..Style::default()
        };
        for &(_, hint, value) in self.0.iter().filter(|it| it.0 == number) {
            match hint {
                INDENTATION => style.indent = value.clamp(0, 16) as i8,
                PARAGRAPH_INDENTATION => style.first_indent = value.clamp(-16, 16) as i8,
                JUSTIFICATION => style.align = ALIGNMENTS.get(value as usize).copied().flatten(),
                SIZE => style.size = value.clamp(-3, 8) as i8,
                WEIGHT => style.bold = value > 0,
                OBLIQUE => style.italic = value != 0,
                PROPORTIONAL => style.fixed = value == 0,
                TEXT_COLOR => style.foreground = Some(color(value as u32)),
                BACK_COLOR => style.background = Some(color(value as u32)),
                _ => style.reverse = value != 0,
            }
        }
        style
    }

    /// How a pen writes. A background always comes with letters that can be read on it.
    pub fn look(&self, pen: Pen) -> Style {
        let style = self.style(pen.style);
        let background = pen.background.or(style.background);
        let foreground = pen.foreground.or(style.foreground).or(background.map(ink_for));
        Style { foreground, background, reverse: style.reverse || pen.is_reversed, ..style }
    }

    /// For `glk_style_measure`. A colour that is left to the reader's theme is not known.
    pub fn measure(&self, number: u32, hint: u32) -> Option<u32> {
        let style = self.style(number);
        let number_of = |Color([red, green, blue])| u32::from_be_bytes([0, red, green, blue]);
        Some(match hint {
            INDENTATION => style.indent as u32,
            PARAGRAPH_INDENTATION => style.first_indent as u32,
            JUSTIFICATION => ALIGNMENTS.iter().position(|&it| it == style.align)? as u32,
            SIZE => (16 + 2 * style.size) as u32,
            WEIGHT => style.bold.into(),
            OBLIQUE => style.italic.into(),
            PROPORTIONAL => (!style.fixed).into(),
            TEXT_COLOR => number_of(style.foreground?),
            BACK_COLOR => number_of(style.background?),
            REVERSE_COLOR => style.reverse.into(),
            _ => return None,
        })
    }
}

pub fn color(number: u32) -> Color {
    let [_, channels @ ..] = number.to_be_bytes();
    Color(channels)
}

/// Black or white.
fn ink_for(Color(channels): Color) -> Color {
    let [red, green, blue] = channels.map(u32::from);
    Color(if 3 * red + 6 * green + blue > 1280 { [0; 3] } else { [0xff; 3] })
}
