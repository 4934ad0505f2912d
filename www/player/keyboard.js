// Keeps a player's contents clear of an on-screen keyboard.

import { isTouchScreen } from '../ui/dom.js';

/** A smaller loss of height is a browser's own bar coming back. */
const LEAST_KEYBOARD = 120;
/** If less of the player than this is in sight, the reader has scrolled away from it. */
const LEAST_ROOM = 140;

export class KeyboardWatch {
  #frame;
  #onChange;
  /** The most height that the window has had at this width. */
  #full = { width: 0, height: 0 };
  #listening = new AbortController();

  /**
   * @param {HTMLElement} frame
   * @param {(isUp: boolean) => void} onChange
   */
  constructor(frame, onChange) {
    this.#frame = frame;
    this.#onChange = onChange;
  }

  start() {
    const { signal } = (this.#listening = new AbortController());
    const fit = () => this.#fit();
    for (const type of ['resize', 'scroll'])
      visualViewport?.addEventListener(type, fit, { signal });
    this.#frame.addEventListener('focusin', fit, { signal });
    fit();
  }

  stop() {
    this.#listening.abort();
  }

  /**
   * Chrome on Android shrinks a page that asks for it. Safari, and Chrome otherwise, lay the
   * keyboard over the page and scroll it, so the frame is padded by what is out of sight.
   */
  #fit() {
    if (!visualViewport) return;
    const { height, offsetTop, scale } = visualViewport;
    if (this.#full.width !== innerWidth) this.#full = { width: innerWidth, height: innerHeight };
    this.#full.height = Math.max(this.#full.height, innerHeight);
    const isCovered = isTouchScreen() && this.#full.height - height * scale > LEAST_KEYBOARD;
    const isUp = isCovered && this.#frame.matches(':focus-within');
    this.#onChange(isUp);
    const { top, bottom } = this.#frame.getBoundingClientRect();
    const [above, below] = [offsetTop - top, bottom - offsetTop - height].map((it) =>
      Math.max(0, it),
    );
    const pads = isUp && scale < 1.01 && bottom - top - above - below >= LEAST_ROOM;
    this.#frame.style.paddingBlock = pads ? `${above}px ${below}px` : '';
  }
}
