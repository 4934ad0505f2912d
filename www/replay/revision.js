// An author drops only the files that have changed.

import { isSavedPosition } from '../sources.js';

/** @import { Files } from '../storage.js' */

/** These are for the game in play, even if they first came in its folder. */
const FOR_THE_GAME = /\.(txt|aux)$/i;

/**
 * The files in play with the dropped ones in their places, if each has one by its name.
 * @param {import('../opener.js').Source | undefined} source
 * @param {Files} dropped
 */
export function revised(source, dropped) {
  if (!source || source.pick || dropped.length >= source.files.length) return undefined;
  const nameOf = (/** @type {Files[0]} */ { name }) => name.replace(/.*\//, '').toLowerCase();
  const news = new Map(dropped.map((file) => [nameOf(file), file]));
  const replaced = source.files.map(nameOf).filter((name) => news.has(name));
  const isEdit = (/** @type {Files[0]} */ it) =>
    !FOR_THE_GAME.test(it.name) && !isSavedPosition(it);
  const isOneEach = replaced.length === dropped.length && new Set(replaced).size === dropped.length;
  if (dropped.length === 0 || !isOneEach || !dropped.every(isEdit)) return undefined;
  return source.files.map((file) => ({ ...file, bytes: (news.get(nameOf(file)) ?? file).bytes }));
}
