// Pictures and sounds for the canvas and sound stories, as a Blorb holds them.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { blorb, form, hex } from './assemble.js';
import { fixture, scratch } from './files.js';

/** Big-endian 32-bit words. */
export const words = (...values) =>
  Buffer.from(hex(...values.map((it) => it.toString(16).padStart(8, '0'))));

/** A PNG all of the third colour of `palette`, which is in hexadecimal. */
function indexedPng(width, height, palette) {
  const chunk = (id, data) => {
    const body = Buffer.concat([Buffer.from(id), Buffer.from(data)]);
    return Buffer.concat([words(data.length), body, words(crc32(body))]);
  };
  const rows = Array.from({ length: height }, () => [0, ...Array(width).fill(2)]);
  return Buffer.concat([
    Buffer.from(hex('89504e470d0a1a0a')),
    chunk('IHDR', [...words(width, height), 8, 3, 0, 0, 0]),
    chunk('PLTE', hex(palette)),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat()))),
    chunk('IEND', []),
  ]);
}

/** Made for 320 by 200. 1 is red, 2 green, 3 adaptive, 4 a placeholder, and 5 is damaged. */
export const PICTURES = blorb(
  [
    ['Pict', 1, 'PNG ', indexedPng(20, 10, '000000 ffffff ff0000')],
    ['Pict', 2, 'PNG ', indexedPng(20, 10, '000000 ffffff 00ff00')],
    ['Pict', 3, 'PNG ', indexedPng(20, 10, '000000 ffffff 0000ff')],
    ['Pict', 4, 'Rect', words(7, 3)],
    ['Pict', 5, 'PNG ', Buffer.from('not a picture')],
  ],
  ['RelN', [0, 9]],
  [
    'Reso',
    Buffer.concat([
      words(320, 200, 0, 0, 0, 0),
      words(1, 1, 1, 0, 0, 0, 0), // as the screen is
      words(2, 1, 1, 0, 0, 3, 2), // but at most 3/2
      words(4, 1, 2, 3, 1, 0, 0), // half of that, but at least 3
    ]),
  ],
  ['APal', words(3)],
  ['RDes', Buffer.concat([words(1), Buffer.from('Pict'), words(1, 10), Buffer.from('A red door')])],
);

/** At 22,050 frames a second. A Blorb's chunk is the form without its first eight bytes. */
function aiff(channels, bits, samples) {
  const frames = samples.length / channels / (bits / 8);
  const format = [0, channels, ...words(frames), 0, bits, ...hex('400d ac44 0000 0000 0000')];
  return form('AIFF', ['COMM', format], ['SSND', [...words(0, 0), ...samples]]).subarray(8);
}

const TENTH_OF_A_SECOND = Array.from({ length: 2205 }, (_, at) => (at % 50 < 25 ? 0x40 : 0xc0));

/** A ProTracker module: one note of a square wave, for four rows of 0.12 seconds. */
function trackerModule() {
  const file = Buffer.alloc(1084 + 1024 + 32);
  // The first sample's length, tuning, volume and loop; the song's length; the signature.
  file.set(hex('0010 00 40 0000 0010'), 42);
  file.set([1, 127], 950);
  file.write('M.K.', 1080);
  // Middle C in the first row, and a break in the fourth.
  file.set(hex('01ac 1000'), 1084);
  file.set(hex('0000 0d00'), 1084 + 3 * 16);
  return file.fill(0x60, 2108, 2124).fill(0xa0, 2124);
}

/** 3 and 4 are AIFF, and 4 loops in version 3. 5 is Ogg, and 6 a damaged module. */
export const SOUNDS = blorb(
  [
    ['Snd ', 3, 'FORM', aiff(1, 8, TENTH_OF_A_SECOND)],
    ['Snd ', 4, 'FORM', aiff(2, 16, hex('1234 8001 7fff 0000'))],
    ['Snd ', 5, 'OGGV', readFileSync(fixture('sound/tone.ogg'))],
    ['Snd ', 6, 'MOD ', Buffer.from('a tracker module')],
  ],
  ['Loop', words(3, 1, 4, 0)],
);

/** 6 is a module that plays. */
export const MUSIC = blorb([['Snd ', 6, 'MOD ', trackerModule()]]);

/** The path of a `story.blb` that lasts as long as the test. */
export function blorbFile(test, resources) {
  const path = join(scratch(test), 'story.blb');
  writeFileSync(path, resources);
  return path;
}

/** One of our stories and its Blorb, as `load` takes them. */
export const together = (story, resources) => [
  { name: 'story', bytes: readFileSync(fixture(story)) },
  { name: 'story.blb', bytes: resources },
];
