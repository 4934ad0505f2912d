// The row under a story. Each control appears once the story gives a reason for it.

import { button, element } from './dom.js';

/** @import { Menu } from '../../api/index.js' */

export class Toolbar {
  #menus = element('div', { class: 'menus' });
  #own = element('div', { class: 'own' });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #shownMenus = '[]';
  #giveBackFocus;

  /**
   * @param {HTMLElement[]} ends What stands first and last.
   * @param {() => void} giveBackFocus
   */
  constructor([first, last], giveBackFocus) {
    this.element = element(
      'div',
      { class: 'toolbar', part: 'toolbar' },
      first,
      this.#menus,
      this.#own,
      last,
    );
    this.#giveBackFocus = giveBackFocus;
  }

  /**
   * The button with this label, which is made the first time.
   * @param {string} label
   * @param {(pressed: HTMLButtonElement) => void} action
   */
  offer(label, action) {
    const known = this.#buttons.get(label);
    if (known) return known;
    const made = button(label, () => {
      action(made);
      this.#giveBackFocus();
    });
    this.#buttons.set(label, made);
    return this.#own.appendChild(made);
  }

  /**
   * A button that stays down.
   * @param {string} label
   * @param {(isOn: boolean) => void} onChange
   */
  offerSwitch(label, onChange) {
    const made = this.offer(label, (it) => {
      it.ariaPressed = String(it.ariaPressed !== 'true');
      onChange(it.ariaPressed === 'true');
    });
    made.ariaPressed ??= 'false';
    return made;
  }

  /**
   * @param {Menu[]} menus
   * @param {(id: number, item: number) => void} choose
   */
  showMenus(menus, choose) {
    // A timer's tick must not close the one that is open.
    if (this.#shownMenus === (this.#shownMenus = JSON.stringify(menus))) return;
    const lists = menus.map(({ id, title, items }) => {
      const list = element(
        'select',
        { 'aria-label': title },
        element('option', { hidden: '' }, title),
      );
      list.append(...items.map((item) => element('option', {}, item)));
      list.addEventListener('change', () => {
        const item = list.selectedIndex - 1;
        list.selectedIndex = 0;
        this.#giveBackFocus();
        choose(id, item);
      });
      return list;
    });
    this.#menus.replaceChildren(...lists);
  }
}
