//! Porter-Duff source-over, on straight alpha.
//!
//! Premultiplied pixels would spare a division, but they lose the hue of faint pixels, which
//! recolouring depends on, and every result would have to be converted back for `ImageData`.
//! Written as a step from the lower colour towards the upper one, straight alpha needs one
//! division for four pixels, and the channels stay 16-bit integers.

use bytemuck::cast;
use wide::{i16x8, u32x4};

use super::lanes::{bits, channel, combine, round, splat};

/// Draws one row over another of the same length. As a function of its own, V8 optimises it
/// within the first picture.
#[inline(never)]
pub fn blend_row(target: &mut [u8], source: &[u8]) {
    combine(
        target,
        source,
        #[inline(always)]
        |lower, upper| over(lower, upper),
    );
}

#[inline(always)]
fn over(lower: u32x4, upper: u32x4) -> u32x4 {
    let (upper_alpha, lower_alpha) = (channel(upper, 24), channel(lower, 24));
    let alpha = upper_alpha + lower_alpha * (splat(1.0) - upper_alpha * splat(1.0 / 255.0));
    // The upper colour's share in 15 bits, in both halves of its lane.
    let share = round(upper_alpha * splat(32767.0) / alpha.fast_max(splat(1.0))) & bits(0x7fff);
    let share: i16x8 = cast(share | share << 16);

    let step = |shift: u32| {
        let two_channels = |pixels: u32x4| cast::<_, i16x8>(pixels >> shift & bits(0x00ff_00ff));
        let (from, to) = (two_channels(lower), two_channels(upper));
        cast::<_, u32x4>(from + (to - from).mul_scale_round(share))
    };
    step(0) | (step(8) & bits(0xff)) << 8 | round(alpha) << 24
}
