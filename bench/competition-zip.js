// Writes a competition's download of 1.3 GB: a zip with 70 entries, half of them zips themselves.

import { randomBytes } from 'node:crypto';
import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { root } from '../tools/commands.js';

/** @typedef {Record<string, Uint8Array | string>} Contents */

export const [STORIES, WEB_GAMES, OTHERS] = [20, 44, 6];
const MB = 1e6;
const RELEASE = 2;
const story = readFileSync(join(root, 'samples/third-panel.z5'));
const icon = readFileSync(join(root, 'www/library/icon.png'));
const PAGE = '<!doctype html><title>Play</title><script src="js/main.js"></script>';

/** Deflate shortens these by a few per cent, as it does real media. It cannot see so far back as to notice them repeat. */
const NOISE = randomBytes(MB).map((it) => it % 200);
/** @param {number} size */
const noise = (size) => Buffer.alloc(Math.round(size / 2) * 2, NOISE);

/** @param {number} size */
const picture = (size) => Buffer.concat([icon, noise(size)]);

/**
 * A Blorb with the story and one sound (Blorb 2.0, §1).
 * @param {Uint8Array} code
 * @param {number} size
 */
function blorb(code, size) {
  /** @type {(...values: (string | number | Uint8Array)[]) => Buffer} */
  const joined = (...values) =>
    Buffer.concat(
      values.map((it) =>
        typeof it === 'number' ? Buffer.from(Uint32Array.of(it).buffer).reverse() : Buffer.from(it),
      ),
    );
  const chunk = (/** @type {string} */ id, /** @type {Uint8Array} */ data) =>
    joined(id, data.length, data);
  const index = joined(2, 'Exec', 0, 48, 'Snd ', 3, 56 + code.length);
  return chunk(
    'FORM',
    joined('IFRS', chunk('RIdx', index), chunk('ZCOD', code), chunk('OGGV', noise(size))),
  );
}

/** Bare stories, Blorbs of up to 30 MB, and Inform's web releases. @type {(number: number) => Contents} */
function ours(number) {
  const code = Buffer.from(story);
  code.writeUInt16BE(number + 1, RELEASE);
  if (number % 3 === 0) return { 'story.z5': code, 'map.png': picture(MB) };
  if (number % 3 === 1) return { 'story.zblorb': blorb(code, (30 * MB * number) / 19) };
  const wrapped = blorb(code, 3 * MB);
  return {
    'story.zblorb': wrapped,
    'play.html': PAGE,
    'style.css': 'body {}',
    'interpreter/main.js': 'start();',
    'interpreter/story.zblorb.js': `processBase64Zcode('${wrapped.toString('base64')}')`,
  };
}

/** From 3 to 47 MB, with 200 pictures, 40 sounds and 30 scripts. @type {(number: number) => Contents} */
function webGame(number) {
  const size = (3.5 + number) * 1.1 * MB;
  /** @type {(count: number, make: (at: number) => [string, Uint8Array | string]) => Contents} */
  const many = (count, make) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => make(at)));
  return {
    'index.html': PAGE,
    ...many(200, (at) => [`images/${at}.png`, noise(size / 400)]),
    ...many(40, (at) => [`sounds/${at}.mp3`, noise(size / 80)]),
    ...many(30, (at) => [`js/${at}.js`, `show("${noise(9000).toString('hex')}");`]),
  };
}

/** @type {(number: number) => Contents} */
function other(number) {
  const starts = ['T3-image\r\n\x1a', '\x1fAB12-31-99', 'FORM\0\0\0\0AAVM'];
  return { game: Buffer.concat([Buffer.from(starts[number % 3]), noise(2 * MB)]) };
}

/**
 * @param {ZipWriter<unknown>} zip
 * @param {string} folder
 * @param {Contents} contents
 */
async function addAll(zip, folder, contents) {
  for (const [name, it] of Object.entries(contents))
    await zip.add(folder + name, new Uint8ArrayReader(new Uint8Array(Buffer.from(it))));
}

/** Every file is deflated, the inner zips too, which is the slowest layout to read. @param {string} path */
export async function writeCompetition(path) {
  const options = { useWebWorkers: false };
  const outer = new ZipWriter(Writable.toWeb(createWriteStream(path)), options);
  /** @type {[string, number, (number: number) => Contents][]} */
  const kinds = [
    ['Story', STORIES, ours],
    ['Web', WEB_GAMES, webGame],
    ['Other', OTHERS, other],
  ];
  for (const [kind, count, make] of kinds) {
    for (let number = 0; number < count; number++) {
      const title = `Games/${number} ${kind}`;
      const contents = {
        ...make(number),
        'cover.png': picture(MB / 5),
        'walkthrough.txt': 'Go north.',
      };
      if (number % 2 === 0) await addAll(outer, `${title}/`, contents);
      else {
        const inner = new ZipWriter(new Uint8ArrayWriter(), options);
        await addAll(inner, '', contents);
        await addAll(outer, '', { [`${title}.zip`]: await inner.close() });
      }
    }
  }
  await outer.close();
}
