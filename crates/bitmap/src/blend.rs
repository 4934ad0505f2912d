//! Porter-Duff source-over, on straight alpha, four pixels at a time.
//!
//! Premultiplied pixels would spare a division, but they lose the hue of faint pixels, which
//! recolouring depends on, and every result would have to be converted back for `ImageData`.
//! Written as a step from the lower colour towards the upper one, straight alpha needs one
//! division for four pixels, and the channels stay 16-bit integers.
//!
//! Summing all of a tile's layers as premultiplied floats, and dividing once, draws six layers of
//! noise about a seventh faster. But no part of that sum can be kept, so dragging a colour or
//! pressing a switch then takes half as long again.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u32x4};

use super::lanes::{ROUNDER, floats, high_bytes, padded, shorts, to_floats, words};

/// Sixteen pixels. Most of a layer is clear or solid, and that is tested once for each group.
type Group = [u8; 64];

/// Draws one row over another of the same length.
pub fn blend_row(target: &mut [u8], source: &[u8]) {
    let (groups, rest) = target.as_chunks_mut();
    let (source_groups, source_rest) = source.as_chunks();
    blend_groups(groups, source_groups);
    if !rest.is_empty() {
        let mut last = [padded(rest)];
        blend_groups(&mut last, &[padded(source_rest)]);
        rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

/// This function is called for each row, so V8 optimises it within the first picture.
#[inline(never)]
fn blend_groups(target: &mut [Group], source: &[Group]) {
    let (over, zero) = (Over::new(), words(0));
    let is_clear = |pixels: u32x4| cast::<_, i32x4>((pixels >> 24_u32).simd_eq(zero)).all();
    for (group, upper) in target.iter_mut().zip(source) {
        let [a, b, c, d]: [u32x4; 4] = cast(*upper);
        if is_clear(!(a & b & c & d)) {
            *group = cast([a, b, c, d]);
        } else if !is_clear(a | b | c | d) {
            let [e, f, g, h]: [u32x4; 4] = cast(*group);
            *group = cast([over.of(a, e), over.of(b, f), over.of(c, g), over.of(d, h)]);
        }
    }
}

/// The constants of the blend. An alpha is used where it lies, as 65,536 times its level, since
/// processors have fewer units that shift than that mask.
struct Over {
    one: f32x4,
    per_level: f32x4,
    rounder: f32x4,
    /// Leaves 256ths in the low bits, as `rounder` leaves levels.
    fraction_rounder: f32x4,
    half: i16x8,
    third_byte: u32x4,
    low_bytes: u32x4,
    green_byte: u32x4,
}

impl Over {
    #[inline(always)]
    fn new() -> Self {
        Self {
            one: floats(1.0),
            per_level: floats(1.0 / 255.0 / 65536.0),
            rounder: floats(ROUNDER * 65536.0),
            fraction_rounder: floats(ROUNDER / 256.0),
            half: shorts(128),
            third_byte: words(0x00ff_0000),
            low_bytes: words(0x00ff_00ff),
            green_byte: words(0xff00),
        }
    }

    #[inline(always)]
    fn of(&self, upper: u32x4, lower: u32x4) -> u32x4 {
        let (upper_highs, lower_highs) = (high_bytes(upper), high_bytes(lower));
        let upper_alpha = to_floats(cast::<_, u32x4>(upper_highs) & self.third_byte);
        let lower_alpha = to_floats(cast::<_, u32x4>(lower_highs) & self.third_byte);
        let alpha = upper_alpha + lower_alpha * (self.one - upper_alpha * self.per_level);
        // In both halves of its lane. Where both are clear it is a NaN, whose low bits are 0.
        let [a, _, b, _, c, _, d, _]: [i16; 8] = cast(upper_alpha / alpha + self.fraction_rounder);
        let share: i16x8 = cast([a, a, b, b, c, c, d, d]);
        // Each leaves its result in the high bytes. What overflows on the way comes back.
        let lower_lows: i16x8 = cast(lower & self.low_bytes);
        let red_blue = (lower_lows << 8)
            + self.half
            + (cast::<_, i16x8>(upper & self.low_bytes) - lower_lows) * share;
        let green = cast::<_, i16x8>(lower & self.green_byte)
            + self.half
            + (upper_highs - lower_highs) * share;
        cast::<_, u32x4>(high_bytes(cast(red_blue)))
            | cast::<_, u32x4>(green) & self.green_byte
            | cast::<_, u32x4>(alpha + self.rounder) << 24
    }
}
