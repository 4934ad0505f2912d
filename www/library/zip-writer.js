// Writes a zip whose files are never copied. zip.js reads each for its checksum, and the zip is a Blob
// made of its headers and of the files themselves, which stay on the disk until it is downloaded.

import { BlobReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';

const OPTIONS = { level: 0, useWebWorkers: false, bufferedWrite: false, dataDescriptor: true };

export function zipWriter() {
  /** @type {Blob[]} */
  const parts = [];
  /** The file whose header comes next. @type {Blob | undefined} */
  let next;
  let [written, toSkip] = [0, 0];
  const write = (/** @type {Uint8Array<ArrayBuffer>} */ chunk) => {
    written += chunk.length;
    if (toSkip > 0) toSkip -= chunk.length;
    else parts.push(new Blob([chunk]));
    if (!next) return;
    parts.push(next);
    [toSkip, next] = [next.size, undefined];
  };
  const writer = new ZipWriter(new WritableStream({ write }), OPTIONS);
  return {
    /** One at a time. @type {(path: string, file: Blob, time?: number) => Promise<unknown>} */
    add(path, file, time) {
      next = file;
      return writer.add(path, new BlobReader(file), { lastModDate: new Date(time || Date.now()) });
    },
    async finish() {
      await writer.close();
      const zip = new Blob(parts, { type: 'application/zip' });
      if (zip.size !== written) throw new RangeError('The zip has not the size that was written.');
      return zip;
    },
  };
}
