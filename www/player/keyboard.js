// Where keys go in a player, and keeping its contents clear of an on-screen keyboard.

import { isField, isTouchScreen, isTyping } from '../ui/dom.js';

/** @import { Frame } from './frame.js' */

/** A smaller loss of height is a browser's own bar coming back. */
const LEAST_KEYBOARD = 120;
/** If less of the player than this is in sight, the reader has scrolled away from it. */
const LEAST_ROOM = 140;
/** Each of these takes Escape for itself. */
const OPENED = '.popup, .panel, .history, .map, .papers, .inspector';

/** The most height that the window has had at this width. */
let full = { width: 0, height: 0 };

/** Whether an on-screen keyboard takes part of the window, whatever it is typing in. */
export function isKeyboardUp() {
  if (!visualViewport) return false;
  if (full.width !== innerWidth) full = { width: innerWidth, height: innerHeight };
  full.height = Math.max(full.height, innerHeight);
  const lost = full.height - visualViewport.height * visualViewport.scale;
  return isTouchScreen() && lost > LEAST_KEYBOARD;
}

/**
 * @param {Frame} frame
 * @param {() => boolean} takesTyping Whether the game in play does.
 */
export function routeKeys(frame, takesTyping) {
  // After selecting some text or moving the map, typing should still go to the story.
  frame.panes.addEventListener('keydown', (event) => {
    const isFree = !event.defaultPrevented && !isField(event.target);
    if (isFree && isTyping(event) && takesTyping()) frame.player.focus();
  });
  const dismiss = (/** @type {KeyboardEvent} */ event) => {
    const isOpened = event.target instanceof Element && event.target.closest(OPENED);
    if (event.key !== 'Escape' || isOpened || !frame.dismissNotice()) return;
    event.preventDefault();
    event.stopPropagation();
  };
  frame.element.addEventListener('keydown', dismiss, true);
  // The host page's own shortcuts see only the player, not that a field is being typed in.
  for (const type of ['keydown', 'keypress', 'keyup'])
    frame.element.addEventListener(type, (event) => {
      const isOurs = event.target instanceof Node && frame.element.contains(event.target);
      if (isOurs && isField(event.target)) event.stopPropagation();
    });
}

/**
 * Chrome on Android shrinks a page that asks for it. Safari, and Chrome otherwise, lay the
 * keyboard over the page and scroll it, so the frame is padded by what is out of sight.
 * @param {Frame} frame
 * @param {AbortSignal} signal
 */
export function avoidKeyboard(frame, signal) {
  const fit = () => {
    if (!visualViewport) return;
    const { height, offsetTop, scale } = visualViewport;
    const isUp = isKeyboardUp() && frame.element.matches(':focus-within');
    frame.setState('keyboard', isUp);
    const { top, bottom } = frame.element.getBoundingClientRect();
    const above = Math.max(0, offsetTop - top);
    const below = Math.max(0, bottom - offsetTop - height);
    const pads = isUp && scale < 1.01 && bottom - top - above - below >= LEAST_ROOM;
    frame.element.style.paddingBlock = pads ? `${above}px ${below}px` : '';
  };
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, fit, { signal });
  frame.element.addEventListener('focusin', fit, { signal });
  fit();
}
