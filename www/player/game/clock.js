// A story's timer. Only a tick or a new request starts it again, whatever else the reader does
// (Glk §4.4). No time passes in a hidden tab, or while the game is paused.

import { onAbort } from '../../lifetime.js';
import { requestIn } from '../requests.js';

/** @import { Playthrough, State } from '../../../pkg/triptych.js' */

/**
 * @param {Pick<Playthrough, 'state'>} game
 * @param {ReturnType<typeof import('./inputs.js').inputsOf>['interrupt']} interrupt
 * @param {Pick<import('../features/context.js').BasicContext, 'on' | 'signal'>} context
 */
export function keepTime(game, interrupt, { on, signal }) {
  /** The serial of the request that is being timed. @type {number | undefined} */
  let timed;
  let timeout = 0;
  const stop = () => {
    clearTimeout(timeout);
    timed = undefined;
  };
  const ring = () => {
    const serial = timed;
    const isStillWanted = (/** @type {State} */ state) =>
      serial === timed && requestIn(state, 'timer')?.serial === serial;
    interrupt(
      () => (stop(), document.hidden ? undefined : { type: 'tick' }),
      (state) => (state.type === 'busy' ? 'later' : isStillWanted(state) ? 'now' : 'never'),
    );
  };
  on('rest', ({ isPaused }) => {
    if (isPaused) return stop();
    const state = game.state();
    const timer = requestIn(state, 'timer');
    if (state.type === 'busy' || timer?.serial === timed) return;
    stop();
    timed = timer?.serial;
    if (timer) timeout = window.setTimeout(ring, timer.milliseconds);
  });
  on('jump', stop);
  onAbort(signal, stop);
}
