// All that the database holds, as one file. The format is in docs/reference/stored-formats.md.

import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { change, connected, read } from '../store/database.js';
import { addFiles } from '../store/saves.js';

/** @typedef {Record<string, [key: any, value: any][]>} Stores */

const MANIFEST = 'triptych-library.json';
/** A game comes last, so that a restore which is cut short lists none without its files. */
const STORES = ['contents', 'history', 'blocks', 'builds', 'files', 'readings', 'drafts', 'shelf'];
const RECORDS_AT_ONCE = 100;

export async function makeBackup() {
  const transaction = (await connected()).transaction(STORES);
  const readAll = async (/** @type {string} */ name) => {
    const store = transaction.objectStore(name);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return [name, keys.map((key, at) => [key, values[at]])];
  };
  const stores = Object.fromEntries(
    (await Promise.all([Promise.all(STORES.map(readAll)), transaction.done]))[0],
  );
  /** @type {BlobPart[]} */
  const pieces = [];
  let end = 0;
  const json = JSON.stringify({ version: 1, stores }, (_, it) => {
    if (!(it instanceof Uint8Array || it instanceof ArrayBuffer)) return it;
    pieces.push(/** @type {BlobPart} */ (it));
    return { $data: [end, (end += it.byteLength)] };
  });
  const data = new Uint8Array(await new Blob(pieces).arrayBuffer());
  return /** @type {BlobPart} */ (
    zipSync({ [MANIFEST]: strToU8(json), data: [data, { level: 0 }] })
  );
}

/**
 * Throws if it is no backup, is damaged, or is of a later version.
 * @param {Uint8Array} zip
 * @returns {Stores}
 */
export function readBackup(zip) {
  const entries = Object.entries(unzipSync(zip));
  const [json, data] = [MANIFEST, 'data'].map(
    (wanted) => entries.find(([name]) => name.split('/').at(-1) === wanted)?.[1],
  );
  if (!json || !data) throw new RangeError();
  const { version, stores } = JSON.parse(strFromU8(json), (_, it) =>
    it?.$data ? data.slice(...it.$data) : it,
  );
  const isGame = (/** @type {any[]} */ [, it]) =>
    typeof it.key === 'string' && typeof it.playedAt === 'number';
  if (
    version !== 1 ||
    !STORES.every((it) => stores[it].every(Array.isArray)) ||
    !stores.shelf.every(isGame)
  )
    throw new RangeError();
  return stores;
}

/**
 * Adds what is not here. Gives the number of games that were new.
 * @param {Stores} stores
 * @param {(part: number) => void} onProgress
 */
export async function restore(stores, onProgress) {
  const countGames = () => read('shelf', (it) => it.count());
  const before = await countGames();
  await copyRivalDrafts(stores);
  const total = STORES.flatMap((it) => stores[it]).length;
  let done = 0;
  for (const name of STORES) {
    for (let start = 0; start < stores[name].length; start += RECORDS_AT_ONCE) {
      const records = stores[name].slice(start, start + RECORDS_AT_ONCE);
      if (name === 'files') for (const [, file] of records) await addFiles(file.story, [file]);
      else await addRecords(name, records);
      onProgress((done += records.length) / total);
    }
  }
  return (await countGames()) - before;
}

/**
 * @param {string} name
 * @param {Stores[string]} records
 */
async function addRecords(name, records) {
  const ours = await read(name, (it) =>
    Promise.all(records.map(([key]) => (name === 'blocks' ? it.get(key) : it.getKey(key)))),
  );
  // A block is only ever added to, so a longer copy has all that ours has.
  const news = records.filter(
    ([, value], at) =>
      !ours[at] || (name === 'blocks' && value.bytes.length > ours[at].bytes.length),
  );
  await change([name], (it) =>
    news.map(([key, value]) => it.put(value, it.keyPath ? undefined : key)),
  );
}

/** A draft that is here with another text is given a new id, so that both are kept. @param {Stores} stores */
async function copyRivalDrafts({ drafts, contents }) {
  for (const record of drafts) {
    const [id, draft] = record;
    const own = await read('drafts', (it) => it.get(id));
    if (!own || own.text === draft.text) continue;
    record[0] = draft.id = `${id}-${draft.savedAt}`;
    for (const [key] of contents) if (key[0] === `draft:${id}`) key[0] = `draft:${draft.id}`;
  }
}
