// The one loop that steps a game, whatever its machine. Work is done in slices, and the browser
// gets a turn between them.

import { codeOf } from '../../../api/errors.js';

/** @import { Game, Input, Output, Playthrough, State } from '../../../pkg/triptych.js' */

/**
 * @typedef {object} Listener
 * @property {(output: Output) => Promise<unknown> | undefined} [prepare] Gives a promise if a step cannot be shown yet.
 * @property {(output: Output) => void} show
 * @property {() => void} [beforeInterruption] Something other than typing is about to answer.
 * @property {(error: unknown) => void} fault
 * @property {(busyFor: number) => void} onSlice After each, with the milliseconds since the game last waited.
 */

/** Less than a frame, so that a picture's colour can be dragged. */
const SLICE_MS = 12;
const INTERRUPTIONS = new Set(['tick', 'link', 'resize', 'sound-ended']);
/** @type {State} */
const BUSY = { type: 'busy' };

export class Runner {
  /** That of the last step, or busy once it has been answered. */
  state = BUSY;
  #game;
  #listener;
  /** The next slice or tick. */
  #timer = 0;
  #busySince = 0;
  #isRunning = false;
  #isInSlice = false;
  /** A step that is waiting to be shown. @type {Output | undefined} */
  #unshown;

  /**
   * @param {Game | Playthrough} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
  }

  /** Carries on from wherever the game stands. */
  run() {
    this.#isRunning = true;
    this.#busySince = performance.now();
    // An answer given from `show` is taken up by the slice that is under way.
    if (!this.#isInSlice) this.#slice();
  }

  /** No work is done and no time passes, until `run`. */
  pause() {
    this.#isRunning = false;
    clearTimeout(this.#timer);
  }

  /** The game has been taken to another moment. */
  reset() {
    this.state = BUSY;
    this.#unshown = undefined;
  }

  /**
   * Throws if the game refuses the input, and then nothing has changed.
   * @param {Input} input
   * @param {number} [window]
   */
  input(input, window) {
    if (INTERRUPTIONS.has(input.type) && this.state.type === 'waiting')
      this.#listener.beforeInterruption?.();
    /** @type {Playthrough} */ (this.#game).input(input, window);
    // A game with a history puts off news that comes at a bad time.
    if (this.state.type !== 'waiting' || ('isBusy' in this.#game && !this.#game.isBusy())) return;
    this.state = BUSY;
    if (this.#isRunning) this.run();
  }

  #slice() {
    clearTimeout(this.#timer);
    const end = performance.now() + SLICE_MS;
    this.#isInSlice = true;
    try {
      if (this.state.type !== 'busy') return this.#startTimer();
      let goesOn;
      do goesOn = this.#step();
      while (goesOn && performance.now() < end);
      if (goesOn) this.#timer = window.setTimeout(() => this.#slice());
      else this.#startTimer();
    } catch (error) {
      // The player hears of a crash by itself, and closes the game.
      if (codeOf(error) === 'internal') return;
      this.state = { type: 'ended' };
      this.#listener.fault(error);
    } finally {
      this.#isInSlice = false;
    }
    this.#listener.onSlice(this.state.type === 'busy' ? performance.now() - this.#busySince : 0);
  }

  /** Says whether there is more to do at once. */
  #step() {
    const output = (this.#unshown ??= this.#game.step());
    const preparing = this.#listener.prepare?.(output);
    preparing?.then(() => this.#isRunning && this.run());
    if (preparing) return false;
    [this.state, this.#unshown] = [output.state, undefined];
    this.#listener.show(output);
    return this.#isRunning && this.state.type === 'busy' && !this.#game.isPaused();
  }

  /** No time passes for a game in a hidden tab. */
  #startTimer() {
    const timer = requestsOf(this.state).find((it) => it.type === 'timer');
    const tick = () => (document.hidden ? this.#startTimer() : this.input({ type: 'tick' }));
    if (timer && this.#isRunning) this.#timer = window.setTimeout(tick, timer.milliseconds);
  }
}

/** @param {State} state */
export const requestsOf = (state) => (state.type === 'waiting' ? state.requests : []);

/** @param {import('../../../pkg/triptych.js').Request[]} requests */
export const fileRequestIn = (requests) =>
  requests.find(({ type }) => type === 'save' || type === 'restore');

/**
 * Repeats a piece of long work until it gives a result. Gives none if it is no longer wanted.
 * @template T
 * @param {() => T} work
 * @param {() => boolean} isWanted Asked between slices.
 */
export async function inSlices(work, isWanted) {
  do {
    for (const end = performance.now() + 2 * SLICE_MS; performance.now() < end;) {
      const result = work();
      if (result) return result;
    }
    await new Promise((resolve) => setTimeout(resolve));
  } while (isWanted());
}
