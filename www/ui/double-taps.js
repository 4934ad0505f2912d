// A button often gives way to another in the same place, which a double tap would press unseen.

import { isTouchScreen } from './dom.js';

const [LONGEST_MS, FARTHEST] = [350, 30];

/**
 * Drops the second half of a double tap, if the button that took the first has gone.
 * @param {HTMLElement} area
 */
export function guardDoubleTaps(area) {
  /** @type {{ x: number, y: number, timeStamp: number, pressed?: Element | null } | undefined} */
  let first;
  const onClick = (/** @type {MouseEvent} */ event) => {
    const [{ x, y, timeStamp, detail, target }, last] = [event, first];
    const isQuick = last && timeStamp - last.timeStamp < LONGEST_MS;
    // Safari counts no taps, and a keyboard's presses have no count.
    const isSecond = isTouchScreen() ? detail > 0 && isQuick : detail === 2;
    const isNear = last && Math.hypot(x - last.x, y - last.y) < FARTHEST;
    first = undefined;
    if (isSecond && isNear && last.pressed?.getClientRects().length === 0) {
      event.stopPropagation();
      event.preventDefault();
    } else if (target instanceof Element) {
      first = { x, y, timeStamp, pressed: target.closest('button') };
    }
  };
  area.addEventListener('click', onClick, true);
}
