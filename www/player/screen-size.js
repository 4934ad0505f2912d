// The size of screen that a story is told it has.

/** About how many pixels the toolbar and the shortcuts take. */
const CONTROLS_HEIGHT = 90;

/**
 * Some stories refuse a small screen, or write over their own status line on it, so text alone is
 * never given one. A machine that also draws in pixels is told the real size, in its own cells,
 * less the width of any pane that is open beside it.
 * @param {{ player: HTMLElement, stage: HTMLElement }} frame
 * @param {import('../../pkg/triptych.js').Info['cell']} [cell]
 */
export function screenSize({ player: { clientWidth, clientHeight }, stage }, cell) {
  if (cell && clientWidth > 0) {
    const rows = Math.floor((clientHeight - CONTROLS_HEIGHT) / cell.height);
    return {
      columns: Math.floor((stage.offsetWidth || clientWidth) / cell.width),
      rows: Math.max(20, rows),
    };
  }
  const isNarrow = clientWidth > 0 && clientWidth < 600;
  return { columns: isNarrow ? 64 : 80, rows: Math.max(24, Math.floor(clientHeight / 22)) };
}
