// Turns an address, a drop or picked files into the files that `load` takes.

import { engine } from '../api/engine.js';
import { failure } from '../api/errors.js';
import { checkLimits, gather } from '../api/gather.js';
import { pastPreload } from '../api/parts.js';
import { fill, words } from './i18n/index.js';

/** @import { Source } from '../api/gather.js' */

/** @typedef {{ name: string, bytes: ArrayBuffer | Uint8Array }[]} Files */

/** `part` is from 0 to 1, if the size is known. @typedef {{ signal?: AbortSignal, onProgress?: (part?: number) => void }} Watch */

/**
 * A file that has not been read, named with its folders. `blob` rejects if the file cannot be read.
 * @typedef {{ name: string, size: number, blob(): Promise<Blob> }} Entry
 */

/** @typedef {import('../api/element.js').Origin} Origin */

/** @type {(origin: Origin) => origin is string | URL} */
export const isAddress = (origin) => typeof origin === 'string' || origin instanceof URL;

/**
 * @param {Origin} origin
 * @param {Watch} [watch]
 */
export const readOrigin = async (origin, watch) =>
  isAddress(origin) ? gather([await request(origin, watch)]) : readEntries(await list(origin));

/**
 * Lists what was dropped or picked, and reads none of it.
 * @param {Exclude<Origin, string | URL>} origin
 * @param {(count: number) => void} checkCount Throws to stop the walk through a folder.
 * @returns {Promise<Entry[]>}
 */
export async function list(origin, checkCount = (count) => checkLimits(count, 0)) {
  if (origin instanceof File) return [entryOf(origin)];
  if (origin instanceof Blob || origin instanceof Uint8Array || origin instanceof ArrayBuffer)
    return [entryOf(new File([/** @type {BlobPart} */ (origin)], ''))];
  if (!(origin instanceof DataTransfer)) {
    const files = Array.from(origin ?? []);
    if (!origin?.[Symbol.iterator] || !files.every((it) => it instanceof File))
      throw failure(
        'bad-argument',
        'A player loads an address, a drop, bytes, or a list of Files.',
      );
    checkCount(files.length);
    return files.map((file) => entryOf(file));
  }
  // A drop can be read only while its event is being handled, so nothing is awaited before this.
  const items = [...origin.items]
    .filter(({ kind }) => kind === 'file')
    .map((item) => ({ dropped: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {Entry[]} */
  const entries = [];
  for (const { dropped, file } of items) {
    if (dropped?.isDirectory) await walk(dropped, (it) => checkCount(entries.push(it)));
    else if (file) entries.push(entryOf(file));
  }
  return entries;
}

/** Reads files for `load`, unless they are past its limits. @param {Entry[]} entries */
export const readEntries = (entries) =>
  gather(
    entries.map(({ name, size, blob }) => {
      const refuse = () => Promise.reject(new Error(fill(words.unreadable, { name })));
      const read = () => blob().then((it) => it.arrayBuffer());
      return { name, size, read: () => read().catch(refuse) };
    }),
  );

/**
 * A descriptor brings its files along.
 * @param {string} address
 * @param {Watch} watch
 */
export async function readResource(address, watch) {
  const files = await readOrigin(address, watch);
  const machine = /\.json$/i.test(files[0].name) ? await engine('picture') : undefined;
  try {
    machine?.load(files, {}, 'picture').free();
  } catch (error) {
    const { missing = [] } = /** @type {import('../api/index.js').TriptychError} */ (error);
    files.push(...(await fetchBeside(address, missing)));
  }
  return files;
}

/**
 * Fetches the files that a descriptor names from beside it.
 * @param {string | URL} descriptor
 * @param {string[]} paths
 */
export async function fetchBeside(descriptor, paths) {
  const base = new URL(descriptor, document.baseURI);
  const requests = paths.map(async (path) => {
    // Encoded part by part, so that a path cannot name another host.
    const relative = path.split(/[/\\]/).map(encodeURIComponent).join('/');
    return { ...(await request(new URL(`./${relative}`, base))), name: path };
  });
  return gather(await Promise.all(requests));
}

/** @type {(file: File, name?: string) => Entry} */
const entryOf = (file, name = file.webkitRelativePath || file.name) => ({
  name,
  size: file.size,
  blob: async () => file,
});

/**
 * @param {FileSystemEntry} folder
 * @param {(entry: Entry) => void} onFile
 */
async function walk(folder, onFile) {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  // Chromium reads no dropped folder on a page that was itself opened as a file.
  const refusal = () =>
    new Error(`${fill(words.unreadable, { name: folder.fullPath.slice(1) })} ${words.tryZip}`);
  // Entries come a hundred at a time, until none is left.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const children = await new Promise((resolve, reject) =>
      reader.readEntries(resolve, () => reject(refusal())),
    );
    if (children.length === 0) return;
    (await Promise.all(children.filter((it) => it.isFile).map(fileIn))).forEach(onFile);
    for (const child of children) if (child.isDirectory) await walk(child, onFile);
  }
}

/**
 * A file that cannot be opened, such as a broken link, fails only when it is read.
 * @param {FileSystemEntry} found
 * @returns {Promise<Entry>}
 */
function fileIn(found) {
  const name = found.fullPath.slice(1);
  return new Promise((resolve) =>
    /** @type {FileSystemFileEntry} */ (found).file(
      (file) => resolve(entryOf(file, name)),
      (error) => resolve({ name, size: 0, blob: () => Promise.reject(error) }),
    ),
  );
}

/**
 * @param {string | URL} address
 * @param {Watch} [watch]
 * @returns {Promise<Source>}
 */
async function request(address, { signal, onProgress } = {}) {
  /** @type {(cause: string) => Error} */
  const refusal = (cause) => new Error(fill(words.notFetched, { address, cause }));
  /** @type {() => never} */
  const unreachable = () => {
    throw refusal(
      location.protocol === 'file:' && !/^https?:/i.test(`${address}`)
        ? words.fromFile
        : words.unreachable,
    );
  };
  const response = await pastPreload(() => fetch(address, { signal })).catch(unreachable);
  if (!response.ok) throw refusal(fill(words.answered, { status: response.status }));
  const size = Number(response.headers.get('content-length'));
  const read = async () => {
    const reader = response.body?.getReader();
    const chunks = [];
    // The size may be unstated, or be that before a server's compression is undone.
    for (let chunk, loaded = 0; (chunk = (await reader?.read().catch(unreachable))?.value);) {
      checkLimits(1, (loaded += chunk.length));
      chunks.push(chunk);
      onProgress?.(loaded <= size ? loaded / size : undefined);
    }
    return new Blob(chunks).arrayBuffer();
  };
  return { name: nameOf(response.url), size, read };
}

/** @param {string | undefined} address */
export const inFull = (address) => address && new URL(address, document.baseURI).href;

/** @param {string} address */
function nameOf(address) {
  if (!address.startsWith('http')) return '';
  const name = new URL(address).pathname.replace(/.*\//, '');
  // Unlike decodeURIComponent, this does not throw on a stray percent sign.
  return new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? '';
}
