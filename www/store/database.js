// The database that all is kept in. Its format is in docs/reference/stored-formats.md.

import { openDB } from 'idb';
import { announce, listenToOtherTabs } from './changes.js';

const VERSION = 4;
/** A browser may never answer. */
const PATIENCE_MS = 5000;

/**
 * The connection stays open, so that a move is on its way to the disk before a tab can close.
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
      if (old < 3) {
        database.createObjectStore('blocks', { keyPath: ['key', 'id'] });
        database.createObjectStore('builds', { keyPath: 'key' });
      }
      if (old < 4) {
        database.createObjectStore('drafts', { keyPath: 'id' });
        database.createObjectStore('readings', { keyPath: ['title', 'reader', 'startedAt'] });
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
  const database = await Promise.race([opening, timeout]);
  listenToOtherTabs();
  return database;
}

export function connected() {
  return (connection ??= connect(VERSION)
    // A published page keeps this script for good, and a later one may share its site.
    .catch((error) => (error?.name === 'VersionError' ? connect() : Promise.reject(error)))
    .catch((error) => {
      connection = undefined;
      throw error;
    }));
}

/**
 * Reads from one store. The shortcuts of `idb` leave a failed transaction's rejection unhandled.
 * @template T
 * @param {string} name
 * @param {(store: import('idb').IDBPObjectStore<unknown, [string], string>) => Promise<T>} request
 */
export async function read(name, request) {
  const { store, done } = (await connected()).transaction(name);
  // The request fails too, and says why.
  done.catch(() => {});
  return request(store);
}

/**
 * Makes all the changes or none, and tells whoever is watching.
 * @param {string[]} names
 * @param {(...stores: import('idb').IDBPObjectStore<unknown, string[], string, 'readwrite'>[]) => unknown[]} request
 * @param {string[]} written The stores among those that are not only read.
 */
export async function change(names, request, written = names) {
  const transaction = (await connected()).transaction(names, 'readwrite', { durability: 'strict' });
  const requesting = async () => {
    const requests = request(...names.map((name) => transaction.objectStore(name)));
    transaction.commit();
    return Promise.all(requests);
  };
  const [results] = await Promise.all([requesting(), transaction.done]);
  announce(written);
  return results;
}

/** @param {string[]} start An array sorts after every number and string. */
export const startingWith = (...start) => IDBKeyRange.bound(start, [...start, []]);
