// Readies a build for testers' files to be replayed on it, for the page and for the command.

import { instantiate } from './engine.js';
import { failure } from './errors.js';
import { guard } from './guard.js';
import { fetched } from './parts.js';

/**
 * Each suite has an instance of its own, so that all its memory goes with it.
 * @param {import('./index.js').Files} files
 * @param {import('./index.js').Options} options
 */
export async function loadSuite(files, options) {
  const tester = await instantiate(await fetched(import('../pkg/tester.js')));
  guard(tester, () => {});
  try {
    return tester.loadSuite(files, options, 'story');
  } catch (error) {
    const { machine } = /** @type {{ machine?: string }} */ (error);
    if (machine === 'picture') throw failure('unsupported', 'A picture has no moves to test.');
    if (!machine) throw error;
    return tester.loadSuite(files, options, machine);
  }
}
