// Writes a whole playthrough as one file: a zip of the game, its log and its saves. The format is
// in docs/reference/stored-formats.md, and `crates/history/src/export.rs` reads it.

import { strToU8, zipSync } from 'fflate';
import { checkLimits } from '../../../api/gather.js';
import { inFull } from '../../sources.js';
import { storedFiles } from '../../storage/saves.js';
import { download } from '../../ui/dom.js';

/**
 * Says whether all of the history could be read. Throws if it would be too large to import.
 * @param {import('../../../pkg/triptych.js').Playthrough} game
 * @param {import('../../storage/autosave.js').Autosave} autosave
 * @param {import('../../element/opener.js').Source} source
 */
export async function downloadExport(game, autosave, { files, pick, address }) {
  const [{ title }, key, moment] = [game.info, game.key(), game.current()?.moment.id];
  const [{ blocks, isWhole }, saves] = await Promise.all([
    autosave.allBlocks(),
    storedFiles(autosave.savesKey),
  ]);
  /** @type {import('../../../pkg/triptych.js').Manifest} */
  const manifest = {
    version: 2,
    key,
    pick,
    address: inFull(address),
    moment,
    blocks: blocks.map(({ length }) => length),
    files: files.map(({ name }) => name),
    saves: saves.map(({ kind, name, place, savedAt }) => ({ kind, name, place, savedAt })),
  };
  const json = strToU8(JSON.stringify(manifest));
  const history = new Uint8Array(await new Blob(blocks).arrayBuffer());
  const all = [json, history, ...[...files, ...saves].map(({ bytes }) => bytes)];
  checkLimits(
    all.length,
    all.reduce((sum, it) => sum + it.byteLength, 0),
  );
  const zip = zipSync({
    'triptych-playthrough.json': json,
    history,
    // Pictures and sounds would take long to compress, for nothing.
    game: [numbered(files), { level: 0 }],
    saves: numbered(saves),
  });
  download(`${title}.triptych`, /** @type {BlobPart} */ (zip));
  return isWhole;
}

/** @param {{ bytes: ArrayBuffer | Uint8Array }[]} files */
const numbered = (files) =>
  Object.fromEntries(files.map((it, at) => [at, new Uint8Array(it.bytes)]));
