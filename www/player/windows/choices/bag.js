// What the player carries. Each object is a button that shows its actions.

import { button, dress, element, onKey } from '../../../ui/dom.js';

/** @import { Choice } from '../../../../api/index.js' */

export class Bag {
  #objects = element('div', { class: 'controls objects' });
  element = element('div', { class: 'bag', role: 'group', 'aria-labelledby': 'bag', hidden: '' });
  /** @type {string[]} */
  #names = [];
  /** The index of one that has just been gained, or -1. */
  #newest = -1;
  #whileOpen = new AbortController();
  #words;
  #makeButton;

  /**
   * @param {import('../../../i18n/adventure.js').Words} words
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
    this.#open();
    // A screen that can be saved has all the room's actions on offer.
    const isHeld =
      choices.some(({ kind }) => kind === 'ok') && choices.every(({ kind }) => kind !== 'save');
    const items = this.#names.map((name, index) =>
      this.#item(
        name,
        choices.filter(({ object }) => object === index),
        isHeld ? this.#words.okFirst : this.#words.noAction,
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
   * The object's button, and the list of actions that it opens. Popovers came only in Safari 17.
   * @param {string} name
   * @param {Choice[]} actions
   * @param {string} excuse What to say if there are no actions.
   */
  #item(name, actions, excuse) {
    const menu = element('div', {
      class: 'actions',
      role: 'group',
      'aria-label': name,
      hidden: '',
    });
    menu.append(...actions.map((action) => this.#makeButton(action, 'primary')));
    if (actions.length === 0) menu.append(element('p', { role: 'status' }, excuse));
    const toggle = () => this.#open(menu.hidden ? { opener, menu } : undefined);
    /** @type {HTMLElement} */
    const opener = dress(button(name, toggle, 'object'), { 'aria-expanded': 'false' });
    return [opener, menu];
  }

  /** Closes the one that is open. @param {{ opener: HTMLElement, menu: HTMLElement }} [item] */
  #open(item) {
    this.#whileOpen.abort();
    if (!item) return;
    const [{ opener, menu }, { signal }] = [item, (this.#whileOpen = new AbortController())];
    [menu.hidden, opener.ariaExpanded] = [false, 'true'];
    placeAbove(menu, opener);
    signal.onabort = () => {
      if (menu.matches(':focus-within')) opener.focus({ preventScroll: true });
      [menu.hidden, opener.ariaExpanded] = [true, 'false'];
    };
    const dismiss = (/** @type {Event} */ event) =>
      event.composedPath().some((it) => it === opener || it === menu) || this.#open();
    addEventListener('pointerdown', dismiss, { signal });
    addEventListener(
      'keydown',
      onKey('Escape', () => this.#open()),
      { signal },
    );
  }
}

/**
 * @param {HTMLElement} menu
 * @param {HTMLElement} opener
 */
function placeAbove(menu, opener) {
  const MARGIN = 8;
  const [box, room] = [opener, menu.offsetParent ?? opener].map((it) => it.getBoundingClientRect());
  const left = Math.min(box.left - room.left, room.width - menu.offsetWidth - MARGIN);
  const top = box.top - room.top - menu.offsetHeight - MARGIN;
  menu.style.translate = `${Math.max(MARGIN, left)}px ${Math.max(MARGIN, top)}px`;
}
