// The package's main entry. It is documented in index.d.ts.

import gzipped from '../pkg/gzipped.js';
import { streamOf } from './base64.js';
import { engine, supply } from './engine.js';

/** @import { Game } from './index.js' */

supply(() =>
  new Response(streamOf(gzipped).pipeThrough(new DecompressionStream('gzip'))).arrayBuffer(),
);

/** @type {typeof import('./index.js').load} */
export async function load(files, options) {
  return promised((await engine()).load(files, options));
}

/**
 * The crate's game has more, which only the shell may rely on.
 * @param {import('../pkg/triptych.js').Game} game
 * @returns {Game}
 */
function promised(game) {
  return {
    info: game.info,
    step: (budget) => game.step(typeof budget === 'number' ? budget : undefined),
    input: (input) => game.input(input),
    resource: (name) => game.resource(String(name)),
    free: () => game.free(),
  };
}
