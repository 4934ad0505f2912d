// The one list of the WebAssembly modules that have machines. Each is a package in `src/modules/`.
// Nothing in `pkg/` is imported until `load` is called, so the build can read this list too.

/** @typedef {'story' | 'glulx' | 'adventure' | 'picture'} MachineName */
/** @typedef {MachineName | 'common' | 'all'} ModuleName */

/**
 * @typedef {object} Module
 * @property {MachineName[]} machines The machines that it has.
 * @property {RegExp} [clue] Matches the names of files that are probably for it.
 * @property {() => Promise<typeof import('../pkg/story.js')>} load Gives its bindings, and its
 *   WebAssembly as text, so that nothing depends on an origin or a MIME type.
 */

/**
 * Clues are tried in this order. Of the modules with several machines, the smaller comes first.
 * @type {Record<ModuleName, Module>}
 */
export const MACHINES = {
  // Version 6 stories need this module, because `story` leaves that version out.
  common: {
    machines: ['story', 'adventure', 'picture'],
    clue: /\.z6/i,
    load: () => import('../pkg/common.js'),
  },
  glulx: {
    machines: ['glulx'],
    clue: /\.(ulx|gblorb|glb)/i,
    load: () => import('../pkg/glulx.js'),
  },
  story: {
    machines: ['story'],
    clue: /\.(z[1-8]|zblorb|zlb|triptych)|triptych-playthrough/i,
    load: () => import('../pkg/story.js'),
  },
  adventure: {
    machines: ['adventure'],
    clue: /\.adv|condsal/i,
    load: () => import('../pkg/adventure.js'),
  },
  picture: {
    machines: ['picture'],
    clue: /\.(bvm|json)/i,
    load: () => import('../pkg/picture.js'),
  },
  all: {
    machines: ['story', 'glulx', 'adventure', 'picture'],
    load: () => import('../pkg/all.js'),
  },
};

export const MODULE_NAMES = /** @type {ModuleName[]} */ (Object.keys(MACHINES));

/**
 * The smallest module that has several machines, with these among them.
 * @param {MachineName[]} wanted
 */
export function combinedModuleWith(...wanted) {
  const fits = (/** @type {Module} */ { machines }) =>
    machines.length > 1 && wanted.every((it) => machines.includes(it));
  return MODULE_NAMES.find((name) => fits(MACHINES[name])) ?? 'all';
}
