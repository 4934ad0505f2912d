// The transcript, a page of turns at a time: to read, to search, to remark on, and to go back into.

import { button, element, onKey, scrollable } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';
import { words as testing } from '../../../i18n/testing.js';
import { headerOf, remarkText } from './remarks.js';

/** @import { Summary, TranscriptEntry } from '../../../../pkg/triptych.js' */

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
  /** @type {{ moment: string, text: string }[]} */
  #remarks = [];
  #remark;

  /**
   * @param {(id: string) => void} go
   * @param {(moment: Summary, text: string) => unknown} remark
   */
  constructor(go, remark) {
    this.#remark = remark;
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
    this.#remarks = [];
    this.#search.value = '';
    this.#find();
  }

  /** Puts each under its turn. @param {{ moment: string, text: string }[]} remarks */
  addRemarks(remarks) {
    this.#remarks.push(...remarks);
    for (const item of this.#list.querySelectorAll('li'))
      for (const { moment, text } of remarks)
        if (moment === item.dataset.moment) item.append(remarkText(text));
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
  #item({ moment, text, isFixed }, pattern) {
    const { id, moves, label } = moment;
    const marked = (/** @type {string} */ whole) =>
      (pattern ? whole.split(pattern, 2000) : [whole]).map((part, index) =>
        index % 2 ? element('mark', {}, part) : part,
      );
    const action =
      moves === this.#moves
        ? element('em', {}, words.youAreHere)
        : button(words.goHere, () => this.#go(id));
    const add = button(testing.addRemark, () => this.#ask(item, moment, add), 'add-remark');
    const header = headerOf(moment, add, action);
    const title = /** @type {HTMLElement} */ (header.querySelector('b'));
    title.replaceChildren(...marked(title.textContent));
    // The heading has the command, and the prompt belongs to the next turn.
    const reply = text.slice(text.startsWith(`${label}\n`) ? label.length : 0).trim();
    const shown = reply.slice(-LONGEST).replace(/>$/, '').trimEnd();
    const lines = shown
      .split(/\n+/)
      .map((it) => element('p', { class: isFixed && 'fixed' }, ...marked(it)));
    const remarks = this.#remarks.filter((it) => it.moment === id).map((it) => remarkText(it.text));
    const attributes = { class: moves > this.#moves && 'undone', 'data-moment': id };
    const item = element('li', attributes, header, ...lines, ...remarks);
    return item;
  }

  /**
   * Opens a field for a remark under a turn.
   * @param {HTMLElement} item
   * @param {Summary} moment
   * @param {HTMLElement} opener
   */
  #ask(item, moment, opener) {
    if (item.querySelector('input')) return item.querySelector('input')?.focus();
    const name = testing.remarkField;
    const field = element('input', { type: 'text', 'aria-label': name, placeholder: name });
    // Leaving the field keeps the remark, so that no other button can lose it.
    const onfocusout = (/** @type {FocusEvent} */ { relatedTarget }) => {
      if (form.contains(/** @type {Node | null} */ (relatedTarget))) return;
      const text = field.value.trim();
      field.value = '';
      form.remove();
      if (!text) return;
      this.#remark(moment, text);
      this.addRemarks([{ moment: moment.id, text }]);
    };
    const leave = () => opener.focus();
    const keep = button(testing.keep, leave, 'primary');
    const form = element('div', { class: 'remark-form', onfocusout }, field, keep);
    // A sandboxed frame submits no form, so the key and the button are heard directly.
    field.addEventListener('keydown', onKey('Enter', leave));
    form.addEventListener('keydown', (event) =>
      onKey('Escape', () => (event.stopPropagation(), (field.value = ''), leave()))(event),
    );
    item.append(form);
    field.focus();
  }
}
