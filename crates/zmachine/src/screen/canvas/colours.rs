//! Colours as version 6 numbers them (Standard §8.3.5).

use crate::screen::pen::{self, Ink};
use protocol::Color;
use protocol::stored::{Load, Store};

pub const INK: Color = Color([255; 3]);
pub const PAPER: Color = Color([0; 3]);

const TRANSPARENT: u16 = 15;
const FIRST_EXTRA: u16 = 16;
/// Stories also write 255 for "under the cursor".
const EXTRAS: usize = 239;

/// Numbers for the last colours that a story has asked about and the Standard does not name.
#[derive(Clone, Default, Store, Load)]
pub struct ExtraColours {
    colours: Vec<Color>,
    /// The index to use next.
    next: usize,
}

impl ExtraColours {
    pub fn is_sound(&self) -> bool {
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
