// One adventure in play: steps it, and shows each screen with its choices.

import { choose } from '../../../api/choices.js';
import { codeOf, failure, messageOf } from '../../../api/errors.js';
import { button, element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { Bag } from './bag.js';
import { Compass } from './compass.js';
import { Sheet } from './sheet.js';
import { WarningList } from './warnings.js';
import { wordsFor } from '../../i18n/adventure.js';

/** @import { Choice, Input, Update, Wait } from '../../../api/index.js' */
/** @typedef {(choice: Choice, className?: string) => HTMLButtonElement} MakeButton */

/** The kinds of choice that are shown somewhere other than the row of buttons. */
const PLACED = new Set(['link', 'inline', 'ok', 'exit', 'action', 'save', 'resume', 'restart']);

export class AdventureSession {
  #game;
  #host;
  #words;
  #sheet;
  #compass;
  #bag;
  #buttons = element('div', { class: 'controls' });
  #dock;
  #warnings = new WarningList();
  #isBusy = true;
  /** @type {Wait} */
  #wait = { type: 'busy' };
  #timer = 0;

  /**
   * @param {import('../../../pkg/triptych.js').Playthrough} game
   * @param {import('../../element/play.js').SessionHost} host
   */
  constructor(game, host) {
    this.#game = game;
    this.#host = host;
    const { title, language } = game.info;
    this.#words = wordsFor(language);
    const makeButton = this.#button.bind(this);
    this.#sheet = new Sheet(title, this.#words, makeButton);
    this.#compass = new Compass(this.#words, makeButton);
    this.#bag = new Bag(this.#words, makeButton);
    const beside = element('div', { class: 'beside' }, this.#buttons, this.#bag.element);
    this.#dock = element('div', { class: 'dock', hidden: '' }, this.#compass.element, beside);
    this.element = element('section', { class: 'session adventure', lang: language ?? '' });
    this.elements = [this.element];
    this.element.ariaLabel = title || words.adventure;
    this.element.append(this.#warnings.element, this.#sheet.element, host.welcome, this.#dock);
    host.welcome.lang = words.language;
    this.element.append(
      element('div', { class: 'toolbar', part: 'toolbar', lang: words.language }, ...host.controls),
    );
  }

  /** Carries on from wherever the game stands. */
  run() {
    this.pause();
    if (this.#isBusy) this.#work();
  }

  pause() {
    clearTimeout(this.#timer);
  }

  /** The game has been taken to another moment. */
  reset() {
    this.#isBusy = true;
    this.#sheet.name('');
    this.#bag.fill([]);
  }

  close() {
    this.pause();
    this.#game.free();
  }

  focus() {
    this.#sheet.focus();
  }

  /** @param {string} text A name that is asked for, or a choice's label. */
  send(text) {
    if (this.#wait.type === 'line') return this.#answer({ type: 'line', text });
    const choices = this.#wait.type === 'choice' ? this.#wait.choices : [];
    const choice = choose(choices, text);
    if (!choice) throw failure('unexpected-input', `There is no “${text}” to press here.`);
    this.#answer({ type: 'choice', id: choice.id });
  }

  /** @type {MakeButton} */
  #button({ id, label }, className = '') {
    return button(
      this.#words.typeset(label),
      () => this.#answer({ type: 'choice', id }),
      className,
    );
  }

  /** @param {Input} input */
  #answer(input) {
    if (this.#isBusy) return;
    this.#game.input(input);
    this.#host.onMove();
    this.#isBusy = true;
    this.run();
  }

  #work() {
    // The button that was pressed is about to go, and the focus with it.
    const hadFocus = this.element.matches(':focus-within');
    let fault;
    try {
      const { updates, wait } = this.#game.step();
      for (const update of updates) this.#show(update);
      this.#await(wait);
    } catch (error) {
      // The player hears of a crash by itself, and closes this.
      if (codeOf(error) === 'internal') return;
      fault = error;
      this.#sheet.announce('fault', messageOf(error));
      this.#await({ type: 'ended' });
    }
    if (hadFocus && !this.element.matches(':focus-within')) this.focus();
    this.#host.onStep(this.#wait, fault);
  }

  /** @param {Update} update */
  #show(update) {
    switch (update.type) {
      case 'status':
        return this.#sheet.name(update.location);
      case 'clear':
        return this.#sheet.clear();
      case 'text':
        return this.#sheet.print(update.runs);
      case 'milestone':
        return this.#sheet.announce(update.kind, update.message);
      case 'inventory':
        return this.#bag.fill(update.objects);
      case 'warning':
        return this.#warnings.add(update.message);
    }
  }

  /** @param {Wait} wait */
  #await(wait) {
    this.#wait = wait;
    this.#isBusy = wait.type === 'busy';
    this.element.ariaBusy = String(this.#isBusy);
    if (this.#isBusy) {
      if (!this.#game.isHeld()) this.#timer = window.setTimeout(() => this.#work());
      return;
    }
    const choices = wait.type === 'choice' ? wait.choices : [];
    this.#sheet.credit(this.#game.standing()?.canUndo ? undefined : this.#game.info.author);
    this.#sheet.offer(choices);
    if (wait.type === 'line') {
      this.#sheet.ask(wait.maxLength, (text) => this.#answer({ type: 'line', text }));
    }
    if (wait.type === 'ended') this.#sheet.offerReplay(this.#host.startAgain);
    this.#compass.offer(choices);
    this.#bag.offer(choices);
    const buttons = choices.filter(({ kind }) => !PLACED.has(kind));
    this.#buttons.replaceChildren(...buttons.map((choice) => this.#button(choice)));
    const isEmpty = !buttons.length && this.#compass.element.hidden && this.#bag.element.hidden;
    this.#dock.hidden = isEmpty || this.#sheet.isOver;
    this.#bag.revealNewest();
  }
}
