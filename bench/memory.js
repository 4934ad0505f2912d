// The WebAssembly's memory over a long game. It runs first, because memory never shrinks.

import { readFileSync } from 'node:fs';
import { engine } from '../api/engine.js';
import { drive } from './engines/triptych.js';
import { endless as play } from './plays.js';

const MARKS = [1, 100, 1000, 10_000];

const { memory } = await engine('story');
const commands = readFileSync(play.commands, 'utf8').split('\n');
/** @type {Record<string, number>} */
const sizes = {};
let turn = 0;
await drive(play, readFileSync(play.story), {
  print() {},
  next() {
    if (MARKS.includes(turn)) sizes[`turn ${turn}`] = memory.buffer.byteLength / 2 ** 20;
    return turn === MARKS.at(-1) ? undefined : commands[turn++ % commands.length];
  },
});
console.log('\nThe WebAssembly’s memory, in MiB.');
console.table({ [play.name]: sizes });
