// Decides what a screen reader is told at each wait.

import { words } from '../i18n/index.js';
import { Announcer } from './announcer.js';

/** @import { Request, Update } from '../../pkg/triptych.js' */

export class Narrator {
  #announcer = new Announcer();
  element = this.#announcer.element;
  #screen;
  /** The screen's lines at the last wait. @type {string[]} */
  #lines = [];
  #items = '';

  #isWanted;

  /**
   * @param {import('./screen.js').Screen} screen
   * @param {() => boolean} isWanted A player among other things on a page waits to be used.
   */
  constructor(screen, isWanted) {
    this.#screen = screen;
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
   * @param {Request[]} requests
   */
  request(requests) {
    const [{ lines, menu, text }, before] = [this.#screen, this.#lines];
    const items = menu?.items.map(({ label }) => label).join() ?? '';
    const isSameMenu = items === this.#items;
    this.#lines = lines;
    this.#items = items;
    if (!this.#isWanted()) return this.#announcer.forget();
    const asks = (/** @type {string} */ type) => requests.some((it) => it.type === type);
    if (!asks('key') || asks('timer')) return this.#announcer.tell();
    const news = lines.filter((line) => !before.includes(line));
    // A menu in the text is printed again at each key, and perhaps twice.
    const inText = menu && text && text.rows.runs.length > 0;
    if (inText) this.#announcer.forget();
    if (menu && isSameMenu) this.#announcer.tell(menu.items[menu.current].label);
    else this.#announcer.tell(...news, ...(inText ? text.pages.pageLines : []));
  }

  /** What has been printed since the last wait is not worth hearing. */
  skip() {
    this.#announcer.forget();
  }

  readStatus() {
    this.#announcer.say(this.#screen.lines.join('\n') || words.noStatus);
  }
}
