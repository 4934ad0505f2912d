// The crate, ready to call.

import { bindings } from '../pkg/bindings.js';
import { guard } from './guard.js';

/** @typedef {ReturnType<typeof bindings> & { memory: WebAssembly.Memory }} Engine */

/** @type {() => BufferSource | Promise<BufferSource>} */
let unpack;
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Engine | undefined} */
let current;

/**
 * The WebAssembly travels inside each entry's script, so that nothing depends on a second request,
 * an origin or a MIME type. Each packs it in its own way.
 * @param {typeof unpack} source
 */
export function supply(source) {
  unpack = source;
}

/**
 * Compiles the WebAssembly on first use, so a page with no story yet pays nothing. All games share
 * an instance of it until one crashes. The others then stay where they are, and later ones get a
 * new instance, since that one's memory or stack may be used up.
 */
export async function engine() {
  const module = await (compiled ??= compile());
  return (current ??= instantiate(module));
}

async function compile() {
  return WebAssembly.compile(await unpack());
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Engine}
 */
function instantiate(module) {
  const crate = { ...bindings() };
  // The asynchronous initialiser mentions `Response`, which takes Node 50 ms to load.
  const { memory } = crate.initSync({ module });
  guard(crate, () => (current = undefined));
  return { ...crate, memory };
}
