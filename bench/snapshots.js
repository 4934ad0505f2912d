// A step of a search: a snapshot, a move and a restore, beside Jericho's where that is installed.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'triptych-player';
import { output, root } from '../tools/commands.js';
import { storiesFolder } from '../tools/stories-folder.js';
import { median } from './median.js';
import { linesOf, plays } from './plays.js';

/** The search starts so far into the walkthrough, and tries each of these from there. */
const DEPTH = 20;
const TRIED = 'look,inventory,north,south,east,west,take all,drop all,wait,examine me'.split(',');
const [ROUNDS, REPEATS] = [7, 30];
const PYTHON = process.env.JERICHO_PYTHON ?? 'python3';

/**
 * For each round, the microseconds of a snapshot, a move and a restore.
 * @param {string} story
 * @param {string[]} opening
 */
async function ours(story, opening) {
  const game = await load(readFileSync(story), { seed: 1, textOnly: true });
  const advance = () => {
    for (;;) {
      const { wait } = game.step();
      if (wait.type !== 'busy') return wait;
    }
  };
  let wait = advance();
  for (const text of opening) {
    game.input(wait.type === 'key' ? { type: 'key', key: ' ' } : { type: 'line', text });
    wait = advance();
  }
  const rounds = Array.from({ length: ROUNDS }, () => {
    const sums = [0, 0, 0];
    for (const text of Array(REPEATS).fill(TRIED).flat()) {
      const times = [performance.now()];
      const snapshot = game.snapshot();
      times.push(performance.now());
      game.input({ type: 'line', text });
      advance();
      times.push(performance.now());
      game.restore(snapshot);
      times.push(performance.now());
      sums.forEach((_, at) => (sums[at] += times[at + 1] - times[at]));
    }
    return sums.map((it) => (1000 * it) / REPEATS / TRIED.length);
  });
  return { rounds, bytes: game.snapshot().length };
}

/** @type {(story: string, opening: string[]) => Awaited<ReturnType<typeof ours>> | undefined} */
function jericho(story, opening) {
  const plan = JSON.stringify({ story, opening, tried: TRIED, rounds: ROUNDS, repeats: REPEATS });
  return JSON.parse(output(PYTHON, join(root, 'bench/snapshots.py'), plan) ?? 'null') ?? undefined;
}

/** @param {Awaited<ReturnType<typeof ours>>} result */
function row({ rounds, bytes }) {
  const [snapshot, move, restore] = [0, 1, 2].map((at) =>
    Math.round(median(rounds.map((it) => it[at]))),
  );
  return { snapshot, move, restore, all: snapshot + move + restore, KB: Math.round(bytes / 1000) };
}

const glulx = ['advent', 'zork-i7'].map((name) => ({
  name: `${name}.ulx`,
  story: join(storiesFolder, `glulx/games/${name}.ulx`),
  commands: join(storiesFolder, `glulx/walkthroughs/${name}.txt`),
}));
/** @type {Record<string, object>} */
const table = {};
for (const { name, story, commands } of [...plays.slice(0, 3), ...glulx]) {
  const opening = linesOf(commands).slice(0, DEPTH);
  const own = (table[name] = row(await ours(story, opening)));
  const theirs = !story.endsWith('.ulx') && jericho(story, opening);
  if (theirs)
    table[`${name}, Jericho`] = { ...row(theirs), ratio: +(row(theirs).all / own.all).toFixed(1) };
  else if (theirs === undefined) console.log(`No Jericho for ${name}. See CONTRIBUTING.md.`);
}
console.log('\nA step of a search, in microseconds. The ratio is Jericho’s time to ours.');
console.table(table);
