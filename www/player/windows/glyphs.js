// The characters of font 3, which fill their cells so that lines join.

import { svg } from '../../ui/dom.js';

/**
 * The stretches of ink in each of a bitmap's eight rows.
 * @param {string} bitmap
 */
export function barsOf(bitmap = '') {
  return (bitmap.match(/../g) ?? []).flatMap((row, y) =>
    [...parseInt(row, 16).toString(2).padStart(8, '0').matchAll(/1+/g)].map((bar) => ({
      x: bar.index,
      y,
      length: bar[0].length,
    })),
  );
}

/**
 * A drawing of the bitmap, `count` times over.
 * @param {string} bitmap
 * @param {number} count
 */
export function renderGlyphs(bitmap, count) {
  const bars = barsOf(bitmap);
  const outline = Array.from({ length: count }, (_, index) =>
    bars.map(({ x, y, length }) => `M${8 * index + x} ${y}h${length}v1h-${length}z`).join(''),
  );
  const attributes = { viewBox: `0 0 ${8 * count} 8`, preserveAspectRatio: 'none' };
  return svg('svg', { ...attributes, 'aria-hidden': 'true' }, svg('path', { d: outline.join('') }));
}
