// Twenty playthroughs of an Inform 7 game: `triptych-player test` beside regtest.py with Glulxe.
// Both run one RegTest script, which checks a line of every reply, and both must pass it.

import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'triptych-player';
import { giveUp, root } from '../tools/commands.js';
import { zork } from './glulx-plays.js';
import { median } from './median.js';
import { linesOf } from './plays.js';

const [PLAYTHROUGHS, MOVES] = [20, 300];
const { REGTEST, GLULXE } = process.env;
const WALKTHROUGH = linesOf(zork.commands);
const EXPLORING = linesOf(join(root, 'bench/exploring.txt')).filter((it) => /^[a-z]/i.test(it));

/**
 * A test that follows the walkthrough for so many moves, and then explores in its own way. A move
 * that would end the game is taken back, since the turns after the end cost nothing.
 * @param {number} number
 * @param {number} followed
 */
async function playthrough(number, followed) {
  const game = await load(readFileSync(zork.story), { seed: 1 });
  const advance = () => {
    for (let text = ''; ;) {
      const { updates, wait } = game.step();
      for (const it of updates)
        if (it.type === 'text' && !('window' in it && it.window))
          text += it.runs.map((run) => (run.style?.input ? '' : run.text)).join('');
      if (wait.type !== 'busy') return { text, wait };
    }
  };
  advance();
  const moves = [];
  for (let [tried, state] = [0, number + 1]; moves.length < MOVES; tried++) {
    state = (state * 48271) % 2147483647;
    const command = tried < followed ? WALKTHROUGH[tried] : EXPLORING[state % EXPLORING.length];
    const snapshot = game.snapshot();
    game.input({ type: 'line', text: command });
    const { text, wait } = advance();
    const check = text.split('\n').find((it) => /^\w/.test(it)) ?? '';
    if (wait.type === 'line' && text.endsWith('\n>') && !text.includes('RESTART'))
      moves.push(`> ${command}\n${check}`);
    else game.restore(snapshot);
  }
  return `* tester-${number}\n${moves.join('\n')}\n`;
}

/** The median of the seconds that a whole command takes. @type {(command: string[], rounds: number) => number} */
function secondsOf([program, ...args], rounds) {
  const once = () => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
    if (status !== 0) giveUp(`${program} has failed:\n${stdout}${stderr}`);
    return (performance.now() - start) / 1000;
  };
  return median(Array.from({ length: rounds }, once));
}

mkdirSync(join(root, 'target/bench'), { recursive: true });
/** @type {Record<string, object>} */
const table = {};
for (const [name, step] of Object.entries({ 'Shared beginnings': 5, 'Nothing shared': 0 })) {
  const script = join(root, `target/bench/zork-${step}.regtest`);
  const tests = [];
  for (let number = 0; number < PLAYTHROUGHS; number++)
    tests.push(await playthrough(number, number * step));
  writeFileSync(script, tests.join('\n'));
  const ours = secondsOf(
    [process.execPath, join(root, 'cli/main.js'), 'test', zork.story, script],
    5,
  );
  const peer = ['--rem', '-t', '20', '-g', zork.story, '-i', `${GLULXE} --rngseed 1`, script];
  const theirs = REGTEST && GLULXE ? secondsOf(['python3', REGTEST, ...peer], 1) : NaN;
  const [Triptych, regtest, ratio] = [ours, theirs, theirs / ours].map((it) => +it.toFixed(1));
  table[name] = { Triptych, 'regtest.py': regtest, ratio };
}
if (!REGTEST || !GLULXE) console.log('No $REGTEST or no $GLULXE. See CONTRIBUTING.md.');
console.log(`\n${PLAYTHROUGHS} playthroughs of ${MOVES} moves of ${zork.name}, in seconds.`);
console.table(table);
