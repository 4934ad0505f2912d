// The one queue of writes. What could not be written stays in it, is seen by every read, and is
// written when there is room.

import { announce, tellThisTab } from './changes.js';
import { KEY_PATHS, isForbidden, storesBlobs, transact } from './database.js';
import { inMemory } from './files.js';

/** With no row, it deletes. @typedef {{ store: string, key: any, row?: any }} Write */
/** @typedef {keyof typeof KEY_PATHS} Store */

/** The subject that says that a batch has begun or ceased to fail. */
export const FAILURES = 'failures';
const RETRY_MS = 1000;

/** The last write to each row, until it is on the disk. @type {Map<string, Write & { batch: string }>} */
const queue = new Map();
/** The batches that are waiting for room, and why. @type {Map<string, unknown>} */
const failures = new Map();

/** @type {(store: Store, row: any) => Write} */
export const putting = (store, row) => ({ ...deleting(store, row), row });
/** @type {(store: Store, row: any) => Write} */
export const deleting = (store, row) => ({ store, key: KEY_PATHS[store].map((it) => row[it]) });

/** Names a row among those of all the stores. @param {Write} write */
export const placeOf = ({ store, key }) => JSON.stringify([store, key]);
/** @param {Write[]} writes */
const subjectsOf = (writes) => [
  ...new Set(writes.map(({ store, key }) => (store === 'records' ? key[0] : store))),
];

/** @param {string} batch */
export const isFailing = (batch) => failures.has(batch);
export const isAnyFailing = () => failures.size > 0;

/**
 * Makes all the writes or none, and says whether they are on the disk. If not, they wait, and so
 * do later ones of the same batch.
 * @param {string} batch
 * @param {Write[]} writes
 */
export async function write(batch, writes) {
  const queued = writes.map((it) => ({ ...it, batch }));
  for (const it of queued) queue.set(placeOf(it), it);
  if (!failures.has(batch)) {
    try {
      return await commit(queued).then(() => true);
    } catch (error) {
      if (!failures.has(batch)) setTimeout(retry, RETRY_MS, batch);
      failures.set(batch, error);
    }
  }
  tellThisTab([FAILURES, ...subjectsOf(writes)]);
  return false;
}

/**
 * As `write`, but rejects and keeps nothing if there is no room. For what the reader still has
 * elsewhere, and is told of at once.
 * @param {Write[]} writes
 */
export async function commit(writes) {
  if (writes.length === 0) return;
  const replaced = writes.map((it) => queue.get(placeOf(it)));
  const isAsItIs = !writes.some(hasBlob) || (await storesBlobs());
  const all = isAsItIs ? writes : await Promise.all(writes.map(withoutBlobs));
  await transact([...new Set(all.map((it) => it.store))], 'readwrite', (named) =>
    all.map(
      /** @returns {Promise<unknown>} */ ({ store, key, row }) =>
        row ? named(store).put(row) : named(store).delete(key),
    ),
  );
  for (const it of replaced) if (it && queue.get(placeOf(it)) === it) queue.delete(placeOf(it));
  announce(subjectsOf(writes));
}

/** @param {Write} write */
const hasBlob = ({ row }) => row?.files?.[0]?.bytes instanceof Blob;

/** @type {(write: Write) => Promise<Write>} */
const withoutBlobs = async (it) =>
  it.row?.files ? { ...it, row: { ...it.row, files: await inMemory(it.row.files) } } : it;

/** @param {string} batch */
async function retry(batch) {
  const waiting = () => [...queue.values()].filter((it) => it.batch === batch);
  const start = Date.now();
  try {
    while (waiting().length > 0) await commit(waiting());
    failures.delete(batch);
    tellThisTab([FAILURES]);
  } catch {
    // A large batch must not keep the page busy.
    setTimeout(retry, Math.max(RETRY_MS, 5 * (Date.now() - start)), batch);
  }
}

/** Gives up the writes to some rows. @type {(store: Store, range: IDBKeyRange) => void} */
export const discard = (store, range) =>
  queuedIn(store, [range]).forEach((it) => queue.delete(placeOf(it)));

/** @type {(store: Store, ranges: (IDBKeyRange | undefined)[]) => Write[]} */
export const queuedIn = (store, ranges) =>
  [...queue.values()].filter(
    (it) => it.store === store && ranges.some((range) => range?.includes(it.key) ?? true),
  );

/**
 * The rows, as they will be once the queue is empty. Rejects if they cannot be read.
 * @type {(store: Store, ...ranges: IDBKeyRange[]) => Promise<any[]>}
 */
export const rowsIn = (store, ...ranges) => read(store, ranges, 'row');

/** As `rowsIn`, for the keys alone. With no range, all of them. @type {(store: Store, ...ranges: IDBKeyRange[]) => Promise<any[][]>} */
export const keysIn = (store, ...ranges) =>
  read(store, ranges.length > 0 ? ranges : [undefined], 'key');

/** @type {(store: Store, ranges: (IDBKeyRange | undefined)[], part: 'row' | 'key') => Promise<any[]>} */
async function read(store, ranges, part) {
  const queued = queuedIn(store, ranges);
  const stored = await transact([store], 'readonly', (named) =>
    ranges.map((it) => (part === 'row' ? named(store).getAll(it) : named(store).getAllKeys(it))),
  ).catch((error) => (isForbidden(error) ? [] : Promise.reject(error)));
  if (queued.length === 0) return stored.flat();
  const places = new Set(queued.map(placeOf));
  const isKept = (/** @type {any} */ it) =>
    !places.has(placeOf(part === 'row' ? deleting(store, it) : { store, key: it }));
  return [...stored.flat().filter(isKept), ...queued.filter((it) => it.row).map((it) => it[part])];
}

// Leaving would lose what could yet be written.
addEventListener('beforeunload', (event) => {
  if ([...failures.values()].some((it) => !isForbidden(it))) event.preventDefault();
});
