// What a click or a tap on a story means.

import { isTouchScreen } from '../../ui/dom.js';

/**
 * @typedef {object} Actions
 * @property {(id: number, label: string | undefined, window: number) => void} link
 * @property {(event: MouseEvent, buttons: number) => boolean} click Says whether the story took it.
 * @property {(event: MouseEvent) => boolean} tapWord Says whether there was one.
 * @property {() => void} focus
 * @property {() => void} refocus Focuses, unless that would bring up a keyboard.
 */

/**
 * @param {import('./screen.js').Screen} screen
 * @param {Actions} actions
 */
export function listenToPointer(screen, { link, click, tapWord, focus, refocus }) {
  screen.element.addEventListener('click', (event) => {
    if (!screen.commandLine || event.target instanceof HTMLInputElement) return;
    const pressed = event.target instanceof Element && event.target.closest('button');
    const window = pressed && pressed.dataset.choice && screen.windowOfLink(pressed);
    if (window) link(Number(pressed.dataset.choice), labelOf(pressed), window);
    // A link that the story is not listening to is only a place in its window.
    else if (pressed && pressed.dataset.choice) click(event, 1);
    if (pressed) return refocus();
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

/** @param {Element} link */
const labelOf = (link) =>
  link.textContent.trim() || link.querySelector('[aria-label]')?.ariaLabel || undefined;
