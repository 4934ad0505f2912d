// What a click or a tap on a story means.

import { isTouchScreen } from '../ui/dom.js';

/**
 * @typedef {object} Actions
 * @property {(event: MouseEvent, buttons: number) => boolean} click Says whether the story took it.
 * @property {(event: MouseEvent) => boolean} tapWord Says whether there was one.
 * @property {() => void} focus
 * @property {() => void} refocus Likewise, unless that would bring up a keyboard.
 */

/**
 * @param {import('./screen.js').Screen} screen
 * @param {Actions} actions
 */
export function listenToPointer(screen, { click, tapWord, focus, refocus }) {
  screen.element.addEventListener('click', (event) => {
    if (!screen.commandLine || event.target instanceof HTMLInputElement) return;
    if (event.target instanceof HTMLButtonElement) return refocus();
    if (click(event, 1)) return;
    const isSelecting = document.getSelection()?.toString() !== '';
    const isWord = (!isSelecting || event.detail > 1) && tapWord(event);
    if (isSelecting) return;
    if (isWord) refocus();
    else focus();
  });
  // A tap on the text would take the focus, and so close a phone's keyboard.
  screen.element.addEventListener('mousedown', (event) => {
    if (screen.commandLine && isTouchScreen() && !(event.target instanceof HTMLInputElement))
      event.preventDefault();
  });
  screen.element.addEventListener('contextmenu', (event) => {
    if (screen.isCanvasAlone && click(event, 2)) event.preventDefault();
  });
}
