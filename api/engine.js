// The WebAssembly, ready to call. Each module in `machines.js` is fetched when it is first needed.

import { streamOf } from './base64.js';
import { guard } from './guard.js';
import { MACHINES, combinedModuleWith } from './machines.js';

/** @typedef {import('./machines.js').ModuleName} ModuleName */
/** @typedef {typeof import('../pkg/triptych.js') & { memory: WebAssembly.Memory }} Engine */

/** @type {(base64: string) => BufferSource | Promise<BufferSource>} */
let unpack = (base64) =>
  new Response(streamOf(base64).pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
/** Compiled modules, by their bindings. @type {Map<unknown, Promise<WebAssembly.Module>>} */
const compiled = new Map();
/** @type {Map<ModuleName, Promise<Engine>>} */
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
 * @param {{ packed: string, bindings(): Exports }} part
 */
export async function instantiate({ packed, bindings }) {
  const module = await once(compiled, bindings, async () =>
    WebAssembly.compile(await unpack(packed)),
  );
  const exports = bindings();
  const { memory } = await exports.default({ module_or_path: module });
  return { ...exports, memory };
}

/**
 * All games of a kind share an instance until one crashes. The others then stay where they are,
 * and later ones get a new instance, since that one's memory or stack may be used up.
 * @param {ModuleName} wanted
 * @returns {Promise<Engine>}
 */
export function engine(wanted) {
  const name = onlyModule ?? wanted;
  return once(instances, name, async (retire) => {
    const instance = await instantiate(await MACHINES[name].load());
    guard(instance, retire);
    return instance;
  });
}

/**
 * Calls `load` with the module that was guessed. A module that refuses names the right machine. If
 * that machine's own module has been tried, the game needs more of it than that module has.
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
    const { machine } = /** @type {{ machine?: import('./machines.js').MachineName }} */ (error);
    const next = machine && tried.includes(machine) ? combinedModuleWith(machine) : machine;
    if (!next || tried.includes(next)) throw error;
    return withMachine(next, load, [...tried, next]);
  }
}
