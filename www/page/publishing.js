// The page's Publish button.

import { moduleToPublish, playerScript, publishedPage } from '../../api/publish.js';
import { words } from '../i18n/page.js';
import { download } from '../ui/dom.js';

/**
 * Downloads the game that is in the player as a page of its own.
 * @param {import('./main.js').Internals} internals
 */
export async function publish({ current, notice, parts }) {
  const [info, source] = [current.active?.game.info, await current.sourceAsEdited()];
  if (!info || !source) return;
  const { files: own, pick } = source;
  const onlyModule = moduleToPublish(source.module ?? 'all', info);
  const needed = await notice.fetchPart(() => parts.fetchAll(parts.index.players[onlyModule]));
  const script = playerScript(parts.loader, { ...parts.index, onlyModule }, needed);
  const files = await Promise.all(
    own.map(async ({ name, bytes }) => ({ name, base64: await base64Of(bytes) })),
  );
  const title = info.title || words.untitled;
  download(`${title}.html`, publishedPage(script, { ...info, title }, { files, pick }));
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
