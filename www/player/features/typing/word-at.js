// Finds the word that has been tapped.

const WORD = /[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu;

/**
 * The word that is drawn under the pointer.
 * @param {MouseEvent} event
 */
export function wordAt({ target, clientX: x, clientY: y }) {
  const node = target instanceof HTMLSpanElement && target.firstChild;
  if (!(node instanceof Text)) return undefined;
  // Safari's own way to find the text at a point does not look inside a shadow root.
  const range = new Range();
  for (const { 0: word, index } of node.data.matchAll(WORD)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const holds = (/** @type {DOMRect} */ box) =>
      x >= box.left - 2 && x <= box.right + 2 && y >= box.top && y <= box.bottom;
    if ([...range.getClientRects()].some(holds)) return word;
  }
}
