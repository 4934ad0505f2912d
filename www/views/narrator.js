// Decides what a screen reader is told at each wait.

import { words } from '../words/index.js';
import { Announcer } from './announcer.js';

/** @import { Update, Wait } from '../../api/index.js' */

export class Narrator {
  #announcer = new Announcer();
  element = this.#announcer.element;
  #stage;
  /** The stage's lines at the last wait. @type {string[]} */
  #lines = [];
  #items = '';

  /** @param {import('./stage.js').Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {Update} update */
  hear(update) {
    if (update.type === 'text') this.#announcer.hear(update.runs);
    if (update.type === 'box')
      this.#announcer.hear(update.rows.flatMap((row) => [...row, { text: '\n' }]));
  }

  /**
   * At a command's prompt the status line is left until it is asked for. At a key, what is above
   * the text may be all that there is.
   * @param {Wait} wait
   */
  await(wait) {
    if (wait.type === 'busy') return;
    const [{ lines, top }, before] = [this.#stage, this.#lines];
    const items = top.menu?.items.map(({ label }) => label).join() ?? '';
    const isSameMenu = items === this.#items;
    [this.#lines, this.#items] = [lines, items];
    if (wait.type !== 'key' || wait.timeout) return this.#announcer.tell();
    const news = lines.filter((line) => !before.includes(line));
    const above = top.menu && isSameMenu ? [top.menu.items[top.menu.current].label] : news;
    this.#announcer.tell(...above);
  }

  readStatus() {
    this.#announcer.say(this.#stage.lines.join('\n') || words.noStatus);
  }
}
