// The games that the page keeps, with their files.

import { change, read, startingWith } from './database.js';
import { storageOf } from './readings.js';

/**
 * @typedef {object} ShelfEntry
 * @property {string} key
 * @property {string} title
 * @property {string} [name] The reader's own, in place of the title.
 * @property {string} [author]
 * @property {string} [blurb]
 * @property {string} [fileName]
 * @property {string} [address] Where it was fetched from.
 * @property {string} [pick] The first release kept all the files that came, and so this.
 * @property {number} size The size of its files.
 * @property {string} place
 * @property {number} moves
 * @property {number} [count] The story's own count of those.
 * @property {number} playedAt 0 if it has never been opened.
 * @property {number} [addedAt]
 */

/** @typedef {{ name: string, bytes: ArrayBuffer | Uint8Array }[]} Files */
/** @typedef {{ type: string, bytes: ArrayBuffer }} Cover */

/**
 * Last played first; none where the browser allows no storage.
 * @returns {Promise<ShelfEntry[]>}
 */
export async function shelved() {
  const entries = await read('shelf', (it) => it.getAll()).catch(() => []);
  return entries.sort((a, b) => b.playedAt - a.playedAt);
}

/**
 * @param {string} key
 * @returns {Promise<ShelfEntry | undefined>}
 */
export async function shelfEntry(key) {
  return read('shelf', (it) => it.get(key));
}

/**
 * Puts a game on the shelf. Rejects if there is no room for it.
 * @param {string} key
 * @param {import('../../api/index.js').Info} info
 * @param {{ files: Files, address?: string }} source
 * @param {Pick<ShelfEntry, 'place' | 'moves' | 'count'>} [resumePoint] Without it, the game is only being added.
 */
export async function shelve(key, info, { files, address }, resumePoint) {
  const [{ kind, title, byline, author = byline, blurb, cover, illustration }, old] = [
    info,
    await shelfEntry(key),
  ];
  // A story that comes alone leaves its pictures on the shelf.
  const fuller = old && old.size > sizeOf(files) && (await contentsOf(key, 'files'));
  const keepsOld = fuller && isPartOf(files, fuller);
  const size = keepsOld ? old.size : sizeOf(files);
  address ??= old?.address;
  const facts = keepsOld
    ? old
    : { title, author, blurb, fileName: files[0]?.name.replace(/.*\//, ''), pick: undefined };
  const played = resumePoint && {
    place: resumePoint.place,
    moves: resumePoint.moves,
    count: resumePoint.count,
    playedAt: Date.now(),
  };
  /** @type {ShelfEntry} */
  const entry = {
    place: '',
    moves: 0,
    playedAt: 0,
    addedAt: Date.now(),
    ...old,
    ...facts,
    ...played,
    key,
    address,
    size,
  };
  const picture = cover && { type: cover.type, bytes: await cover.arrayBuffer() };
  // The key does not cover pictures, and an edit to one need not change its size.
  const hasFiles = await read('contents', (it) => it.getKey([key, 'files']));
  const isChanged =
    !keepsOld &&
    (!hasFiles || old?.size !== size || illustration || (kind === 'adventure' && files.length > 1));
  await change(['shelf', 'contents'], (shelf, contents) => [
    shelf.put(entry),
    isChanged && contents.put(files, [key, 'files']),
    isChanged && contents.put(picture, [key, 'cover']),
  ]);
  return entry;
}

/** With an empty name, it has its own title again. @type {(key: string, name: string) => Promise<unknown>} */
export async function rename(key, name) {
  const entry = await shelfEntry(key);
  return change(['shelf'], (shelf) => [entry && shelf.put({ ...entry, name })]);
}

/**
 * @template {'files' | 'cover'} Part
 * @param {string} key
 * @param {Part} part
 * @returns {Promise<{ files: Files, cover: Cover }[Part] | undefined>}
 */
export async function contentsOf(key, part) {
  return read('contents', (it) => it.get([key, part]));
}

/**
 * Removes a game. Its history goes too, and so does each named reader's. Its named saves stay.
 * @param {string} key
 */
export function unshelve(key, { keepsHistory = false } = {}) {
  const stores = ['shelf', 'contents', ...(keepsHistory ? [] : ['builds', 'blocks', 'history'])];
  const readers = /** @type {const} */ ([
    `${key}@${storageOf('')}`,
    `${key}@${storageOf('\uffff')}`,
  ]);
  const isByKey = (/** @type {string} */ name) => name === 'shelf' || name === 'builds';
  return change(stores, (...all) =>
    all.flatMap((it) =>
      isByKey(it.name)
        ? [it.delete(key), it.delete(IDBKeyRange.bound(...readers))]
        : [it.delete(startingWith(key)), it.delete(IDBKeyRange.bound([readers[0]], [readers[1]]))],
    ),
  );
}

/** @param {Files} files */
const sizeOf = (files) => files.reduce((sum, { bytes }) => sum + bytes.byteLength, 0);

/**
 * By their sizes, since a copy is often renamed.
 * @param {Files} some
 * @param {Files} all
 */
const isPartOf = (some, all) =>
  some.every((it) => all.some((one) => one.bytes.byteLength === it.bytes.byteLength));
