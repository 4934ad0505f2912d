// The games that the benchmark plays, as far as the stories folder has them.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../tools/commands.js';
import { storiesFolder } from '../tools/stories-folder.js';

/**
 * `ending` is in the last reply of a game that went as it should. Where that takes luck, `seed` is
 * one that has it with Frotz's generator, and `timeSeed` with Bocfel's.
 * @typedef {{ name: string, story: string, commands: string, ending: string, seed: number, timeSeed: number }} Play
 */

/**
 * @param {string} name
 * @param {string} file
 * @param {string} ending
 * @param {Partial<Play>} [more]
 * @returns {Play}
 */
function play(name, file, ending, more) {
  const story = join(storiesFolder, 'games', file);
  const commands = join(storiesFolder, 'walkthroughs', file.replace(/\.\w+$/, '.txt'));
  return { name, story, commands, ending, seed: 1, timeSeed: 1, ...more };
}

/** A large story, and commands that can be repeated without ending it. */
export const endless = play(
  'Child’s Play (Inform 7)',
  'childsplay.zblorb',
  'out of 100, in 30 turns',
  {
    commands: join(root, 'bench/childsplay.txt'),
  },
);

export const plays = [
  play('Zork I (Infocom)', 'zork1.z3', 'Your score is 350', { seed: 12, timeSeed: 9 }),
  play('Adventure (Inform 6)', 'advent.z5', 'you scored 350', { timeSeed: 38 }),
  play('Snack Time (Inform 7)', 'snacktime.z8', 'you scored 50'),
  endless,
  play('Afflicted (Inform 7)', 'afflicted.z8', 'final sanitation rating'),
  play('Party Foul (Inform 7)', 'partyfoul.z8', 'Thash all the message said'),
  play('Yomomma (Inform 7)', 'yomomma.z8', 'you scored'),
].filter(({ story, commands }) => existsSync(story) && existsSync(commands));

/** @param {string} path */
export const linesOf = (path) => readFileSync(path, 'utf8').trimEnd().split('\n');

export const AROUND_THE_HOUSE =
  'open mailbox,read leaflet,n,e,open window,s,w,drop all,close mailbox'.split(',');
/** A small story and a large one, each with commands to go round and round. */
export const cycles = [
  { ...plays[0], cycle: AROUND_THE_HOUSE },
  { ...endless, cycle: linesOf(endless.commands) },
];
