// The WebAssembly, ready to call. There is a module for each machine, fetched when first needed,
// one that has them all, and one that has all but Glulx.

import { streamOf } from './base64.js';
import { guard } from './guard.js';

/** @typedef {import('./index.js').Kind | 'glulx' | 'common' | 'all'} ModuleName */
/** @typedef {typeof import('../pkg/triptych.js') & { memory: WebAssembly.Memory }} Engine */

/**
 * Each holds its WebAssembly as text, so that nothing depends on an origin or a MIME type.
 * @type {Record<ModuleName, () => Promise<typeof import('../pkg/story.js')>>}
 */
const MODULES = {
  all: () => import('../pkg/all.js'),
  common: () => import('../pkg/common.js'),
  glulx: () => import('../pkg/glulx.js'),
  story: () => import('../pkg/story.js'),
  adventure: () => import('../pkg/adventure.js'),
  picture: () => import('../pkg/picture.js'),
};

/** @type {(base64: string) => BufferSource | Promise<BufferSource>} */
let unpack = (base64) =>
  new Response(streamOf(base64).pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
/** By each one's bindings. @type {Map<unknown, Promise<WebAssembly.Module>>} */
const compiled = new Map();
/** @type {Map<ModuleName, Engine>} */
const instances = new Map();

/** @type {ModuleName | undefined} */
let onlyModule;

/** @param {ModuleName | undefined} name The one module that a script holds, if it may fetch none. */
export function useOnly(name) {
  onlyModule = name;
}

/** @param {typeof unpack} other */
export function unpackWith(other) {
  unpack = other;
}

/** Only once for each. @param {{ packed: string, bindings: unknown }} part */
function compile({ packed, bindings }) {
  const start = async () => WebAssembly.compile(await unpack(packed));
  if (!compiled.has(bindings)) compiled.set(bindings, start());
  return /** @type {Promise<WebAssembly.Module>} */ (compiled.get(bindings));
}

/**
 * A new instance of a module that is no machine.
 * @template {{ initSync(options: { module: WebAssembly.Module }): unknown }} Exports
 * @param {{ packed: string, bindings(): Exports }} part
 */
export async function instantiate(part) {
  const exports = part.bindings();
  exports.initSync({ module: await compile(part) });
  return exports;
}

/**
 * All games of a kind share an instance until one crashes. The others then stay where they are,
 * and later ones get a new instance, since that one's memory or stack may be used up.
 * @param {ModuleName} wanted
 */
export async function engine(wanted) {
  const name = onlyModule ?? wanted;
  const part = await MODULES[name]();
  const module = await compile(part);
  const known = instances.get(name);
  if (known) return known;
  const exports = { ...part.bindings() };
  // The asynchronous initialiser mentions `Response`, which takes Node 50 ms to load.
  const { memory } = exports.initSync({ module });
  guard(exports, () => instances.delete(name));
  /** @type {Engine} */
  const instance = { ...exports, memory };
  instances.set(name, instance);
  return instance;
}

/**
 * Calls `load` with the module that was guessed. One that refuses names the right machine, and if
 * that is its own, the game needs more of it than this module has.
 * @template T
 * @param {ModuleName} name
 * @param {(engine: Engine, name: ModuleName) => T} load
 * @param {ModuleName[]} tried
 * @returns {Promise<T>}
 */
export async function withMachine(name, load, tried = [name]) {
  const found = await engine(name);
  try {
    return load(found, name);
  } catch (error) {
    const { machine } = /** @type {{ machine?: ModuleName }} */ (error);
    const next = machine && tried.includes(machine) ? 'common' : machine;
    if (!next || tried.includes(next)) throw error;
    return withMachine(next, load, [...tried, next]);
  }
}
