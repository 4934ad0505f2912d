// The player's own voice: one sentence at a time, with what can be done about it.

import { button, element } from '../dom.js';

/** @typedef {{ label: string, action: () => unknown }} Action */

export class Notice {
  #message = element('p', { role: 'alert' });
  #actions = element('div', { class: 'controls' });
  element = element('div', { class: 'notice' }, this.#message, this.#actions);
  #timer = 0;
  #giveBackFocus;

  /** @param {() => void} giveBackFocus */
  constructor(giveBackFocus) {
    this.#giveBackFocus = giveBackFocus;
  }

  /**
   * Shows a notice that can be dismissed.
   * @param {string} message
   * @param {Action[]} actions
   */
  show(message, actions = []) {
    this.insist(message, [...actions, { label: 'Dismiss', action: () => this.hide() }]);
  }

  /**
   * Shows a notice that stays until one of its actions is taken.
   * @param {string} message
   * @param {Action[]} actions
   */
  insist(message, actions) {
    clearTimeout(this.#timer);
    if (this.element.matches(':focus-within')) this.#giveBackFocus();
    this.#message.textContent = message;
    this.#actions.replaceChildren(...actions.map(({ label, action }) => button(label, action)));
  }

  /**
   * For what is usually over before it could be read.
   * @param {string} message
   */
  showLater(message) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.insist(message, []), 400);
  }

  hide() {
    this.insist('', []);
  }
}
