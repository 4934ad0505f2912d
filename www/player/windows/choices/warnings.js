// An adventure's warnings, folded away above it.

import { element } from '../../../ui/dom.js';

const MOST = 200;

export class WarningList {
  #summary = element('summary');
  #list = element('ul');
  element = element('details', { class: 'warnings', lang: 'en' }, this.#summary, this.#list);
  /** @type {Set<string>} */
  #seen = new Set();

  /** @param {string} message */
  add(message) {
    if (this.#seen.has(message) || this.#seen.size === MOST) return;
    console.warn(message);
    const count = this.#seen.add(message).size;
    this.#list.append(element('li', {}, message));
    this.#summary.textContent =
      count === 1 ? '1 warning' : `${count}${count === MOST ? ' or more' : ''} warnings`;
  }
}
