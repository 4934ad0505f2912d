// The games that the page keeps, with their files.

import { change, connected, startingWith } from './database.js';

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
 * @param {string} key
 * @returns {Promise<ShelfEntry | undefined>}
 */
export async function shelfEntry(key) {
  return (await connected()).get('shelf', key);
}

/**
 * Puts a game on the shelf. Rejects if there is no room for it.
 * @param {string} key
 * @param {import('../../api/index.js').Info} info
 * @param {{ files: Files, address?: string, pick?: string }} source
 * @param {{ place: string, moves: number }} resumePoint
 */
export async function shelve(key, info, { files, address, pick }, { place, moves }) {
  const [{ title, author, cover, illustration }, old] = [info, await shelfEntry(key)];
  // A story that comes alone leaves its pictures on the shelf.
  const fuller = old && old.size > sizeOf(files) && (await contentsOf(key, 'files'));
  if (fuller && isPartOf(files, fuller)) [files, pick] = [fuller, old.pick];
  const size = sizeOf(files);
  address ??= old?.address;
  /** @type {ShelfEntry} */
  const entry = {
    ...old,
    key,
    title,
    author,
    pick,
    size,
    address,
    place,
    moves,
    playedAt: Date.now(),
  };
  const picture = cover && { type: cover.type, bytes: await cover.arrayBuffer() };
  // The key does not cover an illustration, and an edit to one need not change its size.
  const hasFiles = await (await connected()).getKey('contents', [key, 'files']);
  const isChanged = !hasFiles || old?.size !== size || illustration;
  await change(['shelf', 'contents'], (shelf, contents) => [
    shelf.put(entry),
    isChanged && contents.put(files, [key, 'files']),
    isChanged && contents.put(picture, [key, 'cover']),
  ]);
  return entry;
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
  const stores = ['shelf', 'contents', ...(keepsHistory ? [] : ['builds', 'blocks', 'history'])];
  const isByKey = (/** @type {string} */ name) => name === 'shelf' || name === 'builds';
  return change(stores, (...all) =>
    all.map((it) => it.delete(isByKey(it.name) ? key : startingWith(key))),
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
