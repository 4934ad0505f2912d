// The player's own voice: one sentence at a time, with what can be done about it.

import { messageOf } from '../../api/errors.js';
import { isPartError } from '../../api/parts.js';
import { onAbort } from '../lifetime.js';
import { button, element } from './dom.js';
import { words } from '../i18n/index.js';

/** @typedef {{ label: string, action: () => unknown, className?: 'primary' }} Action */

/** Something to tell, and what can be done about it. @typedef {{ text?: string, actions?: Action[] }} News */

/** @type {(text: string, label: string, action: () => unknown) => News} */
export const offer = (text, label, action) => ({ text, actions: [{ label, action }] });

export class Notice {
  #message = element('p', { role: 'alert' });
  #actions = element('div', { class: 'controls' });
  #progress = element('progress', { hidden: '' });
  #dismiss = button('×', () => this.hide(), 'dismiss');
  #body = element('div', { class: 'body' }, this.#message, this.#progress, this.#actions);
  element = element('div', { class: 'notice', part: 'notice' }, this.#body);
  #timer = 0;
  /** What the notice now says, if it was told. @type {News[]} */
  told = [];
  /** Settles when the reader asks to fetch the missing parts again. @type {Promise<unknown> | undefined} */
  #retry;
  #giveBackFocus;

  /** @param {() => void} giveBackFocus */
  constructor(giveBackFocus) {
    this.#giveBackFocus = giveBackFocus;
  }

  /**
   * Shows a notice that can be dismissed.
   * @param {unknown} message A sentence, or an error.
   * @param {Action[]} actions
   */
  show(message, actions = []) {
    this.insist(message, actions);
    this.#dismiss.title = this.#dismiss.ariaLabel = words.dismiss;
    this.element.append(this.#dismiss);
  }

  /** @param {(News | false | undefined)[]} news All make one notice, if there is anything to say. */
  tell(...news) {
    const all = news.filter((it) => !!it);
    const text = all.flatMap((it) => it.text || []).join(' ');
    const actions = all.flatMap((it) => it.actions ?? []);
    if (!text) return;
    this.show(text, actions);
    this.told = all;
  }

  /** @param {News} [news] Goes after whatever has been told, and is still up. */
  add(news) {
    if (news) this.tell(...this.told.filter((it) => it.text !== news.text), news);
  }

  /**
   * Shows a notice that stays until one of its actions is taken.
   * @param {unknown} message A sentence, or an error.
   * @param {Action[]} actions
   */
  insist(message, actions) {
    this.told = [];
    clearTimeout(this.#timer);
    if (this.element.matches(':focus-within')) this.#giveBackFocus();
    // The machines' own messages are in English.
    this.#message.lang = message instanceof Error && 'code' in message ? 'en' : words.language;
    this.#dismiss.remove();
    this.#progress.hidden = true;
    const lines = messageOf(message).match(/.+\n?/g) ?? [];
    this.#message.replaceChildren(...lines.map((line) => element('span', {}, line)));
    this.#actions.replaceChildren(
      ...actions.map((it) => button(it.label, it.action, it.className)),
    );
  }

  /**
   * Shows a message after a delay, for work that is usually over before it could be read.
   * @param {string} message
   */
  showLater(message) {
    clearTimeout(this.#timer);
    this.progress(undefined);
    this.#timer = window.setTimeout(() => {
      this.insist(message, []);
      Object.assign(this.#progress, { hidden: false, ariaLabel: message });
    }, 400);
  }

  /** @param {number | undefined} part How much of the work is done, from 0 to 1. */
  progress(part) {
    if (part === undefined) this.#progress.removeAttribute('value');
    else this.#progress.value = part;
  }

  /**
   * Fetches a part of the player. If that fails, says so, and waits to be asked to try again.
   * @template T
   * @param {() => Promise<T>} load
   * @param {AbortSignal} [signal] Takes the offer away.
   * @returns {Promise<T>}
   */
  fetchPart = async (load, signal) => {
    for (;;) {
      try {
        return await load();
      } catch (error) {
        // A failed `import()` is a TypeError.
        if (!(isPartError(error) || error instanceof TypeError) || signal?.aborted) throw error;
      }
      await (this.#retry ??= this.#offerRetry(signal));
    }
  };

  /**
   * The offer has a notice of its own, which nothing hides, since the game may be waiting for the part.
   * @param {AbortSignal} [signal]
   */
  async #offerRetry(signal) {
    const own = new Notice(this.#giveBackFocus);
    this.element.before(own.element);
    await new Promise((action) => {
      own.insist(words.partFailed, [{ label: words.tryAgain, action: () => action(true) }]);
      if (signal) onAbort(signal, () => action(false));
    });
    own.hide();
    own.element.remove();
    this.#retry = undefined;
  }

  hide() {
    this.insist('', []);
  }
}
