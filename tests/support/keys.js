// Typing, pasting and dropping as a reader does. Keys go to whatever has the focus.

import { drop, settled } from './browser.js';

/** Opens the page and drops a game's files on it. The game may still be loading afterwards. */
export async function dropOnPage(rig, test, files, options) {
  const page = await rig.open(test, '/index.html', options);
  await drop(page, ...files);
  return page;
}

/** Types each command key by key, and waits for its reply. */
export async function enter(page, ...commands) {
  for (const command of commands) {
    await page.keyboard.type(`${command}\n`);
    await settled(page);
  }
}

/** Pastes the lines all at once. */
export async function paste(page, ...lines) {
  await page.context().grantPermissions(['clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), lines.join('\n'));
  await page.keyboard.press('Control+v');
}

/** The commands that the story has echoed, oldest first. */
export const echoes = (page) => page.locator('p.command .input').allInnerTexts();

/** Waits until the story's text has `text` in so many places. */
export const untilPrinted = (page, text, times = 1) =>
  page
    .locator('.book')
    .getByText(text)
    .nth(times - 1)
    .waitFor();
