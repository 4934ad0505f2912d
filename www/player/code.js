// The element is defined at once, so that the next script on its page can use it. The rest of the
// player's code may come later, and elements wait for it here.

import { words } from '../i18n/start.js';

/** @import { Box } from './box.js' */
/** @import { MakeInside } from './main.js' */

/**
 * @typedef {object} Source
 * @property {() => Promise<unknown>} fetch Runs `main.js`, which calls `supply`.
 * @property {(address: string) => void} [preload] Requests a game, and what will play it.
 */

/** @type {MakeInside | undefined} */
let makeInside;
/** @type {Map<Box, (make: MakeInside) => void>} */
const waiting = new Map();
/** @type {Source | undefined} */
let source;
/** Present after a failed download. @type {(() => void) | undefined} */
let retry;

/** Calls `use` at once if the code has come. @type {(box: Box, use: (make: MakeInside) => void) => void} */
export function withCode(box, use) {
  if (makeInside) return use(makeInside);
  waiting.set(box, use);
  box.offerRetry(retry);
}

/** @param {MakeInside} make */
export function supply(make) {
  makeInside = make;
  for (const use of waiting.values()) use(make);
  waiting.clear();
}

/** @param {Source} from */
export async function fetchCode(from) {
  [source, retry] = [from, undefined];
  for (const box of waiting.keys()) box.offerRetry(retry);
  try {
    await from.fetch();
  } catch (error) {
    retry = () => fetchCode(from);
    const detail = { code: 'unreadable', message: words.partFailed };
    for (const box of waiting.keys()) {
      box.offerRetry(retry);
      box.player.dispatchEvent(new CustomEvent('error', { detail }));
    }
    console.error(error);
  }
}

/** Preloads a game that is wanted before the code has come. @param {string} address */
export const preload = (address) => makeInside || source?.preload?.(address);
