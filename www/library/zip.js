// Reads a zip lazily: its list first, and each file only when that is asked for.

import { BlobReader, BlobWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';

/**
 * A file that has not been read. `blob` rejects if the file is damaged.
 * @typedef {{ name: string, size: number, blob(): Promise<Blob> }} Entry
 */

/** A content security policy may forbid workers, and the browser inflates without one. */
const OPTIONS = { useWebWorkers: false, checkCrc32: true };

/** @param {Blob} file */
export const isZip = async (file) =>
  ['PK\x03\x04', 'PK\x05\x06'].includes(await file.slice(0, 4).text());

/**
 * Rejects if the zip is damaged or cut off.
 * @param {Blob} zip
 * @returns {Promise<Entry[]>}
 */
export async function unzip(zip) {
  const entries = await new ZipReader(new BlobReader(zip), OPTIONS).getEntries();
  return entries.flatMap((entry) => {
    if (entry.directory) return [];
    const { filename: name, uncompressedSize: size, compressionMethod } = entry;
    const blob = async () => {
      if (compressionMethod !== 0) return entry.getData(new BlobWriter());
      // An uncompressed file is checked, and then taken from where it lies, with no copy.
      await entry.getData(new WritableStream());
      const start = entry.localDirectory?.dataOffset ?? 0;
      return zip.slice(start, start + size);
    };
    return { name, size, blob };
  });
}
