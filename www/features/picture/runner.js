// Keeps a picture up with its inputs.

import { codeOf } from '../../../api/errors.js';
import { Slices } from '../../element/runner.js';

/** @import { Input, Update } from '../../../api/index.js' */
/** @import { Game } from '../../../pkg/triptych.js' */

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} update
 * @property {(input: Input, error?: unknown) => void} applied With the error, if it was refused.
 * @property {(error: unknown) => void} fault
 * @property {() => void} rest A run has ended, or is being held.
 */

/** Less than a frame, so that a colour can be dragged. */
const SLICE_MS = 12;
/** The machine refuses larger images, so their pixels are not worth reading. */
const LONGEST_SIDE = 8192;

export class Runner {
  #game;
  #listener;
  /**
   * The newest input of each kind. They wait for the run in progress, because starting again for
   * each would show nothing while a slow picture's colour is being dragged.
   * @type {Map<string, Input>}
   */
  #pending = new Map();
  #isRunning = false;
  #isClosed = false;
  /** Lets a run that is being held go on. */
  #release = () => {};

  /**
   * @param {Game} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
  }

  /** @param {Input} input */
  send(input) {
    this.#pending.set(input.type === 'status' ? `status ${input.id}` : input.type, input);
    this.#run();
  }

  /**
   * @param {() => void} runAgain
   * @returns {import('../inspector/inspector.js').Subject}
   */
  subject(runAgain) {
    const game = this.#game;
    return {
      inspect: (around) => game.inspect(around),
      watch: (breakpoints, go) => game.watch(breakpoints, go),
      isHeld: () => game.isHeld(),
      resume: () => (this.#isRunning ? this.#release() : runAgain()),
      bitmap: (row) => game.bitmap(row).updates[0],
    };
  }

  async #run() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    // Lets all that is set in one go take effect together.
    await null;
    while (!this.#isClosed && this.#pending.size > 0) {
      const inputs = [...this.#pending.values()];
      this.#pending.clear();
      for (const input of inputs) this.#apply(input);
      // The player hears of a crash by itself.
      await this.#finish().catch((it) => codeOf(it) === 'internal' || this.#listener.fault(it));
      this.#listener.rest();
    }
    this.#isRunning = false;
  }

  close() {
    this.#isClosed = true;
    this.#game.free();
  }

  /** @param {Input} input */
  #apply(input) {
    try {
      this.#game.input(input);
      this.#listener.applied(input);
    } catch (error) {
      this.#listener.applied(input, error);
    }
  }

  async #finish() {
    const slices = new Slices(SLICE_MS);
    while (!this.#isClosed) {
      const { updates, wait } = this.#game.step();
      updates.forEach(this.#listener.update);
      if (wait.type === 'idle') return;
      if (wait.type === 'decode') {
        const image = await decode(wait.bytes);
        if (!this.#isClosed) this.#game.input(image);
      } else if (this.#game.isHeld()) {
        this.#listener.rest();
        await new Promise((resolve) => (this.#release = () => resolve(undefined)));
      } else if (slices.isOver) {
        await slices.next();
      }
    }
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<Input>}
 */
async function decode(bytes) {
  const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => undefined);
  if (!bitmap) return { type: 'cancel' };
  const { width, height } = bitmap;
  const fits = Math.max(width, height) <= LONGEST_SIDE;
  const context = fits ? new OffscreenCanvas(width, height).getContext('2d') : null;
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  const pixels = new Uint8Array(
    context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(),
  );
  return { type: 'image', width, height, pixels };
}
