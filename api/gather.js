import { failure } from './errors.js';

/** @typedef {{ name: string, size: number, read(): Promise<Uint8Array | ArrayBuffer> }} Source */

/**
 * Names the limit of `load` that so much is past, if any. The limits are here too, so that files
 * past them are not read at all, and no machine is fetched to say so.
 * @type {(files: number, bytes: number) => string | false}
 */
export const limitPassedBy = (files, bytes) =>
  bytes > 256 << 20 ? '256 MiB' : files > 10_000 && '10,000 files';

/**
 * @param {number} files
 * @param {number} bytes
 */
export function checkLimits(files, bytes) {
  const limit = limitPassedBy(files, bytes);
  if (limit)
    throw failure('too-large', `That is more than Triptych opens at once: the limit is ${limit}.`);
}

/**
 * Reads files for `load`. Past the limits it stops looking, and reads none of them.
 * @param {Iterable<Source> | AsyncIterable<Source>} sources
 */
export async function gather(sources) {
  const found = [];
  let size = 0;
  for await (const source of sources) checkLimits(found.push(source), (size += source.size));
  const files = [];
  for (const { name, read } of found) files.push({ name, bytes: await read() });
  return files;
}
