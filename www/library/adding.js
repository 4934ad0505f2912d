// Puts games, and what they came with, in the library.

import { commit } from '../store/queue.js';
import { askToPersist, digestOf, merging } from '../store/records.js';
import { DATA_FILE, dataFilesAsContent } from '../store/saves.js';
import { Work } from '../store/work.js';
import { shelving } from './shelving.js';
import { companionsAmong } from './sorter.js';

/** @import { SortedFile } from '../../pkg/library-exports.js' */
/** @import { Files } from '../sources.js' */

/**
 * Gives whether the game is new, and how many of its documents are. Rejects if there is no room,
 * and then nothing of it has been kept.
 * @param {import('../../pkg/triptych.js').Playthrough} game
 * @param {string} module The one that plays it.
 * @param {Files} used The files that it is made of.
 * @param {SortedFile[]} rest
 */
export async function keepGame(game, module, used, rest) {
  const key = game.key();
  const build = game.build(key);
  const work = new Work(key, build);
  await work.readDescription();
  const shelved = await shelving(work, build, game.info, { key, module, files: used });
  const dataFiles = dataFilesAsContent(rest.filter((it) => DATA_FILE.test(it.name)));
  const others = [...(await newDocuments(work, rest)), ...dataFiles];
  const { writes, news } = await merging(await work.firstVersions(others));
  await commit([...(await work.description()), ...shelved.writes, ...writes]);
  askToPersist();
  return { isNew: shelved.isNew, documents: news.filter((it) => it.kind === 'document').length };
}

/**
 * Gives a game the documents among some files. Says how many there are, and how many are new.
 * @param {Work} work
 * @param {Files} files
 * @param {Files} used The files that the game is made of.
 * @param {import('./sorter.js').FetchPart} fetchPart
 */
export async function attach(work, files, used, fetchPart) {
  const documents = (await companionsAmong(files, used, fetchPart)).filter((it) => it.type);
  const { length: added } = await work.add(await newDocuments(work, documents));
  if (added > 0) askToPersist();
  return { found: documents.length, added };
}

/**
 * Leaves out any document that the work has already, under whatever name.
 * @param {Work} work
 * @param {SortedFile[]} files
 */
async function newDocuments(work, files) {
  const documents = files
    .filter((it) => it.type)
    .map(({ name, type, isWalkthrough, bytes }) => ({
      kind: 'document',
      name: name.replace(/.*\//, ''),
      facts: { type, isWalkthrough },
      files: [{ name: '', bytes }],
    }));
  if (documents.length === 0) return [];
  const stored = await work.read('document');
  const known = new Set(stored.flatMap((it) => it.versions.map(({ digest }) => digest)));
  const digests = await Promise.all(documents.map(digestOf));
  return documents.filter((_, at) => !known.has(digests[at]) && known.add(digests[at]));
}
