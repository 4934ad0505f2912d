// Named saves, the data files that stories keep, and the reader's notes.

import { change, read, startingWith } from './database.js';

/**
 * @typedef {object} StoredFile
 * @property {string} story The game's `info.id`, with any storage name.
 * @property {import('../../api/index.js').FileKind | 'notes'} kind
 * @property {string} name
 * @property {string} [place] Where the player was.
 * @property {number} savedAt In milliseconds since 1970.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

/** For a download. @type {(file: Pick<StoredFile, 'kind' | 'name'>, info: import('../../pkg/triptych.js').Info) => string} */
export const fileNameOf = ({ kind, name }, { title, extensions }) =>
  `${title} - ${name}${Reflect.get({ ...extensions }, kind) ?? '.txt'}`;

/**
 * Replaces any file of the same story, kind and name.
 * @param {Omit<StoredFile, 'savedAt'> & Partial<StoredFile>} file
 */
export function storeFile(file) {
  return change(['files'], (files) => [files.put({ savedAt: Date.now(), ...file })]);
}

/** @param {Pick<StoredFile, 'story' | 'kind' | 'name'>} file */
export function deleteFile({ story, kind, name }) {
  return change(['files'], (files) => [files.delete([story, kind, name])]);
}

/**
 * Newest first. Rejects if they cannot be read, which whoever may write over one must know.
 * @param {string} story
 * @param {StoredFile['kind']} [kind]
 * @returns {Promise<StoredFile[]>}
 */
export async function readFiles(story, kind) {
  const start = kind ? [story, kind] : [story];
  const files = await read('files', (it) => it.getAll(startingWith(...start)));
  return files.sort((a, b) => b.savedAt - a.savedAt);
}

/** As `readFiles`, but none where the browser allows no storage. @type {typeof readFiles} */
export const storedFiles = (story, kind) => readFiles(story, kind).catch(() => []);

/**
 * Adds files from an export or an earlier build. None of the player's own is replaced.
 * @param {string} story
 * @param {Omit<StoredFile, 'story'>[]} files
 */
export async function addFiles(story, files) {
  const own = await readFiles(story);
  for (const file of files) {
    const namesake = own.find(({ kind, name }) => kind === file.kind && name === file.name);
    if (!namesake) await storeFile({ ...file, story });
    else if (file.kind === 'notes') {
      const [ours, theirs] = [namesake, file].map((it) => new TextDecoder().decode(it.bytes));
      const both = theirs.includes(ours) ? theirs : `${ours}\n\n${theirs}`;
      if (!ours.includes(theirs))
        await storeFile({ ...namesake, bytes: new TextEncoder().encode(both) });
    } else if (file.kind === 'position' && namesake.savedAt !== file.savedAt) {
      const name = `${file.name} (${new Date(file.savedAt).toLocaleString()})`;
      await storeFile({ ...file, story, name });
    }
  }
}
