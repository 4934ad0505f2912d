// The database that all is kept in. Its format is in docs/reference/stored-formats.md.

import { openDB } from 'idb';
import { listenToOtherTabs } from './changes.js';

const VERSION = 5;
/** A browser may never answer. */
const PATIENCE_MS = 5000;

/** The fields that make a row's key, in the stores that are in use. */
export const KEY_PATHS = {
  records: ['kind', 'owner', 'name', 'id'],
  blocks: ['key', 'id'],
  history: ['key', 'openedAt', 'writer', 'number'],
};
/** Earlier releases' stores. A page that one of them published still opens them on a shared site. */
const EARLIER_STORES = {
  files: ['story', 'kind', 'name'],
  shelf: 'key',
  contents: null,
  builds: 'key',
  drafts: 'id',
  readings: ['title', 'reader', 'startedAt'],
};
/** The row whose `time` says when those stores were last migrated. */
export const MIGRATION = { kind: 'migration', owner: '', name: '', id: '' };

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
    upgrade(database, old, _, transaction) {
      for (const [name, keyPath] of Object.entries({ ...EARLIER_STORES, ...KEY_PATHS }))
        if (!database.objectStoreNames.contains(name))
          database.createObjectStore(name, { keyPath });
      if (old < 5) transaction.objectStore('files').createIndex('savedAt', 'savedAt');
      if (old > 0 && old < 5) transaction.objectStore('records').put({ ...MIGRATION, time: -1 });
    },
    // No tab may stand in the way of an upgrade.
    blocking() {
      connection = undefined;
      opening.then((database) => database.close());
    },
    terminated: () => (connection = undefined),
  });
  /** @type {Promise<never>} */
  const timeout = new Promise((_, reject) =>
    setTimeout(reject, PATIENCE_MS, new DOMException('No answer', 'TimeoutError')),
  );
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

/** Whether the browser allows this page no storage at all, as in a sandboxed frame. @param {any} error */
export const isForbidden = (error) => error?.name === 'SecurityError';

/**
 * Makes all the requests or none. They are committed at once, without waiting for this tab.
 * @template T
 * @param {string[]} stores
 * @param {'readonly' | 'readwrite'} mode
 * @param {(store: (name: string) => import('idb').IDBPObjectStore<unknown, string[], string, 'readwrite'>) => Promise<T>[]} request
 */
export async function transact(stores, mode, request) {
  const transaction = (await connected()).transaction(stores, mode, { durability: 'strict' });
  const requesting = async () => {
    try {
      const requests = request((name) => /** @type {any} */ (transaction.objectStore(name)));
      transaction.commit();
      return Promise.all(requests);
    } catch (error) {
      transaction.abort();
      throw error;
    }
  };
  return (await Promise.all([requesting(), transaction.done]))[0];
}

/**
 * Gives the time since when the earlier stores have rows to migrate, if they have any. A tab that was
 * open during an update goes on writing to them.
 */
export async function unmigratedSince() {
  const [last, games, drafts, file] = await transact(
    ['records', 'shelf', 'drafts', 'files'],
    'readonly',
    /** @returns {Promise<any>[]} */ (named) => [
      named('records').get(Object.values(MIGRATION)),
      named('shelf').count(),
      named('drafts').count(),
      named('files').index('savedAt').openKeyCursor(null, 'prev'),
    ],
  ).catch((error) => (isForbidden(error) ? [] : Promise.reject(error)));
  const since = last?.time ?? 0;
  return since < 0 || games + drafts > 0 || file?.key > since ? Number(since) : undefined;
}

/** @type {Promise<boolean> | undefined} */
let blobTrial;
/**
 * A private window of Safari stores no Blob. A Blob is tried by itself, because
 * there a transaction that has another request before one never ends, and blocks all the rest.
 */
export function storesBlobs() {
  const row = { kind: 'trial', owner: '', name: '', id: '', blob: new Blob(['?']) };
  const attempt = async () => {
    const transaction = (await connected()).transaction('records', 'readwrite');
    const requests = [transaction.store.put(row), transaction.store.delete(startingWith('trial'))];
    await Promise.all([...requests, transaction.done]);
    return true;
  };
  // Any other failure is the real write's to report.
  return (blobTrial ??= attempt().catch((error) => error?.name !== 'UnknownError'));
}

/** @param {string[]} start An array sorts after every number and string. */
export const startingWith = (...start) => IDBKeyRange.bound(start, [...start, []]);
