//! Colours as version 6 numbers them (Standard §8.3.5).

use crate::screen::pen::{self, Ink};
use crate::snapshot::{Stored, schema};
use protocol::Color;

pub const INK: Color = Color([255; 3]);
pub const PAPER: Color = Color([0; 3]);

const TRANSPARENT: u16 = 15;
const FIRST_EXTRA: u16 = 16;
/// Stories also write 255 for "under the cursor".
const EXTRAS: usize = 239;

/// Numbers for the last colours that a story has asked about and the Standard does not name.
#[derive(Clone, Default)]
pub struct ExtraColours {
    colours: Vec<Color>,
    /// The index to use next.
    next: usize,
}

impl ExtraColours {
    fn is_valid(&self) -> bool {
        self.next < EXTRAS && self.colours.len() <= EXTRAS
    }

    pub fn ink(&self, number: u16) -> Ink {
        let extra = self.colours.get(usize::from(number.wrapping_sub(FIRST_EXTRA)));
        extra.map_or(Ink::numbered(number), |&colour| Ink::Exact(colour))
    }

    /// `None` is transparent.
    pub fn number(&mut self, colour: Option<Color>) -> u16 {
        let Some(colour) = colour else { return TRANSPARENT };
        pen::standard_number(colour).unwrap_or_else(|| {
            let known = self.colours.iter().position(|&it| it == colour);
            FIRST_EXTRA + known.unwrap_or_else(|| self.add(colour)) as u16
        })
    }

    fn add(&mut self, colour: Color) -> usize {
        let index = self.next;
        self.next = (index + 1) % EXTRAS;
        self.colours.resize(self.colours.len().max(index + 1), colour);
        self.colours[index] = colour;
        index
    }
}

impl Stored for ExtraColours {
    type Schema = schema::ExtraColours;

    fn to_stored(&self) -> schema::ExtraColours {
        schema::ExtraColours { colours: self.colours.to_stored(), next: self.next.to_stored() }
    }

    fn from_stored(stored: schema::ExtraColours) -> Option<Self> {
        Some(Self {
            colours: Stored::from_stored(stored.colours)?,
            next: Stored::from_stored(stored.next)?,
        })
        .filter(Self::is_valid)
    }
}
