// Keeps the transcript and the recording of commands that a story makes, and offers them as files.

import { download } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';

/** @typedef {'transcript' | 'recording'} Kind */

/** Hundreds of long games' worth; only a story that prints without end gets there. */
const LONGEST = 50_000_000;

export class Logs {
  /** @type {Map<Kind, string>} */
  #texts = new Map();
  #title;
  #toolbar;

  /**
   * @param {string} title
   * @param {import('../../../ui/toolbar.js').Toolbar} toolbar
   */
  constructor(title, toolbar) {
    this.#toolbar = toolbar;
    this.#title = title;
  }

  /**
   * @param {Kind} kind
   * @param {string} more
   */
  append(kind, more) {
    const save = () => download(`${this.#title} - ${kind}.txt`, this.#texts.get(kind) ?? '');
    const offered = this.#toolbar.offer(`↓ ${words.logNames[kind]}`, save);
    offered.title = offered.ariaLabel = words.logs[kind];
    const text = this.#texts.get(kind) ?? '';
    if (text.length < LONGEST) this.#texts.set(kind, text + more);
  }
}
