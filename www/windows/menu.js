// Recognises a menu among fixed-pitch rows, makes buttons of its items, and finds the keys that
// choose one.

import { button } from '../ui/dom.js';
import { textOf } from './runs.js';

/** @import { Run } from '../../api/index.js' */
/** @typedef {{ items: { row: number, label: string }[], current: number }} TextMenu */

const MARKER = /^( *)([>*→])( *)(?=\S)/;
/** Down and up, in the order to try them. */
const KEYS = [
  ['ArrowDown', 'ArrowUp'],
  ['n', 'p'],
];

/**
 * A menu is one row with a marker before it, and those around it that start in the same column.
 * @param {Run[][]} rows
 * @returns {TextMenu | undefined}
 */
export function findMenu(rows) {
  const lines = rows.map(textOf);
  const marked = lines.filter((line) => MARKER.test(line));
  if (marked.length !== 1) return undefined;
  const [at, indent] = [lines.indexOf(marked[0]), marked[0].match(MARKER)?.[0].length];
  const isHeading = (/** @type {number} */ row) => rows[row].every(({ style }) => style?.reverse);
  const items = lines.flatMap((line, row) =>
    row === at || (line.search(/\S/) === indent && !isHeading(row))
      ? { row, label: line.slice(indent).trim().replace(/ {2,}/g, ' – ') }
      : [],
  );
  const isMenu = items.length > 1 && items.every(({ label }) => /[\p{L}\p{N}]/u.test(label));
  return isMenu ? { items, current: items.findIndex(({ row }) => row === at) } : undefined;
}

/**
 * Returns a function that puts the rows back as they were.
 * @param {TextMenu} menu
 * @param {Element[]} rows
 * @param {(keys: Generator<string>) => void} choose
 */
export function offerMenu(menu, rows, choose) {
  const before = menu.items.map(({ row }) => [...rows[row].childNodes]);
  for (const [index, { row, label }] of menu.items.entries()) {
    const item = button(label, () => choose(keysToChoose(menu, index)), 'item');
    // From a keyboard, the story's own keys work it.
    item.tabIndex = -1;
    item.addEventListener('mousedown', (event) => event.preventDefault());
    if (index === menu.current) item.ariaCurrent = 'true';
    rows[row].replaceChildren(item);
  }
  return () => menu.items.forEach(({ row }, index) => rows[row].replaceChildren(...before[index]));
}

/**
 * Yields a key for each wait, and is given the menu as it then is. It gives up if the marker does
 * not come nearer.
 * @param {TextMenu} menu
 * @param {number} wanted
 * @returns {Generator<string, void, TextMenu | undefined>}
 */
function* keysToChoose({ items, current }, wanted) {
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
