// Pictures among running text.

import { element } from '../../../ui/dom.js';

/** A share of the window's width is in so many parts. */
const WHOLE = 0x10000;
const GLKOTE_NAMES = {
  up: 'InlineUp',
  down: 'InlineDown',
  center: 'InlineCenter',
  left: 'MarginLeft',
  right: 'MarginRight',
};

/**
 * An image element would need a site's content security policy to allow `blob:`.
 * @param {() => Blob | undefined} read
 * @param {string} label
 */
export function imageOf(read, label, isLazy = false) {
  const image = element(
    'canvas',
    label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true },
  );
  const show = (/** @type {ImageBitmap} */ bitmap) => {
    Object.assign(image, { width: bitmap.width, height: bitmap.height });
    image.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  };
  const decode = async () => show(await createImageBitmap(read() ?? new Blob()));
  const load = () => decode().catch(() => image.remove());
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((it) => it.isIntersecting)) return;
    watcher.disconnect();
    load();
  });
  if (isLazy) watcher.observe(image);
  else load();
  return image;
}

/**
 * A picture is decoded only when it comes into sight, since a resumed game may have hundreds above.
 * @param {import('../../../../api/index.js').Picture} picture
 * @param {() => Blob | undefined} read
 */
export function pictureOf(picture, read) {
  const { description, placement, width, height, share, keepsHeight, maxShare = WHOLE } = picture;
  const image = imageOf(read, description, true);
  const part = (/** @type {number} */ it) => `var(--line-width) * ${Math.min(it / WHOLE, 1)}`;
  image.className = `inset ${placement} Image${GLKOTE_NAMES[placement]}`;
  image.style.width = `min(${share === undefined ? `${width}px` : part(share)}, ${part(maxShare)})`;
  if (keepsHeight) image.style.height = `${height}px`;
  else image.style.aspectRatio = `${width} / ${height}`;
  return image;
}
