// Styled text as DOM nodes.

import { element } from '../ui/dom.js';
import { renderGlyphs } from './glyphs.js';

/** @import { Run } from '../../api/index.js' */

const FLAGS = /** @type {const} */ (['bold', 'italic', 'fixed', 'reverse', 'input']);

/** @param {Run} run */
export function renderRun({ text, style, choice }) {
  const link = { type: 'button', class: 'hyperlink', 'data-choice': `${choice}` };
  const span = choice === undefined ? element('span', {}, text) : element('button', link, text);
  if (!style) return span;
  span.classList.add(...FLAGS.filter((flag) => style[flag]));
  paint(span, style);
  if (style.bitmap) {
    span.classList.add('glyphs');
    span.style.width = `${text.length}ch`;
    span.append(renderGlyphs(style.bitmap, text.length));
  }
  return span;
}

/**
 * Sets the colours that the style sheet draws a story's text in.
 * @param {HTMLElement} target
 * @param {{ foreground?: string, background?: string }} colours
 */
export function paint(target, { foreground, background }) {
  target.classList.toggle('inked', foreground !== undefined && background === undefined);
  target.classList.toggle('painted', background !== undefined);
  target.style.setProperty('--story-ink', foreground ?? null);
  target.style.setProperty('--story-paper', background ?? null);
}

/**
 * Rows of fixed-pitch characters, scaled down if they would not fit.
 * @param {Run[][]} rows
 */
export function renderCells(rows) {
  const cells = element('div', { class: 'cells' });
  cells.style.setProperty('--columns', String(textOf(rows[0] ?? []).length));
  cells.append(...rows.map((runs) => element('div', {}, ...runs.map(renderRun))));
  return cells;
}

/** @param {Run[]} runs */
export function textOf(runs) {
  return runs.map(({ text }) => text).join('');
}
