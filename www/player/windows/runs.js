// Styled text as DOM nodes. The classes that start with a capital are GlkOte's, for authors' style sheets.

import { dress, element } from '../../ui/dom.js';
import { renderGlyphs } from './glyphs.js';

/** @import { Run } from '../../../api/index.js' */

const FLAGS = /** @type {const} */ (['bold', 'italic', 'fixed', 'reverse', 'input']);
/** In ems, for each step. */
const INDENT = 0.6;

/** A run, or in its place a picture. @typedef {Run & { picture?: HTMLElement }} Piece */

/** @param {Piece} run */
export function renderRun({ text, style, choice, picture }) {
  const name = style?.name ?? 'normal';
  const span = element(
    choice === undefined ? 'span' : 'button',
    { class: `Style_${name}`, part: `style-${name}` },
    picture ?? text,
  );
  if (choice !== undefined) {
    dress(span, { type: 'button', 'data-choice': `${choice}` });
    span.classList.add('hyperlink');
  }
  if (!style) return span;
  if (style.size) span.style.setProperty('--step', String(style.size));
  if (style.size) span.classList.add('sized');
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
 * A line is set as its first run asks.
 * @param {HTMLElement} line
 * @param {Run[]} runs
 */
export function typeset(line, runs) {
  const { name = 'normal', align = '', indent, firstIndent } = runs[0]?.style ?? {};
  line.classList.add(`Style_${name}_par`);
  line.style.textAlign = align;
  line.style.paddingInlineStart = indent ? `min(${indent * INDENT}em, 30%)` : '';
  line.style.textIndent = firstIndent ? `${Math.max(firstIndent, -(indent ?? 0)) * INDENT}em` : '';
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
  cells.append(
    ...rows.map((runs) => element('div', { class: 'GridLine' }, ...runs.map(renderRun))),
  );
  return cells;
}

/** @param {Run[]} runs */
export function textOf(runs) {
  return runs.map(({ text }) => text).join('');
}
