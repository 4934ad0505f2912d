// Recognises a menu in the grid, and finds the keys that choose one of its items.

import { textOf } from './runs.js';

/** @import { Run } from '../../api/index.js' */
/** @typedef {{ items: { row: number, label: string }[], current: number }} GridMenu */

const MARKER = /^( *)([>*→])( *)(?=\S)/;
/** Down and up, in the order to try them. */
const KEYS = [
  ['ArrowDown', 'ArrowUp'],
  ['n', 'p'],
];

/**
 * A menu is one row with a marker before it, and those around it that start in the same column.
 * @param {Run[][]} rows
 * @returns {GridMenu | undefined}
 */
export function findMenu(rows) {
  const lines = rows.map(textOf);
  const marked = lines.filter((line) => MARKER.test(line));
  if (marked.length !== 1) return undefined;
  const [at, indent] = [lines.indexOf(marked[0]), marked[0].match(MARKER)?.[0].length];
  const isHeading = (/** @type {number} */ row) => rows[row].every(({ style }) => style?.reverse);
  const items = lines.flatMap((line, row) =>
    row === at || (line.search(/\S/) === indent && !isHeading(row))
      ? { row, label: line.slice(indent).trim() }
      : [],
  );
  const isMenu = items.length > 1 && items.every(({ label }) => /[\p{L}\p{N}]/u.test(label));
  return isMenu ? { items, current: items.findIndex(({ row }) => row === at) } : undefined;
}

/**
 * Yields a key for each wait, and is given the menu as it then is. It gives up if the marker does
 * not come nearer.
 * @param {GridMenu} menu
 * @param {number} wanted
 * @returns {Generator<string, void, GridMenu | undefined>}
 */
export function* keysToChoose({ items, current }, wanted) {
  for (const [down, up] of KEYS) {
    while (current !== wanted) {
      const next = yield current < wanted ? down : up;
      if (next?.items[wanted]?.label !== items[wanted].label) return;
      if (next.current === current) break;
      if (Math.abs(next.current - wanted) >= Math.abs(current - wanted)) return;
      current = next.current;
    }
  }
  if (current === wanted) yield 'Enter';
}
