// `render`: runs a picture's script and writes the result.

import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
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
 * @param {string} [color]
 */
export async function render(game, path, statusFlags, color) {
  const statuses = Object.entries(readStatuses(statusFlags));
  for (const [id, on] of statuses) game.input({ type: 'status', id, on });
  if (color !== undefined) game.input({ type: 'color', color });
  /** @param {import('../api/index.js').Update} update */
  const show = (update) => {
    if (update.type === 'warning') console.error(update.message);
    if (update.type === 'image') writeFileSync(path, encode(update));
    if (update.type !== 'settings') return;
    const unread = statuses.filter(([id]) => !update.statuses.some((it) => it.id === id));
    for (const [id] of unread) console.error(`The script reads no status “${id}”.`);
  };
  for await (const wait of waitsOf(game, (updates) => updates.forEach(show)))
    if (wait.type === 'decode') game.input({ type: 'cancel' });
}

/** @param {{ width: number, height: number, pixels: Uint8Array }} image */
function encode({ width, height, pixels }) {
  const image = Object.assign(new PNG(), { width, height, data: Buffer.from(pixels.buffer) });
  const png = PNG.sync.write(image);
  return Buffer.concat([png.subarray(0, -END), SIGNATURE, png.subarray(-END)]);
}
