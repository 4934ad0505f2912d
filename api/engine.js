// The WebAssembly, ready to call. Each module in `machines.js` is fetched when it is first needed.

import { streamOf } from './base64.js';
import { guard } from './guard.js';
import { MACHINES } from './machines.js';
import { fetched } from './parts.js';

/** @typedef {import('./machines.js').ModuleName} ModuleName */
/** @typedef {typeof import('../pkg/triptych.js') & { memory: WebAssembly.Memory }} Engine */

/** @param {string} packed Gzipped, and in base64. */
export async function compilePacked(packed) {
  const unpacked = streamOf(packed).pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @type {(wasm: string | URL) => Promise<WebAssembly.Module>} */
let compile = (wasm) => compilePacked(`${wasm}`);
/** Compiled modules, by their bindings. @type {Map<unknown, Promise<WebAssembly.Module>>} */
const compiled = new Map();
/** @type {Map<ModuleName, Promise<Engine>>} */
const instances = new Map();

/** @param {typeof compile} other */
export function compileWith(other) {
  compile = other;
}

/**
 * Makes a value once for each key. A failure is not kept, so the next call tries again.
 * @template Key, Value
 * @param {Map<Key, Promise<Value>>} cache
 * @param {Key} key
 * @param {(forget: () => void) => Promise<Value>} make `forget` drops this value from the cache.
 */
function once(cache, key, make) {
  const known = cache.get(key);
  if (known) return known;
  const forget = () => void (cache.get(key) === made && cache.delete(key));
  const made = make(forget);
  cache.set(key, made);
  made.catch(forget);
  return made;
}

/**
 * A new instance of a module. It is made asynchronously, because Chromium 112 refuses a
 * synchronous instance of over 4 KB on the main thread.
 * @template {{ default(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }> }} Exports
 * @param {{ wasm: string | URL, bindings(): Exports }} built A module of `pkg/`.
 */
export async function instantiate({ wasm, bindings }) {
  const module = await once(compiled, bindings, () => compile(wasm));
  const exports = bindings();
  const { memory } = await exports.default({ module_or_path: module });
  return { ...exports, memory };
}

/**
 * All games of a kind share an instance until one crashes. The others then stay where they are,
 * and later ones get a new instance, since that one's memory or stack may be used up.
 * @param {ModuleName} name
 * @returns {Promise<Engine>}
 */
export function engine(name) {
  return once(instances, name, async (retire) => {
    const instance = await instantiate(await fetched(MACHINES[name].load()));
    guard(instance, retire);
    return instance;
  });
}

/**
 * Calls `load` with the module that was guessed. A module that refuses names the right one.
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
    if (!machine || tried.includes(machine)) throw error;
    return withMachine(machine, load, [...tried, machine]);
  }
}
