// The page's Publish button.

import { publishedPage } from '../../api/publish.js';
import { download } from '../ui/dom.js';

/**
 * Downloads the game that is in the player as a page of its own.
 * @param {HTMLElement} player
 * @param {Parameters<typeof publishedPage>[1]} info
 */
export async function publish(player, info) {
  /** @type {import('../element/opener.js').Source} */
  const { files: own, pick } = await Reflect.get(player, Symbol.for('triptych.source'));
  const script = `(${Reflect.get(player.constructor, Symbol.for('triptych.script'))})()`;
  const files = await Promise.all(
    own.map(async ({ name, bytes }) => ({ name, base64: await base64Of(bytes) })),
  );
  download(`${info.title}.html`, publishedPage(script, info, { files, pick }));
}

/**
 * @param {ArrayBuffer | Uint8Array} bytes
 * @returns {Promise<string>}
 */
function base64Of(bytes) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([/** @type {BlobPart} */ (bytes)]));
  return new Promise(
    (resolve) => (reader.onload = () => resolve(`${reader.result}`.split(',')[1] ?? '')),
  );
}
