import { engine } from './engine.js';

/** @typedef {{ name: string, size: number, read(): Promise<Uint8Array | ArrayBuffer> }} Source */

/**
 * Reads files for `load`. Past the limits it stops looking, and reads none of them.
 * @param {Iterable<Source> | AsyncIterable<Source>} sources
 */
export async function gather(sources) {
  const { checkLimits } = await engine();
  const found = [];
  let size = 0;
  for await (const source of sources) checkLimits(found.push(source), (size += source.size));
  const files = [];
  for (const { name, read } of found) files.push({ name, bytes: await read() });
  return files;
}
