// A game's windows: a view for each, laid out as the game asks.

import { requestsOf } from '../runner.js';
import { element } from '../ui/dom.js';
import { words } from '../i18n/index.js';
import { GridView } from './grid/view.js';
import { MenuButtons } from './menu.js';
import { TextView } from './text/view.js';

/** @import { Cursor, Input, Layout, Request, Run, State, Update, WindowKind } from '../../pkg/triptych.js' */

/** The layout, and the main window in it. @typedef {[Layout, number | null]} Windows */

/**
 * What a view needs of the session.
 * @typedef {object} Host
 * @property {import('../../pkg/triptych.js').Playthrough} game
 * @property {import('../ui/toolbar.js').Toolbar} toolbar
 * @property {(input: Input, window?: number) => void} answer
 * @property {(problem: string) => void} report
 * @property {() => unknown} startAgain
 */

/** @typedef {Host & { id: number, isMain: boolean, screen: Screen }} ViewHost */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(update: Update) => unknown} show
 * @property {(own: Request[], state: State, fault?: unknown) => void} request
 * @property {() => void} reset For another moment of the game.
 * @property {string[]} [lines] All that it says, if that is not running text.
 * @property {{ runs: Run[][], shown: Element[] }} [rows] Fixed-pitch rows, which may be a menu.
 * @property {(row: HTMLElement) => void} [showMenuRow]
 * @property {(cursor?: Cursor) => { row: Element, column: number } | undefined} [locate] Where typing goes in it.
 * @property {(event: MouseEvent) => { x: number, y: number } | undefined} [pointAt]
 * @property {() => void} [focus]
 * @property {() => void} [close]
 */

/** Narrower than this, a canvas's own text is too small to read. */
const LEGIBLE_WIDTH = 560;

/** @type {Partial<Record<WindowKind, new (host: ViewHost) => View>>} */
const VIEWS = { text: TextView, caption: TextView, grid: GridView };

/** @param {Layout} layout @returns {Extract<Layout, { type: 'window' }>[]} */
const windowsIn = (layout) =>
  layout.type === 'split' ? layout.children.flatMap(windowsIn) : [layout];

/**
 * Fetches the views that few games need, if this one does.
 * @param {Windows} windows
 */
export async function loadViews([layout]) {
  const kinds = windowsIn(layout).map(({ kind }) => kind);
  if (kinds.includes('graphics'))
    VIEWS.graphics = (await import('./graphics/canvas.js')).CanvasView;
  if (kinds.includes('choices')) VIEWS.choices = (await import('./choices/view.js')).ChoicesView;
}

