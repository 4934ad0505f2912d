// What a script with `data-parchment` must do at once. A story's own script may be the next on the
// page, and calls on Parchment or Quixe by their global names.

import { TAG } from '../player/names.js';

const STAND_IN = Symbol.for('triptych.parchment');

/** As Quixe's `GiLoad.load_run`. @typedef {(options?: object | null, story?: unknown, format?: unknown) => void} Run */

/**
 * @typedef {object} StandIn
 * @property {Promise<HTMLElement>} player The player, on the page once that has been parsed.
 * @property {Parameters<Run>[]} calls The calls that were made before `run` was replaced.
 * @property {Run} run
 */

/** Present on a page that has such a script. @returns {StandIn | undefined} */
export const standIn = () => Reflect.get(globalThis, STAND_IN);

/** Says whether the page has such a script, which may be the one that is running. */
export function standInIfAsked() {
  if (standIn() || !globalThis.document?.currentScript?.hasAttribute('data-parchment'))
    return Boolean(standIn());
  const parsed = new Promise((resolve) =>
    document.readyState === 'loading' ? addEventListener('DOMContentLoaded', resolve) : resolve(0),
  );
  /** @type {StandIn} */
  const own = { player: parsed.then(place), calls: [], run: (...call) => own.calls.push(call) };
  /** @type {Run} */
  const run = (...call) => own.run(...call);
  const ready = (/** @type {() => void} */ action) => parsed.then(action);
  const globals = /** @type {any} */ (window);
  Object.assign(globals, {
    [STAND_IN]: own,
    GiLoad: { load_run: run },
    processBase64Zcode: (/** @type {string} */ story) => run(null, story, 'base64'),
    parchment: { launch: () => run() },
  });
  // Stories' scripts wait for the page with jQuery or Prototype, whose tags may have gone with Quixe's.
  globals.$ ??= (/** @type {any} */ it) => (typeof it === 'function' ? ready(it) : { ready });
  globals.Event.observe ??= (/** @type {any[]} */ ...[, , action]) => ready(action);
  return true;
}

/** The options that the page has set. @returns {Record<string, any>} */
export const pageOptions = () => ({
  ...Reflect.get(window, 'game_options'),
  ...Reflect.get(window, 'parchment_options'),
});

function place() {
  const { gameport = 'gameport', windowport = 'windowport' } = pageOptions();
  const [outer, inner, loading] = [gameport, windowport, 'loadingpane'].map((id) =>
    document.getElementById(id),
  );
  const player = document.createElement(TAG);
  player.setAttribute('height', '100%');
  loading?.remove();
  (inner ?? outer ?? document.body).append(player);
  return player;
}
