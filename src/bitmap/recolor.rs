//! Replaces a key colour by the host's, keeping shadows and highlights. The formulas are in
//! `docs/pictures.md`; here they are arranged to have no branch within a group of four pixels.
//!
//! Hues are in sixths of the circle, and lightness runs from 0 to 255.

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::lanes::{bits, channel, round, splat, update};
use crate::protocol::Color;

/// Makes up for rounding, so that a hue exactly at the tolerance counts as within it. Distinct
/// hues of 8-bit colours lie further apart than this.
const LEEWAY: f32 = 4e-6;

/// The operands of COLORIZE_BITMAP, in degrees and percentages.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub hue: f32,
    pub saturation: f32,
    pub lightness: f32,
    pub tolerance: f32,
}

/// `scale * x + offset`
#[derive(Clone, Copy)]
struct Line {
    scale: f32x4,
    offset: f32x4,
}

impl Line {
    /// Through two points; flat at the second if they have the same x.
    fn through((x0, y0): (f32, f32), (x1, y1): (f32, f32)) -> Self {
        let scale = if (x1 - x0).abs() < 1e-6 { 0.0 } else { (y1 - y0) / (x1 - x0) };
        Self { scale: splat(scale), offset: splat(y1 - scale * x1) }
    }

    #[inline(always)]
    fn at(self, x: f32x4) -> f32x4 {
        self.scale * x + self.offset
    }
}

pub struct Recolor {
    key_hue: f32x4,
    tolerance: f32x4,
    /// How far the host's hue lies from red, green and blue.
    from_primaries: [f32x4; 3],
    saturation: Line,
    key_lightness: f32x4,
    shadows: Line,
    highlights: Line,
}

impl Recolor {
    pub fn new(key: Key, Color(host): Color) -> Self {
        let host = Hsl::of(host.map(|channel| splat(channel.into())));
        let [hue, saturation, lightness] =
            [host.hue, host.saturation(), host.lightness].map(|lanes| lanes.to_array()[0]);
        let key_lightness = key.lightness * 2.55;
        Self {
            key_hue: nearest_turn(splat(key.hue % 360.0 / 60.0)),
            tolerance: splat(key.tolerance / 60.0 + LEEWAY),
            from_primaries: [0.0, 2.0, 4.0].map(|primary| nearest_turn(splat(hue - primary))),
            saturation: Line::through((0.0, 0.0), (key.saturation / 100.0, saturation)),
            key_lightness: splat(key_lightness),
            shadows: Line::through((0.0, 0.0), (key_lightness, lightness)),
            highlights: Line::through((255.0, 255.0), (key_lightness, lightness)),
        }
    }

    #[inline(never)]
    pub fn apply_to_row(&self, pixels: &mut [u8]) {
        update(
            pixels,
            #[inline(always)]
            |group| self.recolored(group),
        );
    }

    #[inline(always)]
    fn recolored(&self, pixels: u32x4) -> u32x4 {
        let old = Hsl::of([channel(pixels, 0), channel(pixels, 8), channel(pixels, 16)]);
        let turn = nearest_turn(old.hue - self.key_hue);
        let changes = old.chroma.simd_gt(splat(0.0)) & turn.abs().simd_le(self.tolerance);
        if !changes.any() {
            return pixels;
        }

        let saturation = self.saturation.at(old.saturation()).fast_min(splat(1.0));
        let is_shadow = old.lightness.simd_le(self.key_lightness);
        let lightness =
            is_shadow.select(self.shadows.at(old.lightness), self.highlights.at(old.lightness));
        let reach = saturation * half_widest_chroma(lightness);
        let [red, green, blue] = self.from_primaries;
        let level = |from_primary: f32x4| {
            // A channel is full within one sixth of its primary and empty beyond two. The hue is
            // less than a turn from the primary, so its distance from the far side is this.
            let from_opposite = ((from_primary + turn).abs() - splat(3.0)).abs();
            let side = (from_opposite + from_opposite - splat(3.0)).fast_min(splat(1.0));
            round(lightness + reach * side.fast_max(splat(-1.0)))
        };
        let color = level(red) | level(green) << 8 | level(blue) << 16;
        let changed = cast::<_, u32x4>(changes) & bits(0x00ff_ffff);
        // The stray bit that `round` leaves lies in the alpha byte or beyond.
        pixels ^ (pixels ^ color) & changed
    }
}

struct Hsl {
    /// From -1 to 5.
    hue: f32x4,
    chroma: f32x4,
    lightness: f32x4,
}

impl Hsl {
    #[inline(always)]
    fn of([red, green, blue]: [f32x4; 3]) -> Self {
        let most = red.fast_max(green).fast_max(blue);
        let least = red.fast_min(green).fast_min(blue);
        let chroma = most - least;
        let twice = chroma + chroma;
        let green_or_blue =
            most.simd_eq(green).select(blue - red + twice, red - green + twice + twice);
        let scaled_hue = most.simd_eq(red).select(green - blue, green_or_blue);
        Self {
            hue: scaled_hue / chroma.fast_max(splat(1.0)),
            chroma,
            lightness: (most + least) * splat(0.5),
        }
    }

    #[inline(always)]
    fn saturation(&self) -> f32x4 {
        let half = half_widest_chroma(self.lightness);
        self.chroma / (half + half).fast_max(splat(1.0))
    }
}

#[inline(always)]
fn half_widest_chroma(lightness: f32x4) -> f32x4 {
    lightness.fast_min(splat(255.0) - lightness)
}

/// The same direction, from -3 to 3. The hue must be within one turn of that range.
#[inline(always)]
fn nearest_turn(hue: f32x4) -> f32x4 {
    let turn = splat(6.0);
    hue - (hue.simd_gt(splat(3.0)) & turn) + (hue.simd_lt(splat(-3.0)) & turn)
}
