// How long the landing page takes to open and to search, with 5 games and with 500.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../tools/commands.js';
import { serveSite } from '../tools/site.js';
import { bundle } from './bundle.js';
import { medianOf } from './median.js';
import { launchOnDisk } from './on-disk.js';

const ROUNDS = 9;
const RELEASE = 2;
const story = readFileSync(join(root, 'samples/third-panel.z5'));

const { browser, folder, close } = await launchOnDisk({ serviceWorkers: 'block' });
const script = await bundle('bench/library-in-page.js', { globalName: 'bench' });
await browser.addInitScript(`${script}; window.bench = bench; window.listed = bench.listed();`);

/** An origin of its own, whose library has so many games. @param {number} count */
async function siteWith(count) {
  const [{ origin, server }, pile] = [await serveSite(), join(folder, `${count}`)];
  server.unref();
  mkdirSync(pile);
  for (let number = 0; number < count; number++) {
    story.writeUInt16BE(number, RELEASE);
    writeFileSync(join(pile, `Story number ${number}.z5`), story);
  }
  const page = await browser.newPage();
  await page.goto(origin);
  const start = performance.now();
  await page.locator('#folder').setInputFiles(pile);
  await page.getByText(`Games added: ${count}.`).waitFor({ timeout: 300_000 });
  const adding = (performance.now() - start) / 1000;
  await page.close();
  return { origin, adding };
}

/** @param {{ origin: string }} site */
async function visit({ origin }) {
  const page = await browser.newPage();
  await page.goto(origin);
  const times = {
    open: Number(await page.evaluate('listed')),
    key: Number(await page.evaluate('bench.slowestKey("story 1")')),
  };
  await page.close();
  return times;
}

const [few, many] = [await siteWith(5), await siteWith(500)];
const rounds = [];
while (rounds.length < ROUNDS) rounds.push({ few: await visit(few), many: await visit(many) });
console.log('\nThe library, in Chromium.');
console.table({
  'opening, with 5 games (ms)': medianOf(rounds, (it) => it.few.open),
  'with 500, as a ratio': medianOf(rounds, (it) => it.many.open / it.few.open),
  'the slowest key of a search, with 5 (ms)': medianOf(rounds, (it) => it.few.key),
  'with 500 (ms)': medianOf(rounds, (it) => it.many.key),
  'adding the 500 (s)': Number(many.adding.toFixed(1)),
});
await close();
