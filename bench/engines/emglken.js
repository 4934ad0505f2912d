// The engines that Parchment ships, with their files kept in memory.

import { display } from './display.js';

/** @param {Map<string, Uint8Array>} files */
const dialog = (files) => ({
  async: true,
  get_dirs: () => ({ storyfile: '/', system_cwd: '/', temp: '/', working: '/' }),
  set_storyfile_dir: () => ({}),
  exists: async (/** @type {string} */ path) => files.has(path),
  read: async (/** @type {string} */ path) => files.get(path),
  delete: async (/** @type {string} */ path) => files.delete(path),
  write: async (/** @type {object} */ all) => Object.entries(all).forEach((it) => files.set(...it)),
});

/**
 * @param {string} name
 * @param {(play: import('../plays.js').Play) => string[]} flags
 * @returns {import('../timing.js').Driver}
 */
export const driver =
  (name, flags = () => []) =>
  async (play, story, player) => {
    // Bocfel and Git have no option for a seed, and take one from the time of day.
    Date.now = () => 1000 * play.timeSeed;
    const engine = await (await import(`emglken/build/${name}.js`)).default();
    return new Promise((resolve, reject) => {
      const Dialog = dialog(new Map([['/story', story]]));
      const GlkOte = display(player, resolve, reject);
      engine.start({ arguments: [...flags(play), '/story'], Dialog, GlkOte });
    });
  };
