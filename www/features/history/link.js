// A link to a moment, in an address's fragment. The format is in docs/reference/stored-formats.md.

/** @typedef {{ key: string, title: string, moment: string }} Link */

/** That of this page's address, until a player has followed it. @type {Link | undefined} */
let pending;

const ownAddress = () => location.href.split('#')[0];

const hasLinkInAddress = () => location.hash.includes('moment=');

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

/**
 * Empty if it is not base64.
 * @param {Link} link
 */
export function dataOf({ moment }) {
  try {
    const text = atob(moment.replaceAll('-', '+').replaceAll('_', '/'));
    return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

/**
 * @param {string} game
 * @param {string} title
 * @param {string} base64
 */
export function addressOf(game, title, base64) {
  const moment = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${ownAddress()}#${new URLSearchParams({ game, title, moment })}`;
}
