// A window of running text, with its prompt.

import { words } from '../../i18n/index.js';
import { requestsOf } from '../../runner.js';
import { paint } from '../runs.js';
import { CommandLine } from './command-line.js';
import { Pages } from './pages.js';
import { Scroller } from './scroller.js';

/** @import { Request, State, Update } from '../../../pkg/triptych.js' */

export class TextView {
  hasText = false;
  #host;
  /** The next step draws it from nothing, and may tell of many turns. */
  #isBlank = true;
  /** Nothing has been drawn yet, so the commands in the text are from before a reload. */
  #isNew = true;
  /** The ids of the links that can be pressed now. @type {number[]} */
  #links = [];

  /** @param {import('../screen.js').ViewHost} host */
  constructor(host) {
    const { game, id, isMain, screen, answer } = (this.#host = host);
    this.commandLine = new CommandLine(
      answer,
      (key) => (!screen.menu || key.startsWith('Page')) && this.scroller.turnPageWith(key),
    );
    this.pages = new Pages(isMain ? game.info : undefined, this.commandLine.element);
    this.scroller = new Scroller(this.pages, isMain ? words.storyText : words.sideText(id));
    this.element = this.scroller.element;
    this.element.classList.toggle('side', !isMain);
    this.element.addEventListener('click', ({ target }) => {
      const link = target instanceof HTMLButtonElement ? Number(target.dataset.choice) : NaN;
      if (this.#links.includes(link)) answer({ type: 'choice', id: link }, id);
    });
  }

  get rows() {
    return this.pages.rows;
  }

  focus() {
    this.commandLine.focus();
  }

  reset() {
    this.#paint({});
    this.pages.reset();
    this.commandLine.reset();
    this.scroller.follow();
    this.#isBlank = true;
  }

  startReply() {
    this.pages.startReply();
    this.scroller.follow();
  }

  /** @param {Update} update */
  show(update) {
    if (update.type === 'box') this.pages.addBox(update.rows);
    if (update.type === 'clear') {
      this.#paint(update);
      // The story's own text is kept above, and a side window's is of no more use.
      if (!this.#host.isMain) this.pages.reset();
      this.pages.newPage(update);
    }
    if (update.type !== 'text') return;
    this.hasText ||= update.runs.some(({ text }) => text.trim());
    this.pages.print(update.runs);
    for (const { text, style } of this.#isNew ? update.runs : [])
      if (style?.input) this.commandLine.remember(text);
  }

  /**
   * @param {Request[]} own
   * @param {State} state
   */
  request(own, state) {
    if (this.#isBlank) this.pages.findReply();
    this.#isBlank = this.#isNew = false;
    this.#links = own.flatMap((it) => (it.type === 'choice' ? it.choices.map(({ id }) => id) : []));
    const typed = own.find((it) => it.type === 'line' || it.type === 'key');
    const hasTimer = requestsOf(state).some(({ type }) => type === 'timer');
    if (state.type === 'busy') this.commandLine.queueInput();
    else this.commandLine.request(typed, hasTimer);
  }

  /** @param {HTMLElement} row */
  showMenuRow(row) {
    this.pages.dropRedrawn();
    this.scroller.keepInSight(row);
  }

  /** @param {{ foreground?: string, background?: string }} colours The main window's are the whole screen's. */
  #paint(colours) {
    paint(this.#host.isMain ? this.#host.screen.element : this.element, colours);
  }
}
