// Shows an author a machine's code and state, and steps it.

import { button, element, onKey, scrollable } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { onAbort } from '../../../lifetime.js';
import { ImageView } from '../../windows/graphics/image.js';
import { words } from '../../../i18n/index.js';

/** @typedef {{ game: Pick<Game | Playthrough, 'inspect' | 'bitmap' | 'setBreakpoints' | 'isPaused'>, proceed(isStepping: boolean, isLeaving?: boolean): void }} Subject */
/** @import { Game, Playthrough } from '../../../../pkg/triptych.js' */

/** More of a picture's bitmaps are listed, but not drawn. */
const MAX_BITMAPS = 16;

export class Inspector {
  #state = element('p', { role: 'status' });
  #listing = scrollable('code', words.inspector.code);
  #tables = element('div', { class: 'tables' });
  #subject;
  /** @type {Set<number>} */
  #breakpoints = new Set();
  #opened = new Set(['matched', 'stack', 'bitmaps']);
  #isStepping = false;
  #timer = 0;

  /**
   * @param {Subject} subject
   * @param {AbortSignal} signal The game's lifetime.
   * @param {() => void} onClose
   */
  constructor(subject, signal, onClose) {
    onAbort(signal, () => clearTimeout(this.#timer));
    this.#subject = subject;
    const { title, step, goTo } = words.inspector;
    const address = element('input', { type: 'text', 'aria-label': goTo, placeholder: goTo });
    address.addEventListener('change', () => {
      const around = parseInt(address.value, 16);
      this.#draw(Number.isNaN(around) ? undefined : around);
    });
    const heading = element(
      'div',
      { class: 'heading' },
      button(step, () => this.#go(true)),
    );
    const carryOn = button(words.continue, () => this.#go(false));
    heading.append(carryOn, address, this.#state, iconButton('close', words.close, onClose));
    const attributes = {
      class: 'inspector',
      'aria-label': title,
      onkeydown: onKey('Escape', onClose),
    };
    this.element = element('section', attributes, heading, this.#listing, this.#tables);
    this.update();
  }

  /** The game carries on as if it had never been inspected. */
  close() {
    clearTimeout(this.#timer);
    this.element.remove();
    this.#subject.game.setBreakpoints(new Uint32Array());
    this.#subject.proceed(false, true);
  }

  /** A running machine asks for this far more often than it could be read. */
  update() {
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      this.#draw();
    }, 30);
  }

  /** @param {boolean} isStepping */
  #go(isStepping) {
    this.#isStepping = isStepping;
    this.#subject.proceed(isStepping);
    this.update();
  }

  /** @param {number} [wanted] */
  #draw(wanted) {
    const { at, around, listing, tables } = this.#subject.game.inspect(wanted);
    const { held, armed } = words.inspector;
    this.#state.textContent = this.#subject.game.isPaused() ? held : this.#isStepping ? armed : '';
    if (this.element.querySelector(':is(.code, .tables):focus-within')) this.#listing.focus();
    const rows = listing.map((row) => this.#row(row, at));
    this.#listing.replaceChildren(...rows);
    const middle =
      rows[listing.findIndex((row) => typeof row.at === 'number' && row.at === around)];
    if (middle) this.#listing.scrollTop = middle.offsetTop - this.#listing.clientHeight / 2;
    this.#tables.replaceChildren(...tables.map(([name, lines]) => this.#table(name, lines)));
  }

  /**
   * @param {import('../../../../pkg/triptych.js').Row} row
   * @param {number | undefined} current
   */
  #row({ at, text }, current) {
    if (typeof at !== 'number') return element('div', {}, text);
    const box = element('input', { type: 'checkbox', title: words.inspector.breakpoint });
    box.checked = this.#breakpoints.has(at);
    box.addEventListener('change', () => {
      this.#breakpoints[box.checked ? 'add' : 'delete'](at);
      this.#subject.game.setBreakpoints(Uint32Array.from(this.#breakpoints));
    });
    return element('label', at === current ? { 'aria-current': 'step' } : {}, box, text.trim());
  }

  /**
   * @param {string} name
   * @param {string[]} lines
   */
  #table(name, lines) {
    const title = `${Reflect.get(words.inspector, name)} (${lines.length})`;
    const table = element('details', {}, element('summary', {}, title));
    table.open = this.#opened.has(name);
    table.addEventListener('toggle', () => this.#opened[table.open ? 'add' : 'delete'](name));
    if (name !== 'bitmaps') table.append(element('pre', {}, lines.join('\n')));
    else table.append(...lines.map((line, row) => this.#figure(line, row)));
    return table;
  }

  /**
   * @param {string} caption
   * @param {number} row
   */
  #figure(caption, row) {
    const figure = element('figure', {}, element('figcaption', {}, caption));
    const image = row < MAX_BITMAPS ? this.#subject.game.bitmap(row) : undefined;
    if (image?.type !== 'image') return figure;
    const view = new ImageView();
    const { width, height, pixels } = image;
    view.paint(new Uint8ClampedArray(pixels.buffer), width, height, { x: 0, y: 0, width, height });
    view.describe(caption);
    figure.append(view.element);
    return figure;
  }
}
