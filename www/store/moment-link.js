// A link to a moment, in an address's fragment. The format is in docs/reference/stored-formats.md.

import { base64Of, urlSafe } from '../base64.js';

/** @typedef {{ key: string, title: string, moment: string }} Link */

/** The link in this page's address, until a player has followed it. @type {Link | undefined} */
let pending;

/**
 * The fragment's own part, which may be a page's route, and the link's fields after it.
 * @param {boolean} [ownsAddress] The page then has no route.
 */
function splitFragment(ownsAddress) {
  const [, route, fields] = location.hash.match(/^(.*)[#?&](game=.*&moment=.*)/) ?? [];
  return {
    route: ownsAddress ? '' : (route ?? location.hash),
    fields: new URLSearchParams(fields),
  };
}

const bareAddress = () => location.href.split('#')[0];

export const hasLinkInAddress = () => splitFragment().fields.has('moment');

export function pendingLink() {
  const { fields } = splitFragment();
  const [key, title, moment] = ['game', 'title', 'moment'].map((name) => fields.get(name) ?? '');
  return key && moment ? (pending = { key, title, moment }) : pending;
}

/** Takes the link out of the address, so that a reload does not undo what has been played since. */
export function forgetLink() {
  try {
    // In full, since a page may have a `<base>`.
    if (hasLinkInAddress())
      history.replaceState(history.state, '', bareAddress() + splitFragment().route);
  } catch {
    // A sandboxed frame may not change its address.
  }
  pending = undefined;
}

/**
 * @param {{ game: string, title: string }} names
 * @param {string} moment
 * @param {boolean} ownsAddress
 */
export function addressOf(names, moment, ownsAddress) {
  const { route } = splitFragment(ownsAddress);
  // Routers leave alone what follows a question mark.
  const joint = !route ? '#' : /[?=]/.test(route) ? '&' : '?';
  return `${bareAddress()}${route}${joint}${new URLSearchParams({ ...names, moment })}`;
}

/** A link's DATA. @param {Uint8Array} moves As the game's `link` gives them. */
export async function packLink(moves) {
  const plain = new Blob([/** @type {BlobPart} */ (moves)]).stream();
  const deflated = new Response(plain.pipeThrough(new CompressionStream('deflate-raw')));
  return urlSafe(await base64Of(await deflated.arrayBuffer()));
}
