// How long a competition's download takes to add, how much memory, and whether the page answers meanwhile.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { serveSite } from '../tools/site.js';
import { peakMemoryDuring } from './browser-memory.js';
import { bundle } from './bundle.js';
import { OTHERS, STORIES, WEB_GAMES, writeCompetition } from './competition-zip.js';
import { medianOf } from './median.js';
import { launchOnDisk } from './on-disk.js';

const ROUNDS = 3;
const script = await bundle('bench/competition-in-page.js', { globalName: 'bench' });
const { browser, folder, close } = await launchOnDisk({ serviceWorkers: 'block' });
const path = join(folder, 'Competition.zip');

/** Each round has an origin of its own, and so an empty library. */
async function round() {
  const [{ origin, server }, page] = [await serveSite(), await browser.newPage()];
  server.unref();
  await page.goto(origin, { waitUntil: 'networkidle' });
  await page.evaluate(`${script}; window.bench = bench; window.longest = bench.watchTasks(); 0`);
  let adding = 0;
  const memory = await peakMemoryDuring(async () => {
    const start = performance.now();
    await page.locator('#files').setInputFiles(path);
    await page.locator('dialog .primary').waitFor({ timeout: 600_000 });
    adding = performance.now() - start;
  });
  const longest = Number(await page.evaluate('longest()'));
  const report = await page.getByRole('dialog').innerText();
  const expected = [`Games added: ${STORIES}.`, `does not play: ${WEB_GAMES + OTHERS}`];
  if (!expected.every((it) => report.includes(it)) || report.includes('Passed over'))
    throw new Error(`The report is not as expected:\n${report}`);
  await page.evaluate(`document.body.innerHTML = '<input id="plain" type="file">'`);
  await page.locator('#plain').setInputFiles(path);
  const streaming = Number(await page.evaluate('bench.stream(plain.files[0])'));
  await page.close();
  return { adding, streaming, longest, memory };
}

try {
  await writeCompetition(path);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round());
  const [size, entries] = [statSync(path).size / 1e9, STORIES + WEB_GAMES + OTHERS];
  console.log(`\nA download of ${size.toFixed(2)} GB with ${entries} entries, in Chromium.`);
  console.table({
    'adding it (s)': medianOf(rounds, (it) => it.adding / 1000),
    'streaming the file once (s)': medianOf(rounds, (it) => it.streaming / 1000),
    'adding, as a ratio to that': medianOf(rounds, (it) => it.adding / it.streaming),
    'the longest task (ms)': medianOf(rounds, (it) => it.longest),
    'peak memory above an empty library (MB)': medianOf(rounds, (it) => it.memory / 1e6),
  });
} finally {
  await close();
}
