// Uses the library as a reader does: its games, their notes, and its backups.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { button, downloadWith, drop, fromMenu, settled } from './browser.js';
import { scratch } from './files.js';
import { dumpDatabase } from './storage.js';

/** Writes files into a new folder, and gives its path. */
export function folderOf(test, files) {
  const top = join(scratch(test), 'pile');
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(join(top, name), contents);
  }
  return top;
}

export const fileOf = (test, name, contents) => join(folderOf(test, { [name]: contents }), name);

/** Goes to the landing page, once what has been done is stored. */
export async function toLibrary(page) {
  await dumpDatabase(page);
  await page.goto('/index.html');
  await page.locator('.upkeep').waitFor({ state: 'attached' });
}

/** Drops a game, and waits until it has the keyboard. */
export async function play(page, ...paths) {
  await drop(page, ...paths);
  await settled(page);
}

export async function continueGame(page, title) {
  await page.locator('.card', { hasText: title }).click();
  await settled(page);
}

export const notesField = (page) => page.getByRole('textbox', { name: 'Notes' });

export async function readNotes(page) {
  await fromMenu(page, 'Notes');
  await notesField(page).and(page.locator(':not([readonly])')).waitFor();
  return notesField(page).inputValue();
}

/** Types at the end of the notes, and gives the keyboard back to the game. */
export async function addNote(page, text) {
  await readNotes(page);
  await notesField(page).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(text);
  await page.keyboard.press('Escape');
}

/** Waits for the report, closes it, and gives what it said. */
export async function report(page) {
  await button(page, 'Done').waitFor({ timeout: 30_000 });
  const text = await page.getByRole('dialog').innerText();
  await button(page, 'Done').click();
  return text.replace(/\s+/g, ' ');
}

/** Backs up the whole library, and gives the path of the zip. */
export async function backUp(page) {
  await toLibrary(page);
  const path = await downloadWith(page, 'Back up');
  await report(page);
  return path;
}

/** Drops a backup on the landing page, and gives the report. */
export async function restoreFrom(page, path) {
  await toLibrary(page);
  await drop(page, path);
  return report(page);
}

export async function rename(page, title, names) {
  await button(page, `About ${title}`).click();
  for (const [name, text] of Object.entries(names)) {
    await page.getByRole('textbox', { name, exact: true }).click();
    await page.keyboard.press('Control+a');
    await page.keyboard.type(text);
  }
  await page.keyboard.press('Enter');
  await page.locator('.card', { hasText: Object.values(names)[0] }).waitFor();
}

/** Gives a function that sets how many bytes the site may store. */
export async function quotaOf(page) {
  const [session, { origin }] = [await page.context().newCDPSession(page), new URL(page.url())];
  return (quotaSize) => session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
}
