// A window of character cells, or a status line.

import { requestsOf } from '../../requests.js';
import { dress, element, scrollable } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';
import { hasMoreBelow, turnPage } from '../paging.js';
import { renderCells, renderRun, textOf } from '../runs.js';

/** @import { Cursor, Request, Run, State, Time, Update } from '../../../../pkg/triptych.js' */

export class GridView {
  #status = element('div', { class: 'status GridLine', hidden: '' });
  #grid = element('div', { class: 'grid', hidden: '' });
  element = scrollable('top', words.status);
  #caret = element('i', { class: 'cell-caret' });
  #hasOwnStatus = false;
  /** @type {Run[][]} */
  #rows = [];
  /** The cursor, or the marked item of a menu. @type {Element | undefined} */
  #keptInSight;
  #host;

  /** @param {import('../screen.js').ViewHost} host */
  constructor(host) {
    const { id, screen } = (this.#host = host);
    [this.#status.id, this.#grid.id] = [`status-${id}`, `grid-${id}`];
    const attributes = { part: 'status', 'aria-describedby': `status-${id} grid-${id}` };
    dress(this.element, attributes, [this.#status, this.#grid]);
    this.element.addEventListener('scroll', () => screen.followGrid());
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /** The grid's rows, as runs and as they are shown. */
  get rows() {
    return {
      runs: this.#grid.hidden ? [] : this.#rows,
      shown: [...(this.#grid.firstElementChild?.children ?? [])],
    };
  }

  /** All that it says. */
  get lines() {
    const parts = this.#status.hidden ? [] : [...this.#status.children].map((it) => it.textContent);
    const rows = this.#grid.hidden ? [] : this.#rows.map((row) => textOf(row).trim());
    return [parts.join(', '), ...rows].filter(Boolean);
  }

  reset() {
    this.#hasOwnStatus = false;
    this.#showGrid({ type: 'grid', columns: 0, rows: [] });
  }

  /** @param {Update} update */
  show(update) {
    if (update.type === 'status') this.#showStatus(update);
    if (update.type === 'grid') this.#showGrid(update);
  }

  /** @param {HTMLElement} row */
  showMenuRow(row) {
    this.#keptInSight = row;
    this.#reveal();
  }

  get hasMore() {
    const { runs, shown } = this.rows;
    return hasMoreBelow(this.element, shown[runs.findLastIndex((it) => textOf(it).trim())]);
  }

  /** @param {1 | -1} direction */
  turnPage(direction) {
    this.#keptInSight = undefined;
    turnPage(this.element, direction, Math.max(...this.rows.shown.map((it) => it.clientHeight)));
  }

  /** `scrollIntoView` would scroll the host page too. */
  #reveal() {
    if (!this.#keptInSight?.isConnected) return;
    const [box, room] = [this.#keptInSight, this.element].map((it) => it.getBoundingClientRect());
    const middle = (/** @type {DOMRect} */ it) => [it.x + it.width / 2, it.y + it.height / 2];
    const [across, down] = middle(box).map((it, axis) => it - middle(room)[axis]);
    if (box.top < room.top || box.bottom > room.bottom) this.element.scrollTop += down;
    if (box.left < room.left || box.right > room.right) this.element.scrollLeft += across;
  }

  /** @param {Extract<Update, { type: 'status' }>} status */
  #showStatus({ location, score, moves, time }) {
    this.#hasOwnStatus = true;
    const rest = time
      ? [clock(time)]
      : [fill(words.score, { score }), fill(words.moves, { moves })];
    this.#showParts([location, ...rest]);
  }

  /** @param {Extract<Update, { type: 'grid' }>} grid */
  #showGrid({ rows }) {
    this.#rows = rows;
    this.#draw(
      this.#hasOwnStatus || rows.length !== 1
        ? undefined
        : this.#host.aids.statusParts(this.#host.id),
    );
  }

  /**
   * Where a cell of the grid is, for typing there.
   * @param {Cursor | undefined} cursor
   */
  locate(cursor) {
    if (!cursor) return undefined;
    if (this.#grid.hidden) this.#draw();
    const row = this.#grid.firstElementChild?.children[cursor.row];
    return row && { row, column: cursor.column };
  }

  /**
   * Shows where a key would be typed, and makes the grid's cells clickable as they lie.
   * @param {Request[]} own
   * @param {State} state
   */
  request(own, state) {
    if (state.type === 'busy') return;
    if (own.some(({ type }) => type === 'click') && this.#grid.hidden) this.#draw();
    this.#caret.remove();
    const { type, cursor } = own.find((it) => it.type === 'key' || it.type === 'line') ?? {};
    // In an action game it would dart about.
    if (!cursor || requestsOf(state).some((it) => it.type === 'timer')) return;
    this.#caret.style.left = `${cursor.column}ch`;
    // A line is typed in a field, which has a caret of its own.
    this.#caret.style.visibility = type === 'line' ? 'hidden' : '';
    this.#grid.firstElementChild?.children[cursor.row]?.append(this.#caret);
    this.#keptInSight = this.#caret;
    this.#reveal();
  }

  /**
   * The cell under the mouse, which may lie outside the grid.
   * @param {MouseEvent} event
   */
  pointAt({ target, detail, clientX, clientY }) {
    const box = this.#grid.firstElementChild?.getBoundingClientRect();
    if (!box) return undefined;
    // A link that is pressed from a keyboard gives no position.
    const link = detail === 0 && target instanceof Element && target.getBoundingClientRect();
    const [x, y] = link ? [link.x + link.width / 2, link.y + link.height / 2] : [clientX, clientY];
    return {
      x: Math.floor(((x - box.left) / box.width) * textOf(this.#rows[0]).length),
      y: Math.floor(((y - box.top) / box.height) * this.#rows.length),
    };
  }

  /** @param {string[]} [parts] The parts of a status line that is to be set as words, and not as cells. */
  #draw(parts) {
    if (parts) this.#showParts(parts);
    else if (!this.#hasOwnStatus) this.#status.hidden = true;
    if (this.#status.hidden) this.element.classList.remove('reverse');
    this.#grid.hidden = Boolean(parts) || this.#rows.length === 0;
    const cells = this.#grid.hidden ? [] : [renderCells(this.#rows), ...groundOf(this.#rows)];
    this.#grid.replaceChildren(...cells);
  }

  /** @param {string[]} parts */
  #showParts(parts) {
    this.#status.hidden = false;
    const first = this.#rows[0]?.find(({ text }) => text.trim());
    const { name, reverse } = this.#hasOwnStatus
      ? { name: undefined, reverse: true }
      : (first?.style ?? {});
    // The player's own rules show no reverse video here, but an author's may.
    this.element.classList.toggle('reverse', Boolean(reverse));
    this.#status.replaceChildren(
      ...parts.map((text) => renderRun({ text, style: { name, reverse } })),
    );
  }
}

/**
 * A grid may be narrower than its window. If its sides are all of one colour, that fills the rest.
 * @param {Run[][]} rows
 */
function groundOf(rows) {
  const [first, ...others] = rows.flatMap((row) => [row[0]?.style, row.at(-1)?.style]);
  /** @param {Run['style']} style */
  const colourOf = (style) => (style?.reverse ? (style.foreground ?? 'ink') : style?.background);
  if (!colourOf(first) || others.some((it) => colourOf(it) !== colourOf(first))) return [];
  const ground = renderRun({ text: '', style: { ...first, bitmap: undefined } });
  ground.classList.add('ground');
  return [ground];
}

/** @param {Time} time */
function clock({ hours, minutes }) {
  return new Date(2000, 0, 1, hours, minutes).toLocaleTimeString([], { timeStyle: 'short' });
}
