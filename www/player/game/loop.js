// The one loop that plays a game, whatever its machine. Every input joins its queue. The loop takes
// the first that fits, steps the game, and awaits the drawing. Whether the game is waiting is
// always asked of the engine.

import { codeOf } from '../../../api/errors.js';
import { SLICE_MS, breathe } from '../../lifetime.js';

/** @import { Game, Output, Playthrough, State } from '../../../pkg/triptych.js' */

/**
 * Something to do to the game.
 * @template [T=unknown]
 * @typedef {object} Task
 * @property {() => T | Promise<T>} run
 * @property {(state: State) => 'now' | 'later' | 'never'} [when] By default, now.
 * @property {boolean} [ignoresPause]
 */

/** @typedef {Task & { resolve(result: any): void, reject(error: unknown): void }} QueuedTask */

/**
 * @typedef {object} Rest
 * @property {number} busyFor The milliseconds for which the game has run without waiting.
 * @property {boolean} isIdle Whether the loop has done all that it can with what it was given.
 */

/**
 * @typedef {object} Listener
 * @property {(output: Output) => unknown} draw May give a promise, which the loop awaits.
 * @property {(error: unknown) => void} fault The game has stopped on one.
 * @property {(rest: Rest) => void} rest The browser is about to have a turn.
 */

export class GameLoop {
  /** @type {QueuedTask[]} */
  #queue = [];
  /** @type {Set<object>} */
  #pauses = new Set();
  /** Ends the loop's sleep. @type {(value?: unknown) => void} */
  #wake = () => {};
  #game;
  #signal;
  #listener;

  /**
   * The loop starts once the caller has finished, and ends with `signal`.
   * @param {Game | Playthrough} game
   * @param {AbortSignal} signal
   * @param {Listener} listener
   */
  constructor(game, signal, listener) {
    this.#game = game;
    this.#signal = signal;
    this.#listener = listener;
    queueMicrotask(() => this.#run());
  }

  /**
   * Gives the task's result. For a task that is dropped, or outlived by the game, it never settles.
   * @template T
   * @param {Task<T>} task
   * @returns {Promise<T>}
   */
  add(task) {
    this.#wake();
    return new Promise((resolve, reject) => this.#queue.push({ ...task, resolve, reject }));
  }

  /** Holds the game still, and gives the function that releases it. It runs when nobody holds it. */
  pause() {
    const pause = {};
    this.#pauses.add(pause);
    this.#wake();
    return () => void (this.#pauses.delete(pause) && this.#wake());
  }

  get isPaused() {
    return this.#pauses.size > 0;
  }

  async #run() {
    let sliceStart = performance.now();
    let busySince = sliceStart;
    while (!this.#signal.aborted) {
      try {
        const [task, canStep] = [this.#takeTask(), this.#canStep];
        if (task) await perform(task);
        else if (canStep) await this.#step();
        else await this.#sleep();
        const now = performance.now();
        if (!canStep) busySince = now;
        if (!canStep && !task) sliceStart = now;
        if (now - sliceStart <= SLICE_MS || this.#signal.aborted) continue;
        // An input is followed by a step, so that the next key does not meet the old screen.
        if (task && this.#canStep) continue;
        // Sleep gives the browser its turn too, and a key ends it at once.
        if (!this.#canStep && this.#queue.length === 0) continue;
        this.#listener.rest({ busyFor: this.#canStep ? now - busySince : 0, isIdle: false });
      } catch (error) {
        // The player hears of a crash by itself, and ends the game.
        if (codeOf(error) === 'internal') return;
        // A mistake in drawing one step must not cost the reader the rest of the game.
        reportError(error);
      }
      await breathe();
      sliceStart = performance.now();
    }
  }

  #sleep() {
    const woken = new Promise((resolve) => (this.#wake = resolve));
    this.#listener.rest({ busyFor: 0, isIdle: true });
    return woken;
  }

  /** `game.isPaused` is about the inspector's breakpoints. */
  get #canStep() {
    return !this.isPaused && this.#game.isBusy() && !this.#game.isPaused();
  }

  async #step() {
    let output;
    try {
      output = this.#game.step();
    } catch (error) {
      if (codeOf(error) === 'internal') throw error;
      return this.#listener.fault(error);
    }
    await this.#listener.draw(output);
  }

  #takeTask() {
    const state = this.#queue.length > 0 && this.#game.state();
    for (let at = 0; state && at < this.#queue.length;) {
      const { when, ignoresPause } = this.#queue[at];
      const verdict = this.isPaused && !ignoresPause ? 'later' : (when?.(state) ?? 'now');
      if (verdict === 'now') return this.#queue.splice(at, 1)[0];
      if (verdict === 'never') this.#queue.splice(at, 1);
      else at++;
    }
  }
}

/** @param {QueuedTask} task */
async function perform({ run, resolve, reject }) {
  try {
    resolve(await run());
  } catch (error) {
    if (codeOf(error) === 'internal') throw error;
    reject(error);
  }
}
