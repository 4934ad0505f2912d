// The one list of the WebAssembly modules that have machines. Each is a package in `src/modules/`.
// Nothing in `pkg/` is imported until `load` is called, so the build can read this list too.

/** @typedef {'story' | 'version6' | 'glulx' | 'adventure' | 'picture'} ModuleName */

/**
 * @typedef {object} Module
 * @property {RegExp} clue Matches the names of files that are probably for it.
 * @property {() => Promise<typeof import('../pkg/story.js')>} load Gives its bindings and its WebAssembly.
 */

/** Clues are tried in this order. @type {Record<ModuleName, Module>} */
export const MACHINES = {
  // The Z-machine, with the screen of version 6 that `story` leaves out.
  version6: { clue: /\.z6/i, load: () => import('../pkg/version6.js') },
  glulx: { clue: /\.(ulx|gblorb|glb)/i, load: () => import('../pkg/glulx.js') },
  story: {
    clue: /\.(z[1-8]|zblorb|zlb|triptych)|triptych-playthrough/i,
    load: () => import('../pkg/story.js'),
  },
  adventure: { clue: /\.adv|condsal/i, load: () => import('../pkg/adventure.js') },
  picture: { clue: /\.(bvm|json)/i, load: () => import('../pkg/picture.js') },
};

export const MODULE_NAMES = /** @type {ModuleName[]} */ (Object.keys(MACHINES));
