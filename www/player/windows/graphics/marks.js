// Paints a version 6 story's marks. Every edge is put on a pixel of the device, so that nothing is
// blurred and no seam shows, whatever the scale.

import { barsOf } from '../glyphs.js';

/** @import { Area, Mark, Run } from '../../../../api/index.js' */

/** Monospaced typefaces are at most about 0.61 em wide. */
const ADVANCE = 0.61;
/** From this enlargement on, a picture's own pixels are shown as such. */
const BLOCKY = 2;

/**
 * The colour for what a canvas leaves over of its window. A picture that fills it gets black bars.
 * @param {{ marks: Mark[], width: number, height: number }} screen
 */
export function groundOf({ marks, width, height }) {
  const { paint } =
    marks.findLast(({ visible }) => visible.width === width && visible.height === height) ??
    marks[0] ??
    {};
  return paint && 'fill' in paint ? paint.fill : '#000';
}

/**
 * How far down there is anything besides running text, plain colour, and the posts that frame the text.
 * @param {{ marks: Mark[], height: number }} screen
 */
export function heightOfArtwork({ marks, height }) {
  const isPost = (/** @type {Area} */ it) => it.height > Math.max(3 * it.width, height / 4);
  const isBlank = (/** @type {Mark['paint']} */ it) =>
    'fill' in it || ('text' in it && !it.text.text.trim());
  return marks
    .filter(({ running, paint, area }) => !running && !isBlank(paint) && !isPost(area))
    .reduce((lowest, { visible }) => Math.max(lowest, visible.y + visible.height), 0);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark[]} marks
 * @param {{ scale: number, family: string, pictures: Map<string, ImageBitmap | undefined> }} kit
 */
export function paintMarks(context, marks, { scale, family, pictures }) {
  for (const { area, visible, paint } of marks) {
    if ('fill' in paint) {
      context.fillStyle = paint.fill;
      context.fillRect(...snap(visible, scale));
      continue;
    }
    context.save();
    context.beginPath();
    context.rect(...snap(visible, scale));
    context.clip();
    if ('text' in paint) paintText(context, paint.text, area, scale, family);
    else paintPicture(context, pictures.get(paint.picture), area, scale);
    context.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {ImageBitmap | undefined} picture
 * @param {Area} area
 * @param {number} scale
 */
function paintPicture(context, picture, area, scale) {
  if (!picture) return;
  context.imageSmoothingEnabled = area.width * scale < BLOCKY * picture.width;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, ...snap(area, scale));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Run} run
 * @param {Area} area
 * @param {number} scale
 * @param {string} family
 */
function paintText(context, { text, style = {} }, area, scale, family) {
  if (style.background) {
    context.fillStyle = style.background;
    context.fill();
  }
  const characters = [...text];
  const width = area.width / characters.length;
  const size = (width * scale) / ADVANCE;
  context.fillStyle = style.foreground ?? '';
  context.font = `${style.italic ? 'italic' : ''} ${style.bold ? 'bold' : ''} ${size}px ${family}`;
  context.textAlign = 'center';
  const baseline = Math.round((area.y + 0.76 * area.height) * scale);
  for (const [index, character] of characters.entries()) {
    const left = area.x + index * width;
    if (!style.bitmap)
      context.fillText(character, (left + width / 2) * scale, baseline, 1.1 * width * scale);
    const [across, down] = [width / 8, area.height / 8];
    for (const { x, y, length } of barsOf(style.bitmap)) {
      const bar = {
        x: left + x * across,
        y: area.y + y * down,
        width: length * across,
        height: down,
      };
      context.fillRect(...snap(bar, scale));
    }
  }
}

/**
 * @param {Area} area
 * @param {number} scale
 * @returns {[number, number, number, number]}
 */
function snap({ x, y, width, height }, scale) {
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((it) =>
    Math.round(it * scale),
  );
  return [left, top, right - left, bottom - top];
}
