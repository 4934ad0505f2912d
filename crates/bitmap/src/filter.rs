//! What changes each pixel of a bitmap by itself.

use bytemuck::cast;
use protocol::Color;
use wide::{i16x8, u32x4};

use crate::lanes::{high_bytes, padded, shorts, words};
use crate::limits::RECOLOR_WORK;
use crate::recolor::{Key, Recolor};

type Group = [u8; 16];

pub enum Filter {
    Recolor(Box<Recolor>, Key, Color),
    /// By so many 255ths: red, green, blue and alpha.
    Multiply([u8; 4]),
}

impl Filter {
    pub fn recolor(key: Key, color: Color) -> Self {
        Self::Recolor(Box::new(Recolor::new(key, color)), key, color)
    }

    pub fn apply(&self, pixels: &mut [u8]) {
        match self {
            Self::Recolor(recolor, ..) => recolor.apply_to_row(pixels),
            &Self::Multiply(factors) => {
                let (groups, rest) = pixels.as_chunks_mut();
                multiply(groups, factors);
                if !rest.is_empty() {
                    let mut last = [padded(rest)];
                    multiply(&mut last, factors);
                    rest.copy_from_slice(&last[0][..rest.len()]);
                }
            }
        }
    }

    /// What a pixel counts as.
    pub fn work(&self) -> u64 {
        if matches!(self, Self::Recolor(..)) { RECOLOR_WORK } else { 1 }
    }

    pub fn keeps_alpha(&self) -> bool {
        !matches!(self, Self::Multiply([.., 0..=254]))
    }

    /// Tells it from every filter that does something else.
    pub fn operands(&self) -> [u64; 5] {
        match *self {
            Self::Recolor(
                _,
                Key { hue, saturation, lightness, tolerance },
                Color([red, green, blue]),
            ) => {
                let [a, b, c, d] = [hue, saturation, lightness, tolerance].map(f64::to_bits);
                [a, b, c, d, u32::from_le_bytes([red, green, blue, 1]).into()]
            }
            Self::Multiply(factors) => [u32::from_le_bytes(factors).into(), 0, 0, 0, 0],
        }
    }
}

#[inline(never)]
fn multiply(groups: &mut [Group], factors: [u8; 4]) {
    let (factors, low_bytes, half) =
        (words(u32::from_le_bytes(factors)), words(0x00ff_00ff), shorts(128));
    let (red_blue, green_alpha, high_mask) =
        (cast(factors & low_bytes), high_bytes(factors), !low_bytes);
    for group in groups {
        let pixels: u32x4 = cast(*group);
        let lows = high_bytes(scaled(cast(pixels & low_bytes), red_blue, half));
        *group = cast(
            cast::<_, u32x4>(lows) | scaled(high_bytes(pixels), green_alpha, half) & high_mask,
        );
    }
}

/// Leaves in the high bytes a 255th of the product, exactly rounded.
#[inline(always)]
fn scaled(levels: i16x8, factors: i16x8, half: i16x8) -> u32x4 {
    let product = levels * factors + half;
    cast(product + high_bytes(cast(product)))
}
