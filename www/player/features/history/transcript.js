// The transcript, a page of turns at a time: to read, to search, and to go back into.

import { button, element, scrollable } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';

/** @import { TranscriptEntry } from '../../../../pkg/triptych.js' */

const PAGE = 50;
/** Characters shown of one turn. The download has them all. */
const LONGEST = 20_000;

export class Transcript {
  #list = element('ol', { class: 'turns' });
  #scroller = scrollable('listing', words.turns);
  #search;
  #go;
  /** @type {TranscriptEntry[]} */
  #all = [];
  #moves = 0;

  /** @param {(id: string) => void} go */
  constructor(go) {
    this.#go = go;
    const name = words.search;
    this.#search = element('input', { type: 'search', 'aria-label': name, placeholder: name });
    this.#search.addEventListener('input', () => this.#find());
    this.element = element('div', { class: 'view' }, this.#search, this.#scroller);
  }

  /**
   * @param {TranscriptEntry[]} entries
   * @param {number} moves The moves made so far. Later ones have been undone.
   */
  show(entries, moves) {
    this.#all = entries;
    this.#moves = moves;
    this.#search.value = '';
    this.#find();
  }

  focusSearch() {
    this.#search.focus();
  }

  #find() {
    const wanted = this.#search.value.trim().replace(/[^\p{L}\p{N}\s]/gu, (it) =>
      // Phones curl the quotes that are typed.
      /['’]/.test(it) ? "['’]" : `\\u{${it.codePointAt(0)?.toString(16)}}`,
    );
    const pattern = wanted ? new RegExp(`(${wanted.replace(/\s+/g, '\\s+')})`, 'iu') : undefined;
    const found = this.#all.filter(
      ({ moment, text }) => !pattern || pattern.test(text) || pattern.test(moment.label),
    );
    const here = found.findLastIndex(({ moment }) => pattern || moment.moves <= this.#moves);
    this.#showPage(found, Math.min(found.length, here + 10), here, pattern);
  }

  /**
   * @param {TranscriptEntry[]} found
   * @param {number} end
   * @param {number} target The one to scroll to.
   * @param {RegExp} [pattern]
   */
  #showPage(found, end, target, pattern) {
    const start = Math.max(0, end - PAGE);
    this.#list.replaceChildren(...found.slice(start, end).map((it) => this.#item(it, pattern)));
    /** @type {(label: string, end: number, target: number) => HTMLElement} */
    const turnTo = (label, ...page) =>
      button(label, () => {
        this.#showPage(found, ...page, pattern);
        this.#scroller.focus({ preventScroll: true });
      });
    this.#scroller.replaceChildren(
      start > 0 ? turnTo(words.earlier, start, start - 1) : '',
      found.length > 0 ? this.#list : element('p', { role: 'status' }, words.nothingFound),
      end < found.length ? turnTo(words.later, Math.min(found.length, end + PAGE), end) : '',
    );
    const item = /** @type {HTMLElement | undefined} */ (this.#list.children[target - start]);
    this.#scroller.scrollTop = (item?.offsetTop ?? 0) - this.#scroller.clientHeight / 4;
  }

  /**
   * @param {TranscriptEntry} entry
   * @param {RegExp} [pattern]
   */
  #item({ moment: { id, moves, count, label, place }, text, isFixed }, pattern) {
    const marked = (/** @type {string} */ whole) =>
      (pattern ? whole.split(pattern, 2000) : [whole]).map((part, index) =>
        index % 2 ? element('mark', {}, part) : part,
      );
    const where = [moves ? fill(words.move, { moves: count }) : '', place]
      .filter(Boolean)
      .join(' · ');
    const title = element('b', {}, ...marked(moves ? label || '↵' : words.beginning));
    const action =
      moves === this.#moves
        ? element('em', {}, words.youAreHere)
        : button(words.goHere, () => this.#go(id));
    action.setAttribute('aria-describedby', `turn-${id}`);
    const heading = element('span', { id: `turn-${id}` }, title, ' ', element('small', {}, where));
    // The heading has the command, and the prompt belongs to the next turn.
    const reply = text.slice(text.startsWith(`${label}\n`) ? label.length : 0).trim();
    const shown = reply.slice(-LONGEST).replace(/>$/, '').trimEnd();
    const lines = shown
      .split(/\n+/)
      .map((it) => element('p', { class: isFixed && 'fixed' }, ...marked(it)));
    const header = element('header', {}, heading, action);
    return element('li', { class: moves > this.#moves && 'undone' }, header, ...lines);
  }
}
