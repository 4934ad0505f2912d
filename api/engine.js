// The WebAssembly, ready to call. There is a module for each machine, fetched when first needed.

import { streamOf } from './base64.js';
import { guard } from './guard.js';

/** @import { Kind } from './index.js' */
/** @typedef {typeof import('../pkg/triptych.js') & { memory: WebAssembly.Memory }} Engine */

/**
 * Each holds its WebAssembly as text, so that nothing depends on an origin or a MIME type.
 * @type {Record<Kind, () => Promise<typeof import('../pkg/story.js')>>}
 */
const MODULES = {
  story: () => import('../pkg/story.js'),
  adventure: () => import('../pkg/adventure.js'),
  picture: () => import('../pkg/picture.js'),
};

/** @type {(base64: string) => BufferSource | Promise<BufferSource>} */
let unpack = (base64) =>
  new Response(streamOf(base64).pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
/** @type {Map<Kind, Promise<WebAssembly.Module>>} */
const compiled = new Map();
/** @type {Map<Kind, Engine>} */
const instances = new Map();

/** @param {typeof unpack} other */
export function unpackWith(other) {
  unpack = other;
}

/**
 * All games of a kind share an instance until one crashes. The others then stay where they are,
 * and later ones get a new instance, since that one's memory or stack may be used up.
 * @param {Kind} kind
 */
export async function engine(kind) {
  const { packed, bindings } = await MODULES[kind]();
  const compile = async () => WebAssembly.compile(await unpack(packed));
  if (!compiled.has(kind)) compiled.set(kind, compile());
  const module = await /** @type {Promise<WebAssembly.Module>} */ (compiled.get(kind));
  const known = instances.get(kind);
  if (known) return known;
  const exports = { ...bindings() };
  // The asynchronous initialiser mentions `Response`, which takes Node 50 ms to load.
  const { memory } = exports.initSync({ module });
  guard(exports, () => instances.delete(kind));
  /** @type {Engine} */
  const instance = { ...exports, memory };
  instances.set(kind, instance);
  return instance;
}

/**
 * Calls `load` with the machine that was guessed, and again if that names another.
 * @template T
 * @param {Kind} guess
 * @param {(engine: Engine, kind: Kind) => T} load
 */
export async function withMachine(guess, load) {
  const first = await engine(guess);
  try {
    return load(first, guess);
  } catch (error) {
    const { machine } = /** @type {{ machine?: Kind }} */ (error);
    if (!machine) throw error;
    return load(await engine(machine), machine);
  }
}
