//! Four pixels at a time. `wide` makes these WebAssembly SIMD, or the host's own under `cargo test`.
//!
//! A pixel is red, green, blue and straight alpha, so in a 32-bit lane red is the low byte.

use bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

/// Adding this to a float from 0 to 2²³ leaves it, rounded, in the low bits. WebAssembly's own
/// conversion saturates, which takes x86 several instructions.
const ROUNDER: f32 = 8_388_608.0;

/// Spelled out, because `wide`'s own is a loop when compiled for size, and 20 times slower.
#[inline(always)]
pub fn splat(value: f32) -> f32x4 {
    cast([value, value, value, value])
}

#[inline(always)]
pub fn bits(value: u32) -> u32x4 {
    cast([value, value, value, value])
}

/// The channel that starts at bit `shift`, from 0 to 255.
#[inline(always)]
pub fn channel(pixels: u32x4, shift: u32) -> f32x4 {
    f32x4::from_i32x4(cast::<_, i32x4>(pixels >> shift & bits(0xff)))
}

/// The rounded value is in the low 23 bits; those above are to be masked or shifted away.
#[inline(always)]
pub fn round(values: f32x4) -> u32x4 {
    cast(values + splat(ROUNDER))
}

/// Replaces each group of pixels in `target`, given those at the same place in `source`.
#[inline(always)]
pub fn combine(target: &mut [u8], source: &[u8], pixels: impl Fn(u32x4, u32x4) -> u32x4) {
    let (groups, rest) = target.as_chunks_mut::<16>();
    let (source_groups, source_rest) = source.as_chunks::<16>();
    for (group, source_group) in groups.iter_mut().zip(source_groups) {
        *group = cast(pixels(cast(*group), cast(*source_group)));
    }
    if !rest.is_empty() {
        let last: [u8; 16] = cast(pixels(padded(rest), padded(source_rest)));
        rest.copy_from_slice(&last[..rest.len()]);
    }
}

fn padded(bytes: &[u8]) -> u32x4 {
    let mut group = [0_u8; 16];
    group[..bytes.len()].copy_from_slice(bytes);
    cast(group)
}

/// Replaces each group of pixels in `target`.
#[inline(always)]
pub fn update(target: &mut [u8], pixels: impl Fn(u32x4) -> u32x4) {
    let (groups, rest) = target.as_chunks_mut::<16>();
    for group in groups {
        *group = cast(pixels(cast(*group)));
    }
    let last: [u8; 16] = cast(pixels(padded(rest)));
    rest.copy_from_slice(&last[..rest.len()]);
}
