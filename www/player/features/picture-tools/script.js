// An embedded player's field for the script, with its problems marked on their lines.

import { VERBATIM, button, element } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';

/** @typedef {{ message: string, line?: number, column?: number, isError?: boolean }} Problem */

export class Script {
  #field = element('textarea', { 'aria-label': words.script, wrap: 'off', ...VERBATIM });
  #numbers = element('pre');
  #marks = element('div');
  /** Lies under the field and scrolls with it. */
  #margin = element('div', { class: 'margin', 'aria-hidden': 'true' }, this.#marks, this.#numbers);
  #list = element('ul', { class: 'problems', 'aria-live': 'polite', 'aria-label': words.problems });
  element = element(
    'div',
    { class: 'editor' },
    element('div', { class: 'sheet' }, this.#margin, this.#field),
    this.#list,
  );
  #lineCount = 0;
  #shown = '';

  /**
   * @param {string} script
   * @param {(text: string) => void} onEdit
   */
  constructor(script, onEdit) {
    this.#field.value = script;
    this.#field.setSelectionRange(0, 0);
    this.#numberLines();
    this.#field.addEventListener('input', () => {
      this.#numberLines();
      onEdit(this.text);
    });
    this.#field.addEventListener(
      'scroll',
      () => (this.#margin.style.top = `${-this.#field.scrollTop}px`),
    );
  }

  get text() {
    return this.#field.value;
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    // A screen reader must not read the same problems again at every change of colour.
    const summary = problems.map(({ message }) => message).join();
    if (summary === this.#shown) return;
    this.#shown = summary;
    const kind = (/** @type {Problem} */ problem) => (problem.isError ? 'error' : 'warning');
    const buttons = problems.map((it) => button(it.message, () => this.#goTo(it), kind(it)));
    this.#list.replaceChildren(...buttons.map((it) => element('li', {}, it)));
    this.#marks.replaceChildren();
    for (const problem of problems.filter(({ line }) => line)) {
      const mark = this.#marks.appendChild(element('div', { class: `mark ${kind(problem)}` }));
      mark.style.setProperty('--line', `${problem.line}`);
    }
  }

  #numberLines() {
    const count = this.text.split('\n').length;
    if (count === this.#lineCount) return;
    this.#lineCount = count;
    this.#numbers.textContent = Array.from({ length: count }, (_, index) => index + 1).join('\n');
  }

  /** @param {Problem} problem */
  #goTo({ line = 1, column = 1 }) {
    const field = this.#field;
    const lines = this.text.split('\n', line);
    const end = lines.join('\n').length;
    const rest = [...lines[lines.length - 1]].slice(column - 1).join('');
    field.focus();
    field.setSelectionRange(end - rest.length, end);
    field.scrollTop =
      line * parseFloat(getComputedStyle(field).lineHeight) - field.clientHeight / 2;
  }
}
