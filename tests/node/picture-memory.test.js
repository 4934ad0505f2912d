// In a file of its own, so that no other test has already grown the WebAssembly's memory.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine } from '../../api/engine.js';
import { open, png } from '../support/pictures.js';

test('memory holds the bitmaps, the images and one result, and stays flat over 1,000 reruns', async () => {
  const [width, height] = [800, 600];
  const frame = 4 * width * height;
  const { memory } = await engine('picture');
  const atStart = memory.buffer.byteLength;

  const layer =
    'STORE "i"; FETCH_BITMAP_INTO b; COLORIZE_BITMAP b 0 100 50 30; BLEND_BITMAP b INTO a;';
  const code = `DEFINE_BITMAP a ${width} ${height}; DEFINE_BITMAP b ${width} ${height}; ${layer.repeat(2)} RETURN_BITMAP a`;
  const { send } = await open(code, {
    'i.png': png(width, height, Buffer.alloc(frame, Buffer.of(200, 0, 0, 99))),
  });
  const rerun = (index) => send({ type: 'color', color: `#${String(index).padStart(6, '0')}` });
  rerun(0);
  const warm = memory.buffer.byteLength;
  assert.ok(warm - atStart <= 4 * frame, `${(warm - atStart) / frame} frames`);
  for (let index = 1; index <= 1000; index++) assert.equal(rerun(index).of('image').length, 1);
  assert.equal(memory.buffer.byteLength, warm);
});
