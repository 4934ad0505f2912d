//! Blending and recolouring, each within 2 levels of its formula.

use protocol::{Color, Input, SplitMix};

use crate::picture::{Pixel, render};

/// Not a multiple of the groups that pixels go in.
const WIDTH: usize = 4001;

/// Runs of clear and of solid pixels come among the others, since those take shorter ways.
fn random_row(seed: u64) -> Vec<Pixel> {
    let mut random = SplitMix(seed);
    let pixel = |index: usize| {
        let [red, green, blue, alpha, ..] = random.next_u64().to_le_bytes();
        [red, green, blue, [0, 255, alpha, alpha][index / (40 + seed as usize) % 4]]
    };
    (0..WIDTH).map(pixel).collect()
}

fn fetch(name: &str) -> String {
    format!("DEFINE_BITMAP {name} {WIDTH} 1\nSTORE \"{name}\"\nFETCH_BITMAP_INTO {name}\n")
}

fn fractions(pixel: Pixel) -> [f64; 4] {
    pixel.map(|level| f64::from(level) / 255.0)
}

fn is_close(actual: &[u8], expected: &[f64]) -> bool {
    actual.iter().zip(expected).all(|(&level, it)| (f64::from(level) - 255.0 * it).abs() <= 2.0)
}

#[test]
fn blending_is_source_over() {
    let (upper, lower) = (random_row(1), random_row(30));
    let script = fetch("a") + &fetch("b") + "BLEND_BITMAP a INTO b\nRETURN_BITMAP b";
    let pixels = render(&script, &[("a", &upper), ("b", &lower)], &[]).unwrap().pixels;
    assert_eq!(pixels.len(), WIDTH);
    for ((actual, upper), lower) in pixels.into_iter().zip(upper).zip(lower) {
        let (over, under) = (fractions(upper), fractions(lower));
        let showing = under[3] * (1.0 - over[3]);
        let alpha = over[3] + showing;
        let colour = [0, 1, 2].map(|at| (over[at] * over[3] + under[at] * showing) / alpha);
        let is_right =
            is_close(&actual[3..], &[alpha]) && (alpha == 0.0 || is_close(&actual, &colour));
        assert!(is_right, "{upper:?} over {lower:?} gave {actual:?}");
    }
}

/// Converts as CSS Color 4 does. `None` for a grey.
fn to_hsl([red, green, blue, _]: [f64; 4]) -> Option<[f64; 3]> {
    let (max, min) = (red.max(green).max(blue), red.min(green).min(blue));
    let (chroma, lightness) = (max - min, (max + min) / 2.0);
    let sixths = match max {
        _ if max == red => (green - blue) / chroma,
        _ if max == green => (blue - red) / chroma + 2.0,
        _ => (red - green) / chroma + 4.0,
    };
    let saturation = (max - lightness) / lightness.min(1.0 - lightness);
    (chroma > 0.0).then_some([60.0 * sixths, saturation, lightness])
}

fn to_rgb([hue, saturation, lightness]: [f64; 3]) -> [f64; 3] {
    [0.0, 8.0, 4.0].map(|offset: f64| {
        let k = (offset + hue / 30.0).rem_euclid(12.0);
        let amplitude = saturation * lightness.min(1.0 - lightness);
        lightness - amplitude * (k - 3.0).min(9.0 - k).clamp(-1.0, 1.0)
    })
}

/// `None` if the pixel is to stay as it is.
fn recoloured(pixel: Pixel, [h0, s0, l0, tolerance]: [f64; 4], host: [f64; 3]) -> Option<[f64; 3]> {
    let ([hue, saturation, lightness], [h1, s1, l1]) = (to_hsl(fractions(pixel))?, host);
    let (s0, l0) = (s0 / 100.0, l0 / 100.0);
    let saturation = if s0 == 0.0 { s1 } else { (saturation * s1 / s0).min(1.0) };
    let lightness = match lightness <= l0 && l0 > 0.0 {
        true => lightness * l1 / l0,
        false => l1 + (lightness - l0) * (1.0 - l1) / (1.0 - l0),
    };
    let distance = ((hue - h0 + 180.0).rem_euclid(360.0) - 180.0).abs();
    (distance <= tolerance + 1e-9).then(|| to_rgb([h1 + hue - h0, saturation, lightness]))
}

#[test]
fn recolouring_follows_its_formula() {
    let mut row = random_row(2);
    row[100] = [90, 90, 90, 255];
    for (key, host @ [red, green, blue]) in [
        ([0.0, 100.0, 50.0, 20.0], [0x1e, 0x66, 0xd0]),
        ([210.5, 40.0, 70.0, 60.0], [0xf0, 0xc0, 0x10]),
        ([120.0, 0.0, 0.0, 180.0], [0x40, 0x10, 0x30]),
    ] {
        let operands = key.map(|it| it.to_string()).join(" ");
        let script = format!("{}COLORIZE_BITMAP a {operands}\nRETURN_BITMAP a", fetch("a"));
        let color = Input::Color { color: Some(Color(host).into()), id: None };
        let pixels = render(&script, &[("a", &row)], &[color]).unwrap().pixels;
        let host = to_hsl(fractions([red, green, blue, 255])).unwrap();
        assert_eq!(pixels.len(), WIDTH);
        for (actual, &pixel) in pixels.into_iter().zip(&row) {
            let is_right = match recoloured(pixel, key, host) {
                _ if pixel[3] == 0 => true,
                Some(expected) => is_close(&actual, &expected),
                None => actual == pixel,
            };
            assert!(is_right && actual[3] == pixel[3], "{operands}: {pixel:?} became {actual:?}");
        }
    }
}

#[test]
fn nothing_is_recoloured_without_a_colour() {
    let row = vec![[255, 0, 0, 255]; WIDTH];
    let script = fetch("a") + "COLORIZE_BITMAP a 0 100 50 20\nRETURN_BITMAP a";
    assert!(render(&script, &[("a", &row)], &[]).unwrap().pixels == row);
}
