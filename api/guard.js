// Gives a code and a sentence to the two ways that a call into the crate can fail without one: its
// object has been freed, or it crashes. A panic, a full memory and a full stack all do that.

import { codeOf, failure } from './errors.js';

const CRASHED = 'Triptych has run out of memory, or into a bug of its own.';

/** The objects that a call crashed in, and so left half changed. @type {WeakMap<object, Error>} */
const crashes = new WeakMap();
/** @type {WeakMap<object, (error: Error) => void>} */
const listeners = new WeakMap();
/** The game that each handle is on. A handle shares its game's fate. @type {WeakMap<object, object>} */
const games = new WeakMap();
/** Each game's handles, by the method that gives them. @type {WeakMap<object, Record<string, any>>} */
const handles = new WeakMap();

/**
 * The listener is called once whatever made the call has finished.
 * @param {object} object A game or a playthrough. A crash in one of its handles counts as its own.
 * @param {(error: Error) => void} listener
 */
export function onCrash(object, listener) {
  listeners.set(object, listener);
}

/**
 * Wraps a module's functions and methods in place.
 * @param {Record<string, any>} exports
 * @param {() => void} retire
 */
export function guard(exports, retire) {
  for (const [exported, value] of Object.entries(exports)) {
    if (typeof value !== 'function') continue;
    const { prototype } = value;
    if (!prototype?.free) {
      exports[exported] = guarded(value, retire);
      continue;
    }
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (name === 'constructor' || name.startsWith('__')) continue;
      const kind = member.get ? 'get' : 'value';
      Object.defineProperty(prototype, name, { [kind]: guarded(member[kind], retire, name) });
    }
  }
}

/**
 * @param {Function} call
 * @param {() => void} retire
 * @param {string} [method]
 * @returns {(this: any, ...args: any[]) => any}
 */
function guarded(call, retire, method) {
  return function (...args) {
    const game = games.get(this) ?? this;
    if (method && (this.__wbg_ptr === 0 || game.__wbg_ptr === 0 || crashes.has(game))) {
      if (method === 'free') return undefined;
      throw crashes.get(game) ?? failure('bad-argument', 'This game has been freed.');
    }
    const own = handles.get(this) ?? {};
    if (method && Object.hasOwn(own, method)) return own[method];
    try {
      // A handle that was left to the garbage collector would hold some of its game's memory.
      if (method === 'free') for (const handle of Object.values(own)) handle.free();
      const result = call.apply(this, args);
      // The only objects of the crate's that a method gives are handles.
      if (method && result?.__wbg_ptr) {
        games.set(result, game);
        handles.set(game, { ...own, [method]: result });
      }
      return result;
    } catch (cause) {
      if (codeOf(cause)) throw cause;
      const error = failure('internal', CRASHED, cause);
      retire();
      if (method) crashes.set(game, error);
      queueMicrotask(() => listeners.get(game)?.(error));
      throw error;
    }
  };
}
