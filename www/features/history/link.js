// A link to a moment, in an address's fragment. The format is in docs/reference/stored-formats.md.

import { deflateSync, strFromU8, strToU8 } from 'fflate';
import { engine } from '../../../api/engine.js';

/** Some 200,000 moves. More counts as damage. */
const LARGEST = 4 << 20;

/** @typedef {{ key: string, title: string, moment: string }} Link */

/** That of this page's address, until a player has followed it. @type {Link | undefined} */
let pending;

const ownAddress = () => location.href.split('#')[0];

export const hasLinkInAddress = () => location.hash.includes('moment=');

export function pendingLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [key, title, moment] = ['game', 'title', 'moment'].map((name) => fields.get(name) ?? '');
  return key && moment ? (pending = { key, title, moment }) : pending;
}

/** Or a reload would undo what has been played since. */
export function forgetLink() {
  try {
    // In full, since a page may have a `<base>`.
    if (hasLinkInAddress()) history.replaceState(history.state, '', ownAddress());
  } catch {
    // A sandboxed frame may not change its address.
  }
  pending = undefined;
}

/** @param {Link} link To be followed in place of the address's. */
export function redirectLink(link) {
  forgetLink();
  pending = link;
}

/**
 * Empty if they cannot be read.
 * @param {Link} link
 */
export async function inputsOf({ moment }) {
  const { inflate } = await engine();
  try {
    const packed = strToU8(atob(moment.replaceAll('-', '+').replaceAll('_', '/')), true);
    return inflate(packed, LARGEST);
  } catch {
    return new Uint8Array();
  }
}

/**
 * @param {string} game
 * @param {string} title
 * @param {Uint8Array} inputs
 */
export function addressOf(game, title, inputs) {
  const base64 = btoa(strFromU8(deflateSync(inputs, { level: 9 }), true));
  const moment = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${ownAddress()}#${new URLSearchParams({ game, title, moment })}`;
}
