// What the player carries. Each object is a button that shows its actions.

import { button, element } from '../../ui/dom.js';

/** @import { Choice } from '../../../api/index.js' */

export class Bag {
  #objects = element('div', { class: 'controls objects' });
  element = element('div', { class: 'bag', role: 'group', 'aria-labelledby': 'bag', hidden: '' });
  /** @type {string[]} */
  #names = [];
  /** The index of one that has just been gained, or -1. */
  #newest = -1;
  #words;
  #makeButton;

  /**
   * @param {import('../../i18n/adventure.js').Words} words
   * @param {import('./view.js').MakeButton} makeButton
   */
  constructor(words, makeButton) {
    this.#words = words;
    this.#makeButton = makeButton;
    this.element.append(element('h3', { id: 'bag' }, words.bag), this.#objects);
  }

  /** @param {string[]} names */
  fill(names) {
    this.#newest = names.findLastIndex((name) => !this.#names.includes(name));
    this.#names = names;
    this.element.hidden &&= names.length === 0;
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    const items = this.#names.map((name, index) =>
      this.#item(
        name,
        choices.filter(({ object }) => object === index),
      ),
    );
    this.#objects.replaceChildren(...items.flat());
    if (items.length === 0) this.#objects.append(element('p', {}, this.#words.emptyBag));
  }

  /** `scrollIntoView` would scroll the host page too. */
  revealNewest() {
    const scroller = this.element;
    const box = this.#objects.querySelectorAll('.object')[this.#newest]?.getBoundingClientRect();
    const { top, height } = scroller.getBoundingClientRect();
    if (box) scroller.scrollTop += box.top + box.height / 2 - (top + height / 2);
    this.#newest = -1;
  }

  /**
   * The object's button, and the popover with its actions, which the browser opens and dismisses.
   * @param {string} name
   * @param {Choice[]} actions
   */
  #item(name, actions) {
    const menu = element('div', {
      class: 'actions',
      popover: '',
      role: 'group',
      'aria-label': name,
    });
    menu.append(...actions.map((action) => this.#makeButton(action, 'primary')));
    if (actions.length === 0) menu.append(element('p', { role: 'status' }, this.#words.noAction));
    const opener = button(
      name,
      () => requestAnimationFrame(() => placeAbove(menu, opener)),
      'object',
    );
    opener.popoverTargetElement = menu;
    return [opener, menu];
  }
}

/**
 * CSS anchors would do this, but Firefox ESR lacks them.
 * @param {HTMLElement} menu
 * @param {HTMLElement} opener
 */
function placeAbove(menu, opener) {
  const MARGIN = 8;
  const { left, top } = opener.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - menu.offsetWidth - MARGIN;
  menu.style.translate = `${Math.max(MARGIN, Math.min(left, rightmost))}px ${Math.max(MARGIN, top - menu.offsetHeight - MARGIN)}px`;
}
