// A window of running text, with its prompt.

import { fill, words } from '../../../i18n/index.js';
import { requestsOf } from '../../requests.js';
import { paint } from '../runs.js';
import { CommandLine } from './command-line.js';
import { Pages } from './pages.js';
import { Scroller } from './scroller.js';

/** @import { Request, State, Update } from '../../../../pkg/triptych.js' */

export class TextView {
  hasText = false;
  #host;
  /** The next step draws it from nothing, and may tell of many turns. */
  #isBlank = true;
  /** Nothing has been drawn yet, so the commands in the text are from before a reload. */
  #isNew = true;
  /** The ids of the links that can be pressed now. @type {number[]} */
  #links = [];
  /** @type {{ foreground?: string, background?: string }} */
  #colours = {};

  /** @param {import('../screen.js').ViewHost} host */
  constructor(host) {
    const { aids, info, isMain, screen, answer } = (this.#host = host);
    this.commandLine = new CommandLine(
      answer,
      (key) => (!screen.menus.current || key.startsWith('Page')) && this.scroller.turnPageWith(key),
      (text) => aids.commandsIn(text) ?? void host.refuse(words.isTranscript),
    );
    const isFirstMain = isMain && !screen.text;
    this.pages = new Pages(isFirstMain ? info : undefined, this.commandLine.element);
    this.scroller = new Scroller(this.pages, () => (host.isMain ? screen.grids : []));
    this.element = this.scroller.element;
    this.element.addEventListener('click', ({ target }) => {
      const link = target instanceof HTMLButtonElement ? Number(target.dataset.choice) : NaN;
      if (this.#links.includes(link)) answer({ type: 'choice', id: link }, host.id);
    });
  }

  /**
   * @param {number} id
   * @param {boolean} isMain
   */
  become(id, isMain) {
    Object.assign(this.#host, { id, isMain });
    this.scroller.label = isMain ? words.storyText : fill(words.sideText, { number: id });
    this.element.classList.toggle('side', !isMain);
    this.#paint(this.#colours);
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
    if (update.type === 'figure')
      this.pages.addFigure(this.#host.game.resource(update.resource), update);
    if (update.type === 'picture')
      this.pages.addPicture(update, () => this.#host.game.resource(update.resource));
    if (update.type === 'flow-break') this.pages.breakFlow();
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
      if (style?.input) this.commandLine.remember(text.replaceAll('\n', ''));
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
    if (state.type === 'busy') return;
    this.commandLine.request(typed, hasTimer);
    this.scroller.awaitsLine = typed?.type === 'line' && !typed.cursor;
    if (typed?.type === 'key') this.pages.dropRedrawn();
  }

  /** @param {HTMLElement} row */
  showMenuRow(row) {
    this.scroller.keepInSight(row);
  }

  /** @param {{ foreground?: string, background?: string }} colours The main window's are the whole screen's. */
  #paint(colours) {
    const { isMain, screen } = this.#host;
    this.#colours = colours;
    paint(this.element, isMain ? {} : colours);
    if (isMain) paint(screen.element, colours);
  }
}
