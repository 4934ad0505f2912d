// The row under a story. Each control appears once the story gives a reason for it.

import { button, element } from './dom.js';
import { iconButton } from './icons.js';

/** @import { Menu } from '../../api/index.js' */
/** @typedef {Parameters<typeof iconButton>[0]} Icon */

export class Toolbar {
  element = element('div', { class: 'toolbar', part: 'toolbar' });
  #menus = element('div', { class: 'menus' });
  #own = element('div', { class: 'own' });
  /** The features' buttons, at the end of the row. */
  end = element('div', { class: 'aids quiet' });
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #shownMenus = '[]';
  #giveBackFocus;

  /** @param {() => void} giveBackFocus */
  constructor(giveBackFocus) {
    this.element.append(this.#menus, this.#own, this.end);
    this.#giveBackFocus = giveBackFocus;
  }

  /**
   * The button with this label, which is made the first time.
   * @param {string} label
   * @param {(pressed: HTMLButtonElement) => void} action
   * @param {Icon} [icon]
   */
  offer(label, action, icon) {
    const known = this.#buttons.get(label);
    if (known) return known;
    const press = () => {
      action(made);
      this.#giveBackFocus();
    };
    const made = icon ? iconButton(icon, label, press) : button(label, press);
    this.#buttons.set(label, made);
    // A button with an icon is small enough to stand with the usual ones.
    if (icon) this.end.prepend(made);
    else this.#own.append(made);
    return made;
  }

  /**
   * A button that stays down.
   * @param {string} label
   * @param {(isOn: boolean) => void} onChange
   * @param {Icon} [icon]
   */
  offerSwitch(label, onChange, icon) {
    const flip = (/** @type {HTMLElement} */ it) => {
      it.ariaPressed = String(it.ariaPressed !== 'true');
      onChange(it.ariaPressed === 'true');
    };
    const made = this.offer(label, flip, icon);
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
      const onchange = () => {
        const item = list.selectedIndex - 1;
        list.selectedIndex = 0;
        this.#giveBackFocus();
        choose(id, item);
      };
      const options = [title, ...items].map((it, at) => element('option', { hidden: !at }, it));
      const list = element('select', { 'aria-label': title, onchange }, ...options);
      return list;
    });
    this.#menus.replaceChildren(...lists);
  }
}
