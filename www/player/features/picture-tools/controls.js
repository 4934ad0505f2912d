// A picture's choices, colours and switches, as a visitor sets them.

import { element } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';

/** @import { Setting, Status } from '../../../../api/index.js' */
/** @import { Settings } from '../picture/picture.js' */

/** More switches than this would only freeze the page. */
const MAX_SWITCHES = 500;
/** A choice of more is a list that drops down. */
const MAX_BUTTONS = 8;

export class Controls {
  element = element('div', { class: 'settings', part: 'options' });
  /** Each shows a setting's value in its control. @type {((settings: Settings) => void)[]} */
  #updaters = [];
  #shape = '';
  #hasColor;
  #choose;

  /**
   * @param {boolean} hasColor The script may use the one unnamed colour.
   * @param {import('../picture/picture.js').Choose} choose
   */
  constructor(hasColor, choose) {
    this.#hasColor = hasColor;
    this.#choose = choose;
  }

  /** @param {Settings} settings */
  show(settings) {
    const [{ choices = [], colors = [] }, statuses] = [
      settings,
      settings.statuses.slice(0, MAX_SWITCHES),
    ];
    // The same controls stay in the document, so that one in use keeps the focus.
    if (
      this.#shape !==
      (this.#shape = JSON.stringify([...choices, ...colors, ...statuses].map(({ id }) => id)))
    ) {
      this.#updaters = [];
      this.element.replaceChildren(
        ...colors.map((it, at) => this.#swatches(it, at)),
        ...choices.map((it, at) => this.#choice(it, at)),
        element('div', { class: 'switches' }, ...statuses.map((it, at) => this.#switch(it, at))),
      );
      if (this.#hasColor && colors.length === 0) this.element.append(this.#soleColor());
    }
    for (const update of this.#updaters) update(settings);
  }

  /** @type {(status: Status, at: number) => HTMLElement} */
  #switch = ({ id, label = id }, at) => {
    const input = element('input', { type: 'checkbox', role: 'switch' });
    input.onchange = () => this.#choose((it) => it.choose(id, input.checked));
    this.#updaters.push(({ statuses }) => (input.checked = statuses[at].on));
    return element('label', {}, input, label);
  };

  /** @type {(setting: Setting, at: number) => HTMLElement} */
  #choice = ({ id, label, values }, at) => {
    const choose = (/** @type {string} */ value) => this.#choose((it) => it.choose(id, value));
    const current = (/** @type {Settings} */ { choices }) => choices?.[at].value;
    if (values.length <= MAX_BUTTONS) {
      const buttons = values.map(([value, name]) =>
        element(
          'label',
          { class: 'value' },
          this.#radio(`choice-${at}`, value, current, choose),
          name,
        ),
      );
      return group(label, buttons);
    }
    const list = element(
      'select',
      { 'aria-label': label },
      ...values.map(([value, name]) => element('option', { value }, name)),
    );
    list.onchange = () => choose(list.value);
    this.#updaters.push((it) => (list.value = current(it) ?? ''));
    return group(label, [list]);
  };

  /** With only one, any colour may be picked. @type {(setting: Setting, at: number) => HTMLElement} */
  #swatches = ({ id, label, values }, at) => {
    const choose = (/** @type {string} */ color) => this.#choose((it) => it.paint(id, color));
    const current = (/** @type {Settings} */ { colors }) => colors?.[at].value;
    if (values.length === 1) {
      const picker = this.#picker(current, choose);
      picker.ariaLabel = fill(words.colourOf, { label });
      return group(label, [picker]);
    }
    const swatches = values.map(([color, name]) => {
      const swatch = Object.assign(this.#radio(`color-${at}`, color, current, choose), {
        className: 'swatch',
        title: name,
        ariaLabel: name,
      });
      swatch.style.backgroundColor = color;
      return swatch;
    });
    return group(label, swatches);
  };

  #soleColor() {
    const name = element('span', { 'aria-hidden': 'true' });
    this.#updaters.push(({ color }) => (name.textContent = color ?? words.noColour));
    const picker = this.#picker(
      ({ color }) => color,
      (color) => this.#choose((it) => it.paint(undefined, color)),
    );
    return element('label', { class: 'color' }, picker, words.colour, name);
  }

  /** @type {(name: string, value: string, current: (settings: Settings) => string | undefined, choose: (value: string) => void) => HTMLInputElement} */
  #radio = (name, value, current, choose) => {
    const input = element('input', { type: 'radio', name, onchange: () => choose(value) });
    this.#updaters.push((it) => (input.checked = current(it) === value));
    return input;
  };

  /** @type {(current: (settings: Settings) => string | undefined, choose: (color: string) => void) => HTMLInputElement} */
  #picker = (current, choose) => {
    const picker = element('input', { type: 'color', value: '#808080' });
    picker.oninput = () => choose(picker.value);
    this.#updaters.push(
      (it) => picker.matches(':focus') || (picker.value = current(it) ?? picker.value),
    );
    return picker;
  };
}

/** @type {(label: string, controls: HTMLElement[]) => HTMLElement} */
const group = (label, controls) =>
  element('fieldset', {}, element('legend', {}, label), ...controls);
