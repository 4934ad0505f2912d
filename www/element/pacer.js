// A story's time: its slices of work, the way out when they do not end, and its clock.

import { words } from '../i18n/index.js';

/** How long a story may run without a wait before the player is offered a way out. */
const PATIENCE_MS = 2000;

export class Pacer {
  #notice;
  #story;
  /** The next slice or tick. */
  #timer = 0;
  #busySince = 0;
  #hasOfferedStop = false;

  /**
   * @param {import('../ui/notice.js').Notice} notice
   * @param {Record<'work' | 'tick' | 'pause' | 'run' | 'startAgain', () => unknown>} story
   */
  constructor(notice, story) {
    this.#notice = notice;
    this.#story = story;
  }

  stop() {
    clearTimeout(this.#timer);
  }

  startWork() {
    this.stop();
    this.#busySince = performance.now();
    this.#story.work();
  }

  keepWorking() {
    this.#timer = window.setTimeout(this.#story.work);
    if (this.#hasOfferedStop || performance.now() - this.#busySince < PATIENCE_MS) return;
    this.#hasOfferedStop = true;
    this.#notice.insist(words.slow, [{ label: words.stop, action: () => this.#interrupt() }]);
  }

  finishWork() {
    if (this.#hasOfferedStop) this.#notice.hide();
    this.#hasOfferedStop = false;
  }

  /**
   * No time passes for a story in a hidden tab.
   * @param {import('../../api/index.js').Wait} wait
   */
  startClock(wait) {
    this.stop();
    if (!('timeout' in wait)) return;
    const tick = () => (document.hidden ? this.startClock(wait) : this.#story.tick());
    this.#timer = window.setTimeout(tick, wait.timeout);
  }

  #interrupt() {
    this.#story.pause();
    this.#hasOfferedStop = false;
    const carryOn = () => {
      this.#notice.hide();
      this.#story.run();
    };
    this.#notice.insist(words.stopped, [
      { label: words.carryOn, action: carryOn },
      { label: words.startAgain, action: this.#story.startAgain },
    ]);
  }
}
