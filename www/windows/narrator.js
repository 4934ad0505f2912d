// Decides what a screen reader is told at each wait.

import { words } from '../i18n/index.js';
import { Announcer } from './announcer.js';

/** @import { Update, Wait } from '../../api/index.js' */

export class Narrator {
  #announcer = new Announcer();
  element = this.#announcer.element;
  #stage;
  /** The stage's lines at the last wait. @type {string[]} */
  #lines = [];
  #items = '';

  #isWanted;

  /**
   * @param {import('./screen.js').Stage} stage
   * @param {() => boolean} isWanted A player among other things on a page waits to be used.
   */
  constructor(stage, isWanted) {
    this.#stage = stage;
    this.#isWanted = isWanted;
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
    const [{ lines, menu, text }, before] = [this.#stage, this.#lines];
    const items = menu?.items.map(({ label }) => label).join() ?? '';
    const isSameMenu = items === this.#items;
    [this.#lines, this.#items] = [lines, items];
    if (!this.#isWanted()) return this.#announcer.forget();
    if (wait.type !== 'key' || wait.timeout) return this.#announcer.tell();
    const news = lines.filter((line) => !before.includes(line));
    // A menu in the text is printed again at each key, and perhaps twice.
    const inText = menu && text.rows.runs.length > 0;
    if (inText) this.#announcer.forget();
    if (menu && isSameMenu) this.#announcer.tell(menu.items[menu.current].label);
    else this.#announcer.tell(...news, ...(inText ? text.pageLines : []));
  }

  /** What has been printed since the last wait is not worth hearing. */
  skip() {
    this.#announcer.forget();
  }

  readStatus() {
    this.#announcer.say(this.#stage.lines.join('\n') || words.noStatus);
  }
}
