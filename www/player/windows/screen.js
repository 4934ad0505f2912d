// A game's windows: a view for each, laid out as the game asks.

import { fetched } from '../../../api/parts.js';
import { requestsOf } from '../requests.js';
import { element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { GridView } from './grid/view.js';
import { layOutWindows, nameWindow } from './layout.js';
import { MenuButtons } from './menu.js';
import { TextView } from './text/view.js';

/** @import { Cursor, Input, Layout, Request, Run, State, Update, WindowKind } from '../../../pkg/triptych.js' */

/** The layout, and the main window in it. @typedef {[Layout, number | null]} Windows */

/**
 * What a view needs of the game.
 * @typedef {object} Host
 * @property {Pick<import('../../../pkg/triptych.js').Playthrough, 'resource' | 'current' | 'results'>} game
 * @property {import('../../../pkg/triptych.js').Aids} aids
 * @property {import('../../../pkg/triptych.js').Info} info
 * @property {import('../../ui/toolbar.js').Toolbar} toolbar
 * @property {(input: Input, window?: number) => void} answer
 * @property {(problem: string) => void} report Tells of a problem with the story, only once.
 * @property {(reason: string) => void} refuse Tells why what the reader has done is not taken.
 * @property {() => unknown} startAgain
 * @property {import('../features/classroom/reader.js').Reader} [reader] On a shared device.
 * @property {() => void} changeReader
 * @property {(text: string) => void} readAloud
 */

/** @typedef {Host & { id: number, isMain: boolean, screen: Screen }} ViewHost */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(update: Update) => unknown} show
 * @property {(own: Request[], state: State, fault?: unknown) => void} request
 * @property {() => void} reset Clears the view for another moment of the game.
 * @property {string[]} [lines] All that it says, if that is not running text.
 * @property {{ runs: Run[][], shown: Element[] }} [rows] Fixed-pitch rows, which may be a menu.
 * @property {(row: HTMLElement) => void} [showMenuRow]
 * @property {(cursor?: Cursor) => { row: Element, column: number } | undefined} [locate] Where typing goes in it.
 * @property {(event: MouseEvent) => { x: number, y: number } | undefined} [pointAt]
 * @property {(isOmitted: boolean) => void} [omitText] Another window shows its running text.
 * @property {(id: number, isMain: boolean) => void} [become] The view is for this window from now on.
 * @property {() => void} [focus]
 * @property {() => void} [close]
 */

/** Narrower than this, a canvas's own text is too small to read. */
const LEGIBLE_WIDTH = 560;

class BlankView {
  element = element('div');
  show() {}
  request() {}
  reset() {}
}

/** @type {Partial<Record<WindowKind, new (host: ViewHost) => View>>} */
const VIEWS = {
  text: TextView,
  side: TextView,
  caption: TextView,
  grid: GridView,
  blank: BlankView,
};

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
    VIEWS.graphics ??= (await fetched(import('./graphics/canvas.js'))).CanvasView;
  if (kinds.includes('choices'))
    VIEWS.choices ??= (await fetched(import('./choices/view.js'))).ChoicesView;
}

