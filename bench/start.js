// From navigation to the first prompt, on our page and on Parchment's, over a slow line.

/* global document, requestAnimationFrame, window */

import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from '../tools/commands.js';
import { filesIn } from '../tools/site.js';
import { vampire, zork } from './glulx-plays.js';
import { medianOf } from './median.js';
import { launchOnDisk } from './on-disk.js';
import { plays } from './plays.js';
import { serveSlowly } from './slow-host.js';

const ROUNDS = 5;
const GAMES = [plays[0], vampire, zork];

/** Runs in the page, before its own scripts. A prompt counts from the frame that shows it. */
function watchForPrompt() {
  const isAsking = () =>
    document.querySelector('textarea.Input:enabled') ||
    document.querySelector('triptych-player')?.shadowRoot?.querySelector('[aria-busy=false]');
  const prompted = new Promise(function look(resolve) {
    if (isAsking()) resolve([performance.now(), Date.now()]);
    else requestAnimationFrame(() => look(resolve));
  });
  Object.assign(window, { prompted });
}

/** @param {string} folder */
function hostOf(folder) {
  const site = filesIn(folder);
  for (const { story } of GAMES) site.set(`/${basename(story)}`, readFileSync(story));
  return serveSlowly(site);
}

/**
 * A new browser opens the story, makes a move, and comes back in another tab.
 * @param {Awaited<ReturnType<typeof serveSlowly>>} host
 * @param {string} story
 */
async function visitTwice({ origin, sent, quiet }, story) {
  const { browser, close } = await launchOnDisk();
  await browser.addInitScript(watchForPrompt);
  const visit = async () => {
    const page = await browser.newPage();
    // The browser's own start is not to be timed.
    await page.waitForTimeout(500);
    sent.length = 0;
    await page.goto(`${origin}/index.html?story=${story}`, { waitUntil: 'commit' });
    /** @type {[number, number]} */
    const [ms, promptedAt] = await page.evaluate('prompted');
    const own = sent.filter(({ path, at }) => at < promptedAt && path !== `/${story}`);
    return { page, ms, kilobytes: own.reduce((sum, it) => sum + it.bytes, 0) / 1000 };
  };
  const first = await visit();
  await first.page.keyboard.type('\nlook\n', { delay: 50 });
  await quiet();
  await first.page.close();
  const next = await visit();
  await close();
  return { first: first.ms, next: next.ms, kilobytes: first.kilobytes };
}

const { PARCHMENT } = process.env;
if (!PARCHMENT) console.log('\nSet PARCHMENT to the folder of its built site, to compare with it.');
const ourHost = await hostOf(join(root, 'dist'));
const theirHost = PARCHMENT && (await hostOf(PARCHMENT));
/** @type {Record<string, object>} */
const table = {};
for (const { name, story } of GAMES) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const ours = await visitTwice(ourHost, basename(story));
    rounds.push({ ours, theirs: theirHost && (await visitTwice(theirHost, basename(story))) });
  }
  for (const [figure, label] of /** @type {const} */ ([
    ['first', 'first visit (ms)'],
    ['next', 'next visit (ms)'],
    ['kilobytes', 'the player (KB)'],
  ])) {
    const compared = rounds.flatMap(({ ours, theirs }) => (theirs ? { ours, theirs } : []));
    table[`${name}: ${label}`] = {
      Triptych: medianOf(rounds, ({ ours }) => ours[figure]),
      ...(theirHost && {
        Parchment: medianOf(compared, ({ theirs }) => theirs[figure]),
        ratio: medianOf(compared, ({ ours, theirs }) => theirs[figure] / ours[figure], 2),
      }),
    };
  }
}
console.log(`\nTo the first prompt, at 9 Mbit/s with 60 ms of latency. Medians of ${ROUNDS}.`);
console.table(table);
for (const host of [ourHost, theirHost]) if (host) host.close();
