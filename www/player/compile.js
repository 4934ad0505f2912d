// How the page compiles WebAssembly: as it is downloaded, or from a script that holds it.

import { compilePacked, compileWith } from '../../api/engine.js';
import { fetched, pastPreload } from '../../api/parts.js';
import { words } from '../i18n/index.js';

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** @param {URL} address */
async function download(address) {
  const response = await fetch(address);
  // With the right type, the browser compiles while it downloads, and may keep the compiled code.
  return response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

compileWith(async (wasm) => {
  try {
    return await (typeof wasm === 'string'
      ? compilePacked(wasm)
      : fetched(pastPreload(() => download(wasm))));
  } catch (cause) {
    const isAllowed = await WebAssembly.compile(EMPTY_MODULE).catch(() => false);
    throw isAllowed ? cause : new Error(words.noWebAssembly, { cause });
  }
});
