// `render`: runs a picture's script and writes the result.

import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { instantiate } from '../api/engine.js';
import { readStatuses } from '../api/statuses.js';
import { waitsOf } from './run.js';

/** A PNG text chunk, with its checksum. It tells an earlier render from a layer. */
const SIGNATURE = Buffer.from('\0\0\0\x11tEXtSoftware\0Triptych\xe6\xce\xeb\x2e', 'latin1');
/** The length of the chunk that ends every PNG. */
const END = 12;

/** @param {Uint8Array | ArrayBuffer} bytes */
export const isRendered = (bytes) =>
  SIGNATURE.equals(new Uint8Array(bytes.slice(-END - SIGNATURE.length, -END)));

/**
 * @param {import('../pkg/triptych.js').Game} game
 * @param {string} path
 * @param {string[]} statusFlags
 * @param {string[]} colorFlags
 */
export async function render(game, path, statusFlags, colorFlags) {
  const statuses = Object.entries(readStatuses(statusFlags));
  for (const [id, on] of statuses) game.input({ type: 'status', id, on });
  for (const flag of colorFlags) {
    const [, id, color] = /** @type {string[]} */ (flag.match(/^(?:(.*)=)?(.*)$/s));
    game.input({ type: 'color', id, color });
  }
  /** @param {import('../api/index.js').Update} update */
  const show = (update) => {
    if (update.type === 'warning') console.error(update.message);
    if (update.type === 'image') writeFileSync(path, encode(update));
    if (update.type !== 'settings') return;
    const isChoice = (/** @type {string} */ id) =>
      update.choices?.some((it) => it.id === id.split('=')[0]);
    const unread = statuses.filter(
      ([id]) => !isChoice(id) && !update.statuses.some((it) => it.id === id),
    );
    for (const [id] of unread) console.error(`The script reads no status “${id}”.`);
  };
  for await (const wait of waitsOf(game, (updates) => updates.forEach(show)))
    if (wait.type === 'decode') game.input(await decode(wait.bytes));
}

/**
 * @param {Uint8Array} file
 * @returns {Promise<import('../api/index.js').Input>}
 */
async function decode(file) {
  const decoder = await instantiate(await import('../pkg/decoder.js'));
  const image = decoder.decode(file);
  return image
    ? { type: 'image', width: image.width, height: image.height, pixels: image.pixels }
    : { type: 'cancel' };
}

/** @param {{ width: number, height: number, pixels: Uint8Array }} image */
function encode({ width, height, pixels }) {
  const image = Object.assign(new PNG(), { width, height, data: Buffer.from(pixels.buffer) });
  const png = PNG.sync.write(image);
  return Buffer.concat([png.subarray(0, -END), SIGNATURE, png.subarray(-END)]);
}
