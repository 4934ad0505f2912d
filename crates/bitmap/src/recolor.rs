//! Replaces a key colour by the host's, keeping shadows and highlights. The formulas are in
//! `docs/pictures.md`.
//!
//! Eight pixels go at a time, in 16-bit integers, with floats only for the two divisions. All in
//! floats it took more than twice as long. The units are chosen to make that work:
//! - A hue is a fraction of a turn that fills its integer, so it goes round the circle by
//!   overflowing. Whether it is within the tolerance is decided in 32 bits.
//! - The old lightness is the sum of the brightest and darkest channels, from 0 to 510.
//! - The new lightness and channels are in sixteenths of a level.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u16x8, u32x4};

use super::lanes::{ROUNDER, floats, high_bytes, padded, shorts, to_floats, words};
use protocol::Color;

type Group = [u8; 32];

const WHITE_SUM: u16 = 510;
const WHITE: u16 = 255 * 16;
const TURN: f64 = (1_u64 << 32) as f64;
const HALF_TURN: u16 = 1 << 15;
/// A channel is full within a sixth of a turn of its primary, and empty beyond a third.
const SIXTH: u16 = HALF_TURN / 3 + 1;
const THIRD: u16 = 2 * SIXTH - 1;
/// In turns. Makes up for rounding, so that a hue exactly at the tolerance is within it. Distinct
/// hues of 8-bit colours lie further apart.
const LEEWAY: f64 = 8e-7;

/// The operands of COLORIZE_BITMAP, in degrees and percentages.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub hue: f64,
    pub saturation: f64,
    pub lightness: f64,
    pub tolerance: f64,
}

/// Takes 0 to `from` onto 0 to `to`, in two steps so that neither overflows nor loses precision.
struct Scale {
    widen: i16x8,
    narrow: i16x8,
}

impl Scale {
    fn new(from: f64, to: f64) -> Self {
        // Below 1 there is only black or white, which never changes.
        let from = from.max(1.0);
        let widen = (32767.0 / from) as u16;
        Self {
            widen: shorts(widen),
            narrow: shorts((32768.0 * to / (from * f64::from(widen)) + 0.5) as u16),
        }
    }

    #[inline(always)]
    fn of(&self, values: i16x8) -> i16x8 {
        (values * self.widen).mul_scale_round(self.narrow)
    }
}

pub struct Recolor {
    /// Added to a hue, puts the start of the tolerated range at the least signed integer.
    /// The shift lies from 4 to 5, where a float's mantissa is in fixed point.
    hue_shift: f32x4,
    last_tolerated: i32x4,
    /// Added to a hue so shifted, gives the new hue's distance from red, green and blue.
    to_primaries: [i16x8; 3],
    saturation_scale: f32x4,
    most_saturation: f32x4,
    key_sum: i16x8,
    shadows: Scale,
    highlights: Scale,
}

impl Recolor {
    pub fn new(key: Key, host: Color) -> Self {
        let (hue, saturation, lightness) = hsl(host);
        let tolerance = key.tolerance.min(180.0) / 360.0 + LEEWAY;
        let shift = angle(0.5 + tolerance - key.hue / 360.0);
        let turn = angle(hue - key.hue / 360.0).wrapping_sub(shift);
        let to_primary = |primary| shorts((turn.wrapping_sub(angle(primary)) >> 16) as u16);
        let (scale, most) = match key.saturation {
            // Any pixel that is not grey then gets the host's saturation.
            0.0 => (1e3, saturation),
            _ => ((100.0 * saturation / key.saturation).min(1e3), 1.0),
        };
        let key_sum = key.lightness * f64::from(WHITE_SUM) / 100.0;
        Self {
            hue_shift: floats((4.0 + f64::from(shift) / TURN) as f32),
            // The cast saturates, so a tolerance of half a turn takes in every hue.
            last_tolerated: cast(words((2.0 * tolerance * TURN) as u32 ^ 1 << 31)),
            to_primaries: [0.0, 1.0 / 3.0, 2.0 / 3.0].map(to_primary),
            saturation_scale: floats(32767.0 * scale as f32),
            most_saturation: floats(32767.0 * most as f32),
            key_sum: shorts(key_sum as u16),
            shadows: Scale::new(key_sum, lightness * f64::from(WHITE)),
            highlights: Scale::new(
                f64::from(WHITE_SUM) - key_sum,
                (1.0 - lightness) * f64::from(WHITE),
            ),
        }
    }

    pub fn apply_to_row(&self, pixels: &mut [u8]) {
        let (groups, rest) = pixels.as_chunks_mut();
        self.apply(groups);
        if !rest.is_empty() {
            let mut last = [padded(rest)];
            self.apply(&mut last);
            rest.copy_from_slice(&last[0][..rest.len()]);
        }
    }

