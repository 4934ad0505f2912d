// A story or an adventure on the page: draws each step in its windows, and turns what the reader
// does there into inputs.

import { words } from '../../i18n/index.js';
import { during, onAbort } from '../../lifetime.js';
import { element, isTouchScreen } from '../../ui/dom.js';
import { Notice } from '../../ui/notice.js';
import { Toolbar } from '../../ui/toolbar.js';
import { isUnderWay, requestIn } from '../requests.js';
import { listenToPointer } from '../windows/pointer.js';
import { Screen, loadViews } from '../windows/screen.js';

/** @import { Input, Output, State } from '../../../pkg/triptych.js' */

export class StoryView {
  element = element('section', { class: 'session' });
  notice = new Notice(() => this.focus());
  toolbar = new Toolbar(() => this.giveBackFocus());
  /** Present while a full canvas is being read. The next key is then ours. @type {(() => void) | undefined} */
  #releaseMore;
  /** Each problem is told only once. @type {Set<string>} */
  #reported = new Set();
  #game;
  #context;
  #inputs;
  #pause;

  /**
   * @param {import('./opening.js').Opening} opening
   * @param {import('../features/context.js').BasicContext} context
   * @param {ReturnType<typeof import('./inputs.js').inputsOf>} inputs
   * @param {{ pause(): () => void, changeReader(): void }} actions
   */
  constructor({ game, info, windows, reader }, context, inputs, { pause, changeReader }) {
    const { on, emit, signal } = context;
    this.#game = game;
    this.#context = context;
    this.#inputs = inputs;
    this.#pause = pause;
    const screen = (this.screen = new Screen({
      game,
      info,
      reader,
      changeReader,
      aids: game.aids(),
      toolbar: this.toolbar,
      readAloud: (text) => emit('speak', text),
      answer: (input, window) => this.#answer(input, window),
      report: (problem) => this.report(problem),
      refuse: (problem) => context.notice.show(problem),
      startAgain: inputs.startOver,
    }));
    listenToPointer(screen, {
      link: (id, label, window) => this.#answer({ type: 'link', id, label }, window),
      click: (event, buttons) => this.#click(event, buttons),
      tapWord: (event) => emit('tap', event).includes(true),
      focus: () => this.focus(),
      refocus: () => this.giveBackFocus(),
    });
    this.element.ariaLabel = info.title || words[info.kind];
    this.element.append(screen.element, this.notice.element, this.toolbar.element);
    for (const type of ['keydown', 'click'])
      this.element.addEventListener(type, (event) => emit('press', event), true);
    this.#arrange(windows);

    on('move', () => screen.startReply());
    on('jump', (isMove) => {
      this.notice.hide();
      this.#endMore();
      if (isMove) screen.startReply();
      else screen.reset();
    });
    on('fault', (error) => this.#request({ type: 'ended' }, error));
    on('layout', () => screen.layOut());
    on('rest', ({ isIdle }) => {
      this.element.ariaBusy = String(!isIdle || (game.isBusy() && !this.isAtMore));
      screen.bringIntoView();
    });
    onAbort(signal, () => screen.close());
  }

  get isAtMore() {
    return Boolean(this.#releaseMore);
  }

  focus() {
    if (!this.#context.emit('focus').includes(true)) this.screen.focus();
  }

  /** A phone's keyboard comes up only when the text is tapped. @param {HTMLElement} [opener] */
  giveBackFocus(opener) {
    if (isTouchScreen()) opener?.focus({ preventScroll: true });
    else this.focus();
  }

  /** @param {string} problem */
  report(problem) {
    if (!this.#reported.has(problem) && this.#game.state().type !== 'ended')
      this.notice.show(problem);
    this.#reported.add(problem);
  }

  /** Fetches whatever it takes to show a step, and shows it. @param {Output} output */
  async draw(output) {
    const { emit, fetchPart, signal } = this.#context;
    this.element.ariaBusy = 'true';
    const windows = this.#game.takeLayout();
    const views = windows && fetchPart(() => loadViews(windows));
    await during(signal, Promise.all([views, ...emit('output', output)]));
    if (windows) this.#arrange(windows);
    for (const { window, update } of output.updates) {
      if (this.screen.show(window, update)) continue;
      // Text that is on show is paged by its own window.
      if (update.type === 'more' && this.screen.isCanvasAlone) this.#releaseMore ??= this.#pause();
      if (update.type === 'warning') console.warn(update.message);
      emit('update', update);
    }
    const window = this.screen.windows?.[1] ?? 0;
    this.#request(
      this.isAtMore ? { type: 'waiting', requests: [{ type: 'key', window }] } : output.state,
    );
  }

  /** @param {import('../windows/screen.js').Windows} windows Windows with their views loaded. */
  #arrange(windows) {
    this.screen.arrange(windows);
    this.element.classList.toggle('adventure', !this.screen.commandLine);
  }

  /**
   * @param {State} state
   * @param {unknown} [fault]
   */
  #request(state, fault) {
    const { screen, toolbar } = this;
    // The windows keep their last request meanwhile, so that the reader can type ahead.
    const shown = isUnderWay(state) ? /** @type {const} */ ({ type: 'busy' }) : state;
    screen.request(shown, { isAtMore: this.isAtMore, fault });
    this.#context.emit('request', state);
    if (shown.type === 'busy' || !screen.commandLine) return;
    toolbar.showMenus(requestIn(state, 'menu')?.menus ?? [], (id, item) =>
      this.#answer({ type: 'menu', id, item, text: screen.commandLine?.takeLine() }),
    );
    if (screen.isCanvasAlone)
      toolbar.offer(words.continue, () => screen.commandLine?.pressKey(' ')).className = 'continue';
    if (state.type !== 'ended') return;
    /** @type {import('../../ui/notice.js').Action[]} */
    const actions = [{ label: words.startAgain, action: this.#inputs.startOver }];
    if (fault && this.#context.offers('undo') && this.#game.current()?.canUndo)
      actions.unshift({ label: words.undo, action: this.#inputs.undo, className: 'primary' });
    this.notice.insist(fault ?? words.ended, actions);
  }

  /**
   * @param {Input} input
   * @param {number} [window]
   */
  #answer(input, window) {
    if (this.isAtMore) {
      this.#endMore();
      return this.#request(this.#game.state());
    }
    const isTyped = this.screen.commandLine && (input.type === 'line' || input.type === 'key');
    const given = isTyped ? this.#inputs.type(input, window) : this.#inputs.answer(input, window);
    given.catch((error) => this.#context.notice.show(error));
  }

  #endMore() {
    this.#releaseMore?.();
    this.#releaseMore = undefined;
  }

  /**
   * Says whether the click was used.
   * @param {MouseEvent} event
   * @param {number} buttons
   */
  #click(event, buttons) {
    const point = this.isAtMore ? { x: 0, y: 0, window: 0 } : this.screen.pointAt(event);
    if (!point || event.target instanceof HTMLInputElement) return false;
    this.giveBackFocus();
    const { x, y, window } = point;
    const text = this.isAtMore ? '' : this.screen.commandLine?.takeLine();
    this.#answer({ type: 'click', x, y, buttons, double: event.detail === 2, text }, window);
    return true;
  }
}
