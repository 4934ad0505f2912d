// A window that shows one screen of text at a time, with things to press.

import { messageOf } from '../../../api/errors.js';
import { wordsFor } from '../../i18n/adventure.js';
import { button, element } from '../../ui/dom.js';
import { Bag } from './bag.js';
import { Compass } from './compass.js';
import { Sheet } from './sheet.js';
import { WarningList } from './warnings.js';

/** @import { Choice, Request, State, Update } from '../../../pkg/triptych.js' */
/** @typedef {(choice: Choice, className?: string) => HTMLButtonElement} MakeButton */

/** The kinds of choice that are shown somewhere other than the row of buttons. */
const PLACED = new Set(['link', 'inline', 'ok', 'exit', 'action', 'save', 'resume', 'restart']);

export class ChoicesView {
  #host;
  #words;
  #sheet;
  #compass;
  #bag;
  #buttons = element('div', { class: 'controls' });
  #dock;
  #warnings = new WarningList();

  /** @param {import('../screen.js').ViewHost} host */
  constructor(host) {
    this.#host = host;
    const { title, language } = host.game.info;
    this.#words = wordsFor(language);
    const makeButton = this.#button.bind(this);
    this.#sheet = new Sheet(title, this.#words, makeButton);
    this.#compass = new Compass(this.#words, makeButton);
    this.#bag = new Bag(this.#words, makeButton);
    const beside = element('div', { class: 'beside' }, this.#buttons, this.#bag.element);
    this.#dock = element('div', { class: 'dock', hidden: '' }, this.#compass.element, beside);
    this.element = element(
      'div',
      { class: 'choices' },
      this.#warnings.element,
      this.#sheet.element,
      this.#dock,
    );
  }

  reset() {
    this.#sheet.name('');
    this.#bag.fill([]);
  }

  focus() {
    this.#sheet.focus();
  }

  /** @param {Update} update */
  show(update) {
    if (update.type === 'status') this.#sheet.name(update.location);
    if (update.type === 'clear') this.#sheet.clear();
    if (update.type === 'text') this.#sheet.print(update.runs);
    if (update.type === 'milestone') this.#sheet.announce(update.kind, update.message);
    if (update.type === 'inventory') this.#bag.fill(update.objects);
    if (update.type === 'warning') this.#warnings.add(update.message);
  }

  /**
   * @param {Request[]} own
   * @param {State} state
   * @param {unknown} [fault]
   */
  request([request], state, fault) {
    if (state.type === 'busy') return;
    const { game, id, answer, startAgain } = this.#host;
    // The button that was pressed is about to go, and the focus with it.
    const hadFocus = this.element.matches(':focus-within');
    const choices = request?.type === 'choice' ? request.choices : [];
    if (fault) this.#sheet.announce('fault', messageOf(fault));
    this.#sheet.credit(game.current()?.canUndo ? undefined : game.info.author);
    const isNew = this.#sheet.offer(choices);
    if (isNew && request?.type === 'line')
      this.#sheet.ask(request.maxLength, (text) => answer({ type: 'line', text }, id));
    if (state.type === 'ended') this.#sheet.offerReplay(startAgain);
    this.#compass.offer(choices);
    this.#bag.offer(choices);
    const buttons = choices.filter(({ kind }) => !PLACED.has(kind));
    this.#buttons.replaceChildren(...buttons.map((choice) => this.#button(choice)));
    const isEmpty = !buttons.length && this.#compass.element.hidden && this.#bag.element.hidden;
    this.#dock.hidden = isEmpty || this.#sheet.isOver;
    this.#bag.revealNewest();
    if (hadFocus && !this.element.matches(':focus-within')) this.focus();
  }

  /** @type {MakeButton} */
  #button({ id, label }, className = '') {
    const press = () => this.#host.answer({ type: 'choice', id }, this.#host.id);
    return button(this.#words.typeset(label), press, className);
  }
}
