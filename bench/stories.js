// Plays each story on Triptych and on its peers, every run in a fresh process.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { giveUp } from '../tools/commands.js';
import { find, install } from '../tools/programs.js';
import { replay } from './in-node.js';
import { medianOf } from './median.js';
import { plays } from './plays.js';

const ROUNDS = 7;

/** @typedef {import('./plays.js').Play} Play */

/**
 * The milliseconds that its whole process takes.
 * @param {Play} play
 */
function timeFrotz({ name, story, commands, ending, seed }) {
  const args = ['-m', '-q', '-w', '250', '-Z', '0', '-s', String(seed), story];
  const [program, input] = [find('dfrotz') ?? '', readFileSync(commands)];
  const began = performance.now();
  const text = execFileSync(program, args, { input, encoding: 'utf8', stdio: 'pipe' });
  const time = performance.now() - began;
  return text.includes(ending) ? time : giveUp(`dfrotz did not reach the end of ${name}.`);
}

/**
 * The engines take turns, so that whatever else the machine is doing weighs on all alike.
 * @param {Play} play
 */
function round(play) {
  const [ours, zvm, bocfel] = ['triptych', 'zvm', 'bocfel'].map((it) => replay(it, play));
  if (zvm.turns !== ours.turns || bocfel.turns !== ours.turns) {
    giveUp(`The engines played different turns of ${play.name}.`);
  }
  return { ours, zvm, bocfel, dfrotz: timeFrotz(play) };
}

install('dfrotz');
/** @type {Record<string, object>[]} */
const [playing, starting] = [{}, {}];
for (const play of plays) {
  const rounds = Array.from({ length: ROUNDS }, () => round(play));
  playing[play.name] = {
    turns: rounds[0].ours.turns,
    Triptych: medianOf(rounds, ({ ours }) => ours.playMs),
    ZVM: medianOf(rounds, ({ zvm }) => zvm.playMs),
    Bocfel: medianOf(rounds, ({ bocfel }) => bocfel.playMs),
    'times the faster': medianOf(
      rounds,
      ({ ours, zvm, bocfel }) => Math.min(zvm.playMs, bocfel.playMs) / ours.playMs,
    ),
    dfrotz: medianOf(rounds, ({ dfrotz }) => dfrotz),
    'times dfrotz': medianOf(rounds, ({ ours, dfrotz }) => dfrotz / ours.playMs),
  };
  starting[play.name] = {
    Triptych: medianOf(rounds, ({ ours }) => ours.startMs),
    ZVM: medianOf(rounds, ({ zvm }) => zvm.startMs),
    Bocfel: medianOf(rounds, ({ bocfel }) => bocfel.startMs),
    'times Bocfel': medianOf(rounds, ({ ours, bocfel }) => bocfel.startMs / ours.startMs),
  };
}

console.log(`\nPlaying, in ms; for dfrotz, its whole process. Medians of ${ROUNDS} rounds.`);
console.table(playing);
console.log('\nFrom import to the first prompt, in ms.');
console.table(starting);
