// What the names of dropped files tell, before any part is fetched to look closer.

import { limitPassedBy } from '../api/gather.js';

/** @import { Entry } from './sources.js' */

/** The most files in one download, counting those in its zips. */
export const MAX_FILES = 100_000;
/** More than this is surveyed before it is read. */
const [SMALL_BYTES, SMALL_COUNT] = [32 << 20, 2000];
const MAX_CASES = 200;
/** Where a zip has the length of its first entry's name, and then the name (APPNOTE §4.3.7). */
const [FIRST_NAME_LENGTH, FIRST_NAME] = [26, 30];
/** How a record of a zip's list starts, and where it has the same two fields (APPNOTE §4.3.12). */
const [RECORD, NAME_LENGTH, NAME] = ['PK\x01\x02', 28, 46];
/** The size of the record that ends a zip, and where it has the size of the list (APPNOTE §4.3.16). */
const [END_RECORD, LIST_SIZE] = [22, 12];
/** Enough of a zip's end for the list of a small one. */
const END = 256 << 10;

/** @param {string} name */
export const isBackupIndex = (name) => /(^|[/\\])triptych-(library|backup|work)\.json$/i.test(name);

/** @param {string} name */
export const isExportIndex = (name) => name === 'triptych-playthrough.json';

/** One character for each byte. @param {ArrayBuffer} bytes */
const textOf = (bytes) => new TextDecoder('latin1').decode(bytes);

/**
 * The name of the first entry, if the only file is a zip.
 * @param {Entry[]} entries
 */
async function firstNameIn(entries) {
  if (entries.length !== 1) return undefined;
  const start = await entries[0]
    .blob()
    .then((it) => it.slice(0, FIRST_NAME + 64).arrayBuffer())
    // The player says that the file cannot be read, when it tries for itself.
    .catch(() => new ArrayBuffer(0));
  const text = textOf(start);
  if (!text.startsWith('PK\x03\x04') || text.length < FIRST_NAME) return undefined;
  const length = new DataView(start).getUint16(FIRST_NAME_LENGTH, true);
  return text.slice(FIRST_NAME, FIRST_NAME + length);
}

/** @param {Entry[]} entries */
export async function isBackup(entries) {
  if (entries.some(({ name }) => isBackupIndex(name))) return true;
  return /^triptych-(library|backup)\.json$/.test((await firstNameIn(entries)) ?? '');
}

/** Whether there is an export among as few files as some testers would send. @param {Entry[]} entries */
export async function hasExport(entries) {
  if (entries.length > MAX_CASES || !fitsOneGame(entries)) return false;
  const names = await Promise.all(entries.map((it) => firstNameIn([it])));
  return names.some((it) => isExportIndex(it ?? ''));
}

/**
 * Whether the files should be surveyed before they are read: they are large, or their names hint
 * at several entries or at a backup. A wrong hint only costs time.
 * @param {Entry[]} entries
 */
export async function needsSurvey(entries) {
  const first = await firstNameIn(entries);
  const isLoneFile = entries.length === 1 && first === undefined;
  if (isLoneFile || isExportIndex(first ?? '')) return false;
  if (entries.length > SMALL_COUNT || sizeOf(entries) > SMALL_BYTES) return true;
  const names =
    first === undefined ? entries.map(({ name }) => name) : await namesIn(await entries[0].blob());
  if (!names) return true;
  // A Mac adds a `._` file beside each real one.
  const hints = names.filter((it) => /(\.zip|index\.html?)$/i.test(it) && !/(^|\/)\._/.test(it));
  return hints.length > 1 || names.some(isBackupIndex);
}

/**
 * The names in the list at a zip's end, or none if that list is long. This spares one small game
 * the download of a whole reader of zips.
 * @param {Blob} zip
 */
async function namesIn(zip) {
  const tail = await zip.slice(-END).arrayBuffer();
  const [text, fields] = [textOf(tail), new DataView(tail)];
  const end = text.lastIndexOf('PK\x05\x06', text.length - END_RECORD);
  if (end < 0) return [];
  const start = end - fields.getUint32(end + LIST_SIZE, true);
  if (start < 0) return undefined;
  const records = [...text.slice(start, end).matchAll(new RegExp(RECORD, 'g'))];
  return records.flatMap(({ index }) => {
    const name = start + index + NAME;
    if (name > end) return [];
    return text.slice(name, name + fields.getUint16(start + index + NAME_LENGTH, true));
  });
}

/** @param {{ size: number }[]} files */
const sizeOf = (files) => files.reduce((sum, it) => sum + it.size, 0);

/** Whether the player could open so much as one game. @param {{ size: number }[]} files */
export const fitsOneGame = (files) => !limitPassedBy(files.length, sizeOf(files));

/**
 * Whether the files are a picture's layers: images, and only such others as lie in an artist's folder.
 * @param {{ name: string }[]} files
 */
export function areLayers(files) {
  const isImage = (/** @type {string} */ name) => /\.(png|jpe?g|webp)$/i.test(name);
  const isAside = (/** @type {string} */ name) =>
    /(^|\/)(\.|read ?me|lisez|licen[cs]e)[^/]*$|\.(txt|md|db|ini|psd|xcf|kra|ora|svg)$/i.test(name);
  const names = files.map((it) => it.name);
  return names.some(isImage) && names.every((it) => isImage(it) || isAside(it));
}
