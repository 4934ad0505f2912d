// Who has read which adventure on this device, and how it went.

import { readRecords } from './records.js';

/**
 * From a reader's first screen until they win.
 * @typedef {object} Reading
 * @property {string} title The adventure's.
 * @property {string} reader
 * @property {number} startedAt
 * @property {number} [wonAt]
 * @property {number} seconds
 * @property {number} losses
 * @property {[label: string, value: number][]} results
 */

/** @typedef {{ reading: Reading, record: import('./records.js').StoredRecord }} StoredReading */

/** A class's results are gathered by the adventure's title. @param {string} title */
export const classOf = (title) => `class:${title}`;

/** @param {Reading} reading */
export const addressOf = ({ title, reader, startedAt }) => ({
  kind: 'reading',
  owner: classOf(title),
  name: `${reader}\n${startedAt}`,
});

/**
 * By title, reader and time. One that was carried on apart on two devices is there twice.
 * @returns {Promise<StoredReading[]>}
 */
export async function storedReadings() {
  const records = (await readRecords('reading')).flatMap((it) => it.rivals.reverse());
  return records.map((record) => ({ reading: record.versions[0].facts, record }));
}

/** What a reader's moves are kept under, after the game's key and an `@`. @param {string} reader */
export const storageOf = (reader) => `reader:${reader.toLowerCase()}`;
