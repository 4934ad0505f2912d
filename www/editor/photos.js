// Makes a photo fit for an adventure: upright, small, and without what the camera noted in it.

import { words } from '../i18n/editor.js';
import { fill } from '../i18n/index.js';

const LONGEST_SIDE = 1280;
const JPEG_QUALITY = 0.82;

/** @param {import('../sources.js').Files[0]} image */
export async function preparePhoto({ name, bytes }) {
  // The browser turns it as its EXIF says.
  const bitmap = await createImageBitmap(new Blob([/** @type {BlobPart} */ (bytes)])).catch(() =>
    Promise.reject(new Error(fill(words.notAnImage, { name }))),
  );
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((it) =>
    Math.max(1, Math.round(it * scale)),
  );
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const isOpaque = context
    .getImageData(0, 0, width, height)
    .data.every((it, at) => at % 4 < 3 || it === 255);
  const blob = await canvas.convertToBlob({
    type: isOpaque ? 'image/jpeg' : 'image/png',
    quality: JPEG_QUALITY,
  });
  return { bytes: await blob.arrayBuffer(), extension: isOpaque ? 'jpg' : 'png' };
}
