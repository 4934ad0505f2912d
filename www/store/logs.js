// Reads games' logs from the database.

import { startingWith } from './database.js';
import { rowsIn } from './queue.js';

/** @typedef {import('../../pkg/triptych.js').Block & { key: string, isSetAside?: boolean }} Row */

/** A block's id starts with its kind. */
export const [SNAPSHOTS, TURNS, INDEX] = ['1', '2', '3'];

/** The subject that says that the reader has removed a build's history. @param {string} key */
export const removalOf = (key) => `removed ${key}`;

/** All the blocks of one kind and of those after it. @type {(key: string, kind: string) => Promise<Row[]>} */
export const blocksFrom = (key, kind) =>
  rowsIn('blocks', IDBKeyRange.bound([key, kind], [key, []]));

/** Any that is not there is left out. @type {(key: string, ids: string[]) => Promise<Row[]>} */
export const blocksWithIds = (key, ids) =>
  rowsIn('blocks', ...ids.map((id) => IDBKeyRange.only([key, id])));

/** @type {(key: string) => Promise<Omit<Row, 'id'>[]>} */
export const version1Rows = (key) => rowsIn('history', startingWith(key));

/** @param {{ bytes: Uint8Array }[]} rows */
export const bytesOf = (rows) => rows.map(({ bytes }) => bytes);