    /// This function is called for each row, so V8 optimises it within the first picture.
    #[inline(never)]
    fn apply(&self, groups: &mut [Group]) {
        let halves = Halves(words(0xffff));
        let (zero, three, six) = (shorts(0), shorts(3), shorts(6));
        let (low_byte, rounding) = (shorts(0xff), shorts(8));
        let (white_sum, white, sixth, third) =
            (shorts(WHITE_SUM), shorts(WHITE), shorts(SIXTH), shorts(THIRD));
        let rounder = floats(ROUNDER);

        for group in groups {
            let [first, second]: [u32x4; 2] = cast(*group);
            let (red_green, blue_alpha) = (halves.lows(first, second), halves.highs(first, second));
            let (red, green, blue) =
                (red_green & low_byte, high_bytes(cast(red_green)), blue_alpha & low_byte);
            let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
            let (chroma, sum) = (most - least, most + least);

            // Over six times the chroma, this is the hue: from 1/6 to 7/6 of a turn.
            let (twice, sixfold) = (chroma + chroma, chroma * six);
            let green_or_blue =
                select(most.simd_eq(green), blue - red, red - green + twice) + twice;
            let scaled_hue = select(most.simd_eq(red), green - blue + sixfold, green_or_blue);
            // Moving the mantissa to the top drops whole turns.
            let [first_hue, second_hue] = halves.divide(scaled_hue, sixfold);
            let first_hue = cast::<_, u32x4>(first_hue + self.hue_shift) << 11;
            let second_hue = cast::<_, u32x4>(second_hue + self.hue_shift) << 11;
            let stays = halves
                .highs(self.is_untolerated(first_hue), self.is_untolerated(second_hue))
                | chroma.simd_eq(zero);
            if stays.all() {
                continue;
            }
            let hue = halves.highs(first_hue, second_hue);

            let below_white = white_sum - sum;
            let [first, second] = halves.divide(chroma, sum.min(below_white));
            let saturation = halves.lows(
                cast(self.saturation(first) + rounder),
                cast(self.saturation(second) + rounder),
            );
            let highlight = white - self.highlights.of(below_white);
            let lightness = select(sum.simd_gt(self.key_sum), highlight, self.shadows.of(sum));

            // A channel lies within `reach` of the lightness, and falls by twice that in a sixth
            // of a turn. `top` is where that line would be at the primary itself.
            let reach = lightness.min(white - lightness).mul_scale_round(saturation);
            let (slope, top) = (reach * six, lightness + reach * three + rounding);
            let ramp = Ramp { top, slope, sixth, third };
            let [to_red, to_green, to_blue] = self.to_primaries;
            let levels = ramp.level(hue + to_red) | ramp.level(hue + to_green) << 8;
            let red_green = select(stays, red_green, levels);
            let blue_alpha = select(stays | !low_byte, blue_alpha, ramp.level(hue + to_blue));
            let (red_green, blue_alpha) = (cast(red_green), cast(blue_alpha));
            *group =
                cast([halves.lows(red_green, blue_alpha), halves.highs(red_green, blue_alpha)]);
        }
    }

    #[inline(always)]
    fn is_untolerated(&self, hue: u32x4) -> u32x4 {
        cast(cast::<_, i32x4>(hue).simd_gt(self.last_tolerated))
    }

    /// In 15 bits.
    #[inline(always)]
    fn saturation(&self, old: f32x4) -> f32x4 {
        (old * self.saturation_scale).fast_min(self.most_saturation)
    }
}

/// How a channel falls as the hue moves away from its primary.
struct Ramp {
    top: i16x8,
    slope: i16x8,
    sixth: i16x8,
    third: i16x8,
}

impl Ramp {
    /// From 0 to 255.
    #[inline(always)]
    fn level(&self, from_primary: i16x8) -> i16x8 {
        // Half a turn has no signed absolute value.
        let distance = cast::<_, u16x8>(from_primary.abs()).min(cast(self.third));
        let distance = cast::<_, i16x8>(distance).max(self.sixth);
        (self.top - distance.mul_scale_round(self.slope)) >> 4
    }
}

/// Moves between two vectors of four 32-bit lanes and one of eight 16-bit lanes, in which they
/// alternate. Holds the mask of a lane's low half.
#[derive(Clone, Copy)]
struct Halves(u32x4);

impl Halves {
    #[inline(always)]
    fn lows(self, first: u32x4, second: u32x4) -> i16x8 {
        alternate(first, second << 16)
    }

    #[inline(always)]
    fn highs(self, first: u32x4, second: u32x4) -> i16x8 {
        alternate(first >> 16, second)
    }

    /// A grey pixel divides by 0 here, and is left as it was.
    #[inline(always)]
    fn divide(self, dividends: i16x8, divisors: i16x8) -> [f32x4; 2] {
        let (dividends, divisors): (u32x4, u32x4) = (cast(dividends), cast(divisors));
        [
            to_floats(dividends & self.0) / to_floats(divisors & self.0),
            to_floats(dividends >> 16) / to_floats(divisors >> 16),
        ]
    }
}

/// The low half of each lane of `lows`, with the high half of that of `highs`.
#[inline(always)]
fn alternate(lows: u32x4, highs: u32x4) -> i16x8 {
    let ([a, _, c, _, e, _, g, _], [_, b, _, d, _, f, _, h]): ([i16; 8], [i16; 8]) =
        (cast(lows), cast(highs));
    cast([a, b, c, d, e, f, g, h])
}

#[inline(always)]
fn select(mask: i16x8, chosen: i16x8, other: i16x8) -> i16x8 {
    other ^ (other ^ chosen) & mask
}

fn angle(turns: f64) -> u32 {
    ((turns - turns.floor()) * TURN) as u64 as u32
}

/// Each from 0 to 1.
pub fn hsl(Color(channels): Color) -> (f64, f64, f64) {
    let [red, green, blue] = channels.map(|channel| f64::from(channel) / 255.0);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let (chroma, sum) = (most - least, most + least);
    if chroma == 0.0 {
        return (0.0, 0.0, sum / 2.0);
    }
    let sixths = match most {
        _ if most == red => (green - blue) / chroma,
        _ if most == green => (blue - red) / chroma + 2.0,
        _ => (red - green) / chroma + 4.0,
    };
    (sixths / 6.0, chroma / sum.min(2.0 - sum), sum / 2.0)
}
