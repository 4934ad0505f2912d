// The size of screen that a story is told it has.

/** About how many pixels the toolbar and the shortcuts take. */
const CONTROLS_HEIGHT = 90;

/**
 * Some stories refuse a small screen, or write over their own status line on it, so text alone is
 * never given one. A machine that also draws in pixels is told the real size, in its own cells.
 * @param {HTMLElement} player
 * @param {import('../../pkg/triptych.js').Info['cell']} [cell]
 */
export function screenSize({ clientWidth, clientHeight }, cell) {
  if (cell && clientWidth > 0) {
    const rows = Math.floor((clientHeight - CONTROLS_HEIGHT) / cell.height);
    return { columns: Math.floor(clientWidth / cell.width), rows: Math.max(20, rows) };
  }
  const isNarrow = clientWidth > 0 && clientWidth < 600;
  return { columns: isNarrow ? 64 : 80, rows: Math.max(24, Math.floor(clientHeight / 22)) };
}
