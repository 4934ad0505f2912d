// In a file of its own, so that no other test has already grown the WebAssembly's memory.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'triptych-player';
import { engine } from '../../api/engine.js';
import { assemble, hex } from '../support/assemble.js';

const SIZE = 512 << 10;
const STATIC_MEMORY = 0xf000;
const LONG_ROUTINE = 0x1_0000;
/** inc g0; inc g0; inc g0; nop */
const STRETCH = Buffer.from(hex('9510 9510 9510 b4'));
const STRETCHES = Math.floor((SIZE - LONG_ROUTINE - 2) / STRETCH.length);

/** Nearly all of it is code, which runs once. Each turn then saves 60 KiB for undo. */
function largestStory() {
  const story = Buffer.alloc(SIZE);
  story.set(assemble({ version: 8, code: '' }));
  for (const field of [0x04, 0x06, 0x0e]) story.writeUInt16BE(STATIC_MEMORY, field);
  // call_1n; then for ever: save_undo -> g1; print_num g0; inc g0; read_char 1 -> g1
  story.set(hex('8f2000', 'be09ff11 e6bf10 9510 f67f0111 8cfff2'), STATIC_MEMORY);
  const end = LONG_ROUTINE + 1 + STRETCHES * STRETCH.length;
  story.fill(STRETCH, LONG_ROUTINE + 1, end).set(hex('b0'), end);
  return story;
}

test('a 512 KiB story takes at most 16 MiB, and no more after 10,000 turns', async () => {
  const { memory } = await engine('story');
  const game = await load(largestStory());
  const sizes = [];
  for (let turn = 0; turn <= 10_000; turn++) {
    const { updates } = game.step(Infinity);
    assert.equal(Number(updates[0].runs[0].text), ((3 * STRETCHES + turn) << 16) >> 16);
    sizes.push(memory.buffer.byteLength / 2 ** 20);
    game.input({ type: 'key', key: 'x' });
  }
  assert.ok(sizes.at(-1) <= 16, `${sizes.at(-1)} MiB`);
  assert.equal(sizes.at(-1), sizes[200]);
});
