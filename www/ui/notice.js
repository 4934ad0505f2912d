// The player's own voice: one sentence at a time, with what can be done about it.

import { messageOf } from '../../api/errors.js';
import { button, element } from './dom.js';
import { words } from '../i18n/index.js';

/** @typedef {{ label: string, action: () => unknown }} Action */

export class Notice {
  #message = element('p', { role: 'alert' });
  #actions = element('div', { class: 'controls' });
  #progress = element('progress', { hidden: '', 'aria-label': words.opening });
  #dismiss = button('×', () => this.hide(), 'dismiss');
  #body = element('div', { class: 'body' }, this.#message, this.#progress, this.#actions);
  element = element('div', { class: 'notice', part: 'notice' }, this.#body);
  #timer = 0;
  #giveBackFocus;

  /** @param {() => void} giveBackFocus */
  constructor(giveBackFocus) {
    this.#giveBackFocus = giveBackFocus;
    this.#dismiss.title = this.#dismiss.ariaLabel = words.dismiss;
  }

  /**
   * Shows a notice that can be dismissed.
   * @param {unknown} message A sentence, or an error.
   * @param {Action[]} actions
   */
  show(message, actions = []) {
    this.insist(message, actions);
    this.element.append(this.#dismiss);
  }

  /**
   * Shows a notice that stays until one of its actions is taken.
   * @param {unknown} message A sentence, or an error.
   * @param {Action[]} actions
   */
  insist(message, actions) {
    clearTimeout(this.#timer);
    if (this.element.matches(':focus-within')) this.#giveBackFocus();
    // The machines' own messages are in English.
    this.#message.lang = message instanceof Error && 'code' in message ? 'en' : words.language;
    this.#dismiss.remove();
    this.#progress.hidden = true;
    const lines = messageOf(message).match(/.+\n?/g) ?? [];
    this.#message.replaceChildren(...lines.map((line) => element('span', {}, line)));
    this.#actions.replaceChildren(...actions.map(({ label, action }) => button(label, action)));
  }

  /**
   * For what is usually over before it could be read.
   * @param {string} message
   */
  showLater(message) {
    clearTimeout(this.#timer);
    this.progress(undefined);
    this.#timer = window.setTimeout(() => {
      this.insist(message, []);
      this.#progress.hidden = false;
    }, 400);
  }

  /** @param {number | undefined} part Of that, from 0 to 1. */
  progress(part) {
    if (part === undefined) this.#progress.removeAttribute('value');
    else this.#progress.value = part;
  }

  hide() {
    this.insist('', []);
  }
}
