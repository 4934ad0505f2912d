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
 * @param {import('./screen.js').Stage} stage
 * @param {Actions} actions
 */
export function listenToPointer(stage, { click, tapWord, focus, refocus }) {
  stage.element.addEventListener('click', (event) => {
    if (event.target instanceof HTMLButtonElement) return refocus();
    if (click(event, 1)) return;
    const isSelecting = document.getSelection()?.toString() !== '';
    const isWord = (!isSelecting || event.detail > 1) && tapWord(event);
    if (isSelecting) return;
    if (isWord) refocus();
    else focus();
  });
  // A tap on the text would take the focus, and so close a phone's keyboard.
  stage.element.addEventListener('mousedown', (event) => {
    if (isTouchScreen() && !(event.target instanceof HTMLInputElement)) event.preventDefault();
  });
  stage.element.addEventListener('contextmenu', (event) => {
    if (stage.isCanvasAlone && click(event, 2)) event.preventDefault();
  });
}
