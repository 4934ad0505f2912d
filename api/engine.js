// The crate, ready to call. Its WebAssembly travels inside the script, so that nothing depends
// on a second request, an origin or a MIME type.

import packed from '../pkg/packed.js';
import init, * as crate from '../pkg/triptych.js';

/** @type {Promise<typeof crate> | undefined} */
let started;

/** Compiles the WebAssembly on first use, so a page with no story yet pays nothing. */
export function engine() {
  return (started ??= start());
}

async function start() {
  const text = atob(packed);
  const compressed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) compressed[index] = text.charCodeAt(index);
  await init({ module_or_path: await gunzip(compressed) });
  return crate;
}

/**
 * A Response would collect the stream in one call, but takes Node 50 ms to load.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function gunzip(bytes) {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .getReader();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read()).value);) chunks.push(chunk);
  return new Blob(chunks).arrayBuffer();
}
