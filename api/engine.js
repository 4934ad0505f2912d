// The crate, ready to call. Its WebAssembly travels inside the script, so that nothing depends
// on a second request, an origin or a MIME type.

import packed from '../pkg/packed.js';
import * as crate from '../pkg/triptych.js';

/** @typedef {(packed: string) => BufferSource | Promise<BufferSource>} Unpack */

/** @type {Promise<typeof crate> | undefined} */
let started;

/**
 * Compiles the WebAssembly on first use, so a page with no story yet pays nothing.
 * @param {Unpack} unpack Undoes base64 and gzip.
 */
export function engine(unpack = unpackWithStreams) {
  return (started ??= start(unpack));
}

/** @param {Unpack} unpack */
async function start(unpack) {
  // The asynchronous initialiser mentions `Response`, which takes Node 50 ms to load.
  crate.initSync({ module: await WebAssembly.compile(await unpack(packed)) });
  return crate;
}

/** @type {Unpack} */
function unpackWithStreams(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream).arrayBuffer();
}
