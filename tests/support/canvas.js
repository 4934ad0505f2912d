// Looking at and clicking a version 6 story's canvas, in the story's own pixels.

import { settled } from './browser.js';

export const captions = (page) => page.locator('.canvas .unseen p').allTextContents();

export async function click(page, x, y, options) {
  const canvas = page.locator('.canvas canvas');
  const scale = (await canvas.boundingBox()).width / 640;
  await canvas.click({ position: { x: (x + 0.5) * scale, y: (y + 0.5) * scale }, ...options });
  await settled(page);
}

/** A pixel's colour as `#rrggbb`, once painting is done. */
export async function colourAt(page, x, y) {
  await page.locator('.canvas[aria-busy=false]').waitFor();
  const pixel = await page.locator('.canvas canvas').evaluate(
    (canvas, place) => {
      const [left, top] = place.map((it) => Math.floor(((it + 0.5) * canvas.width) / 640));
      return [...canvas.getContext('2d').getImageData(left, top, 1, 1).data.slice(0, 3)];
    },
    [x, y],
  );
  return `#${Buffer.from(pixel).toString('hex')}`;
}
