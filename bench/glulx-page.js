// What a reader of a Glulx story waits for, on the real page in Chromium with its storage on the disk.

import { readFileSync } from 'node:fs';
import { serveSite } from '../tools/site.js';
import { bundle } from './bundle.js';
import { alabaster, largeZork, vampire, zork } from './glulx-plays.js';
import { medianOf } from './median.js';
import { launchOnDisk } from './on-disk.js';
import { AROUND_THE_HOUSE, linesOf } from './plays.js';

const { browser, close } = await launchOnDisk();
const script = await bundle('bench/history-in-page.js', { globalName: 'bench' });
await browser.addInitScript(`${script}; window.bench = bench`);

/**
 * Calls a function of history-in-page.js, on a page that has the story beside it.
 * @type {(play: import('./plays.js').Play, path: string, name: string, ...values: unknown[]) => Promise<any>}
 */
async function call(play, path, name, ...values) {
  const { site, origin, server } = await serveSite();
  site.set('/story.ulx', readFileSync(play.story)).set('/blank.html', '');
  server.unref();
  const page = await browser.newPage();
  await page.goto(origin + path);
  const result = await page.evaluate(`bench.${name}(...${JSON.stringify(values)})`);
  await page.close();
  return result;
}

/** @type {Record<string, object>} */
const table = {};
for (const play of [alabaster, zork, vampire]) {
  const commands = linesOf(play.commands).filter((it) => it.trim());
  /** @type {{ shown: number, kept: number }[]} */
  const turns = await call(play, '/index.html?story=story.ulx', 'timeTurns', commands, play.ending);
  table[play.name] = {
    median: medianOf(turns, (it) => it.shown),
    longest: Math.round(Math.max(...turns.map((it) => it.shown))),
    'median until on the disk': medianOf(turns, (it) => it.kept),
  };
}
console.log('\nA move on the page, from Enter until its reply is laid out, in ms.');
console.table(table);

/** @type {{ plain: number, blocking: number, kept: number, mebibytes: number, stored: number }[]} */
const moves = await call(largeZork(4), '/blank.html', 'timeAutosave', AROUND_THE_HOUSE, 5000);
console.log('Autosaving Zork in Inform 7, with 4 MB more of writable memory.');
console.table({
  'a move alone (ms)': medianOf(moves, (it) => it.plain),
  'added to the page’s work (ms)': medianOf(moves, (it) => it.blocking - it.plain),
  'added until it is on the disk (ms)': medianOf(moves, (it) => it.kept - it.plain),
  'stored for a move (KB)': Number((moves[4999].stored / 5000 / 1000).toFixed(1)),
  'memory of the two games at move 1,000 (MiB)': moves[999].mebibytes,
  'the same at move 5,000': moves[4999].mebibytes,
});
await close();
