// Only the browser knows a colour such as `var(--brand)`.

/**
 * Gives a colour as `#rrggbb`. What is no colour is left for the machine to refuse.
 * @param {string | undefined} color
 * @param {HTMLElement} probe An element that shows no text.
 */
export function resolveColor(color, probe) {
  if (!color || /^#[\da-f]{6}$/i.test(color) || !CSS.supports('color', color)) return color;
  probe.style.color = color;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext('2d')
  );
  context.fillStyle = getComputedStyle(probe).color || color;
  context.fillRect(0, 0, 1, 1);
  const levels = [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  return `#${levels.map((it) => it.toString(16).padStart(2, '0')).join('')}`;
}
