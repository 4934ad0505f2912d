// Turns an address, a drop or picked files into the files that `load` takes.

import { engine } from '../api/engine.js';
import { failure } from '../api/errors.js';
import { checkLimits, gather } from '../api/gather.js';
import { fill, words } from './i18n/index.js';

/** @import { Source } from '../api/gather.js' */

/** @typedef {{ name: string, bytes: ArrayBuffer | Uint8Array }[]} Files */

/** `part` is from 0 to 1, if the size is known. @typedef {{ signal?: AbortSignal, onProgress?: (part?: number) => void }} Watch */

/**
 * @param {import('../api/element.js').Origin} origin
 * @param {Watch} [watch]
 */
export async function readOrigin(origin, watch) {
  if (typeof origin === 'string' || origin instanceof URL)
    return gather([await request(origin, watch)]);
  if (origin instanceof File) return gather([source(origin)]);
  if (origin instanceof Blob || origin instanceof Uint8Array || origin instanceof ArrayBuffer)
    return gather([source(new File([/** @type {BlobPart} */ (origin)], ''))]);
  if (!(origin instanceof DataTransfer)) {
    const files = Array.from(origin ?? []);
    if (origin?.[Symbol.iterator] && files.every((it) => it instanceof File))
      return gather(files.map((file) => source(file)));
    throw failure('bad-argument', 'A player loads an address, a drop, bytes, or a list of Files.');
  }
  // A drop can be read only while its event is being handled, so nothing is awaited before this.
  const items = [...origin.items].filter(({ kind }) => kind === 'file');
  return gather(walkDrop(items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])));
}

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

/**
 * @param {File} file
 * @returns {Source}
 */
function source(file, name = file.webkitRelativePath || file.name) {
  const refuse = () => Promise.reject(new Error(fill(words.unreadable, { name })));
  return { name, size: file.size, read: () => file.arrayBuffer().catch(refuse) };
}

/** @param {[FileSystemEntry | null, File | null][]} items */
async function* walkDrop(items) {
  for (const [entry, file] of items) {
    if (entry?.isDirectory) yield* walk(entry);
    else if (file) yield source(file);
  }
}

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Source>}
 */
async function* walk(entry) {
  const name = entry.fullPath.slice(1);
  /** @type {<T>(read: (resolve: (value: T) => void, reject: () => void) => void) => Promise<T>} */
  const ask = (read) =>
    new Promise((resolve, reject) =>
      // Chromium reads no dropped folder on a page that was itself opened as a file.
      read(resolve, () => reject(new Error(`${fill(words.unreadable, { name })} ${words.tryZip}`))),
    );
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield source(await ask(file.file.bind(file)), name);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  // Entries come a hundred at a time, until none is left.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await ask(reader.readEntries.bind(reader));
    if (entries.length === 0) return;
    for (const child of entries) yield* walk(child);
  }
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
  const response = await fetch(address, { signal }).catch(unreachable);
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
