// What a story is shown on: a grid above flowing text or, in version 6, a canvas. The flowing text
// is there for screen readers even then, and can be put on show under the canvas.

import { element } from '../ui/dom.js';
import { words } from '../i18n/index.js';
import { CanvasView } from './graphics/canvas.js';
import { findMenu, offerMenu } from './menu.js';
import { Reader } from './text/scroller.js';
import { paint } from './runs.js';
import { TextView } from './text/view.js';
import { TopView } from './grid/view.js';

/** @import { Update, Wait } from '../../api/index.js' */

/** Narrower than this, the canvas's own text is too small to read. */
const LEGIBLE_WIDTH = 560;

export class Stage {
  top = new TopView();
  #canvas;
  #toolbar;
  #commandLine;
  /** @type {Wait} */
  #wait = { type: 'busy' };
  /** Whether the player wants the text shown beside a canvas. @type {boolean | undefined} */
  #wantsText;
  #hasText = false;
  /** Present while a key is awaited at one. @type {import('./menu.js').TextMenu | undefined} */
  menu;
  #withdrawMenu = () => {};
  /** Called with the keys that choose an item of that. @type {(keys: Generator<string>) => void} */
  onChoose = () => {};

  /**
   * @param {import('../../pkg/triptych.js').Playthrough} game
   * @param {import('./text/command-line.js').CommandLine} commandLine
   * @param {import('../ui/toolbar.js').Toolbar} toolbar
   * @param {() => void} onBadPicture
   */
  constructor(game, commandLine, toolbar, onBadPicture) {
    const { info } = game;
    this.#commandLine = commandLine;
    this.#toolbar = toolbar;
    this.text = new TextView(info, commandLine.element);
    this.reader = new Reader(this.text);
    this.#canvas = new CanvasView(game, { onResize: () => this.layOut(), onFailure: onBadPicture });
    this.element = element('div', {
      class: 'story',
      lang: info.language ?? game.shortcuts().language ?? '',
    });
    this.element.append(this.top.element, this.#canvas.element, this.reader.element);
  }

  get isCanvasAlone() {
    return this.element.classList.contains('canvas-alone');
  }

  /** All that is written above the text, or on the canvas besides it. */
  get lines() {
    return [...this.top.lines, ...this.#canvas.captions];
  }

  close() {
    this.#canvas.close();
  }

  reset() {
    paint(this.element, {});
    this.top.reset();
    this.text.reset();
  }

  /** @param {Update} update */
  show(update) {
    switch (update.type) {
      case 'text':
        this.#hasText ||= update.runs.some(({ text }) => text.trim());
        return this.text.print(update.runs);
      case 'clear':
        paint(this.element, update);
        return this.text.newPage(update);
      case 'box':
        return this.text.addBox(update.rows);
      case 'status':
        return this.top.showStatus(update);
      case 'grid':
        return this.top.showGrid(update);
      case 'canvas':
        this.#canvas.show(update);
        return this.layOut();
    }
  }

  /**
   * @param {Wait} wait
   * @param {boolean} isPaused
   */
  await(wait, isPaused) {
    this.#wait = wait;
    if (wait.type !== 'busy') this.element.dataset.wait = isPaused ? 'more' : wait.type;
    this.top.await(wait);
    this.#commandLine.await(wait, this.#typingCell());
    if (wait.type === 'busy') return;
    this.#withdrawMenu();
    [this.menu, this.#withdrawMenu] = [undefined, () => {}];
    // With a clock it may be an action game, and with a mouse the story wants its own cells clicked.
    if (wait.type === 'key' && !wait.timeout && !wait.mouse && !isPaused) this.#lookForMenu();
    this.element.classList.toggle('at-menu', Boolean(this.menu));
  }

  #lookForMenu() {
    for (const view of [this.top, this.text]) {
      const { runs, shown } = view.rows;
      this.menu = findMenu(runs);
      if (!this.menu) continue;
      if (view === this.text) this.text.dropRedrawn();
      this.#withdrawMenu = offerMenu(this.menu, shown, this.onChoose);
      const current = /** @type {HTMLElement} */ (shown[this.menu.items[this.menu.current].row]);
      if (view === this.top)
        view.element.scrollTop = current.offsetTop - view.element.clientHeight / 2;
      else this.reader.keepInSight(current);
      return;
    }
  }

  layOut() {
    if (!this.#canvas.element.hidden) {
      const isNarrow = this.element.clientWidth < LEGIBLE_WIDTH;
      const showsText = this.#wantsText ?? (isNarrow && this.#hasText);
      this.element.classList.toggle('canvas-alone', !showsText);
      const choose = (/** @type {boolean} */ isOn) => {
        this.#wantsText = isOn;
        this.layOut();
      };
      this.#toolbar.offerSwitch(words.text, choose).ariaPressed = String(showsText);
    }
    this.#commandLine.placeIn(this.#typingCell());
  }

  /**
   * The place of a click that the story is waiting for.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    const area = 'mouse' in this.#wait && this.#wait.mouse;
    const point = this.#canvas.pointAt(event) ?? this.top.pointAt(event);
    if (!area || !point) return undefined;
    const [x, y] = [point.x - area.x, point.y - area.y];
    return x >= 0 && y >= 0 && x < area.width && y < area.height ? point : undefined;
  }

  #typingCell() {
    if (this.#wait.type !== 'line') return undefined;
    return this.isCanvasAlone ? this.#canvas.locate() : this.top.locate(this.#wait.cursor);
  }
}
