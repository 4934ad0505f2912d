// How the time of Glulx's `malloc` grows with the number of blocks.

import { load } from 'triptych-player';
import { medianOf } from './median.js';

const [ROUNDS, MOST_BLOCKS] = [15, 65_536];

/** A story that asks for so many blocks of 8 bytes, and quits. @param {number} count */
function story(count) {
  const bytes = Buffer.alloc(512);
  const header = [0x476c756c, 0x30103, 256, 512, 512, 256, 36];
  header.forEach((word, index) => bytes.writeUint32BE(word, 4 * index));
  const code = [
    'c1 04 01 00 00',
    `40 93 ${count.toString(16).padStart(8, '0')} 00`, // copy count -> l0
    '81 78 01 08', // malloc 8
    '11 19 09 00 01 00', // sub l0 1 -> l0
    '23 19 00 f4', // jnz l0, to the malloc
    '81 20', // quit
  ];
  bytes.write(code.join('').replaceAll(' ', ''), 36, 'hex');
  return [{ name: 'heap.ulx', bytes }];
}

/** @param {number} count */
async function time(count) {
  const game = await load(story(count));
  const began = performance.now();
  while (game.step().wait.type !== 'ended');
  const ms = performance.now() - began;
  game.free();
  return ms;
}

const rounds = [];
while (rounds.length < ROUNDS)
  rounds.push([await time(Math.round(MOST_BLOCKS / 10)), await time(MOST_BLOCKS)]);
console.log(`\nGlulx's malloc, for ${MOST_BLOCKS} blocks. Medians of ${ROUNDS} rounds.`);
console.table({
  ms: medianOf(rounds, ([, whole]) => whole),
  'times a tenth’s': medianOf(rounds, ([tenth, whole]) => whole / tenth),
});
