// The player's own voice: one sentence at a time, with what can be done about it.

import { button, element } from '../dom.js';

/** @typedef {{ label: string, action: () => unknown }} Action */

export class Notice {
  #message = element('p', { role: 'alert' });
  #actions = element('div', { class: 'controls' });
  #dismiss = button('×', () => this.hide(), 'dismiss');
  #body = element('div', { class: 'body' }, this.#message, this.#actions);
  element = element('div', { class: 'notice' }, this.#body);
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
  show(message, actions = [], { language, dismiss } = { language: 'en', dismiss: 'Dismiss' }) {
    this.insist(message, actions);
    this.element.lang = language;
    this.#dismiss.title = this.#dismiss.ariaLabel = dismiss;
    this.element.append(this.#dismiss);
  }

  /**
   * Shows a notice that stays until one of its actions is taken.
   * @param {string} message
   * @param {Action[]} actions
   */
  insist(message, actions) {
    clearTimeout(this.#timer);
    if (this.element.matches(':focus-within')) this.#giveBackFocus();
    this.element.lang = 'en';
    this.#dismiss.remove();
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
