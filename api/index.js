// The package's main entry. It is documented in index.d.ts.

import { withMachine } from './engine.js';
import { failure } from './errors.js';
import { guessModule } from './guess.js';

/** @type {typeof import('./index.js').load} */
export async function load(files, options) {
  const game = await withMachine(guessModule(files, options?.pick), (it, kind) =>
    it.load(files, options, kind),
  );
  const withSnapshots = () => {
    if (game.snapshot !== undefined) return game;
    throw failure('unsupported', 'A picture has no snapshots.');
  };
  // `game` has more methods, which only the shell and the command may rely on.
  return {
    info: game.info,
    step: (budget) => game.stepSingleWindow(typeof budget === 'number' ? budget : undefined),
    input: (input) => game.input(input),
    snapshot: () => withSnapshots().snapshot(),
    restore: (snapshot) => withSnapshots().restore(snapshot),
    resource: (name) => game.resource(String(name)),
    free: () => game.free(),
  };
}
