// The list of mistakes and warnings under the text.

import { words } from '../i18n/editor.js';
import { fill } from '../i18n/index.js';
import { button, element } from '../ui/dom.js';

/** @import { Problem } from './text.js' */

const MAX_LISTED = 50;

export class Problems {
  element = element('ul', {
    class: 'problems',
    'aria-live': 'polite',
    'aria-label': words.problems,
  });
  #shown = '';
  /** @type {Problem[]} */
  #problems = [];
  #goTo;

  /** @param {(problem: Problem) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** @param {Problem[]} problems */
  show(problems) {
    this.#problems = problems;
    // A screen reader must not read the same problems again at each pause.
    if (this.#shown === (this.#shown = problems.map((it) => `${it.line} ${it.message}`).join()))
      return;
    const items = problems.slice(0, MAX_LISTED).map(({ line, message, isError, fix }, at) => {
      const goTo = button(element('b', {}, line ? fill(words.line, { line }) : ''), () =>
        this.#goTo(this.#problems[at]),
      );
      goTo.append(` ${message}`);
      const mend = fix && button(fix.label, () => this.#problems[at].fix?.apply(), 'fix');
      return element('li', { class: isError && 'error' }, goTo, mend);
    });
    this.element.replaceChildren(...items);
  }
}
