// How much memory it takes to back up a library of 1 GB, and to restore it.

import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../tools/commands.js';
import { serveSite } from '../tools/site.js';
import { peakMemoryDuring } from './browser-memory.js';
import { launchOnDisk } from './on-disk.js';

/** The size of each game's document, in MB. One is very large. */
const SIZES = [210, ...Array.from({ length: 79 }, () => 10)];
const RELEASE = 2;
const OPTIONS = /** @type {const} */ ({ serviceWorkers: 'block' });
const PATIENCE = { timeout: 900_000 };

const [full, empty] = [await serveSite(), await serveSite()];
for (const { server } of [full, empty]) server.unref();
const first = await launchOnDisk(OPTIONS);
const [pile, backup] = ['pile', 'backup.zip'].map((it) => join(first.folder, it));
const story = readFileSync(join(root, 'samples/third-panel.z5'));
for (const [number, size] of SIZES.entries()) {
  story.writeUInt16BE(number, RELEASE);
  mkdirSync(join(pile, `${number}`), { recursive: true });
  writeFileSync(join(pile, `${number}/Story ${number}.z5`), story);
  const document = Buffer.concat([Buffer.from('%PDF-1.4\n'), randomBytes(size * 1e6)]);
  writeFileSync(join(pile, `${number}/map.pdf`), document);
}
const adding = await first.browser.newPage();
await adding.goto(full.origin);
await adding.locator('#folder').setInputFiles(pile);
await adding.getByText(`came with them: ${SIZES.length}.`).waitFor(PATIENCE);
await first.browser.close();
rmSync(pile, { recursive: true });

/**
 * Starts the browser afresh on an empty library, and measures from there.
 * @param {(page: import('playwright-core').Page) => Promise<unknown>} work
 */
async function measure(work) {
  const { browser } = await launchOnDisk(OPTIONS, first.folder);
  const page = await browser.newPage();
  await page.goto(empty.origin);
  await page.locator('.upkeep').waitFor({ state: 'attached' });
  const start = performance.now();
  const peak = await peakMemoryDuring(() => work(page));
  const seconds = Math.round((performance.now() - start) / 1000);
  await browser.close();
  return { 'memory above an empty library (MB)': Math.round(peak / 1e6), seconds };
}

const backingUp = await measure(async (page) => {
  await page.goto(full.origin);
  const download = page.waitForEvent('download', PATIENCE);
  await page.getByRole('button', { name: 'Back up' }).click();
  await (await download).saveAs(backup);
});
const restoring = await measure(async (page) => {
  await page.locator('#backup').setInputFiles(backup);
  await page.getByRole('button', { name: 'Done' }).waitFor(PATIENCE);
  await page.getByText(`Games added: ${SIZES.length}. Documents: ${SIZES.length}.`).waitFor();
});
console.log(`\nA backup of ${Math.round(statSync(backup).size / 1e6)} MB, in Chromium.`);
console.table({ 'backing up': backingUp, restoring });
await first.close();
