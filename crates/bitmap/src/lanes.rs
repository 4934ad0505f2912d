//! Several pixels at a time. `wide` makes these WebAssembly SIMD, or the host's own under
//! `cargo test`. A pixel is red, green, blue and straight alpha, so red is a lane's low byte.
//!
//! The constructors here are for use before a loop, not in it. They hide their value from the
//! compiler, because V8 builds each vector constant afresh wherever it is used.

use std::hint::black_box;

use bytemuck::{Pod, cast};
use wide::{f32x4, i16x8, i32x4, u16x8, u32x4};

/// Adding this to a float from 0 to 2²³ leaves it, rounded, in the low bits. WebAssembly's own
/// conversion saturates, which takes x86 several instructions.
pub const ROUNDER: f32 = 8_388_608.0;

/// Spelled out, because `wide`'s `splat` is a loop when compiled for size.
#[inline(always)]
pub fn words(value: u32) -> u32x4 {
    black_box(cast([value, value, value, value]))
}

#[inline(always)]
pub fn floats(value: f32) -> f32x4 {
    cast(words(value.to_bits()))
}

#[inline(always)]
pub fn shorts(value: u16) -> i16x8 {
    cast(words(u32::from(value) * 0x1_0001))
}

/// The values must be below 2³¹.
#[inline(always)]
pub fn to_floats(values: u32x4) -> f32x4 {
    f32x4::from_i32x4(cast::<_, i32x4>(values))
}

/// The high byte of each 16 bits.
#[inline(always)]
pub fn high_bytes(values: u32x4) -> i16x8 {
    cast(cast::<_, u16x8>(values) >> 8)
}

/// The last pixels of a row, which do not fill a group, followed by transparent ones.
pub fn padded<Group: Pod>(bytes: &[u8]) -> Group {
    let mut group = Group::zeroed();
    bytemuck::bytes_of_mut(&mut group)[..bytes.len()].copy_from_slice(bytes);
    group
}
