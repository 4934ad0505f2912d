// Plays Snack Time on Triptych and on Bocfel, each run in a fresh process, and compares medians.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { giveUp, root } from '../tools/commands.js';
import { median } from './median.js';
import { storiesFolder } from '../tools/stories-folder.js';

const RUNS = 7;
const WIN = 'you scored 50 out of a possible 50';
const story = join(storiesFolder, 'games/snacktime.z8');
const walkthrough = join(storiesFolder, 'walkthroughs/snacktime.txt');

/** @typedef {import('./replay.js').Timing} Timing */

/**
 * @param {string} engine
 * @returns {Timing}
 */
function replay(engine) {
  const args = [join(root, 'bench/replay.js'), engine, story, walkthrough];
  const timing = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  if (!timing.text.includes(WIN)) giveUp(`${engine} did not win the game.`);
  return timing;
}

// Runs come in pairs, so that whatever else the machine is doing weighs on both alike.
const pairs = Array.from({ length: RUNS }, () => ({
  ours: replay('triptych'),
  theirs: replay('bocfel'),
}));
if (pairs.some(({ ours, theirs }) => ours.turns !== theirs.turns))
  giveUp('The engines played different turns.');

/** @param {'startMs' | 'playMs'} measure */
const compare = (measure) => ({
  'Triptych (ms)': Number(median(pairs.map(({ ours }) => ours[measure])).toFixed(1)),
  'Bocfel (ms)': Number(median(pairs.map(({ theirs }) => theirs[measure])).toFixed(1)),
  'times as fast': Number(
    median(pairs.map(({ ours, theirs }) => theirs[measure] / ours[measure])).toFixed(1),
  ),
});

console.log(`\nSnack Time, medians of ${RUNS} paired runs`);
console.table({
  'import to first prompt': compare('startMs'),
  [`play, ${pairs[0].ours.turns} turns`]: compare('playMs'),
});
