// Reads games' logs from the database.

import { read, startingWith } from './database.js';

/** @typedef {import('../../pkg/triptych.js').Block & { key: string, isSetAside?: boolean }} Row */

/** A block's id starts with its kind. */
export const [SNAPSHOTS, TURNS, INDEX] = ['1', '2', '3'];

/**
 * All the blocks of one kind and of those after it.
 * @param {string} key
 * @param {string} kind
 * @returns {Promise<Row[]>}
 */
export async function blocksFrom(key, kind) {
  return read('blocks', (it) => it.getAll(IDBKeyRange.bound([key, kind], [key, []])));
}

/**
 * The blocks with these ids, leaving out any that are not there.
 * @param {string} key
 * @param {string[]} ids
 * @returns {Promise<Row[]>}
 */
export async function blocksWithIds(key, ids) {
  const rows = await read('blocks', (it) => Promise.all(ids.map((id) => it.get([key, id]))));
  return rows.filter(Boolean);
}

/**
 * The rows of a log in version 1, which are left as they are for any older script on the site.
 * @param {string} key
 * @returns {Promise<{ bytes: Uint8Array<ArrayBuffer>, isSetAside?: boolean }[]>}
 */
export async function version1Rows(key) {
  return read('history', (it) => it.getAll(startingWith(key)));
}

/**
 * Changes if such a script adds to them. Undefined if there are none.
 * @param {string} key
 */
export async function version1Mark(key) {
  const [count, last] = await read('history', (it) =>
    Promise.all([it.count(startingWith(key)), it.openCursor(startingWith(key), 'prev')]),
  );
  return last ? `${count} ${last.value.openedAt} ${last.value.bytes?.length}` : undefined;
}

/** @param {{ bytes: Uint8Array }[]} rows */
export const bytesOf = (rows) => rows.map(({ bytes }) => bytes);
