// The buttons under a story that save typing: commands, the ends of words, and keys.

import { button, element, isTouchScreen } from '../../ui/dom.js';
import { iconButton } from '../../ui/icons.js';
import { settings } from '../../storage/settings.js';
import { words } from '../../i18n/index.js';
import { wordAt } from './word-at.js';

const SIGNS = { Backspace: '⌫', ArrowLeft: '←', ArrowUp: '↑', ArrowDown: '↓', ArrowRight: '→' };
const LAST_WORD = /[^\s,.'’"]*$/;

export class Strip {
  element = element('div', {
    class: 'strip',
    part: 'shortcuts',
    role: 'toolbar',
    'aria-label': words.shortcuts,
  });
  #game;
  /** The main window's, once it is attached. */
  #line = /** @type {import('../../windows/text/command-line.js').CommandLine} */ ({});
  #shortcuts;
  /** Those that a menu names. @type {string[]} */
  #letters = [];
  /** What it was last drawn from. Drawing it again would drop the focus. */
  #drawn = '';
  /** @type {string[]} */
  #completions = [];
  /** The command as it was before the last click, in case that starts a double click. */
  #beforeTap = '';

  /** @param {import('../../../pkg/triptych.js').Playthrough} game */
  constructor(game) {
    this.#game = game;
    this.#shortcuts = game.shortcuts();
    // The focus stays where it is, and so a phone's keyboard stays up, or down.
    this.element.addEventListener('mousedown', (event) => event.preventDefault());
    this.element.addEventListener('keydown', (event) => this.#rove(event));
  }

  /** @param {import('../../windows/text/command-line.js').CommandLine} line */
  attach(line) {
    this.#line = line;
    line.onEdit = () => this.draw();
    line.complete = () => {
      const [first] = this.#completions;
      if (first && !line.text.endsWith(' ')) this.#finishWord(first);
    };
  }

  /** @param {string} above All that is written above the text. */
  request(above) {
    const keys = this.#line.awaited === 'key' ? this.#game.keys(above) : undefined;
    [this.#letters, this.#line.onwardKey] = [keys?.letters ?? [], keys?.onward ?? ' '];
    this.draw();
  }

  /**
   * Adds the word that has been clicked to the command, and says whether there was one.
   * @param {MouseEvent} event
   */
  tap(event) {
    const word = settings.hasTapping && this.#line.awaited === 'line' && wordAt(event);
    if (!word) return false;
    if (event.detail > 1 && !isTouchScreen()) {
      this.#line.text = this.#beforeTap;
    } else {
      this.#beforeTap = this.#line.text;
      this.#addWord(this.#game.spell(word) ?? word);
    }
    return true;
  }

  draw() {
    const { text, awaited, isAtEnd } = this.#line;
    const suggests = settings.hasCompletion && awaited === 'line' && isAtEnd;
    this.#completions = suggests ? this.#game.suggestions(text) : [];
    const rows = this.#line.awaited === 'key' ? this.#keyRows() : this.#lineRows();
    const drawn = rows.map((row) => row.map((it) => it.textContent)).join('\n');
    if (this.#drawn === (this.#drawn = drawn)) return;
    if (this.element.matches(':focus-within')) this.#line.focus();
    this.element.replaceChildren(...rows.map((row) => element('div', { tabindex: '-1' }, ...row)));
    this.element.scrollLeft = 0;
    rows.flat().forEach((it, index) => (it.tabIndex = index === 0 ? 0 : -1));
  }

  #lineRows() {
    const { directions, commands, verbs, joiners, language } = this.#shortcuts;
    const line = this.#line;
    const { hasShortcuts, hasCompletion } = settings;
    if (this.#line.awaited !== 'line' || !(hasShortcuts || hasCompletion)) return [];
    /** @type {(word: string, action: (word: string) => void, label?: string) => HTMLElement} */
    const chip = (word, action, label = word) => {
      const made = button(label, () => action(word));
      made.lang = language ?? '';
      if (label !== word) Object.assign(made, { title: word, ariaLabel: `${label}, ${word}` });
      return made;
    };
    const send = (/** @type {string} */ word) => line.enter(word);
    const add = (/** @type {string} */ word) => this.#addWord(word);
    const completions = this.#completions.map((it) => chip(it, (word) => this.#finishWord(word)));
    if (!hasShortcuts) return [completions];
    if (line.text.trim() === '') {
      const moves = directions.map(({ word, initials }) =>
        chip(word, send, initials?.toUpperCase()),
      );
      const actions = [
        ...[...new Set([...this.#game.answers(), ...commands])].map((it) => chip(it, send)),
        ...verbs.map((it) => chip(it, add)),
      ];
      return [moves, actions];
    }
    const erase = () => (line.text = line.text.replace(/\S+\s*$/, ''));
    const ends = [iconButton('deleteWord', words.deleteWord, erase)];
    ends.push(button(words.send, () => line.enter(line.text), 'primary'));
    return [completions, [...ends, ...joiners.map((it) => chip(it, add))]];
  }

  /** A virtual keyboard has no arrows, so a touch screen has these even with the rest turned off. */
  #keyRows() {
    const isTouch = isTouchScreen();
    if (!settings.hasShortcuts && !isTouch) return [];
    const keys = Object.entries(words.keys).map(([key, name]) => {
      const made = button(Reflect.get(SIGNS, key) ?? name, () => this.#line.pressKey(key));
      made.ariaLabel = name;
      return made;
    });
    const letters = this.#letters.map((letter) =>
      button(letter, () => this.#line.pressKey(letter.toLowerCase())),
    );
    const keyboard = iconButton('keyboard', words.keyboard, () => this.#line.focus());
    return [
      [...keys.slice(0, 4), ...(isTouch ? [keyboard] : [])],
      [...letters, ...keys.slice(4)],
    ];
  }

  /** @param {string} word */
  #addWord(word) {
    this.#line.text = `${this.#line.text.trim()} ${word} `.trimStart();
  }

  /** @param {string} word */
  #finishWord(word) {
    this.#line.text = `${this.#line.text.replace(LAST_WORD, '')}${word} `;
  }

  /**
   * It is one stop for Tab, and the arrows move within it.
   * @param {KeyboardEvent} event
   */
  #rove(event) {
    const { key, target } = event;
    const all = [...this.element.querySelectorAll('button')];
    const at = all.indexOf(/** @type {HTMLButtonElement} */ (target));
    const to = Reflect.get({ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }, key);
    if (to === undefined) return;
    event.preventDefault();
    const next = all.at(to % all.length);
    for (const it of all) it.tabIndex = it === next ? 0 : -1;
    next?.focus();
  }
}
