// A window of character cells, or a status line.

import { requestsOf } from '../../runner.js';
import { element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { renderCells, textOf } from '../runs.js';

/** @import { Cursor, Request, Run, State, Time, Update } from '../../../pkg/triptych.js' */

export class GridView {
  #status = element('div', { class: 'status', hidden: '' });
  #grid = element('div', { class: 'grid', hidden: '' });
  element = element(
    'div',
    {
      class: 'top',
      part: 'status',
      role: 'group',
      tabindex: '0',
      'aria-label': words.status,
    },
    this.#status,
    this.#grid,
  );
  #caret = element('i', { class: 'cell-caret' });
  #hasOwnStatus = false;
  /** @type {Run[][]} */
  #rows = [];

  /** @param {import('../screen.js').ViewHost} host */
  constructor({ id }) {
    [this.#status.id, this.#grid.id] = [`status-${id}`, `grid-${id}`];
    this.element.setAttribute('aria-describedby', `${this.#status.id} ${this.#grid.id}`);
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
    this.element.scrollTop = row.offsetTop - this.element.clientHeight / 2;
  }

  /** @param {Extract<Update, { type: 'status' }>} status */
  #showStatus({ location, score, moves, time }) {
    this.#hasOwnStatus = true;
    this.#showParts([location, ...(time ? [clock(time)] : words.score(score, moves))]);
  }

  /** @param {Extract<Update, { type: 'grid' }>} grid */
  #showGrid({ rows }) {
    this.#rows = rows;
    // One uncoloured row is a status line. Set as such, it stays legible at any width.
    const isPlainRow =
      rows.length === 1 && rows[0].every(({ style }) => !style?.foreground && !style?.bitmap);
    this.#draw(isPlainRow && !this.#hasOwnStatus);
  }

  /**
   * Where a cell of the grid is, for typing there.
   * @param {Cursor | undefined} cursor
   */
  locate(cursor) {
    if (!cursor) return undefined;
    if (this.#grid.hidden) this.#draw(false);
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
    if (own.some(({ type }) => type === 'click') && this.#grid.hidden) this.#draw(false);
    this.#caret.remove();
    const { cursor } = own.find((it) => it.type === 'key') ?? {};
    // In an action game it would dart about.
    if (!cursor || requestsOf(state).some(({ type }) => type === 'timer')) return;
    this.#caret.style.left = `${cursor.column}ch`;
    this.#grid.firstElementChild?.children[cursor.row]?.append(this.#caret);
  }

  /**
   * The cell under the mouse, which may lie outside the grid.
   * @param {MouseEvent} event
   */
  pointAt({ clientX, clientY }) {
    const box = this.#grid.firstElementChild?.getBoundingClientRect();
    if (!box) return undefined;
    return {
      x: Math.floor(((clientX - box.left) / box.width) * textOf(this.#rows[0]).length),
      y: Math.floor(((clientY - box.top) / box.height) * this.#rows.length),
    };
  }

  /** @param {boolean} asStatus */
  #draw(asStatus) {
    if (asStatus) this.#showParts(textOf(this.#rows[0]).trim().split(/ {2,}/));
    else if (!this.#hasOwnStatus) this.#status.hidden = true;
    this.#grid.hidden = asStatus || this.#rows.length === 0;
    this.#grid.replaceChildren(...(this.#grid.hidden ? [] : [renderCells(this.#rows)]));
  }

  /** @param {string[]} parts */
  #showParts(parts) {
    this.#status.hidden = false;
    this.#status.replaceChildren(...parts.map((part) => element('span', {}, part)));
  }
}

/** @param {Time} time */
function clock({ hours, minutes }) {
  return new Date(2000, 0, 1, hours, minutes).toLocaleTimeString([], { timeStyle: 'short' });
}
