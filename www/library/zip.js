// Reads a zip lazily: its list first, and each file only when that is asked for.

import {
  BlobReader,
  BlobWriter,
  Uint8ArrayWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { breathe } from '../lifetime.js';

/** @import { FileEntry } from '@zip.js/zip.js' */

/**
 * A file that has not been read. `blob` rejects if the file is damaged.
 * @typedef {import('../sources.js').Entry} Entry
 */

/**
 * @typedef {object} Packed
 * @property {string} name
 * @property {number} size
 * @property {number} packedSize
 * @property {boolean} isCompressed
 * @property {'password' | 'compression'} [obstacle] Why the file cannot be read.
 * @property {() => Promise<Blob>} blob
 * @property {(signal?: AbortSignal) => Promise<Uint8Array<ArrayBuffer>>} bytes
 * @property {(length: number) => Promise<Uint8Array>} head Gives the file's first bytes, unchecked.
 * @property {(signal?: AbortSignal, onProgress?: (part: number) => void) => Promise<Blob>} unchecked As
 *   `blob`, for a file whose contents have checksums of their own: a zip, or a file of a backup.
 */

/**
 * A content security policy may forbid workers, and the browser inflates without one. No name is
 * unsafe, since nothing is written under it.
 * @type {import('@zip.js/zip.js').ZipReaderConstructorOptions}
 */
const OPTIONS = { useWebWorkers: false, checkCrc32: true, filenameValidation: 'tolerant' };
const [STORED, DEFLATED] = [0, 8];
/** A local header's fixed part, which ends with the lengths of the two that follow (APPNOTE §4.3.7). */
const LOCAL_HEADER = 30;
/** How many entries are listed between two chances for the page to draw. */
const BATCH = 1000;

/**
 * Rejects if the zip is damaged or cut off.
 * @param {Blob} zip
 * @param {number} most The list ends after so many files.
 * @returns {Promise<Packed[]>}
 */
export async function unzip(zip, most = Infinity) {
  const reader = new ZipReader(new BlobReader(zip), OPTIONS);
  /** @type {Packed[]} */
  const files = [];
  let count = 0;
  for await (const entry of reader.getEntriesGenerator()) {
    if (files.length >= most) break;
    // Some Windows programs end a folder's name with a backslash, and do not mark it.
    if (!entry.directory && !entry.filename.endsWith('\\')) files.push(packed(zip, entry));
    if (++count % BATCH === 0) await breathe();
  }
  return files;
}

/**
 * @param {Blob} zip
 * @param {FileEntry} entry
 * @returns {Packed}
 */
function packed(zip, entry) {
  const { uncompressedSize: size, compressedSize: packedSize, compressionMethod, offset } = entry;
  const isCompressed = compressionMethod !== STORED;
  const isUnusual = isCompressed && compressionMethod !== DEFLATED;
  /** The first bytes of the data as it lies in the zip, with no copy. @param {number} length */
  const data = async (length) => {
    const header = new DataView(await zip.slice(offset, offset + LOCAL_HEADER).arrayBuffer());
    const [name, extra] = [4, 2].map((back) => header.getUint16(LOCAL_HEADER - back, true));
    const start = offset + LOCAL_HEADER + name + extra;
    return zip.slice(start, start + Math.min(length, packedSize));
  };
  return {
    name: entry.filename,
    size,
    packedSize,
    isCompressed,
    obstacle: entry.encrypted ? 'password' : isUnusual ? 'compression' : undefined,
    async blob() {
      if (isCompressed) return entry.getData(new BlobWriter());
      // An uncompressed file is checked, and then taken from where it lies.
      await entry.getData(new WritableStream());
      return data(size);
    },
    bytes: (signal) => entry.getData(new Uint8ArrayWriter(), { signal }),
    async head(length) {
      // Deflate makes data that it cannot shorten only a little longer.
      const start = await data(isCompressed ? 2 * length : length);
      return isCompressed ? inflateStart(start, length) : new Uint8Array(await start.arrayBuffer());
    },
    unchecked(signal, onProgress) {
      if (!isCompressed) return data(size);
      const onprogress = (/** @type {number} */ done) => onProgress?.(done / packedSize);
      // A browser keeps a large Blob that comes as a stream on the disk.
      return entry.getData(new BlobWriter(), { signal, onprogress, checkCrc32: false });
    },
  };
}

/**
 * zip.js can only inflate a whole file. A browser's first piece is longer than any head.
 * @param {Blob} start
 * @param {number} length
 */
async function inflateStart(start, length) {
  const reader = start.stream().pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const { value = new Uint8Array() } = await reader.read();
  reader.releaseLock();
  return value.slice(0, length);
}
