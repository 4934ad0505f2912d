// The file in which a device's results go to the teacher. The format is in
// docs/reference/stored-formats.md.

import { isClutter } from '../../../../api/clutter.js';
import { fill, namesOf } from '../../../i18n/language.js';
import { words } from '../../../i18n/results.js';
import { commit } from '../../../store/queue.js';
import { isResultsFile, ownerOfClass } from '../../../store/readings.js';
import { isIntact, merging, rules } from '../../../store/records.js';
import { download } from '../../../ui/dom.js';

/** @import { Entry } from '../../../sources.js' */
/** @import { Class, StoredReading } from '../../../store/readings.js' */
/** @import { Version } from '../../../store/records.js' */

const VERSION = 1;
/** Enough to tell one tablet's file from another's. */
const NAMES_IN_FILE_NAME = 3;

/** @type {(own: Class, stored: StoredReading[]) => void} */
export function downloadResults({ title, owners }, stored) {
  const readings = stored.flatMap((it) => it.record.versions);
  const names = [...new Set(stored.map((it) => it.reading.reader))].slice(0, NAMES_IN_FILE_NAME);
  const file = JSON.stringify({ 'triptych-results': VERSION, title, owners, readings });
  download(`${title} - ${words.results} (${names.join(', ')}).json`, file);
}

/**
 * Merges each file's readings with this device's, so a file may be given twice. Gives the classes
 * that they are of, and a sentence on how it went. Rejects if the browser cannot keep them.
 * @param {Entry[]} entries
 */
export async function gather(entries) {
  const [classes, refused] = [/** @type {Class[]} */ ([]), /** @type {Entry[]} */ ([])];
  for (const entry of entries) {
    const file = await read(entry).catch(() => undefined);
    if (file) {
      await commit((await merging(file.readings)).writes);
      classes.push({ title: file.title, owners: file.owners });
    } else if (!isClutter(entry.name)) refused.push(entry);
  }
  const sentences = [
    classes.length > 0 && fill(words.gathered, { count: classes.length }),
    refused.length > 0 && fill(words.refused, { names: namesOf(refused) }),
  ];
  return { classes, news: sentences.filter(Boolean).join(' ') };
}

/**
 * Rejects unless the whole file is sound.
 * @param {Entry} entry
 * @returns {Promise<Class & { readings: Version[] }>}
 */
async function read(entry) {
  if (!(await isResultsFile(entry))) throw new RangeError();
  const file = JSON.parse(await (await entry.blob()).text());
  const { title, owners, readings } = file;
  const isSound = async (/** @type {Version} */ it) =>
    it.kind === 'reading' &&
    owners.includes(it.owner) &&
    [it.name, it.id, it.facts.reader].every((text) => typeof text === 'string') &&
    [it.facts.startedAt, it.facts.seconds, it.facts.losses].every(Number.isFinite) &&
    it.facts.results.every(isResult) &&
    (await isIntact(it));
  // The merge throws on a clock that it cannot read.
  (await rules()).merge(readings);
  const checks = [
    file['triptych-results'] === VERSION && typeof title === 'string',
    ...owners.map((/** @type {string} */ it) => it.startsWith(ownerOfClass(''))),
    ...(await Promise.all(readings.map(isSound))),
  ];
  if (checks.includes(false)) throw new RangeError();
  return { title, owners, readings };
}

/** @param {unknown[]} result */
const isResult = ([label, value, name = '']) =>
  typeof label === 'string' && typeof name === 'string' && Number.isFinite(value);
