// Shows a graphics window that has been scaled down over the whole screen, until the next tap.

import { words } from '../../../i18n/index.js';
import { element } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';

export class Enlarger {
  button = iconButton('enlarge', words.enlarge, () => this.open());
  #glass;

  /** @param {HTMLElement} glass It is moved and not copied, so the story can still draw and be clicked. */
  constructor(glass) {
    this.#glass = glass;
    this.button.hidden = true;
  }

  get isOpen() {
    return this.#glass.parentElement instanceof HTMLDialogElement;
  }

  open() {
    // The story must first be told where the click was.
    const onclick = () => setTimeout(() => dialog.close());
    const dialog = element('dialog', { class: 'enlarged', 'aria-label': words.picture, onclick });
    dialog.onclose = () => dialog.replaceWith(this.#glass);
    this.#glass.replaceWith(dialog);
    dialog.append(iconButton('close', words.close, onclick), this.#glass);
    dialog.showModal();
    dialog.scrollLeft = (dialog.scrollWidth - dialog.clientWidth) / 2;
  }
}
