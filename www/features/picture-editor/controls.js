// A switch for each status that the script reads, and the colour picker.

import { element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';

/** @import { Input, Status } from '../../../api/index.js' */

/** More switches than this would only freeze the page. */
const MAX_SWITCHES = 500;

export class Controls {
  #switches = element('div', { class: 'switches' });
  #picker = element('input', { type: 'color', value: '#808080' });
  #colorName = element('span', { 'aria-hidden': 'true' });
  element = element(
    'div',
    { class: 'settings' },
    this.#switches,
    element('label', { class: 'color' }, this.#picker, words.colour, this.#colorName),
  );
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();
  #send;

  /** @param {(input: Input) => void} send */
  constructor(send) {
    this.#send = send;
    this.#picker.addEventListener('input', () =>
      send({ type: 'color', color: this.#picker.value }),
    );
  }

  /** @param {{ statuses: Status[], color?: string }} settings */
  show({ statuses, color }) {
    const shown = statuses.slice(0, MAX_SWITCHES);
    const ids = [...this.#inputs.keys()];
    // The same switches stay in the document, so that one in use keeps the focus.
    if (ids.length !== shown.length || shown.some(({ id }, index) => id !== ids[index])) {
      this.#inputs.clear();
      this.#switches.replaceChildren(...shown.map(({ id }) => this.#makeSwitch(id)));
    }
    for (const { id, on } of shown) Object.assign(this.#inputs.get(id) ?? {}, { checked: on });
    this.#colorName.textContent = color ?? words.noColour;
    if (color && !this.#picker.matches(':focus')) this.#picker.value = color;
  }

  /** @param {string} id */
  #makeSwitch(id) {
    const input = element('input', { type: 'checkbox', role: 'switch' });
    input.addEventListener('change', () => this.#send({ type: 'status', id, on: input.checked }));
    this.#inputs.set(id, input);
    return element('label', {}, input, id);
  }
}
