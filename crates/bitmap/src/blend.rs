//! Porter-Duff source-over of a whole stack of layers, eight pixels at a time.
//!
//! Bitmaps have straight alpha. Premultiplied bytes would lose the hue of faint pixels, which
//! recolouring depends on, and `ImageData` does not take them. Blending two layers at a time would
//! then cost a division and a rounding for each. So the layers are summed from the top down, as
//! premultiplied floats that stay in registers, and the sum is divided once.

use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

use super::lanes::{ROUNDER, floats, padded, to_floats, words};

/// Sixteen pixels. Most of a layer is clear or solid, and that is tested once for each group.
type Group = [[u8; 32]; 2];

/// Sets a row to what some rows of its length look like, with the first on top.
pub fn blend_rows(target: &mut [u8], layers: &[&[u8]]) {
    let whole = target.len() - target.len() % size_of::<Group>();
    let (groups, rest) = target.split_at_mut(whole);
    blend_groups(bytemuck::cast_slice_mut(groups), layers);
    if !rest.is_empty() {
        let ends: Vec<[u8; 64]> = layers.iter().map(|it| padded(&it[whole..])).collect();
        let mut last = [Group::default()];
        blend_groups(&mut last, &Vec::from_iter(ends.iter().map(|it| &it[..])));
        rest.copy_from_slice(&last[0].as_flattened()[..rest.len()]);
    }
}

/// As a function called for each row, V8 optimises it within the first picture.
#[inline(never)]
fn blend_groups(target: &mut [Group], layers: &[&[u8]]) {
    let (over, zero) = (Over::new(), words(0));
    let is_clear = |pixels: u32x4| cast::<_, i32x4>((pixels >> 24_u32).simd_eq(zero)).all();
    for (index, group) in target.iter_mut().enumerate() {
        let mut shown = layers;
        while let [top, below @ ..] = shown {
            let [a, b, c, d]: [u32x4; 4] = cast(top.as_chunks::<64>().0[index]);
            if below.is_empty() || is_clear(!(a & b & c & d)) {
                *group = cast([a, b, c, d]);
            } else if is_clear(a | b | c | d) {
                shown = below;
                continue;
            } else {
                for (pixels, at) in group.iter_mut().zip(2 * index..) {
                    *pixels = cast(over.of(shown, at));
                }
            }
            break;
        }
    }
}

/// The constants of the blend. Green and blue are summed where they lie in a pixel, since processors
/// have fewer units that shift than that mask.
struct Over {
    channels: [u32x4; 3],
    one: f32x4,
    levels: f32x4,
    per_level: f32x4,
    /// Spares a division by 0 where all is clear.
    least: f32x4,
    /// For each channel, what leaves its level in the low bits.
    rounders: [f32x4; 3],
}

impl Over {
    #[inline(always)]
    fn new() -> Self {
        Self {
            channels: [words(0xff), words(0xff00), words(0xff_0000)],
            one: floats(1.0),
            levels: floats(255.0),
            per_level: floats(1.0 / 255.0),
            least: floats(1e-9),
            rounders: [floats(ROUNDER), floats(ROUNDER * 256.0), floats(ROUNDER * 65536.0)],
        }
    }

    /// The eight pixels with this index.
    #[inline(always)]
    fn of(&self, layers: &[&[u8]], index: usize) -> [u32x4; 2] {
        let mut left = Sum { colors: [f32x4::ZERO; 3], through: self.one };
        let mut right = left;
        for layer in layers {
            let pixels: [u32x4; 2] = cast(layer.as_chunks::<32>().0[index]);
            (left, right) = (self.add(left, pixels[0]), self.add(right, pixels[1]));
        }
        [self.divide(left), self.divide(right)]
    }

    #[inline(always)]
    fn add(&self, Sum { colors: [red, green, blue], through }: Sum, pixels: u32x4) -> Sum {
        let share = to_floats(pixels >> 24_u32) * self.per_level * through;
        let colors = [
            red + to_floats(pixels & self.channels[0]) * share,
            green + to_floats(pixels & self.channels[1]) * share,
            blue + to_floats(pixels & self.channels[2]) * share,
        ];
        Sum { colors, through: through - share }
    }

    #[inline(always)]
    fn divide(&self, Sum { colors: [red, green, blue], through }: Sum) -> u32x4 {
        let alpha = self.one - through;
        let scale = self.one / (alpha + self.least);
        cast::<_, u32x4>(red * scale + self.rounders[0]) & self.channels[0]
            | (cast::<_, u32x4>(green * scale + self.rounders[1]) << 8)
            | cast::<_, u32x4>(blue * scale + self.rounders[2]) << 16
            | cast::<_, u32x4>(alpha * self.levels + self.rounders[0]) << 24
    }
}

/// Four pixels of the layers so far.
#[derive(Clone, Copy)]
struct Sum {
    /// Premultiplied.
    colors: [f32x4; 3],
    /// The part of the next layer that shows through.
    through: f32x4,
}
