// A whole playthrough as one file: a zip of the game, its log and its saves. The format is in
// docs/reference/stored-formats.md.

import { strFromU8, strToU8, zipSync } from 'fflate';
import { engine } from '../../../api/engine.js';
import { codeOf } from '../../../api/errors.js';
import { keepFile, keptFiles } from '../../storage/database.js';
import { words } from '../../i18n/index.js';

/** @import { Files, StoredFile } from '../../storage/database.js' */
/** @typedef {{ key?: string, files: Files, pick?: string, log: Uint8Array, saves: Omit<StoredFile, 'story'>[] }} Parcel */

const VERSION = 1;
const MANIFEST = 'triptych-playthrough.json';

/** @param {Parcel} parcel */
export function wrap({ key, files, pick, log, saves }) {
  const manifest = {
    version: VERSION,
    key,
    pick,
    files: files.map(({ name }) => name),
    saves: saves.map(({ kind, name, place, savedAt }) => ({ kind, name, place, savedAt })),
  };
  return zipSync({
    [MANIFEST]: strToU8(JSON.stringify(manifest)),
    history: log,
    // Pictures and sounds would take long to compress, for nothing.
    game: [numbered(files), { level: 0 }],
    saves: numbered(saves),
  });
}

/** @param {{ bytes: ArrayBuffer | Uint8Array }[]} files */
const numbered = (files) =>
  Object.fromEntries(files.map((it, at) => [at, new Uint8Array(it.bytes)]));

/**
 * The parcel among dropped files, if there is one. Its name does not matter.
 * @param {Files} dropped
 * @returns {Promise<Parcel | undefined>}
 */
export async function unwrap(dropped) {
  // The manifest comes first, so even a parcel that has been cut off is known for one.
  const isParcel = (/** @type {Uint8Array} */ bytes) =>
    strFromU8(bytes.subarray(30, 30 + MANIFEST.length)) === MANIFEST;
  const view = (/** @type {Files[0]} */ { bytes }) =>
    bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes);
  const zip = dropped.map(view).find(isParcel);
  if (!zip) return undefined;
  const { unzip } = await engine();
  try {
    const entries = new Map(unzip(zip));
    return read((name) => entries.get(name) ?? lacking(name));
  } catch (cause) {
    if (codeOf(cause) === 'too-large') throw cause;
    throw new Error(words.badParcel, { cause });
  }
}

/**
 * @param {string} entry
 * @returns {never}
 */
function lacking(entry) {
  throw new RangeError(`No ${entry}`);
}

/** @param {unknown} value */
const isText = (value) => typeof value === 'string';

/** @param {Parcel['saves'][0]} save */
function isSave({ kind, name, place = '', savedAt }) {
  const isTime = typeof savedAt === 'number' && new Date(savedAt).toJSON();
  return ['position', 'data'].includes(kind) && isText(name) && isText(place) && isTime;
}

/**
 * @param {(name: string) => Uint8Array<ArrayBuffer>} entry
 * @returns {Parcel}
 */
function read(entry) {
  /** @type {{ version: number, key?: string, pick?: string, files: string[], saves: Parcel['saves'] }} */
  const { version, key, pick, files, saves } = JSON.parse(strFromU8(entry(MANIFEST)));
  if (version !== VERSION) throw new RangeError(`Version ${version}`);
  // These would be stored, and be in the way ever after.
  if (!files.every(isText) || !isText(pick ?? '') || !saves.every(isSave))
    throw new TypeError('A field is of the wrong type');
  return {
    key,
    pick,
    log: entry('history'),
    files: files.map((name, index) => ({ name, bytes: entry(`game/${index}`) })),
    saves: saves.map((save, index) => ({ ...save, bytes: entry(`saves/${index}`) })),
  };
}

/**
 * Replaces none of the player's own.
 * @param {string} story
 * @param {Parcel['saves']} saves
 */
export async function adoptSaves(story, saves) {
  const own = await keptFiles(story);
  for (const save of saves) {
    const namesake = own.find(({ kind, name }) => kind === save.kind && name === save.name);
    if (!namesake) await keepFile({ ...save, story });
    else if (save.kind === 'position' && namesake.savedAt !== save.savedAt) {
      const name = `${save.name} (${new Date(save.savedAt).toLocaleString()})`;
      await keepFile({ ...save, story, name });
    }
  }
}
