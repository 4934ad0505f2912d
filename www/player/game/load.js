// From an address or a drop to a loaded machine.

import { engine, withMachine } from '../../../api/engine.js';
import { guessModule, moduleNamedIn } from '../../../api/guess.js';
import { loadLanguage, words } from '../../i18n/index.js';
import { during, onAbort } from '../../lifetime.js';
import {
  fetchBeside,
  isAddress,
  list,
  readEntries,
  readOrigin,
  readResource,
} from '../../sources.js';
import { connected } from '../../store/database.js';

/** @import { Game, NamedBytes, Playthrough } from '../../../pkg/triptych.js' */
/** @import { Files, Watch } from '../../sources.js' */

/**
 * @typedef {object} Loaded
 * @property {Game | Playthrough} game
 * @property {import('../../../pkg/triptych.js').Info} info Read once, since each reading copies the cover.
 * @property {import('../../../api/engine.js').Engine} engine
 * @property {import('../features/context.js').Source} source
 * @property {NamedBytes[]} positions The saved positions that came with the story.
 * @property {NamedBytes[]} dataFiles
 */

/**
 * Starts to fetch what a game will most likely need, while its files come. A failure is told when
 * the part is really needed.
 * @param {string} names
 * @param {boolean} usesStorage
 */
export function prefetch(names, usesStorage) {
  const likely = moduleNamedIn(names);
  if (!likely) return;
  const isPicture = likely === 'picture';
  Promise.allSettled([
    engine(likely),
    isPicture ? import('./run-picture.js') : import('./run-story.js'),
    likely === 'adventure' && import('../windows/choices/view.js'),
    usesStorage && !isPicture && connected(),
  ]);
}

/**
 * Gives a function that reads the files, and can be called again after a failure. That function
 * gives no files if the host has taken them unread.
 * @param {import('../../../api/element.js').Origin} origin
 * @param {string[] | undefined} resources
 * @param {import('../host.js').Host} host
 * @returns {(watch: Required<Watch>) => Promise<Files | undefined>}
 */
export function readerOf(origin, resources = [], host) {
  // A drop can be listed only once, and only at once.
  const listed = isAddress(origin) ? undefined : list(origin, host.checkCount);
  return async (watch) => {
    const entries = listed && (await during(watch.signal, listed));
    if (entries && (await host.takeUnread?.(entries))) return undefined;
    // A failed download is told in the reader's language.
    const own = entries
      ? readEntries(entries)
      : loadLanguage().then(() => readOrigin(origin, watch));
    return (await Promise.all([own, ...resources.map((it) => readResource(it, watch))])).flat();
  };
}

/**
 * The game is freed when `signal` ends. Files that a fetched descriptor names are fetched too.
 * @param {Files} files
 * @param {import('./launcher.js').How} how
 * @param {{ seed?: number, forEditing: boolean }} options
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function loadGame(files, how, options, signal) {
  const { pick, address, isFetched, fetchesImages, isAdventure } = how;
  const all = { ...options, pick, fetchesImages, keepsFiles: true, readsBanner: false };
  try {
    const guess = isAdventure ? 'adventure' : guessModule(files, pick);
    const loading = withMachine(guess, (machine, module) => {
      signal.throwIfAborted();
      if (isAdventure && module !== 'adventure') throw new Error(words.notAnAdventure);
      const load = (module !== 'picture' && machine.loadWithHistory) || machine.load;
      const game = load(files, all, module);
      onAbort(signal, () => game.free());
      const { files: used, savedPositions: positions, dataFiles } = game.takeFiles();
      const source = { files: used, address, module, fetchesImages };
      return { game, info: game.info, engine: machine, source, positions, dataFiles };
    });
    return await during(signal, loading);
  } catch (error) {
    const { missing } = /** @type {import('../../../api/index.js').TriptychError} */ (error);
    if (!missing || !isFetched || !address) throw error;
    const more = await during(signal, fetchBeside(address, missing));
    return loadGame([...files, ...more], { ...how, isFetched: false }, options, signal);
  }
}
