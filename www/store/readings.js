// Who has read which adventure, and how it went. A class is the readings of one adventure.

import { readRecords } from './records.js';

/**
 * From a reader's first screen until they win or start over.
 * @typedef {object} Reading
 * @property {string} title The adventure's.
 * @property {string} reader
 * @property {number} startedAt
 * @property {number} [wonAt]
 * @property {boolean} [isClosed] The reader has started over, so their next press begins another.
 * @property {number} seconds
 * @property {number} losses
 * @property {Results} results
 * @property {[press: string, change: Results][]} [undone] The presses that were undone, and still count.
 */

/** `name` is the counter's. Earlier releases kept none. @typedef {[label: string, value: number, name?: string][]} Results */
/** @typedef {{ reading: Reading, record: import('./records.js').StoredRecord }} StoredReading */
/** New readings go to the first of the `owners`. @typedef {{ title: string, owners: string[] }} Class */

/** @param {string} name An adventure's `ifid`, or its title if it has none. */
export const ownerOfClass = (name) => `class:${name}`;

/** @type {(adventure: Pick<import('../../pkg/triptych.js').Info, 'title' | 'identity'>) => Class} */
export function classOf({ title, identity }) {
  const names = identity ? [`adventure:${identity.id}`, identity.formerTitle ?? []] : [title];
  return { title, owners: names.flat().map(ownerOfClass) };
}

/** @param {Reading} reading */
export const addressOf = ({ title, reader, startedAt }, owner = ownerOfClass(title)) => ({
  kind: 'reading',
  owner,
  name: `${reader}\n${startedAt}`,
});

/**
 * Oldest first. One that was carried on apart on two devices is there twice.
 * @returns {Promise<StoredReading[]>}
 */
export async function storedReadings() {
  const records = (await readRecords('reading')).flatMap((it) => it.rivals.reverse());
  const all = records.map((record) => ({ reading: record.versions[0].facts, record }));
  return all.sort((a, b) => a.reading.startedAt - b.reading.startedAt);
}

/** @type {(all: StoredReading[], wanted: Class) => StoredReading[]} */
export const inClass = (all, { owners }) =>
  all.filter(({ record }) => owners.includes(record.address.owner));

/** What a reader's moves are kept under, after the game's key and an `@`. @param {string} reader */
export const storageOf = (reader) => `reader:${reader.toLowerCase()}`;

/** Whether it is a file of results, by how it starts. @param {import('../sources.js').Entry} entry */
export async function isResultsFile(entry) {
  const start = entry.blob().then((it) => it.slice(0, 64).text());
  // Whatever reads the file next says that it cannot be read.
  return /^\s*\{\s*"triptych-results"/.test(await start.catch(() => ''));
}

/** More files than this in one drop are a download of games, and too many to look into. */
const MAX_DEVICES = 200;

/** @param {import('../sources.js').Entry[]} entries */
export const hasResults = async (entries) =>
  entries.length <= MAX_DEVICES && (await Promise.all(entries.map(isResultsFile))).includes(true);
