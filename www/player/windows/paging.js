// Paging, for text and grids alike.

/** How many pixels of a line are only the space under its letters. */
const LEADING = 4;

/**
 * Whether something reaches below `fold`, and its box can be scrolled to it.
 * @param {HTMLElement} box
 * @param {Element | undefined} last
 * @param {number} fold As a height in the viewport.
 */
export function hasMoreBelow(box, last, fold = box.getBoundingClientRect().bottom) {
  const canScroll = box.clientHeight > 0 && box.scrollHeight - box.clientHeight - box.scrollTop > 1;
  return canScroll && (last?.getBoundingClientRect().bottom ?? -Infinity) > fold + LEADING;
}

/**
 * Scrolls by what can be read of a box, less a line, so that none is stepped over.
 * @param {HTMLElement} box
 * @param {1 | -1} direction
 * @param {number} line The height of a line.
 * @param {Element[]} covers Elements that may lie over the box's foot.
 */
export function turnPage(box, direction, line, covers = []) {
  const { top, bottom } = box.getBoundingClientRect();
  const room = Math.min(bottom, ...covers.map((it) => it.getBoundingClientRect().top)) - top;
  box.scrollTop += direction * Math.max(room - line, line / 3);
}
