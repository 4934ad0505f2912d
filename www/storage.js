// The files that stories save, kept in this browser. The format is in docs/playing.md.

import { openDB } from 'idb';

/**
 * @typedef {object} StoredFile
 * @property {string} story The game's `info.id`.
 * @property {import('../api/index.js').FileKind} kind
 * @property {string} name
 * @property {number} savedAt In milliseconds since 1970.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

const VERSION = 1;

/**
 * Closes the database after each use, so that no tab stands in the way of an upgrade.
 * @template T
 * @param {(database: import('idb').IDBPDatabase) => Promise<T>} action
 */
async function withDatabase(action) {
  const database = await openDB('triptych', VERSION, {
    upgrade: (empty) => empty.createObjectStore('files', { keyPath: ['story', 'kind', 'name'] }),
  });
  return action(database).finally(() => database.close());
}

/**
 * Replaces any file of the same story, kind and name.
 * @param {Omit<StoredFile, 'savedAt'>} file
 */
export function keepFile(file) {
  return withDatabase((database) => database.put('files', { ...file, savedAt: Date.now() }));
}

/**
 * Newest first; none where the browser allows no storage.
 * @param {string} story
 * @param {StoredFile['kind']} kind
 * @returns {Promise<StoredFile[]>}
 */
export async function keptFiles(story, kind) {
  // An array sorts after every string.
  const range = () => IDBKeyRange.bound([story, kind], [story, kind, []]);
  const files = await withDatabase((database) => database.getAll('files', range())).catch(() => []);
  return files.sort((a, b) => b.savedAt - a.savedAt);
}
