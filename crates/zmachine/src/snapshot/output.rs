//! Converts the protocol's types, of which a screen is made.

use std::num::NonZeroU64;

use super::{Stored, schema};
use protocol::{Area, Bitmap, Color, Mark, Menu, Paint, Run, Style};

impl Stored for Color {
    type Schema = schema::Color;

    fn to_stored(&self) -> schema::Color {
        self.0
    }

    fn from_stored(stored: schema::Color) -> Option<Self> {
        Some(Self(stored))
    }
}

impl Stored for Style {
    type Schema = schema::Style;

    fn to_stored(&self) -> schema::Style {
        schema::Style {
            bold: self.bold,
            italic: self.italic,
            fixed: self.fixed,
            reverse: self.reverse,
            input: self.input,
            foreground: self.foreground.to_stored(),
            background: self.background.to_stored(),
            bitmap: self.bitmap.map(|it| it.0.get()),
        }
    }

    #[allow(clippy::needless_update, reason = "the protocol may gain styles that no story has")]
    fn from_stored(stored: schema::Style) -> Option<Self> {
        Some(Self {
            bold: stored.bold,
            italic: stored.italic,
            fixed: stored.fixed,
            reverse: stored.reverse,
            input: stored.input,
            foreground: Stored::from_stored(stored.foreground)?,
            background: Stored::from_stored(stored.background)?,
            bitmap: stored.bitmap.map(NonZeroU64::try_from).transpose().ok()?.map(Bitmap),
            ..Self::default()
        })
    }
}

impl Stored for Area {
    type Schema = schema::Area;

    fn to_stored(&self) -> schema::Area {
        schema::Area { x: self.x, y: self.y, width: self.width, height: self.height }
    }

    /// The area must be small enough for sums not to overflow.
    fn from_stored(schema::Area { x, y, width, height }: schema::Area) -> Option<Self> {
        (is_coordinate(x) && is_coordinate(y) && is_length(width) && is_length(height))
            .then_some(Self { x, y, width, height })
    }
}

const FARTHEST: i32 = 1 << 28;

pub fn is_coordinate(pixels: i32) -> bool {
    (-FARTHEST..FARTHEST).contains(&pixels)
}

pub fn is_length(pixels: i32) -> bool {
    (0..FARTHEST).contains(&pixels)
}

impl Stored for Mark {
    type Schema = schema::Mark;

    fn to_stored(&self) -> schema::Mark {
        let paint = match &self.paint {
            Paint::Fill(colour) => schema::Paint::Fill(colour.to_stored()),
            Paint::Text(run) => schema::Paint::Text {
                text: run.text.clone(),
                style: run.style.to_stored(),
                choice: run.choice,
            },
            Paint::Picture(name) => schema::Paint::Picture(name.clone()),
        };
        schema::Mark { area: self.area.to_stored(), visible: self.visible.to_stored(), paint }
    }

    fn from_stored(stored: schema::Mark) -> Option<Self> {
        let paint = match stored.paint {
            schema::Paint::Fill(colour) => Paint::Fill(Color::from_stored(colour)?),
            schema::Paint::Text { text, style, choice } => {
                Paint::Text(Run { text, style: Style::from_stored(style)?, choice })
            }
            schema::Paint::Picture(name) => Paint::Picture(name),
        };
        let (area, visible) = (Area::from_stored(stored.area)?, Area::from_stored(stored.visible)?);
        (visible.within(area) == visible).then_some(Self::new(area, visible, paint))
    }
}

impl Stored for Menu {
    type Schema = schema::Menu;

    fn to_stored(&self) -> schema::Menu {
        schema::Menu { id: self.id, title: self.title.clone(), items: self.items.clone() }
    }

    fn from_stored(schema::Menu { id, title, items }: schema::Menu) -> Option<Self> {
        Some(Self { id, title, items })
    }
}