export class Screen {
  element = element('div', { class: 'story' });
  /** As they were last arranged. @type {Windows | undefined} */
  windows;
  #host;
  #menu;
  /** @type {Map<number, View>} */
  #views = new Map();
  /** @type {Request[]} */
  #requests = [];
  /** The graphics window whose text the main one repeats. @type {View | undefined} */
  #canvas;
  /** Whether the reader wants that text shown too. @type {boolean | undefined} */
  #wantsText;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#menu = new MenuButtons(host);
    this.element.lang = host.game.info.language ?? host.game.shortcuts().language ?? '';
  }

  /** The main window's, if that is one of running text. */
  get text() {
    const main = this.#views.get(this.windows?.[1] ?? -1);
    return main instanceof TextView ? main : undefined;
  }

  get commandLine() {
    return this.text?.commandLine;
  }

  /** Present while a key is awaited at one. */
  get menu() {
    return this.#menu.current;
  }

  get isCanvasAlone() {
    return this.element.classList.contains('canvas-alone');
  }

  /** All that is written besides running text. */
  get lines() {
    return [...this.#views.values()].flatMap((view) => view.lines ?? []);
  }

  get #texts() {
    return [...this.#views.values()].filter((view) => view instanceof TextView);
  }

  /** @param {Windows} windows Their views have been loaded. */
  arrange(windows) {
    const [[layout, main], old] = [windows, this.#views];
    const all = windowsIn(layout);
    const viewOf = (/** @type {(typeof all)[0]} */ { id, kind }) => {
      const Kind = /** @type {new (host: ViewHost) => View} */ (VIEWS[kind]);
      return old.get(id) ?? new Kind({ ...this.#host, id, isMain: id === main, screen: this });
    };
    [this.windows, this.#views] = [windows, new Map(all.map((it) => [it.id, viewOf(it)]))];
    for (const [id, view] of old) if (!this.#views.has(id)) view.close?.();
    const hasCaption = all.some(({ id, kind }) => id === main && kind === 'caption');
    this.#canvas = this.#views.get(
      all.find(({ kind }) => hasCaption && kind === 'graphics')?.id ?? -1,
    );
    // Moving an element drops its focus.
    const hadFocus = this.element.matches(':focus-within');
    const isColumn = layout.type === 'split' && layout.axis === 'column';
    this.element.replaceChildren(
      ...(isColumn ? layout.children : [layout]).map((it) => this.#place(it)),
    );
    this.element.classList.toggle('story', Boolean(this.text));
    if (hadFocus) this.focus();
  }

  /**
   * @param {Layout} layout
   * @returns {HTMLElement}
   */
  #place(layout) {
    const placed =
      layout.type === 'split'
        ? element(
            'div',
            { class: `split ${layout.axis}` },
            ...layout.children.map((it) => this.#place(it)),
          )
        : /** @type {View} */ (this.#views.get(layout.id)).element;
    const { size } = layout;
    placed.dataset.size = typeof size === 'string' ? size : 'percent';
    if (typeof size !== 'string') placed.style.setProperty('--percent', `${size.percent}%`);
    return placed;
  }

  close() {
    for (const view of this.#views.values()) view.close?.();
  }

  reset() {
    for (const view of this.#views.values()) view.reset();
  }

  focus() {
    const asking = this.#requests.find((it) => it.type === 'line' || it.type === 'key');
    const [own, main] = [asking?.window, this.windows?.[1]].map((id) => this.#views.get(id ?? -1));
    (own?.focus ? own : main)?.focus?.();
  }

  startReply() {
    for (const view of this.#texts) view.startReply();
  }

  bringIntoView() {
    for (const view of this.#texts) view.scroller.bringIntoView();
  }

  /**
   * Says whether there is such a window.
   * @param {number} window
   * @param {Update} update
   */
  show(window, update) {
    this.#views.get(window)?.show(update);
    if (update.type === 'canvas') this.#fitCanvas();
    return this.#views.has(window);
  }

  /**
   * @param {State} state
   * @param {{ isAtMore: boolean, fault?: unknown }} circumstances
   */
  request(state, { isAtMore, fault }) {
    const requests = (this.#requests = requestsOf(state));
    for (const [id, view] of this.#views) {
      const own = requests.filter((it) => 'window' in it && it.window === id);
      // A window with no field of its own is typed in with the main one's.
      const lent = requests.filter((it) => 'window' in it && !this.#views.get(it.window)?.focus);
      view.request(view === this.text ? [...own, ...lent] : own, state, fault);
    }
    if (state.type === 'busy' || !this.commandLine) return;
    this.element.dataset.wait = isAtMore ? 'more' : this.commandLine.awaited;
    this.#placeCommandLine();
    // With a timer it may be an action game, and with a mouse the game wants its own cells clicked.
    const mayBeMenu = requests.length === 1 && requests[0].type === 'key' && !isAtMore;
    this.#menu.offer(mayBeMenu ? [...this.#views.values()] : []);
    this.element.classList.toggle('at-menu', Boolean(this.menu));
  }

  /** Presses the next key on the way to a menu's item, and says whether there was one. */
  walkMenu() {
    return this.#menu.walk();
  }

  /** The reader's settings or the player's size have changed. */
  layOut() {
    this.#fitCanvas();
    this.bringIntoView();
  }

  #fitCanvas() {
    if (this.#canvas && !this.#canvas.element.hidden) {
      const isNarrow = this.element.clientWidth < LEGIBLE_WIDTH;
      const showsText = this.#wantsText ?? (isNarrow && Boolean(this.text?.hasText));
      this.element.classList.toggle('canvas-alone', !showsText);
      const choose = (/** @type {boolean} */ isOn) => {
        this.#wantsText = isOn;
        this.#fitCanvas();
      };
      this.#host.toolbar.offerSwitch(words.text, choose).ariaPressed = String(showsText);
    }
    this.#placeCommandLine();
  }

  #placeCommandLine() {
    const line = this.commandLine?.line;
    const view = this.isCanvasAlone ? this.#canvas : this.#views.get(line?.window ?? -1);
    this.commandLine?.placeIn(line && view?.locate?.(line.cursor));
  }

  /**
   * The place of a click that the game is waiting for.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    for (const { window, area } of this.#requests.filter((it) => it.type === 'click')) {
      const point = this.#views.get(window)?.pointAt?.(event);
      const [x, y] = point ? [point.x - area.x, point.y - area.y] : [-1, -1];
      if (point && x >= 0 && y >= 0 && x < area.width && y < area.height)
        return { ...point, window };
    }
  }
}
