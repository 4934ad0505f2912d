// A window that shows one screen of text at a time, with things to press.

import { messageOf } from '../../../../api/errors.js';
import { wordsFor } from '../../../i18n/adventure.js';
import { button, element } from '../../../ui/dom.js';
import { Bag } from './bag.js';
import { Compass } from './compass.js';
import { pictureFor } from './prose.js';
import { Sheet } from './sheet.js';
import { WarningList } from './warnings.js';

/** @import { Choice, Request, State, Update } from '../../../../pkg/triptych.js' */
/** @typedef {(choice: Choice, className?: string) => HTMLButtonElement} MakeButton */

export class ChoicesView {
  element = element('div', { class: 'choices' });
  #host;
  #words;
  #sheet;
  #compass;
  #bag;
  #dock;
  #warnings = new WarningList();

  /** @param {import('../screen.js').ViewHost} host */
  constructor(host) {
    this.#host = host;
    const { title, language } = host.info;
    this.#words = wordsFor(language);
    const makeButton = this.#button.bind(this);
    this.#sheet = new Sheet(title, this.#words, makeButton, host);
    this.#compass = new Compass(this.#words, makeButton);
    this.#bag = new Bag(this.#words, makeButton);
    this.#dock = element(
      'div',
      { class: 'dock', hidden: '' },
      this.#compass.element,
      this.#bag.element,
    );
    this.element.append(this.#warnings.element, this.#sheet.element, this.#dock);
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
    if (update.type === 'picture') this.#sheet.illustrate(pictureFor(update, this.#host.game));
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
    const { game, info, reader, startAgain } = this.#host;
    const moves = game.current()?.moment.moves;
    // The reader has just said who they are.
    const knownName = info.asksFirstName ? reader?.name : undefined;
    if (knownName && moves === 0 && request?.type === 'line')
      return this.#answer({ type: 'line', text: knownName });
    // The button that was pressed is about to go, and the focus with it.
    const hadFocus = this.element.matches(':focus-within');
    const choices = request?.type === 'choice' ? request.choices : [];
    if (fault) this.#sheet.announce('fault', messageOf(fault));
    this.#sheet.credit(moves === (knownName ? 1 : 0) ? info.author : undefined);
    const isNew = this.#sheet.offer(choices);
    if (isNew && request?.type === 'line')
      this.#sheet.ask(request.maxLength, (text) => this.#answer({ type: 'line', text }));
    if (state.type === 'ended' && !fault) this.#sheet.sumUp(reader?.reading, game.results());
    if (state.type === 'ended') this.#sheet.offerReplay(startAgain);
    this.#compass.offer(choices);
    this.#bag.offer(choices);
    const isEmpty = this.#compass.element.hidden && this.#bag.element.hidden;
    this.#dock.hidden = isEmpty || this.#sheet.isOver;
    this.#bag.revealNewest();
    if (hadFocus && !this.element.matches(':focus-within')) this.focus();
  }

  /** @param {import('../../../../pkg/triptych.js').Input} input */
  #answer(input) {
    this.#host.answer(input, this.#host.id);
  }

  /** @type {MakeButton} */
  #button({ id, label }, className = '') {
    const press = () => this.#answer({ type: 'choice', id });
    return button(this.#words.typeset(label), press, className);
  }
}
