// The one field that takes both lines and single keys. It never leaves its place in the document,
// because that would drop the focus and close a phone's keyboard.

import { VERBATIM, button, element, isComposing } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';
import { Recall } from './recall.js';

/** @import { Input, Request } from '../../../../pkg/triptych.js' */

/** Keys that stories can read besides characters. F5, F11 and F12 stay the browser's. */
const NAMED_KEYS = /^(Enter|Backspace|Delete|Escape|Arrow.+|F([1-46-9]|10))$/;
/** Ctrl+P and Ctrl+N belong to browsers, so Alt keeps history in reach when a story takes the arrows. */
const HISTORY_KEYS = { ArrowUp: -1, ArrowDown: 1 };
const EDITING_KEYS = { insertLineBreak: 'Enter', deleteContentBackward: 'Backspace' };

/**
 * F2 is ours, unless it ends the story's lines. With Shift it is the story's.
 * @param {KeyboardEvent} event
 * @param {Request[]} requests
 */
export function asksForStatus({ key, shiftKey }, requests) {
  const isTaken = requests.some((it) => it.type === 'line' && it.terminators.includes(key));
  return key === 'F2' && !shiftKey && !isTaken;
}

export class CommandLine {
  #field = element('input', {
    class: 'Input LineInput',
    type: 'text',
    enterkeyhint: 'go',
    ...VERBATIM,
  });
  #anyKey = button(words.continue, () => this.pressKey(this.onwardKey), 'any-key');
  element = element('span', { class: 'command-line' }, this.#field, this.#anyKey);
  #recall = new Recall();
  /** The last request, which stays while the story is busy. @type {Extract<Request, { type: 'line' | 'key' }> | undefined} */
  #request;
  #hasTimer = false;
  /** A half-typed line, put aside while the story asks for a key. */
  #draft = '';
  /** A line's request comes back after each tick, and must not then wipe what is being typed. */
  #initial = '';
  /** The story has been told that text, so it decides what the field goes on with. */
  #isShared = false;
  #answer;
  #turnPageWith;
  /** What Continue presses. */
  onwardKey = ' ';
  /** Called when the line changes. */
  onEdit = () => {};
  /** Called for the right arrow at the end of the line. */
  complete = () => {};

  /**
   * @param {(input: Input, window?: number) => void} answer
   * @param {(key: string) => boolean} turnPageWith Pages the text if there is more to read.
   * @param {(text: string) => string[] | undefined} commandsIn Gives none if the text is not to be played.
   */
  constructor(answer, turnPageWith, commandsIn) {
    this.#answer = answer;
    this.#turnPageWith = turnPageWith;
    this.#anyKey.lang = words.language;
    this.#field.addEventListener('keydown', (event) => {
      if (!isComposing(event) && this.#handle(event)) event.preventDefault();
    });
    this.#field.addEventListener('paste', (event) => {
      const pasted = event.clipboardData?.getData('text/plain') ?? '';
      if (!this.#request || !/[\r\n]/.test(pasted.trim())) return;
      event.preventDefault();
      const { value, selectionStart: start, selectionEnd: end } = this.#field;
      const commands = commandsIn(value.slice(0, start ?? 0) + pasted + value.slice(end ?? 0));
      if (commands) this.#playAll(commands);
    });
    // Android's keyboards name no key in keydown, and accents come only once composed.
    this.#field.addEventListener('beforeinput', (event) => {
      this.#limitFor(this.text + (event.data ?? ''));
      const key = Reflect.get(EDITING_KEYS, event.inputType);
      const isEnter = key === 'Enter' && this.awaited === 'line';
      if (!isEnter && !(key && this.awaited === 'key')) return;
      event.preventDefault();
      if (isEnter) this.#submit();
      else this.pressKey(key);
    });
    this.#field.addEventListener('input', (event) => {
      if (this.awaited === 'line') return this.onEdit();
      const key = [...this.#field.value].at(-1);
      const isAccent = /** @type {InputEvent} */ (event).isComposing && /[`´¨^~ˆ˜]/.test(key ?? '');
      if (this.awaited !== 'key' || !key || isAccent) return;
      this.#field.value = '';
      this.pressKey(key);
    });
  }

  get isAtEnd() {
    return this.#field.selectionStart === this.text.length;
  }

  get text() {
    return this.#field.value;
  }

  set text(text) {
    const field = this.#field;
    this.#limitFor(text);
    field.value = field.maxLength < 0 ? text : text.slice(0, field.maxLength);
    field.scrollLeft = field.scrollWidth;
    this.onEdit();
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /** What the field is taking. */
  get awaited() {
    return this.#request?.type ?? 'none';
  }

  /** The request, if it is for a line. */
  get line() {
    return this.#request?.type === 'line' ? this.#request : undefined;
  }

  /**
   * @param {Extract<Request, { type: 'line' | 'key' }> | undefined} request
   * @param {boolean} hasTimer
   */
  request(request, hasTimer) {
    const field = this.#field;
    if (this.awaited !== 'key') this.#draft = field.value;
    this.#request = request;
    this.#hasTimer = hasTimer;
    const [{ line }, isKey] = [this, request?.type === 'key'];
    this.element.dataset.wait = this.awaited;
    field.readOnly = !request;
    field.ariaLabel = isKey ? words.pressKey : words.command;
    field.placeholder = isKey ? words.pressKey : '';

    const initial = line?.initial ?? (this.#isShared ? this.#initial : '');
    const text = (initial || this.#isShared) && initial !== this.#initial ? initial : this.#draft;
    this.#initial = initial;
    const value = isKey ? '' : text;
    if (field.value !== value) field.value = value;
    this.#limitFor(value);
  }

  /** A remark may be longer than the story's lines. @param {string} text */
  #limitFor(text) {
    if (this.line && !/^\s*\*/.test(text)) this.#field.maxLength = this.line.maxLength;
    else this.#field.removeAttribute('maxlength');
  }

  /** What has been typed, if the story does not have it. */
  share() {
    if (this.text === this.#initial) return undefined;
    this.#isShared = true;
    return (this.#initial = this.text);
  }

  /** Drops a line that the story preloaded, when play goes to another moment of the game. */
  reset() {
    if (this.#initial) this.takeLine();
  }

  /** @param {string} command A command that was not typed here. */
  remember(command) {
    this.#recall.add(command);
  }

  /** Empties the field of a line that something other than a key is ending. */
  takeLine() {
    const text = this.#field.value;
    this.#field.value = this.#initial = '';
    this.#isShared = false;
    return text;
  }

  /** @param {{ row: Element, column: number }} [cell] */
  placeIn(cell) {
    const { classList, style } = this.#field;
    classList.toggle('in-grid', cell !== undefined);
    style.cssText = '';
    const origin = this.#field.offsetParent?.getBoundingClientRect();
    if (!cell || !origin) return;
    const { left, top, width, height } = cell.row.getBoundingClientRect();
    const { fontSize, color } = getComputedStyle(cell.row);
    style.fontSize = fontSize;
    style.setProperty('--cell-ink', color);
    style.left = `calc(${left - origin.left}px + ${cell.column}ch)`;
    style.width = `calc(${width}px - ${cell.column}ch)`;
    style.top = `${top - origin.top}px`;
    style.height = `${height}px`;
  }

  /**
   * Says whether the key was used.
   * @param {KeyboardEvent} event
   */
  #handle(event) {
    const { key, altKey } = event;
    const { line, awaited } = this;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
    if (isShortcut || asksForStatus(event, line ? [line] : [])) return false;
    const isKeypadTaken = line?.terminators.includes(event.code);
    if ((key === 'PageUp' || key === 'PageDown') && !isKeypadTaken) return this.#turnPageWith(key);
    if (awaited === 'key' && ([...key].length === 1 || (NAMED_KEYS.test(key) && !altKey))) {
      this.pressKey(key);
      return true;
    }
    const isEmpty = this.#field.value === '';
    if (isEmpty && (key === ' ' || key === 'Enter') && this.#turnPageWith(key)) return true;
    if (!line) return false;

    const direction = Reflect.get(HISTORY_KEYS, key);
    // With Num Lock on, the keypad types digits.
    const terminator = [key.length > 1 ? event.code : '', key].find((it) =>
      line.terminators.includes(it),
    );
    if (key === 'Enter') this.#submit();
    else if (terminator && !altKey) this.#submit(terminator);
    else if (direction) this.text = this.#recall.step(direction, this.text);
    else if (key === 'ArrowRight' && this.isAtEnd) this.complete();
    else return false;
    return true;
  }

  /**
   * Unread text comes first, since the story may answer by clearing it. A story that runs against
   * the clock gets its key at once.
   * @param {string} key
   */
  pressKey(key) {
    if (this.awaited !== 'key') return;
    if (this.#hasTimer || !this.#turnPageWith(key)) this.#send({ type: 'key', key });
  }

  /** @param {string} text */
  enter(text) {
    this.#field.value = text;
    this.#submit();
  }

  /** Each waits until the story asks for a line. @param {string[]} commands */
  #playAll(commands) {
    this.text = '';
    for (const text of commands) {
      this.#recall.add(text);
      this.#send({ type: 'line', text });
    }
  }

  /** @param {string} [terminator] */
  #submit(terminator) {
    const text = this.takeLine();
    this.onEdit();
    if (!terminator) this.#recall.add(text);
    this.#send({ type: 'line', text, terminator });
  }

  /** @param {Input} input */
  #send(input) {
    this.#answer(input, this.#request?.window);
  }
}
