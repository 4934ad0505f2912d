// Drives the editor's page.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './files.js';

export const field = (page) => page.locator('.cm-content');

/** In place of all the text. */
export async function write(page, text) {
  await field(page).click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

/** The lines that are in sight. */
export const textOf = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');

/** A 12-megapixel JPEG, red on the left, whose EXIF says to turn it so that the red is at the top. */
export async function phonePhoto(test, page) {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 4000, height: 3000 });
    const context = canvas.getContext('2d');
    Object.assign(context, { fillStyle: 'blue' }).fillRect(0, 0, 4000, 3000);
    Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 2000, 3000);
    return canvas.toDataURL('image/jpeg');
  });
  const jpeg = Buffer.from(address.split(',')[1], 'base64');
  const exif = 'ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000';
  const path = join(scratch(test), 'IMG 0042.JPG');
  writeFileSync(
    path,
    Buffer.concat([
      jpeg.subarray(0, 2),
      Buffer.from(exif.replaceAll(' ', ''), 'hex'),
      jpeg.subarray(2),
    ]),
  );
  return path;
}
