//! Glk's styles, the hints that change them, and Gargoyle's colours.

use protocol::{Align, Color, Style, StyleName, WindowId};

use crate::grid::in_cells;
use crate::objects::StreamId;
use crate::streams::ECHO_COST;
use crate::windows::WindowType;
use crate::{Glk, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    Indentation,
    ParagraphIndentation,
    Justification,
    Size,
    Weight,
    Oblique,
    Proportional,
    TextColor,
    BackColor,
    ReverseColor,
}

impl Hint {
    /// In the order of Glk's `stylehint` constants.
    pub const ALL: [Self; 10] = {
        use Hint::*;
        [
            Indentation,
            ParagraphIndentation,
            Justification,
            Size,
            Weight,
            Oblique,
            Proportional,
            TextColor,
            BackColor,
            ReverseColor,
        ]
    };

    pub fn from_number(number: u32) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }
}

/// One of Gargoyle's colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Exact(Color),
    /// The style's own.
    Default,
    Unchanged,
}

/// A change to how a stream's next text is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Style(StyleName),
    /// 0 ends a link.
    Link(u32),
    Colors {
        foreground: Ink,
        background: Ink,
    },
    Reverse(bool),
}

const ALIGNMENTS: [Option<Align>; 4] =
    [None, Some(Align::Justify), Some(Align::Center), Some(Align::Right)];

/// What a window's next text is written with.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pen {
    pub style: StyleName,
    /// 0 for none.
    pub link: u32,
    /// The two colours and `is_reversed` are Gargoyle's extension, and override any hint.
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub is_reversed: bool,
}

impl Pen {
    fn apply(&mut self, format: Format) {
        let dip = |own: &mut Option<Color>, ink| match ink {
            Ink::Exact(color) => *own = Some(color),
            Ink::Default => *own = None,
            Ink::Unchanged => {}
        };
        match format {
            Format::Style(style) => self.style = style,
            Format::Link(link) => self.link = link,
            Format::Reverse(is_reversed) => self.is_reversed = is_reversed,
            Format::Colors { foreground, background } => {
                dip(&mut self.foreground, foreground);
                dip(&mut self.background, background);
            }
        }
    }

    pub fn link(self) -> Option<u32> {
        Some(self.link).filter(|&it| it != 0)
    }
}

#[derive(Clone, Default)]
pub struct Hints(pub Vec<(StyleName, Hint, i32)>);

/// The style hints for the windows that are opened next.
#[derive(Default)]
pub struct AllHints {
    pub buffer: Hints,
    pub grid: Hints,
}

impl Hints {
    /// A style as it is drawn, before any of Gargoyle's colours.
    fn style(&self, name: StyleName) -> Style {
        use StyleName::*;
        let mut style = Style {
            bold: matches!(name, Header | Subheader | Alert),
            italic: matches!(name, Emphasized | Note),
            fixed: name == Preformatted,
            input: name == Input,
            size: (name == Header).into(),
            indent: if name == BlockQuote { 2 } else { 0 },
            ..Style::default()
        };
        for &(_, hint, value) in self.0.iter().filter(|it| it.0 == name) {
            match hint {
                Hint::Indentation => style.indent = value.clamp(0, 16) as i8,
                Hint::ParagraphIndentation => style.first_indent = value.clamp(-16, 16) as i8,
                Hint::Justification => {
                    style.align = ALIGNMENTS.get(value as usize).copied().flatten()
                }
                Hint::Size => style.size = value.clamp(-3, 8) as i8,
                Hint::Weight => style.bold = value > 0,
                Hint::Oblique => style.italic = value != 0,
                Hint::Proportional => style.fixed = value == 0,
                Hint::TextColor => style.foreground = Some(color(value as u32)),
                Hint::BackColor => style.background = Some(color(value as u32)),
                Hint::ReverseColor => style.reverse = value != 0,
            }
        }
        style
    }

    /// How a pen writes. A background always comes with letters that can be read on it.
    pub fn look(&self, pen: Pen) -> Style {
        let style = self.style(pen.style);
        let background = pen.background.or(style.background);
        let foreground = pen.foreground.or(style.foreground).or(background.map(ink_for));
        let reverse = style.reverse || pen.is_reversed;
        Style { foreground, background, reverse, ..style }.named(pen.style)
    }
}

impl Glk {
    /// Sets a hint for the windows of one type, or of all, that are opened from now on. With no
    /// value, the hint is cleared.
    pub fn set_hint(
        &mut self,
        window_type: Option<WindowType>,
        style: StyleName,
        hint: Hint,
        value: Option<i32>,
    ) {
        let AllHints { buffer, grid } = &mut self.hints;
        for (Hints(hints), own) in [(buffer, WindowType::Text), (grid, WindowType::Grid)] {
            if window_type.is_none_or(|it| it == own) {
                hints.retain(|it| (it.0, it.1) != (style, hint));
                hints.extend(value.map(|value| (style, hint, value)));
            }
        }
    }

    /// Sets the format of a window's stream, and of the streams of the windows that it echoes to.
    pub fn set_format(&mut self, stream: StreamId, format: Format) -> Result<()> {
        if matches!(format, Format::Link(_)) && !self.support().links {
            return Ok(());
        }
        for stream in self.echoes_of(stream) {
            self.batch.work += ECHO_COST;
            if let Some(window) = self.streams.get(stream)?.window() {
                self.windows.get_mut(window)?.pen.apply(format);
            }
        }
        Ok(())
    }

    pub fn can_distinguish(&self, id: WindowId, styles: [StyleName; 2]) -> Result<bool> {
        Ok(self.shown(id, styles[0])? != self.shown(id, styles[1])?)
    }

    /// `None` if it is not known, as for a colour that is left to the reader's theme.
    pub fn measure_style(&self, id: WindowId, name: StyleName, hint: Hint) -> Option<u32> {
        let style = self.shown(id, name).ok()??;
        let number_of = |Color([red, green, blue])| u32::from_be_bytes([0, red, green, blue]);
        Some(match hint {
            Hint::Indentation => style.indent as u32,
            Hint::ParagraphIndentation => style.first_indent as u32,
            Hint::Justification => ALIGNMENTS.iter().position(|&it| it == style.align)? as u32,
            Hint::Size => (16 + 2 * style.size) as u32,
            Hint::Weight => style.bold.into(),
            Hint::Oblique => style.italic.into(),
            Hint::Proportional => (!style.fixed).into(),
            Hint::TextColor => number_of(style.foreground?),
            Hint::BackColor => number_of(style.background?),
            Hint::ReverseColor => style.reverse.into(),
        })
    }

    /// How a style really looks in a window (Glk §5.5.2). `None` in one that shows no text.
    fn shown(&self, id: WindowId, name: StyleName) -> Result<Option<Style>> {
        let window = self.windows.get(id)?;
        let style = window.hints.look(Pen { style: name, ..Pen::default() });
        // A name alone shows nothing.
        Ok(match window.window_type() {
            WindowType::Text => Some(Style { name: None, ..style }),
            WindowType::Grid => Some(Style { name: None, fixed: true, ..in_cells(style) }),
            _ => None,
        })
    }
}

/// From `0xRRGGBB`.
pub fn color(number: u32) -> Color {
    let [_, channels @ ..] = number.to_be_bytes();
    Color(channels)
}

/// Black or white.
fn ink_for(Color(channels): Color) -> Color {
    let [red, green, blue] = channels.map(u32::from);
    Color(if 3 * red + 6 * green + blue > 1280 { [0; 3] } else { [0xff; 3] })
}
