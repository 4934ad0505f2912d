// The screen that is being read: its heading and text, and what follows them.

import { fill } from '../../../i18n/language.js';
import { VERBATIM, button, element, onKey } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { endCard } from './end-card.js';
import { renderProse } from './prose.js';

/** @import { Choice, Milestone, Run } from '../../../../api/index.js' */
/** @import { MakeButton } from './view.js' */

export class Sheet {
  #heading = element('h2', { id: 'heading' });
  #byline = element('p', { class: 'byline' });
  #save = element('div', { class: 'save' });
  #saved = element('p', { class: 'saved', role: 'status' });
  #text = element('div', { class: 'prose', part: 'text', id: 'prose' });
  #ending = element('p', { class: 'ending', id: 'ending' });
  #summary = element('div', { class: 'summary', id: 'summary' });
  #buttons = element('div', { class: 'controls buttons' });
  #next = element('div', { class: 'controls next' });
  /** Takes the focus after each press, so that a screen reader reads it and Tab finds its links. */
  #article = element('article', {
    tabindex: '-1',
    'aria-labelledby': 'heading',
    'aria-describedby': 'prose ending summary',
  });
  element = element('div', { class: 'leaf' }, this.#article);
  /** @type {import('../runs.js').Piece[]} */
  #runs = [];
  #isNew = false;
  #title;
  #words;
  #makeButton;

  /**
   * @param {string} title
   * @param {import('../../../i18n/adventure.js').Words} words
   * @param {MakeButton} makeButton
   * @param {import('../screen.js').Host} host
   */
  constructor(title, words, makeButton, { reader, changeReader, readAloud }) {
    this.#title = title;
    this.#words = words;
    this.#makeButton = makeButton;
    this.name('');
    this.#article.append(this.#byline, this.#heading, this.#text, this.#ending);
    const who =
      reader && iconButton('reader', fill(words.changeReader, { name: reader.name }), changeReader);
    who?.append(element('b', { 'aria-hidden': true }, reader?.name));
    const speak =
      'speechSynthesis' in window &&
      iconButton('speak', words.readAloud, () => readAloud(this.#spoken));
    const tools = element('div', { class: 'sheet-tools' }, who, speak, this.#save);
    this.#article.append(this.#summary, this.#next, this.#buttons, tools, this.#saved);
    this.#article.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.repeat || event.target !== this.#article) return;
      event.preventDefault();
      /** @type {HTMLElement | null} */ (this.#next.querySelector('.ok'))?.click();
    });
  }

  get #spoken() {
    const parts = [
      this.#heading,
      this.#text,
      this.#ending,
      ...this.#buttons.querySelectorAll('button'),
    ];
    return parts.map((it) => it.innerText).join('\n');
  }

  get isOver() {
    return this.#ending.textContent !== '';
  }

  focus() {
    (this.#next.querySelector('input') ?? this.#article).focus({ preventScroll: true });
  }

  /** @param {string} location */
  name(location) {
    this.#heading.textContent = this.#words.typeset(location || this.#title);
  }

  /** @param {string | undefined} author Only for the first screen. */
  credit(author) {
    const title = this.#heading.textContent === this.#words.typeset(this.#title) ? '' : this.#title;
    this.#byline.textContent = author ? [title, author].filter(Boolean).join(' · ') : '';
  }

  clear() {
    this.#runs = [];
    this.#isNew = true;
    this.#ending.textContent = this.#saved.textContent = this.#summary.textContent = '';
  }

  /** @param {Run[]} runs */
  print(runs) {
    this.#runs = this.#runs.concat(runs);
  }

  /** @param {HTMLElement} picture */
  illustrate(picture) {
    this.#runs.push({ text: '', picture });
  }

  /**
   * @param {import('../../../store/readings.js').Reading | undefined} reading
   * @param {import('../../../store/readings.js').Results} results
   */
  sumUp(reading, results) {
    this.#summary.replaceChildren(...endCard(this.#words, reading, results));
  }

  /**
   * @param {Milestone | 'fault'} kind
   * @param {string} message
   */
  announce(kind, message) {
    (kind === 'saved' ? this.#saved : this.#ending).textContent = this.#words.typeset(message);
    this.#ending.dataset.kind = kind;
    if (kind === 'fault') this.#ending.lang = 'en';
  }

  /**
   * Says whether it was a new screen.
   * @param {Choice[]} choices
   */
  offer(choices) {
    // Saving changes nothing, and its button should keep the focus.
    if (!this.#isNew && !this.isOver) return false;
    const pressed = this.#text.querySelector(':focus')?.textContent;
    this.#text.replaceChildren(renderProse(this.#runs, choices, this.#words, this.#makeButton));
    /** @type {(kinds: string[]) => HTMLElement[]} */
    const buttons = (kinds) =>
      choices.filter(({ kind }) => kinds.includes(kind)).map((it) => this.#makeButton(it, it.kind));
    this.#next.replaceChildren(...buttons(['ok', 'resume', 'restart']));
    // Beside links, Ok only leaves the screen, and should not look like the answer.
    this.#next.firstElementChild?.classList.toggle('primary', !this.#text.querySelector('button'));
    this.#buttons.replaceChildren(...buttons(['button']));
    this.#save.replaceChildren(...buttons(['save']));
    if (this.#isNew) this.element.scrollTop = 0;
    // Without a new focus, a screen reader would say nothing when Enter brings the next screen.
    this.#article.blur();
    this.#isNew = false;
    // A link that is still there, such as a dial's, is likely to be pressed again.
    const again = [...this.#text.querySelectorAll('button')].find(
      (it) => it.textContent === pressed,
    );
    again?.setAttribute('aria-describedby', 'prose');
    again?.focus({ preventScroll: true });
    return true;
  }

  /**
   * @param {number} maxLength
   * @param {(text: string) => void} answer
   */
  ask(maxLength, answer) {
    // No form, which a sandboxed frame may not submit.
    const submit = () => field.reportValidity() && answer(field.value);
    const rules = {
      maxlength: maxLength,
      required: '',
      pattern: '.*\\S.*',
      autocapitalize: 'words',
    };
    const field = element('input', {
      type: 'text',
      'aria-labelledby': 'prose',
      ...VERBATIM,
      ...rules,
    });
    field.addEventListener('keydown', onKey('Enter', submit));
    const ok = button('Ok', submit, 'primary');
    this.#next.append(element('div', { class: 'controls ask' }, field, ok));
  }

  /** @param {() => unknown} startAgain */
  offerReplay(startAgain) {
    this.#next.append(button(this.#words.again, startAgain, 'primary'));
  }
}
