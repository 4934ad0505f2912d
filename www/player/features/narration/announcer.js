// Tells a screen reader what is new. The text on show is not a live region: it has the command's
// echo in it, and is drawn again on a rewind.

import { element } from '../../../ui/dom.js';

/** After this long, someone browsing the page should not meet the reply twice. */
const LINGER_MS = 10_000;

export class Announcer {
  element = element('div', { class: 'announcer unseen', 'aria-live': 'polite' });

  /** @param {string[]} lines */
  say(lines) {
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
