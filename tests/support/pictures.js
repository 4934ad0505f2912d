// Running picture scripts through the module.

import { PNG } from 'pngjs';
import { start } from './play.js';

/** A PNG of straight RGBA bytes. */
export function png(width, height, pixels) {
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data: Buffer.from(pixels) }));
}

/** Text, bytes or JSON by file name, as `load` takes them. */
export function files(contents) {
  const bytes = (it) =>
    Buffer.from(typeof it === 'string' || it instanceof Uint8Array ? it : JSON.stringify(it));
  return Object.entries(contents).map(([name, it]) => ({ name, bytes: bytes(it) }));
}

/** Here `;` stands for a new line. */
export const script = (text) => text.replaceAll(/\s*;\s*/g, '\n');

export const pixelsOf = (reply) => [...reply.of('image')[0].pixels];
export const warningsOf = (reply) => reply.of('warning').map(({ message }) => message);

export function open(text, others = {}) {
  return start(files({ 'test.bvm': script(text), ...others }));
}

/**
 * What is on the stack after `code`, from the top down, with `|` between. A script shows a value
 * by fetching an image of that name, and being warned that there is none.
 */
export async function stackAfter(code, depth = 1, others = {}) {
  const show = `FORMAT ${depth} "${Array(depth).fill('%s').join('|')}"; DEFINE_BITMAP _ 1 1; FETCH_BITMAP_INTO _; RETURN_BITMAP _`;
  const { opening } = await open(`${code}; ${show}`, others);
  return warningsOf(opening)
    .at(-1)
    .match(/no image “(.*)”;/s)[1];
}

/** A seeded source of whole numbers below a limit (the Park-Miller generator). */
export function randomNumbers(seed) {
  let state = seed;
  return (limit) => Math.floor(((state = (state * 48271) % 0x7fffffff) / 0x7fffffff) * limit);
}
