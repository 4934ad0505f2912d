// Whether an adventure can be won, and its map.

import { words } from '../i18n/editor.js';
import { fill } from '../i18n/index.js';
import { inSlices } from '../lifetime.js';
import { element, onKey, scrollable, svg } from '../ui/dom.js';
import { drawMap } from '../player/features/map/drawing.js';

/** The types are as in `crates/rooms/src/author/`. @typedef {{ room: string, label: string, isLucky: boolean }[] | null} Presses */
/** @typedef {{ positions: number, isComplete: boolean, win: Presses, stuck: Presses }} Verdict */

/** A map that would have to be smaller than this scrolls. */
const LEAST_SCALE = 0.7;

export class Findings {
  element = element('div', { class: 'findings' });
  #verdict = element('div', { role: 'status' });
  #map = scrollable('plan', words.map);
  #checker;
  #goTo;
  /** The lifetime of the search that is under way. */
  #search = new AbortController();
  #hasMistakes = false;

  /**
   * @param {InstanceType<import('./module.js').Module['Checker']>} checker
   * @param {(line: number) => void} goTo
   */
  constructor(checker, goTo) {
    this.#checker = checker;
    this.#goTo = goTo;
    this.element.append(
      element('h2', {}, words.canBeWon),
      this.#verdict,
      element('h2', {}, words.map),
      this.#map,
    );
  }

  /** No work is done while the pane is hidden. @param {boolean} hasMistakes */
  async update(hasMistakes = this.#hasMistakes) {
    this.#search.abort();
    const search = (this.#search = new AbortController());
    const whileShown = (/** @type {() => any} */ work) =>
      inSlices(() => (this.element.hidden ? search.abort() : work()), search.signal);
    this.#hasMistakes = hasMistakes;
    this.#verdict.replaceChildren(
      element('p', {}, hasMistakes ? words.hasMistakes : words.searching),
    );
    if (hasMistakes || this.element.hidden) return;
    const map = await whileShown(() => this.#checker.map());
    if (map) this.#draw(map[0], map[1]);
    const verdict = await whileShown(() => this.#checker.verdict());
    if (verdict) this.#verdict.replaceChildren(...describe(verdict));
  }

  /**
   * @param {import('../../pkg/triptych.js').RoomMap} map
   * @param {number[]} lines
   */
  #draw(map, lines) {
    const parts = drawMap(map).map(({ part, rooms }) => {
      if (rooms.length > 1) return part;
      const go = () => this.#goTo(lines[rooms[0]]);
      return svg(
        'g',
        {
          role: 'link',
          tabindex: 0,
          'aria-label': map.rooms[rooms[0]].name,
          onclick: go,
          onkeydown: onKey('Enter', go),
        },
        part,
      );
    });
    const drawing = svg('svg', {}, ...parts);
    this.#map.replaceChildren(drawing);
    const { x, y, width, height } = drawing.getBBox();
    drawing.setAttribute('viewBox', `${x - 8} ${y - 8} ${width + 16} ${height + 16}`);
    Object.assign(drawing.style, {
      minWidth: `${width * LEAST_SCALE}px`,
      maxWidth: `${1.2 * (width + 16)}px`,
    });
  }
}

/** @param {Verdict} verdict */
function describe({ positions, isComplete, win, stuck }) {
  const count = positions.toLocaleString(words.language);
  /** @type {(className: string, sentence: string, presses: Presses) => HTMLElement} */
  const finding = (className, sentence, presses) => {
    const steps = presses?.map(({ room, label, isLucky }) =>
      element(
        'li',
        {},
        element('b', {}, label),
        ' ',
        element('small', {}, isLucky ? fill(words.withLuck, { room }) : room),
      ),
    );
    if (!steps?.length) return element('p', { class: className }, sentence);
    return element(
      'details',
      { class: className, open: steps.length <= 12 },
      element('summary', {}, sentence),
      element('ol', {}, ...steps),
    );
  };
  const findings = [
    win
      ? finding('good', fill(words.win, { count: win.length }), win)
      : finding('bad', isComplete ? words.noWin : words.noWinFound, null),
  ];
  if (stuck) findings.push(finding('bad', words.stuck, stuck));
  else if (win && isComplete) findings.push(finding('good', words.neverStuck, null));
  return [
    ...findings,
    element(
      'p',
      { class: 'method' },
      fill(isComplete ? words.searchedAll : words.gaveUp, { count }),
    ),
  ];
}
