// The buttons under a story that save typing: commands, the ends of words, and keys.

import { button, dress, element, isTouchScreen, keepFocus } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { settings } from '../../../store/settings.js';
import { words } from '../../../i18n/index.js';
import { wordAt } from './word-at.js';

/** @import { Aids, Chip } from '../../../../pkg/triptych.js' */
/** @import { CommandLine } from '../../windows/text/command-line.js' */

const SIGNS = { Backspace: '⌫', ArrowLeft: '←', ArrowUp: '↑', ArrowDown: '↓', ArrowRight: '→' };

/** Opens and closes the list of all the verbs. @type {Chip} */
const VERBS = { kind: 'verbs', word: '', initials: undefined, bearing: undefined, line: '' };

/** The row and column of each direction in a compass. */
const CELLS = {
  northwest: '1/1',
  north: '1/2',
  northeast: '1/3',
  up: '1/4',
  west: '2/1',
  in: '2/2',
  east: '2/3',
  out: '2/4',
  southwest: '3/1',
  south: '3/2',
  southeast: '3/3',
  down: '3/4',
};

export class Strip {
  element = element('div', { class: 'strip', part: 'shortcuts', role: 'toolbar' });
  #aids;
  #language;
  /** The command line, once it is attached. */
  #line = /** @type {CommandLine} */ ({});
  /** The keys that a menu names. @type {string[]} */
  #letters = [];
  /** What the strip was last drawn from. Drawing it again would drop the focus. */
  #drawn = '';
  /** The command as it was before the last click, in case that starts a double click. */
  #beforeTap = '';
  /** The list of all the verbs is open. It closes once a command is begun. */
  #showsVerbs = false;

  /** @param {Aids} aids */
  constructor(aids) {
    this.#aids = aids;
    this.#language = aids.shortcuts().language ?? '';
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#rove(event);
    dress(this.element, { 'aria-label': words.shortcuts, onmousedown: keepFocus, onkeydown });
  }

  /** @param {CommandLine} line */
  attach(line) {
    this.#line = line;
    line.onEdit = () => this.draw();
    line.complete = () => {
      const first = this.#chips()[0]?.[0];
      if (first?.kind === 'completion') line.text = first.line;
    };
  }

  /** @param {string} above All that is written above the text. */
  request(above) {
    const keys = this.#line.awaited === 'key' ? this.#aids.keys(above) : undefined;
    [this.#letters, this.#line.onwardKey] = [keys?.letters ?? [], keys?.onward ?? ' '];
    this.draw();
  }

  /**
   * Adds the word that has been clicked to the command, and says whether there was one.
   * @param {MouseEvent} event
   */
  tap(event) {
    const line = this.#line;
    const word = settings.hasTapping && line.awaited === 'line' && wordAt(event);
    if (!word) return false;
    const isSelecting = event.detail > 1 && !isTouchScreen();
    line.text = isSelecting ? this.#beforeTap : this.#aids.tap((this.#beforeTap = line.text), word);
    return true;
  }

  draw() {
    // A virtual keyboard has no arrows, so a touch screen has keys even with the rest turned off.
    const hasKeys = this.#line.awaited === 'key' && (settings.hasShortcuts || isTouchScreen());
    this.#showsVerbs &&= this.#line.awaited === 'line' && !this.#line.text.trim();
    const chips = this.#chips();
    if (this.#drawn === (this.#drawn = JSON.stringify([hasKeys, this.#letters, chips]))) return;
    const rows = hasKeys ? this.#keyRows() : chips.map((row) => row.map((it) => this.#button(it)));
    if (this.element.matches(':focus-within')) this.#line.focus();
    this.element.replaceChildren(...rows.map((row) => element('div', { tabindex: -1 }, ...row)));
    this.element.classList.toggle('has-compass', Boolean(chips[0]?.[0]?.bearing));
    this.element.classList.toggle('all-verbs', this.#showsVerbs);
    this.element.scrollLeft = 0;
    rows.flat().forEach((it, index) => (it.tabIndex = index === 0 ? 0 : -1));
  }

  #chips() {
    const [{ text, awaited, isAtEnd }, { hasShortcuts, hasCompletion }] = [this.#line, settings];
    if (this.#showsVerbs) return [[VERBS, ...this.#aids.verbs()]];
    const isWanted = awaited === 'line' && (hasShortcuts || hasCompletion);
    return isWanted ? this.#aids.strip(text, hasShortcuts, hasCompletion && isAtEnd) : [];
  }

  /** @param {Chip} chip */
  #button({ kind, word, initials, bearing, line }) {
    const enters = kind === 'command' || kind === 'send';
    const press = () => (enters ? this.#line.enter(line) : (this.#line.text = line));
    if (kind === 'erase') return iconButton('deleteWord', words.deleteWord, press);
    if (kind === 'verbs') {
      const toggle = button(words.verbs, () => this.#toggleVerbs(), 'verbs');
      return dress(toggle, { 'aria-expanded': String(this.#showsVerbs) });
    }
    if (kind === 'send') return button(words.send, press, 'primary');
    const names = initials && { title: word, 'aria-label': `${initials}, ${word}` };
    const made = dress(button(initials ?? word, press), { lang: this.#language, ...names });
    if (bearing) made.style.setProperty('--cell', CELLS[bearing]);
    return made;
  }

  #toggleVerbs() {
    const hadFocus = this.element.matches(':focus-within');
    this.#showsVerbs = !this.#showsVerbs;
    this.draw();
    if (hadFocus) this.#moveTo(this.element.querySelector('button.verbs'));
  }

  #keyRows() {
    /** @type {(label: string, key: string, name?: string) => HTMLElement} */
    const make = (label, key, name) =>
      dress(
        button(label, () => this.#line.pressKey(key)),
        { 'aria-label': name },
      );
    const keys = Object.entries(words.keys).map(([key, name]) =>
      make(Reflect.get(SIGNS, key) ?? name, key, name),
    );
    const keyboard = iconButton('keyboard', words.keyboard, () => this.#line.focus());
    return [
      [...keys.slice(0, 4), ...(isTouchScreen() ? [keyboard] : [])],
      [...this.#letters.map((it) => make(it, it.toLowerCase())), ...keys.slice(4)],
    ];
  }

  /**
   * The strip is one stop for Tab, and the arrows move within it.
   * @param {KeyboardEvent} event
   */
  #rove(event) {
    const { key, target } = event;
    const all = [...this.element.querySelectorAll('button')];
    const at = all.indexOf(/** @type {HTMLButtonElement} */ (target));
    const to = Reflect.get({ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }, key);
    if (to === undefined) return;
    event.preventDefault();
    this.#moveTo(all.at(to % all.length));
  }

  /** @param {Element | null | undefined} next */
  #moveTo(next) {
    for (const it of this.element.querySelectorAll('button')) {
      it.tabIndex = it === next ? 0 : -1;
      if (it === next) it.focus();
    }
  }
}
