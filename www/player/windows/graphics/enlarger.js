// Shows a graphics window that has been scaled down over the whole screen, until the next tap.

import { words } from '../../../i18n/index.js';
import { element } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';

export class Enlarger {
  button = iconButton('enlarge', words.enlarge, () => this.open());
  #dialog = element('dialog', { class: 'enlarged', 'aria-label': words.picture });
  #glass;

  /** @param {HTMLElement} glass Moved into the dialog, not copied, so the story can draw on it. */
  constructor(glass) {
    this.#glass = glass;
    this.button.hidden = true;
    this.#dialog.append(iconButton('close', words.close, () => this.close()));
    this.#dialog.onclose = () => this.#dialog.replaceWith(glass);
    this.#dialog.onclick = (event) => {
      // The story may be waiting for a click, and this one is not for it.
      event.stopPropagation();
      this.close();
    };
  }

  get isOpen() {
    return this.#dialog.contains(this.#glass);
  }

  open() {
    const dialog = this.#dialog;
    this.#glass.replaceWith(dialog);
    dialog.append(this.#glass);
    dialog.showModal();
    dialog.scrollLeft = (dialog.scrollWidth - dialog.clientWidth) / 2;
  }

  close() {
    this.#dialog.close();
  }
}
