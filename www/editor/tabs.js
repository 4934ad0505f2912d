// The editor's panes. Where there is room the first always shows, and the tabs choose what is beside it.

import { button, element } from '../ui/dom.js';

const hasRoom = matchMedia('(min-width: 960px)');

export class Tabs {
  element = element('div', { class: 'panes' });
  #panes;
  #buttons;
  #chosen = 0;

  /** @param {[name: string, pane: HTMLElement, onShow?: () => void][]} panes */
  constructor(panes) {
    this.#panes = panes;
    this.#buttons = panes.map(([name], at) => button(name, () => this.show(at)));
    this.element.append(element('nav', {}, ...this.#buttons), ...panes.map(([, pane]) => pane));
    for (const [, pane] of panes) pane.classList.add('pane');
    hasRoom.addEventListener('change', () => this.show(this.#chosen || 1));
    this.show(hasRoom.matches ? 1 : 0);
  }

  /** @param {number} wanted */
  show(wanted) {
    if (wanted > 0 || !hasRoom.matches) this.#chosen = wanted;
    for (const [at, [, pane]] of this.#panes.entries()) {
      pane.hidden = at !== this.#chosen && (at > 0 || !hasRoom.matches);
      this.#buttons[at].ariaPressed = String(at === this.#chosen);
    }
    if (wanted === this.#chosen) this.#panes[wanted][2]?.();
  }
}
