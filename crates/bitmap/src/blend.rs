//! Porter-Duff source-over, on straight alpha, four pixels at a time.
//!
//! Premultiplied pixels would spare a division, but they lose the hue of faint pixels, which
//! recolouring depends on, and every result would have to be converted back for `ImageData`.
//! Written as a step from the lower colour towards the upper one, straight alpha needs one
//! division for four pixels, and the channels stay 16-bit integers.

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

/// As a function called for each row, V8 optimises it within the first picture.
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

/// The constants of the blend.
struct Over {
    one: f32x4,
    per_level: f32x4,
    rounder: f32x4,
    /// Leaves 256ths in the low bits, as `rounder` leaves whole numbers.
    fraction_rounder: f32x4,
    half: i16x8,
    low_bytes: u32x4,
    green_byte: u32x4,
}

impl Over {
    #[inline(always)]
    fn new() -> Self {
        Self {
            one: floats(1.0),
            per_level: floats(1.0 / 255.0),
            rounder: floats(ROUNDER),
            fraction_rounder: floats(ROUNDER / 256.0),
            half: shorts(128),
            low_bytes: words(0x00ff_00ff),
            green_byte: words(0xff00),
        }
    }

    #[inline(always)]
    fn of(&self, upper: u32x4, lower: u32x4) -> u32x4 {
        let (upper_alpha, lower_alpha) = (to_floats(upper >> 24), to_floats(lower >> 24));
        let alpha = upper_alpha + lower_alpha * (self.one - upper_alpha * self.per_level);
        // In both halves of its lane. Where both are clear it is a NaN, whose low bits are 0.
        let share = cast::<_, u32x4>(upper_alpha / alpha + self.fraction_rounder) << 16;
        let share: i16x8 = cast(share | share >> 16);

        let red_blue = self.step(cast(lower & self.low_bytes), cast(upper & self.low_bytes), share);
        let green = self.step(high_bytes(lower), high_bytes(upper), share) & self.green_byte;
        cast::<_, u32x4>(high_bytes(red_blue))
            | green
            | cast::<_, u32x4>(alpha + self.rounder) << 24
    }

    /// The result is in the high bytes. What overflows on the way comes back.
    #[inline(always)]
    fn step(&self, from: i16x8, to: i16x8, share: i16x8) -> u32x4 {
        cast((from << 8) + self.half + (to - from) * share)
    }
}
