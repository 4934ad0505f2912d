// The Glulx games that the benchmark plays.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../tools/commands.js';
import { storiesFolder } from '../tools/stories-folder.js';

/** @import { Play } from './plays.js' */

const folder = join(storiesFolder, 'glulx');
/** Commands that any story can answer. */
const ANYWHERE = join(root, 'bench/anywhere.txt');
/** A longer list of those, which also answers a numbered conversation. */
const EXPLORING = join(root, 'bench/exploring.txt');

/** @type {(name: string, file: string, more?: Partial<Play>) => Play} */
const play = (name, file, more) => ({
  name,
  story: join(folder, 'games', file),
  commands: join(folder, 'walkthroughs', file.replace(/\.\w+$/, '.txt')),
  ending: '>',
  seed: 1,
  timeSeed: 1,
  ...more,
});

export const alabaster = play('Alabaster', 'alabaster.gblorb', {
  ending: 'You and Lilith are free',
});
export const zork = play('Zork in Inform 7', 'zork-i7.ulx');
export const vampire = play('Vampire Ltd', 'vampire.gblorb', { commands: ANYWHERE });

/** @type {(name: string, file: string) => Play} */
const explored = (name, file) =>
  play(name, file, { story: join(folder, 'more', file), commands: EXPLORING });

/**
 * Zork with more writable memory, which is in its file and is not zeros.
 * @param {number} megabytes
 * @returns {Play}
 */
export function largeZork(megabytes) {
  const [FILE_END, MEMORY_END] = [12, 16];
  const original = readFileSync(zork.story);
  const bytes = Buffer.alloc(original.readUint32BE(MEMORY_END) + (megabytes << 20));
  bytes.fill('padding', original.readUint32BE(MEMORY_END)).set(original);
  for (const field of [FILE_END, MEMORY_END]) bytes.writeUint32BE(bytes.length, field);
  const story = join(root, `target/bench/zork-${megabytes}.ulx`);
  mkdirSync(join(story, '..'), { recursive: true });
  writeFileSync(story, bytes);
  return { ...zork, name: `The same, ${megabytes} MB larger`, story };
}

const more = process.env.MORE_GLULX;
export const glulxPlays = more
  ? readdirSync(more).map((it) =>
      play(it, it, { story: join(more, it), commands: ANYWHERE, ending: '' }),
    )
  : [
      alabaster,
      zork,
      largeZork(7),
      explored('The Weight of a Soul', 'weight-of-soul.gblorb'),
      explored('Hebe', 'hebe.gblorb'),
      play('Ghosterington Night', 'ghosterington.gblorb', { seed: 5 }),
      vampire,
      play('Adventure (Inform 6)', 'advent.ulx', { seed: 21, ending: 'you scored 350' }),
    ];
