// Takes a playthrough away: as a link, or as a zip of the game, its log and its saves. The formats
// are in docs/reference/stored-formats.md, and `crates/history/` reads them.

import { strToU8, zipSync } from 'fflate';
import { checkLimits } from '../../../../api/gather.js';
import { inFull } from '../../../sources.js';
import { fileIn } from '../../../store/saves.js';
import { download } from '../../../ui/dom.js';
import { fill, namesOf, words } from '../../../i18n/index.js';
import { addressOf, packLink } from '../../../store/moment-link.js';
import { readRemarks } from '../../../store/remarks.js';

/** @import { Context } from '../context.js' */

/** @param {Pick<Context, 'game' | 'info' | 'autosave' | 'ownsAddress'>} context */
export async function copyLink({ game, info, autosave, ownsAddress }) {
  const data = await autosave.withBlocks(() => game.link()).catch(() => undefined);
  if (!data) return { sentence: words.noLink, link: '' };
  const moment = await packLink(data);
  const link = addressOf({ game: game.key(), title: info.title }, moment, ownsAddress);
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  return { sentence: isCopied ? words.copied : words.copyThis, link, isCopied };
}

/** @param {Pick<Context, 'game' | 'info' | 'autosave' | 'source' | 'notice'>} context */
export function downloadExport(context) {
  const { source, notice } = context;
  const text = fill(words.exported, { names: namesOf(source.files) });
  return writeExport(context).then(
    (isWhole) => notice.tell({ text }, !isWhole && { text: words.partExported }),
    (error) => notice.show(error),
  );
}

/**
 * Says whether all of the history, the saves and the remarks could be read. Throws if it would be too large to import.
 * @param {Pick<Context, 'game' | 'info' | 'autosave' | 'source'>} context
 */
async function writeExport({ game, info, autosave, source: { files, address } }) {
  const [key, moment] = [game.key(), game.current()?.moment.id];
  // An export is for other people, so it has no notes. It is also the way out when reads fail.
  const lists = Promise.all([autosave.work.list('position'), autosave.work.list('data')]);
  const [{ blocks, isWhole }, stored, remarks] = await Promise.all([
    autosave.allBlocks(),
    lists.catch(() => undefined),
    readRemarks(autosave).catch(() => undefined),
  ]);
  const saves = stored?.flat().map(fileIn) ?? [];
  /** @type {import('../../../../pkg/triptych.js').Manifest} */
  const manifest = {
    version: 2,
    key,
    address: inFull(address),
    moment,
    blocks: blocks.map(({ length }) => length),
    files: files.map(({ name }) => name),
    saves: saves.map(({ kind, name, place, savedAt }) => ({ kind, name, place, savedAt })),
    title: info.title,
    remarks: remarks?.map((it) => it[0]) ?? [],
  };
  const json = strToU8(JSON.stringify(manifest));
  const history = new Uint8Array(await new Blob(blocks).arrayBuffer());
  const all = [json, history, ...[...files, ...saves].map(({ bytes }) => bytes)];
  const size = all.reduce((sum, it) => sum + it.byteLength, 0);
  checkLimits(all.length, size);
  const zip = zipSync({
    'triptych-playthrough.json': json,
    history,
    // Pictures and sounds would take long to compress, for nothing.
    game: [numbered(files), { level: 0 }],
    saves: numbered(saves),
  });
  download(`${info.title}.triptych`, /** @type {BlobPart} */ (zip));
  return isWhole && Boolean(stored && remarks);
}

/** @param {{ bytes: ArrayBuffer | Uint8Array }[]} files */
const numbered = (files) =>
  Object.fromEntries(files.map((it, at) => [at, new Uint8Array(it.bytes)]));
