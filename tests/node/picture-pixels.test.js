// The SIMD blend and recolour against the formulas of docs/pictures.md in plain floating point.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, pixelsOf, png, randomNumbers } from '../support/pictures.js';

const WIDTHS = [1, 2, 3, 5, 7, 17, 33, 257];

function over(lower, upper) {
  const [below, above] = [lower[3] / 255, upper[3] / 255];
  const alpha = above + below * (1 - above);
  const channel = (index) =>
    (upper[index] * above + lower[index] * below * (1 - above)) / (alpha || 1);
  return [channel(0), channel(1), channel(2), alpha * 255];
}

function toHsl([red, green, blue]) {
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const [chroma, lightness] = [most - least, (most + least) / 510];
  if (chroma === 0) return [0, 0, lightness];
  const sixths =
    most === red
      ? (green - blue) / chroma
      : most === green
        ? (blue - red) / chroma + 2
        : (red - green) / chroma + 4;
  return [sixths * 60, chroma / 255 / (1 - Math.abs(2 * lightness - 1)), lightness];
}

/** Converts as CSS Color 4 does. */
function toRgb(hue, saturation, lightness) {
  return [0, 8, 4].map((n) => {
    const k = (((n + hue / 30) % 12) + 12) % 12;
    return (
      255 *
      (lightness -
        saturation * Math.min(lightness, 1 - lightness) * Math.max(-1, Math.min(k - 3, 9 - k, 1)))
    );
  });
}

function recolored(pixel, [h0, s0, l0, tolerance], host) {
  const [hue, saturation, lightness] = toHsl(pixel);
  const [h1, s1, l1] = toHsl(host);
  const distance = Math.abs(((((hue - h0) % 360) + 540) % 360) - 180);
  if (saturation === 0 || distance > tolerance + 1e-9) return pixel;
  [s0, l0] = [s0 / 100, l0 / 100];
  const shaded =
    lightness <= l0 && l0 > 0
      ? (lightness * l1) / l0
      : l1 + ((lightness - l0) * (1 - l1)) / (1 - l0);
  return [
    ...toRgb(h1 + hue - h0, s0 === 0 ? s1 : Math.min(1, (saturation * s1) / s0), shaded),
    pixel[3],
  ];
}

/** The specification allows 2 levels of colour weighted by alpha; we hold each channel to 1. */
function assertClose(actual, expected, context) {
  assert.equal(actual.length, 4 * expected.length);
  expected.forEach((pixel, index) => {
    const got = actual.slice(4 * index, 4 * index + 4);
    const isClose = pixel.every(
      (value, at) => Math.abs(value - got[at]) <= 1 || (at < 3 && pixel[3] === 0),
    );
    if (!isClose) assert.fail(`${context}, pixel ${index}: ${got}, not ${pixel}`);
  });
}

const fetched = (id, width, height) =>
  `DEFINE_BITMAP ${id} ${width} ${height}; STORE "${id}"; FETCH_BITMAP_INTO ${id}`;

for (const width of WIDTHS) {
  test(`blending ${width} wide, at every pair of alphas`, async () => {
    const random = randomNumbers(width);
    const height = Math.min(8192, Math.ceil(65536 / width));
    const layer = (alpha) =>
      Array.from({ length: width * height }, (_, index) => [
        random(256),
        random(256),
        random(256),
        alpha(index) & 255,
      ]);
    const [lower, upper] = [layer((index) => index), layer((index) => index + (index >> 8))];
    const code = `${fetched('a', width, height)}; ${fetched('b', width, height)}; BLEND_BITMAP b INTO a; RETURN_BITMAP a`;
    const { opening } = await open(code, {
      'a.png': png(width, height, lower.flat()),
      'b.png': png(width, height, upper.flat()),
    });
    assertClose(
      pixelsOf(opening),
      lower.map((pixel, index) => over(pixel, upper[index])),
      'blend',
    );
  });

  test(`recolouring ${width} wide, at every alpha, with many keys`, async () => {
    const random = randomNumbers(width + 1000);
    const pick = (...values) => values[random(values.length)];
    const level = () => pick(0, 255, 128, random(256), random(256), random(256));
    const height = Math.ceil(1024 / width);
    const pixels = Array.from({ length: width * height }, (_, index) => [
      level(),
      level(),
      level(),
      index & 255,
    ]);
    const { game, send } = await open('DEFINE_BITMAP a 1 1; RETURN_BITMAP a', {
      'a.png': png(width, height, pixels.flat()),
    });

    for (let round = 0; round < 100; round++) {
      const percent = () => pick(0, 100, 50, random(1001) / 10, random(101));
      const key = [
        pick(0, 120, 360, -30, 725, random(3600) / 10),
        percent(),
        percent(),
        pick(0, 30, 60, 180, 400, random(900) / 10),
      ];
      const host = [level(), level(), level()];
      game.input({ type: 'color', color: `#${Buffer.from(host).toString('hex')}` });
      const text =
        `${fetched('a', width, height)};COLORIZE_BITMAP a ${key.join(' ')};RETURN_BITMAP a`.replaceAll(
          ';',
          '\n',
        );
      const actual = pixelsOf(send({ type: 'script', text }));
      assertClose(
        actual,
        pixels.map((pixel) => recolored(pixel, key, host)),
        `key ${key}, host ${host}`,
      );
      assert.ok(pixels.every((pixel, index) => actual[4 * index + 3] === pixel[3]));
    }
  });
}

test('an opaque layer replaces exactly, and a transparent one changes nothing', async () => {
  const [lower, upper] = [
    [1, 2, 3, 4, 0, 255, 9, 200],
    [250, 251, 252, 0, 255, 0, 77, 255],
  ];
  const code = `${fetched('a', 2, 1)}; ${fetched('b', 2, 1)}; BLEND_BITMAP b INTO a; RETURN_BITMAP a`;
  const { opening } = await open(code, { 'a.png': png(2, 1, lower), 'b.png': png(2, 1, upper) });
  assert.deepEqual(pixelsOf(opening), [1, 2, 3, 4, 255, 0, 77, 255]);
});
