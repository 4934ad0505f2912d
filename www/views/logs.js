// Keeps the transcript and the recording of commands that a story makes, and offers them as files.

import { button, download, element } from '../dom.js';

/** @typedef {'transcript' | 'recording'} Kind */

/** Hundreds of long games' worth; only a story that prints without end gets there. */
const LONGEST = 50_000_000;

export class Logs {
  element = element('div', { class: 'logs' });
  /** @type {Map<Kind, string>} */
  #texts = new Map();
  #title;
  #giveBackFocus;

  /**
   * @param {string} title
   * @param {() => void} giveBackFocus
   */
  constructor(title, giveBackFocus) {
    this.#giveBackFocus = giveBackFocus;
    this.#title = title;
  }

  /**
   * @param {Kind} kind
   * @param {string} more
   */
  append(kind, more) {
    const text = this.#texts.get(kind);
    if (text === undefined) {
      const save = () => {
        download(`${this.#title} - ${kind}.txt`, this.#texts.get(kind) ?? '');
        this.#giveBackFocus();
      };
      this.element.append(button(`Download the ${kind}`, save));
    }
    if ((text?.length ?? 0) < LONGEST) this.#texts.set(kind, (text ?? '') + more);
  }
}
