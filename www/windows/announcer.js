// Tells a screen reader what is new. The text on show is not a live region: it has the command's
// echo in it, and is drawn again on a rewind.

import { element } from '../ui/dom.js';

/** @import { Run } from '../../api/index.js' */

/** Characters of one reply. The rest is there to be read. */
const LONGEST = 20_000;
/** After this long, someone browsing the page should not meet the reply twice. */
const LINGER_MS = 10_000;

export class Announcer {
  element = element('div', { class: 'announcer unseen', 'aria-live': 'polite' });
  #reply = '';

  /** @param {Run[]} runs A command's echo ends whatever came before it. */
  hear(runs) {
    for (const { text, style } of runs) {
      if (style?.input) this.#reply = '';
      else if (this.#reply.length < LONGEST) this.#reply += text.slice(0, LONGEST);
    }
  }

  forget() {
    this.#reply = '';
  }

  /** @param {string[]} before What has changed above the text. */
  tell(...before) {
    // A bare prompt would be read as "greater than" after every move.
    const reply = this.#reply.replace(/(^|\n)[^\p{L}\p{N}\n]{0,4}$/u, '');
    this.#reply = '';
    this.say([...before, reply].join('\n'));
  }

  /** @param {string} text */
  say(text) {
    const lines = text.split('\n').filter((line) => line.trim());
    if (lines.length === 0) return;
    const message = element('div', {}, ...lines.map((line) => element('p', {}, line)));
    const speak = () => this.element.replaceChildren(message);
    // What a live region holds when it first appears is not read.
    if (this.element.dataset.used) speak();
    else setTimeout(() => this.element.hasChildNodes() || speak(), 300);
    this.element.dataset.used = 'true';
    setTimeout(() => message.remove(), LINGER_MS);
  }
}
