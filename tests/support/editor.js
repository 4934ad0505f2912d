// Drives the editor's page.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, pauseBetweenTaps } from './browser.js';
import { scratch } from './files.js';

export const TABLET = {
  viewport: { width: 820, height: 1180 },
  hasTouch: true,
  isMobile: true,
  locale: 'fr-FR',
};

export const inGame = (page, text) =>
  page.locator('triptych-player').getByText(text).first().waitFor();

export async function tap(page, ...labels) {
  for (const name of labels) {
    await page.locator('triptych-player').getByRole('button', { name }).first().click();
    await pauseBetweenTaps();
  }
}

/** The page would let itself be closed. */
export const saved = (page) =>
  page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));

/** Gives the code in the teacher's corner. Without one, that for an adventure which has none. */
export async function unlock(page, code = '2718') {
  await page.locator('.teacher summary').click();
  await page.getByRole('textbox', { name: 'Code' }).pressSequentially(`${code}\n`);
}

/** Presses Share in the French editor, and gives the link and the teacher's code. */
export async function share(page) {
  await button(page, 'Partager').click();
  const link = await page.getByRole('textbox', { name: 'Lien' }).inputValue();
  await page.getByText('Voir le code de l’enseignant').click();
  const code = await page.locator('.code').innerText();
  await button(page, 'Fermer').click();
  return { link, code };
}

/** A file that is there until the test ends. */
export function fileWith(test, name, contents) {
  const path = join(scratch(test), name);
  writeFileSync(path, contents);
  return path;
}

export const field = (page) => page.locator('.cm-content');

/** In place of all the text. */
export async function write(page, text) {
  await field(page).click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

/** The lines that are in sight. */
export const textOf = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');

/**
 * A 12-megapixel JPEG, red on the left, whose EXIF says to turn it so that the red is at the top.
 * The EXIF also says “Lyon”.
 */
export async function phonePhoto(test, page) {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 4000, height: 3000 });
    const context = canvas.getContext('2d');
    Object.assign(context, { fillStyle: 'blue' }).fillRect(0, 0, 4000, 3000);
    Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 2000, 3000);
    return canvas.toDataURL('image/jpeg');
  });
  const jpeg = Buffer.from(address.split(',')[1], 'base64');
  const exif =
    'ffe1002e 457869660000 4d4d002a00000008 0002 010e0002000000044c796f6e 011200030000000100060000 00000000';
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
