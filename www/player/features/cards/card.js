// A small panel over the story, and the button that opens it.

import { element, keepFocus, onKey } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { words } from '../../../i18n/index.js';

export class Card {
  #body = element('div');
  #fill;
  #pause;
  /** No time passes for the game behind a card. */
  #release = () => {};

  /**
   * @param {'settings' | 'help' | 'menu'} name
   * @param {string} title
   * @param {Pick<import('../context.js').Context, 'pause' | 'giveBackFocus'>} context
   * @param {(close: () => void) => Promise<HTMLElement[]>} fill
   */
  constructor(name, title, { pause, giveBackFocus }, fill) {
    this.#pause = pause;
    const close = () => {
      this.#show(false);
      giveBackFocus(this.button);
    };
    this.#fill = () => fill(close);
    this.button = iconButton(name, words[name], () =>
      this.element.hidden ? this.open() : close(),
    );
    const heading = [element('h2', {}, title), iconButton('close', words.close, close)];
    const attributes = {
      class: `popup for-${name}`,
      role: 'dialog',
      'aria-label': title,
      tabindex: -1,
      hidden: '',
    };
    this.element = element('div', { ...attributes, onkeydown: onKey('Escape', close) });
    this.element.append(element('div', { class: 'heading' }, ...heading), this.#body);
    // A card must not cover whatever has the focus. Safari gives a pressed button none, so the
    // button leaves the focus alone everywhere.
    this.button.addEventListener('mousedown', keepFocus);
    this.element.addEventListener('focusout', ({ relatedTarget }) => {
      const isInside = relatedTarget instanceof Node && this.element.contains(relatedTarget);
      if (!isInside && document.hasFocus()) this.#show(false);
    });
    this.button.ariaExpanded = 'false';
  }

  async open() {
    this.#body.replaceChildren(...(await this.#fill()));
    this.#show(true);
    this.element.focus({ preventScroll: true });
  }

  /** @param {boolean} isOpen */
  #show(isOpen) {
    if (this.element.hidden === !isOpen) return;
    this.element.hidden = !isOpen;
    this.button.ariaExpanded = String(isOpen);
    if (isOpen) this.#release = this.#pause();
    else this.#release();
  }
}
