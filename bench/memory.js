// The WebAssembly's memory over a long game. It runs first, because memory never shrinks.

import { readFileSync } from 'node:fs';
import { engine } from '../api/engine.js';
import { drive } from './engines/triptych.js';
import { largeZork } from './glulx-plays.js';
import { endless } from './plays.js';

/**
 * @param {'story' | 'glulx'} module
 * @param {import('./plays.js').Play} play
 * @param {number} last The turn at which it stops.
 */
async function sizesOf(module, play, last) {
  const { memory } = await engine(module);
  const commands = readFileSync(play.commands, 'utf8').split('\n');
  /** @type {Record<string, number>} */
  const sizes = {};
  let turn = 0;
  await drive(play, readFileSync(play.story), {
    print() {},
    next() {
      if ([1, 100, 1000, last].includes(turn))
        sizes[`turn ${turn}`] = memory.buffer.byteLength / 2 ** 20;
      return turn === last ? undefined : commands[turn++ % commands.length];
    },
  });
  return sizes;
}

console.log('\nThe WebAssembly’s memory, in MiB.');
console.table({ [endless.name]: await sizesOf('story', endless, 10_000) });
const large = largeZork(7);
const before = process.memoryUsage().rss;
console.table({ 'Zork in Inform 7, of 8 MB': await sizesOf('glulx', large, 5000) });
const growth = (process.memoryUsage().rss - before) / 2 ** 20;
console.log(
  `With its compiled code, its file and Node’s garbage, the process grew by ${Math.round(growth)} MiB.`,
);
