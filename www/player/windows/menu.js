// Makes buttons of the items of a menu that a game has drawn in fixed-pitch rows.

import { element, keepFocus } from '../../ui/dom.js';
import { textOf } from './runs.js';

export class MenuButtons {
  /** @type {import('../../../pkg/triptych.js').TextMenu | undefined} */
  current;
  /** Keys are being pressed on the way to the item that was chosen. */
  isWalking = false;
  #host;
  /** Puts the rows back as they were. */
  #withdraw = () => {};

  /** @param {import('./screen.js').Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {import('./screen.js').View[]} views The views to look in, if a key is awaited. */
  offer(views) {
    this.#withdraw();
    [this.current, this.#withdraw] = [undefined, () => {}];
    this.#host.aids.findMenu([]);
    for (const view of views) {
      const { runs = [], shown = [] } = view.rows ?? {};
      const rows = runs.map((row) => ({
        text: textOf(row),
        isHeading: row.every(({ style }) => style?.reverse),
      }));
      const menu = this.#host.aids.findMenu(rows);
      if (!menu) continue;
      const items = menu.items.map(({ row }) => /** @type {HTMLElement} */ (shown[row]));
      const before = items.map((row) => [...row.childNodes]);
      items.forEach((row, index) => row.replaceChildren(this.#button(menu, index)));
      this.#withdraw = () => items.forEach((row, index) => row.replaceChildren(...before[index]));
      this.current = menu;
      return view.showMenuRow?.(items[menu.current]);
    }
  }

  /** Presses the next key on the way to the item that was chosen, if there is one. */
  walk() {
    const key = this.#host.aids.nextMenuKey();
    if (key) this.#host.answer({ type: 'key', key });
    this.isWalking = Boolean(key);
  }

  /**
   * @param {import('../../../pkg/triptych.js').TextMenu} menu
   * @param {number} index
   */
  #button({ items, current }, index) {
    const onclick = () => {
      this.#host.aids.walkTo(index);
      this.walk();
    };
    // From a keyboard, the game's own keys work it.
    const attributes = {
      type: 'button',
      class: 'item',
      tabindex: -1,
      'aria-current': index === current,
    };
    return element(
      'button',
      { ...attributes, onclick, onmousedown: keepFocus },
      items[index].label,
    );
  }
}
