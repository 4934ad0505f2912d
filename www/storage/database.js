// All that is kept in this browser. The format is in docs/reference/stored-formats.md.

import { openDB } from 'idb';

/**
 * @typedef {object} StoredFile
 * @property {string} story The game's `info.id`.
 * @property {import('../../api/index.js').FileKind} kind
 * @property {string} name
 * @property {string} [place] Where the player was.
 * @property {number} savedAt In milliseconds since 1970.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

/**
 * A stretch of a game's log. Only the player that started a row adds to it.
 * @typedef {object} Row
 * @property {string} key The playthrough's.
 * @property {number} openedAt Puts a player's rows after all that it had read.
 * @property {number} writer Tells apart two players that opened at once.
 * @property {number} number
 * @property {Uint8Array} bytes
 * @property {boolean} [isSetAside] It was found damaged, and the player has been told.
 */

/**
 * @typedef {object} ShelfEntry
 * @property {string} key
 * @property {string} title
 * @property {string} [author]
 * @property {string} [address] Where it was fetched from.
 * @property {string} [pick]
 * @property {number} size That of its files.
 * @property {string} place
 * @property {number} moves
 * @property {number} playedAt
 */

/** @typedef {{ name: string, bytes: ArrayBuffer | Uint8Array }[]} Files */
/** @typedef {{ type: string, bytes: ArrayBuffer }} Cover */

const VERSION = 2;
/** A browser may never answer. */
const PATIENCE_MS = 5000;

/**
 * It stays open, so that a move is on its way to the disk before a tab can close.
 * @type {Promise<import('idb').IDBPDatabase> | undefined}
 */
let connection;

/**
 * @param {number} [version] Without it, whichever there is.
 * @returns {Promise<import('idb').IDBPDatabase>}
 */
async function connect(version) {
  const opening = openDB('triptych', version, {
    upgrade(database, old) {
      if (old < 1) database.createObjectStore('files', { keyPath: ['story', 'kind', 'name'] });
      if (old < 2) {
        database.createObjectStore('history', { keyPath: ['key', 'openedAt', 'writer', 'number'] });
        database.createObjectStore('shelf', { keyPath: 'key' });
        database.createObjectStore('contents');
      }
    },
    // No tab may stand in the way of an upgrade.
    blocking() {
      connection = undefined;
      opening.then((database) => database.close());
    },
    terminated: () => (connection = undefined),
  });
  /** @type {Promise<never>} */
  const timeout = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  return Promise.race([opening, timeout]);
}

function connected() {
  return (connection ??= connect(VERSION)
    // A published page keeps this script for good, and a later one may share its site.
    .catch((error) => (error?.name === 'VersionError' ? connect() : Promise.reject(error)))
    .catch((error) => {
      connection = undefined;
      throw error;
    }));
}

/**
 * Makes all the changes or none.
 * @param {string[]} names
 * @param {(...stores: import('idb').IDBPObjectStore<unknown, string[], string, 'readwrite'>[]) => unknown[]} request
 */
async function change(names, request) {
  const transaction = (await connected()).transaction(names, 'readwrite', { durability: 'strict' });
  const requesting = async () => {
    const requests = request(...names.map((name) => transaction.objectStore(name)));
    transaction.commit();
    return Promise.all(requests);
  };
  const [results] = await Promise.all([requesting(), transaction.done]);
  return results;
}

/** @param {string[]} start An array sorts after every number and string. */
const startingWith = (...start) => IDBKeyRange.bound(start, [...start, []]);

/**
 * Replaces any file of the same story, kind and name.
 * @param {Omit<StoredFile, 'savedAt'> & Partial<StoredFile>} file
 */
export function keepFile(file) {
  return change(['files'], (files) => [files.put({ savedAt: Date.now(), ...file })]);
}

/**
 * Newest first; none where the browser allows no storage.
 * @param {string} story
 * @param {StoredFile['kind']} [kind]
 * @returns {Promise<StoredFile[]>}
 */
export async function keptFiles(story, kind) {
  const range = () => (kind ? startingWith(story, kind) : startingWith(story));
  const files = await connected()
    .then((it) => it.getAll('files', range()))
    .catch(() => []);
  return files.sort((a, b) => b.savedAt - a.savedAt);
}

/**
 * @param {string} key
 * @returns {Promise<Row[]>}
 */
export async function keptRows(key) {
  return (await connected()).getAll('history', startingWith(key));
}

/** @param {Row[]} rows */
export async function logIn(rows) {
  const parts = rows.map(({ bytes }) => /** @type {BlobPart} */ (bytes));
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/**
 * Says whether what they rest on had been removed: an earlier row, or the entry's files.
 * @param {Row[]} rows
 * @param {Row} [earlier]
 * @param {ShelfEntry} [entry]
 */
export async function keepRows(rows, earlier, entry) {
  const [row, files] = await change(
    ['history', 'shelf', 'contents'],
    (history, shelf, contents) => [
      earlier
        ? history.getKey([earlier.key, earlier.openedAt, earlier.writer, earlier.number])
        : true,
      entry ? contents.getKey([entry.key, 'files']) : true,
      ...rows.map((it) => history.put(it)),
      entry && shelf.put(entry),
    ],
  );
  return { lacksRow: !row, lacksFiles: !files };
}

/**
 * Last played first; none where the browser allows no storage.
 * @returns {Promise<ShelfEntry[]>}
 */
export async function shelved() {
  const entries = await connected()
    .then((it) => it.getAll('shelf'))
    .catch(() => []);
  return entries.sort((a, b) => b.playedAt - a.playedAt);
}

/**
 * @param {ShelfEntry} entry
 * @param {Files} files
 * @param {Cover} [cover]
 */
export function shelve(entry, files, cover) {
  return change(['shelf', 'contents'], (shelf, contents) => [
    shelf.put(entry),
    contents.put(files, [entry.key, 'files']),
    contents.put(cover, [entry.key, 'cover']),
  ]);
}

/**
 * @template {'files' | 'cover'} Part
 * @param {string} key
 * @param {Part} part
 * @returns {Promise<{ files: Files, cover: Cover }[Part] | undefined>}
 */
export async function contentsOf(key, part) {
  return (await connected()).get('contents', [key, part]);
}

/**
 * Its history goes too. Its named saves stay.
 * @param {string} key
 */
export function unshelve(key, { keepsHistory = false } = {}) {
  return change(['shelf', 'contents', 'history'], (shelf, contents, history) => [
    shelf.delete(key),
    contents.delete(startingWith(key)),
    ...(keepsHistory ? [] : [history.delete(startingWith(key))]),
  ]);
}