export class Screen {
  element = element('div', { class: 'story' });
  /** The windows as they were last arranged. @type {Windows | undefined} */
  windows;
  #host;
  /** @type {Map<number, View>} */
  #views = new Map();
  /** @type {Request[]} */
  #requests = [];
  #typedIn = 0;
  /** The graphics window whose text the main one repeats. @type {View | undefined} */
  #canvas;
  /** Whether the reader wants that text shown too. @type {boolean | undefined} */
  #wantsText;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.menus = new MenuButtons(host);
    this.element.lang = host.info.language ?? host.aids.shortcuts().language ?? '';
  }

  /** The main window's view, if that is one of running text. */
  get text() {
    const main = this.#views.get(this.windows?.[1] ?? -1);
    return main instanceof TextView ? main : undefined;
  }

  /** The command line of the window which last asked for typing, if it has one, and else the main one's. */
  get commandLine() {
    const view = this.#views.get(this.#typedIn);
    return (view instanceof TextView ? view : this.text)?.commandLine;
  }

  get isCanvasAlone() {
    return this.element.classList.contains('canvas-alone');
  }

  /** All that is written besides running text. */
  get lines() {
    return [...this.#views.values()].flatMap((view) => view.lines ?? []);
  }

  get grids() {
    return [...this.#views.values()].filter((view) => view instanceof GridView);
  }

  get #texts() {
    return [...this.#views.values()].filter((view) => view instanceof TextView);
  }

  /** @param {Windows} windows Windows whose views have been loaded. */
  arrange(windows) {
    const [[layout, main], old] = [windows, this.#views];
    const all = windowsIn(layout);
    // A story that opens its main window afresh goes on below what has been read.
    const lastMain = this.windows?.[1] ?? 0;
    if (main && !old.has(main) && this.text && !all.some(({ id }) => id === lastMain)) {
      old.set(main, this.text);
      old.delete(lastMain);
    }
    const viewOf = (/** @type {(typeof all)[0]} */ { id, kind, rock }) => {
      const Kind = /** @type {new (host: ViewHost) => View} */ (VIEWS[kind]);
      const view =
        old.get(id) ?? new Kind({ ...this.#host, id, isMain: id === main, screen: this });
      view.become?.(id, id === main);
      nameWindow(view.element, kind, rock);
      return view;
    };
    [this.windows, this.#views] = [windows, new Map(all.map((it) => [it.id, viewOf(it)]))];
    for (const [id, view] of old) if (!this.#views.has(id)) view.close?.();
    const hasCaption = all.some(({ id, kind }) => id === main && kind === 'caption');
    this.#canvas = this.#views.get(
      all.find(({ kind }) => hasCaption && kind === 'graphics')?.id ?? -1,
    );
    // Moving an element drops its focus.
    const hadFocus = this.element.matches(':focus-within');
    layOutWindows(this.element, layout, (id) => /** @type {View} */ (this.#views.get(id)).element);
    this.element.classList.toggle('story', Boolean(this.text));
    if (hadFocus && !this.element.matches(':focus-within')) this.focus();
    if (this.element.querySelector('.aside')) this.#offerToHide();
  }

  /** On a small screen, the story may need all the room. */
  #offerToHide() {
    const hide = (/** @type {boolean} */ isOn) => this.element.classList.toggle('alone', isOn);
    this.#host.toolbar.offerSwitch(words.storyAlone, hide, 'storyAlone');
  }

  close() {
    for (const view of this.#views.values()) view.close?.();
  }

  reset() {
    for (const view of this.#views.values()) view.reset();
  }

  focus() {
    const [own, main] = [this.#typedIn, this.windows?.[1]].map((id) => this.#views.get(id ?? -1));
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
    const [lastLine, hadFocus] = [this.commandLine, this.element.matches(':focus-within')];
    const typed = requests.filter((it) => it.type === 'line' || it.type === 'key');
    if (!typed.some((it) => it.window === this.#typedIn))
      this.#typedIn = typed[0]?.window ?? this.#typedIn;
    for (const [id, view] of this.#views) {
      const own = requests.filter((it) => 'window' in it && it.window === id);
      // A window with no field of its own is typed in with the main one's.
      const lent = requests.filter((it) => 'window' in it && !this.#views.get(it.window)?.focus);
      view.request(view === this.text ? [...own, ...lent] : own, state, fault);
    }
    if (state.type === 'busy' || !this.commandLine) return;
    if (hadFocus && lastLine !== this.commandLine) this.focus();
    this.element.dataset.wait = isAtMore ? 'more' : this.commandLine.awaited;
    this.#placeCommandLine();
    // With a timer it may be an action game, and with a mouse the game wants its own cells clicked.
    // A canvas whose text is repeated takes its clicks apart from that text.
    const isApart = (/** @type {Request} */ it) =>
      it.type === 'link' || (it.type === 'click' && this.#views.get(it.window) === this.#canvas);
    const asked = requests.filter((it) => !isApart(it));
    const mayBeMenu = asked.length === 1 && asked[0].type === 'key' && !isAtMore;
    this.menus.offer(mayBeMenu ? [...this.#views.values()] : []);
    this.element.classList.toggle('at-menu', Boolean(this.menus.current));
    this.menus.walk();
  }

  /**
   * What has been typed so far, for each window that wants to know and has not been told.
   * @returns {[Input, number][]}
   */
  typing() {
    return this.#requests
      .filter((it) => it.type === 'typing')
      .flatMap(({ window }) => {
        const view = this.#views.get(window);
        const text = (view instanceof TextView ? view : this.text)?.commandLine.share();
        return text === undefined ? [] : [[{ type: 'typing', text }, window]];
      });
  }

  /**
   * The link's window, if that is waiting for a link.
   * @param {Element} link
   */
  windowOfLink(link) {
    const windows = this.#requests.filter((it) => it.type === 'link').map((it) => it.window);
    return windows.find((id) => this.#views.get(id)?.element.contains(link));
  }

  /** The reader's settings or the player's size have changed. */
  layOut() {
    this.#fitCanvas();
    this.bringIntoView();
  }

  /** A grid has been scrolled. */
  followGrid() {
    this.#placeCommandLine();
    this.text?.scroller.offerMore();
  }

  #fitCanvas() {
    if (this.#canvas && !this.#canvas.element.hidden) {
      const isSmall = this.element.clientWidth < LEGIBLE_WIDTH || this.element.matches('.short *');
      const showsText = this.#wantsText ?? (isSmall && Boolean(this.text?.hasText));
      this.element.classList.toggle('canvas-alone', !showsText);
      this.#canvas.omitText?.(showsText);
      const choose = (/** @type {boolean} */ isOn) => {
        this.#wantsText = isOn;
        this.#fitCanvas();
      };
      this.#host.toolbar.offerSwitch(words.text, choose, 'text').ariaPressed = String(showsText);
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
