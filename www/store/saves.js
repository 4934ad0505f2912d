// Named saves, the data files that stories keep, and the reader's notes, as records.

/**
 * @typedef {object} SavedFile
 * @property {import('../../api/index.js').FileKind | 'notes'} kind
 * @property {string} name
 * @property {string} [place] Where the player was.
 * @property {number} savedAt In milliseconds since 1970.
 * @property {Uint8Array<ArrayBuffer>} bytes
 */

/** @param {Omit<SavedFile, 'savedAt'> & Partial<SavedFile>} file */
export const fileAsContent = ({ kind, name, place, savedAt, bytes }) => ({
  kind,
  name: kind === 'notes' ? '' : name,
  facts: place ? { place } : undefined,
  files: [{ name: '', bytes }],
  time: savedAt,
});

/** @type {(record: import('./records.js').StoredRecord) => SavedFile} */
export function fileIn({ versions: [{ kind, name, facts, time, files }] }) {
  const own = /** @type {SavedFile['kind']} */ (kind);
  return { kind: own, name, place: facts?.place, savedAt: time, bytes: files[0].bytes };
}

/** How the name of a file ends that a story keeps under a name of its own choosing. */
export const DATA_FILE = /\.(glkdata|aux)$/i;

/**
 * The name for a download. A story's own file keeps its name, by which another interpreter finds
 * it.
 * @type {(file: Pick<SavedFile, 'kind' | 'name'>, info: import('../../pkg/triptych.js').Info) => string}
 */
export const fileNameOf = ({ kind, name }, { title, extensions }) =>
  kind === 'data' && DATA_FILE.test(name)
    ? name
    : `${title} - ${name}${Reflect.get({ ...extensions }, kind) ?? '.txt'}`;

/**
 * Files that come with a story. However often they come, they do not replace what the story has
 * since written to them.
 * @param {import('../sources.js').Files} files
 */
export const dataFilesAsContent = (files) =>
  files.map(({ name, bytes }) => ({
    kind: 'data',
    name: name.replace(/.*[/\\]/, ''),
    files: [{ name: '', bytes }],
  }));

/**
 * Files that the reader gives a story. Any namesake is kept, and the story reads the newer.
 * @type {(work: import('./work.js').Work, files: import('../sources.js').Files) => Promise<unknown>}
 */
export const addDataFiles = (work, files) =>
  work.add(dataFilesAsContent(files).map((it) => ({ ...it, facts: { addedAt: Date.now() } })));
