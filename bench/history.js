// What a long history costs on the real page, in Chromium, with its storage on the disk.

import { readFileSync } from 'node:fs';
import { serveSite } from '../tools/site.js';
import { bundle } from './bundle.js';
import { medianOf } from './median.js';
import { launchOnDisk } from './on-disk.js';
import { cycles, linesOf } from './plays.js';

/** @import { Page } from 'playwright-core' */

const [SHORT, LONG] = [100, 10_000];
const ROUNDS = 9;
const TURNS = 45;

const [zork] = cycles;

const { browser, close } = await launchOnDisk();
const script = await bundle('bench/history-in-page.js', { globalName: 'bench' });
await browser.addInitScript(
  `${script}; window.bench = bench; if (location.search) window.ready = bench.settled();`,
);

/** @type {(page: Page, name: string, ...values: unknown[]) => Promise<any>} */
const call = (page, name, ...values) =>
  page.evaluate(`bench.${name}(...${JSON.stringify(values)})`);

/**
 * An origin of its own, where `commands` have been played.
 * @param {import('./plays.js').Play} play
 * @param {string[]} commands
 */
async function siteAfter(play, commands) {
  const { site, origin, server } = await serveSite();
  site.set('/story', readFileSync(play.story)).set('/blank.html', '');
  server.unref();
  const page = await browser.newPage();
  await page.goto(`${origin}/blank.html`);
  const bytes = await call(page, 'prepare', '/story', commands, play.seed);
  await page.close();
  return { origin, bytes };
}

/**
 * Opens the story in a new tab. `ms` is from navigation to the prompt.
 * @param {{ origin: string }} site
 */
async function open({ origin }) {
  const page = await browser.newPage();
  await page.goto(`${origin}/index.html?story=story`);
  return { page, ms: Number(await page.evaluate('ready')) };
}

/** @param {(typeof cycles)[0]} game */
async function measure(game) {
  const command = (/** @type {number} */ move) => game.cycle[move % game.cycle.length];
  const after = (/** @type {number} */ moves) =>
    siteAfter(game, [...Array(moves).keys()].map(command));
  const [unplayed, short, long] = [await after(0), await after(SHORT), await after(LONG)];

  const redo = '.timeline button:nth-child(2)';
  const starts = [];
  while (starts.length < ROUNDS) {
    const cold = await open(unplayed);
    await cold.page.close();
    const { page, ms: resume } = await open(long);
    const undo = await call(page, 'timeClick', '.timeline button', `${redo}:not([aria-disabled])`);
    await call(page, 'timeClick', redo, `${redo}[aria-disabled]`);
    const list = await call(page, 'timeClick', '.timeline button:nth-child(3)', '.turns li');
    await page.close();
    starts.push({ cold: cold.ms, resume, undo, list });
  }

  const [early, late] = [(await open(short)).page, (await open(long)).page];
  const turns = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const time = async (/** @type {Page} */ page) => {
      await page.bringToFront();
      return call(page, 'timeTurn', command(turn));
    };
    turns.push({ early: await time(early), late: await time(late) });
  }
  await Promise.all([early.close(), late.close()]);
  return {
    'turn at 100 (ms)': medianOf(turns, (it) => it.early.shown),
    'turn at 10,000, as a ratio': medianOf(turns, (it) => it.late.shown / it.early.shown),
    'until on the disk, at 100 (ms)': medianOf(turns, (it) => it.early.kept),
    'until on the disk at 10,000, as a ratio': medianOf(
      turns,
      (it) => it.late.kept / it.early.kept,
    ),
    'cold start (ms)': medianOf(starts, (it) => it.cold),
    'resume, in cold starts': medianOf(starts, (it) => it.resume / it.cold),
    'undo, in cold starts': medianOf(starts, (it) => it.undo / it.cold),
    'open History, in cold starts': medianOf(starts, (it) => it.list / it.cold),
    'stored at 10,000 (KB)': Math.round(long.bytes / 1000),
  };
}

for (const game of cycles) {
  console.log(`\nThe history of ${game.name}.`);
  console.table(await measure(game));
}
const { bytes } = await siteAfter(zork, linesOf(zork.commands));
console.log(`The walkthrough of ${zork.name} stores ${Math.round(bytes / 1000)} KB.`);
await close();
