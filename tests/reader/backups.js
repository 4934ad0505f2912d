// The actions that back the library up and restore it, in a tab of their own.

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { drop } from '../support/browser.js';
import { report } from '../support/library.js';
import { listStored } from './in-page.js';
import { Failure } from './reader.js';

/** While storage fails, the page may rightly refuse both. */
export const mayBackUp = ({ faults, plan }) =>
  !plan.isEmbed && !faults.hasStorageFailed && faults.now.parts !== 'fail';

/** Gives what `use` gives, with the landing page open in that profile. */
async function inLibrary(profile, use) {
  const page = await profile.newPage();
  await page.goto('/index.html');
  await page.locator('.upkeep').waitFor({ state: 'attached' });
  return use(page).finally(() => page.close());
}

async function restore(page, path) {
  await drop(page, path);
  const text = await report(page);
  if (/Damaged|Passed over/.test(text)) throw new Failure(`A restore went wrong.\n${text}`);
  return text;
}

/** A backup must give another device all that is stored here, and this one nothing. */
export async function backUp(reader) {
  const [profile, path] = [reader.page.context(), join(reader.folder, reader.random.marker())];
  await reader.waitForStorage();
  reader.note('back up, and restore that here');
  const ours = await inLibrary(profile, async (page) => {
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Back up' }).click();
    copyFileSync(await (await download).path(), path);
    await report(page);
    const text = await restore(page, path);
    if (!/here already/.test(text))
      throw new Failure(`A backup had news for its own device.\n${text}`);
    return page.evaluate(listStored);
  });
  reader.backups.push(path);

  reader.note('restore it on another device');
  const device = await profile.browser().newContext({ baseURL: new URL(reader.page.url()).origin });
  const theirs = await inLibrary(device, async (page) => {
    await restore(page, path);
    return page.evaluate(listStored);
  }).finally(() => device.close());
  // A story with a clock goes on writing meanwhile.
  for (const [key, value] of Object.entries(ours))
    if (key.startsWith('records') && theirs[key] !== value)
      throw new Failure(`A backup lacks something.\n${key} is ${JSON.stringify(theirs[key])}.`);
  await reader.page.bringToFront();
}

/** The checks that follow show that an older backup has replaced nothing. */
export async function restoreOlder(reader) {
  reader.note('restore an earlier backup');
  await inLibrary(reader.page.context(), (page) =>
    restore(page, reader.random.pick(reader.backups)),
  );
  await reader.page.bringToFront();
}
