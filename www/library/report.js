// Shows how long work on the library is going, and then how it went.

import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { showDialog } from '../ui/dialog.js';
import { button, element, scrollable } from '../ui/dom.js';

const MAX_LISTED = 500;

export class Report {
  #bar;
  #detail = element('p', { class: 'detail' });
  #status = element('p', { role: 'status' });
  #dialog;
  signal = new AbortController().signal;

  /**
   * @param {string} title
   * @param {() => void} [onClose]
   */
  constructor(title, onClose) {
    this.#bar = element('progress', { 'aria-label': title });
    this.#dialog = showDialog(title, words.close, this.#bar, this.#detail, this.#status);
    this.#dialog.addEventListener('close', () => onClose?.());
  }

  get isClosed() {
    return !this.#dialog.open;
  }

  /**
   * @param {number} part From 0 to 1.
   * @param {string} detail
   */
  progress(part, detail) {
    [this.#bar.value, this.#detail.textContent] = [part, detail];
  }

  /**
   * @param {string} summary
   * @param {string[]} passed A sentence for each file that was passed over.
   */
  finish(summary, passed = []) {
    for (const it of [this.#bar, this.#detail]) it.remove();
    this.#status.textContent = summary;
    const title = fill(words.passedOver, { count: passed.length });
    const list = scrollable('passed', title);
    list.append(
      element('ul', {}, ...passed.slice(0, MAX_LISTED).map((it) => element('li', {}, it))),
    );
    const done = button(words.done, () => this.#dialog.close(), 'primary');
    this.#dialog.append(...(passed.length > 0 ? [element('h3', {}, title), list] : []), done);
    done.focus();
  }
}
