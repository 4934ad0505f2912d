// The screen that is being read: its heading and text, and what follows them.

import { button, element } from '../../ui/dom.js';
import { renderProse } from './prose.js';

/** @import { Choice, Milestone, Run } from '../../../api/index.js' */
/** @import { MakeButton } from './view.js' */

export class Sheet {
  #heading = element('h2', { id: 'heading' });
  #byline = element('p', { class: 'byline' });
  #save = element('div', { class: 'save' });
  #saved = element('p', { class: 'saved', role: 'status' });
  #text = element('div', { class: 'prose', part: 'text', id: 'prose' });
  #ending = element('p', { class: 'ending', id: 'ending' });
  #next = element('div', { class: 'controls next' });
  /** Takes the focus after each press, so that a screen reader reads it and Tab finds its links. */
  #article = element('article', {
    tabindex: '-1',
    'aria-labelledby': 'heading',
    'aria-describedby': 'prose ending',
  });
  element = element('div', { class: 'leaf' }, this.#article);
  /** @type {Run[]} */
  #runs = [];
  #isNew = false;
  #title;
  #words;
  #makeButton;

  /**
   * @param {string} title
   * @param {import('../../i18n/adventure.js').Words} words
   * @param {MakeButton} makeButton
   */
  constructor(title, words, makeButton) {
    this.#title = title;
    this.#words = words;
    this.#makeButton = makeButton;
    this.name('');
    this.#article.append(
      this.#byline,
      this.#heading,
      this.#text,
      this.#ending,
      this.#next,
      this.#save,
      this.#saved,
    );
    this.#article.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.repeat || event.target !== this.#article) return;
      event.preventDefault();
      /** @type {HTMLElement | null} */ (this.#next.querySelector('.ok'))?.click();
    });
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
    this.#ending.textContent = this.#saved.textContent = '';
  }

  /** @param {Run[]} runs */
  print(runs) {
    this.#runs = this.#runs.concat(runs);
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
    this.#save.replaceChildren(...buttons(['save']));
    if (this.#isNew) this.element.scrollTop = 0;
    // Or a screen reader would say nothing when Enter brings the next screen.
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
    const field = element('input', {
      type: 'text',
      'aria-labelledby': 'prose',
      maxlength: String(maxLength),
      required: '',
      pattern: '.*\\S.*',
      autocomplete: 'off',
      autocapitalize: 'words',
      spellcheck: 'false',
    });
    // No form, which a sandboxed frame may not submit.
    const submit = () => field.reportValidity() && answer(field.value);
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      submit();
    });
    this.#next.append(
      element('div', { class: 'controls ask' }, field, button('Ok', submit, 'primary')),
    );
  }

  /** @param {() => unknown} startAgain */
  offerReplay(startAgain) {
    this.#next.append(button(this.#words.again, startAgain, 'primary'));
  }
}
