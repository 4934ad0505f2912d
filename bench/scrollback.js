// What a turn costs on the real page under 10,000 turns of text, beside the tenth turn.

import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { find, install } from '../tools/programs.js';
import { serveSite } from '../tools/site.js';
import { bundle } from './bundle.js';
import { medianOf } from './median.js';
import { cycles } from './plays.js';

const LONG = 10_000;
const ROUNDS = 25;

install('chromium');
const browser = await chromium.launch({
  executablePath: find('chromium'),
  args: ['--disable-gpu'],
});
const script = await bundle('bench/history-in-page.js', { globalName: 'bench' });

/** @param {string} origin */
async function open(origin) {
  const page = await browser.newPage();
  await page.goto(`${origin}/index.html?story=story`);
  await page.evaluate(`${script}; window.bench = bench; bench.settled()`);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const busy = async () => {
    await page.evaluate(
      'new Promise((it) => setTimeout(() => requestAnimationFrame(() => setTimeout(it, 40)), 40))',
    );
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  };
  /** @param {string[]} commands */
  const play = (commands) => page.evaluate(`bench.play(${JSON.stringify(commands)})`);
  return {
    page,
    play,
    /** All the main thread's work until the turn has been painted. @param {string} command */
    async time(command) {
      const before = await busy();
      await play([command]);
      return (await busy()) - before;
    },
  };
}

/** @type {Record<string, object>} */
const table = {};
for (const { name, story, cycle } of cycles) {
  const { site, origin, server } = await serveSite();
  site.set('/story', readFileSync(story));
  const commands = (/** @type {number} */ count) =>
    Array.from({ length: count }, (_, move) => cycle[move % cycle.length]);
  const [early, late] = [await open(origin), await open(origin)];
  // Warm up first, or the tenth turn would be slow only because the code was cold.
  await early.play(commands(500));
  await late.play(commands(LONG - (LONG % cycle.length)));

  let mapMs = 0;
  for (const map of ['closed', 'open']) {
    const rounds = [];
    while (rounds.length < ROUNDS) {
      await early.page.evaluate("bench.timeClick('.timeline button:nth-child(4)')");
      const [tenth] = commands(10).slice(9);
      await Promise.all([early, late].map((it) => it.play(commands(9))));
      rounds.push({ early: await early.time(tenth), late: await late.time(tenth) });
      await late.play(commands(2 * cycle.length).slice(10));
    }
    table[`${name}, map ${map}`] = {
      'tenth turn (ms)': medianOf(rounds, (it) => it.early),
      'after 10,000, as a ratio': medianOf(rounds, (it) => it.late / it.early),
      ...(mapMs ? { 'first drawing of the map (ms)': Math.round(mapMs) } : {}),
    };
    if (map === 'open') break;
    await early.page.evaluate('bench.timeMap()');
    mapMs = Number(await late.page.evaluate('bench.timeMap()'));
  }
  await Promise.all([early, late].map(({ page }) => page.close()));
  server.close();
}
console.log(`\nA turn until it is painted. Medians of ${ROUNDS} pairs.`);
console.table(table);
await browser.close();
