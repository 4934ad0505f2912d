// Plays each Z-machine story on Triptych in Chromium and Firefox.

import { BROWSERS, replayIn } from './in-browser.js';
import { medianOf } from './median.js';
import { plays } from './plays.js';

const ROUNDS = 5;

/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const play of plays) {
  const row = (table[play.name] ??= {});
  for (const name of BROWSERS) {
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await replayIn(name, 'triptych', play));
    row[`${name} start`] = medianOf(rounds, ({ startMs }) => startMs);
    row[`${name} play`] = medianOf(rounds, ({ playMs }) => playMs);
  }
}
console.log(`\nTriptych in browsers, in ms. Medians of ${ROUNDS} runs.`);
console.table(table);
