// Stores the games and documents that are added to the library.

import { addDocuments } from '../store/documents.js';
import { shelfEntry, shelve } from '../store/shelf.js';
import { companionsAmong } from './sorter.js';

/** @import { SortedFile } from '../../pkg/library-exports.js' */
/** @import { Files } from '../store/shelf.js' */

/** @type {(files: SortedFile[]) => import('../store/documents.js').StoredDocument[]} */
const documentsAmong = (files) =>
  files.flatMap(({ name, bytes, type, isWalkthrough }) =>
    type ? { name, bytes, type, isWalkthrough } : [],
  );

/**
 * Says whether the game is new, and how many of its documents are. Rejects with a `DOMException`
 * when there is no room.
 * @param {import('../../pkg/triptych.js').Playthrough} game
 * @param {Files} used The files that the game is made of.
 * @param {SortedFile[]} rest Its documents and its data files.
 */
export async function keepGame(game, used, rest) {
  const key = game.key();
  const isNew = !(await shelfEntry(key));
  await shelve(key, game.info, { files: used });
  return { isNew, documents: await addDocuments(key, documentsAmong(rest)) };
}

/**
 * Gives a game the documents among some files. Says how many there are, and how many are new.
 * @param {string} key
 * @param {Files} files
 * @param {Files} used The files that the game is made of.
 */
export async function attach(key, files, used) {
  const documents = documentsAmong(await companionsAmong(files, used));
  return { found: documents.length, added: await addDocuments(key, documents) };
}
