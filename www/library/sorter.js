// The WebAssembly that decides which files go with which game. It also has the merge.

import { instantiate } from '../../api/engine.js';
import { bindings, wasm } from '../../pkg/library.js';

/** @import { Files } from '../sources.js' */
/** @typedef {<T>(load: () => Promise<T>) => Promise<T>} FetchPart Offers to try a failed download again. */
/** @typedef {Awaited<ReturnType<typeof newSorter>>} Sorter */

/** Each job has an instance of its own, whose memory then goes. @param {FetchPart} fetchPart */
export const newSorter = (fetchPart) => fetchPart(() => instantiate({ bindings, wasm }));

/**
 * The files that came with the game in play, and are not a part of it or of another game.
 * @param {Files} files
 * @param {Files} used The files that the game is made of.
 * @param {FetchPart} fetchPart
 */
export async function companionsAmong(files, used, fetchPart) {
  const { games, strays } = (await newSorter(fetchPart)).sort(files);
  const isUsed = (/** @type {Files[0]} */ it) =>
    used.some(({ name }) => `/${it.name}`.endsWith(`/${name}`));
  const own =
    games.length > 1
      ? (games.find(([it]) => isUsed(it)) ?? [])
      : [...games.flatMap((it) => it.slice(1)), ...strays];
  return own.filter((it) => !isUsed(it));
}
