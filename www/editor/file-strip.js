// A draft's other files: its images, and any other text that can be edited.

import { words } from '../i18n/editor.js';
import { fill } from '../i18n/index.js';
import { button, element, signButton } from '../ui/dom.js';

export class FileStrip {
  element = element('ul', { class: 'files', 'aria-label': words.files });
  /** @type {unknown} */
  #drawn;
  #draft;
  #onChange;

  /**
   * @param {import('./draft.js').Draft} draft
   * @param {() => void} onChange
   */
  constructor(draft, onChange) {
    this.#draft = draft;
    this.#onChange = onChange;
  }

  draw() {
    const draft = this.#draft;
    if (this.#drawn === (this.#drawn = draft.files)) return;
    const items = draft.files.map((file) => {
      const name = file.name.replace(/.*\//, '');
      const isText = draft.kind === 'picture' && /\.(json|bvm)$/i.test(name);
      if (isText)
        return element(
          'li',
          {},
          button(fill(words.edit, { name }), () => (draft.turnTo(file), this.#onChange())),
        );
      const remove = () => {
        if (!confirm(fill(words.confirmRemove, { name }))) return;
        draft.change({ files: draft.files.filter((it) => it !== file) });
        this.#onChange();
      };
      const removal = signButton('×', fill(words.remove, { name }), remove, 'remove');
      return element('li', {}, element('span', {}, name), removal);
    });
    this.element.replaceChildren(...items);
  }
}
