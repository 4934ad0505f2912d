// Each limit from both sides, under a cap on memory and time.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { load } from 'triptych-player';
import { engine } from '../../api/engine.js';
import { LIMITS, tryUnderCaps } from '../support/limits.js';

for (const [name, [most, refusal]] of Object.entries(LIMITS)) {
  test(`${name}: ${most} is taken, in memory that grows no faster, and one more is refused`, () => {
    const [tenth, whole, past] = [Math.ceil(most / 10), most, most + 1].map((size) =>
      tryUnderCaps(name, size),
    );
    assert.deepEqual([tenth.refusal, whole.refusal], [undefined, undefined]);
    assert.match(past.refusal ?? 'It was taken.', refusal);
    // Lists grow by doubling, and memory a page at a time.
    assert.ok(whole.bytes <= 20 * tenth.bytes + 2 ** 20, `${tenth.bytes}, then ${whole.bytes}`);
  });
}

test('a zip that understates or overstates its size takes no memory for it', async () => {
  for (const [real, stated] of [
    [2 ** 26, 1000],
    [1000, 2 ** 27],
  ]) {
    const zip = Buffer.from(zipSync({ bomb: new Uint8Array(real) }, { level: 1 }));
    zip.writeUInt32LE(stated, zip.indexOf('PK\x01\x02') + 24);
    await assert.rejects(load(zip), { code: 'damaged' });
  }
  assert.ok((await engine('story')).memory.buffer.byteLength < 2 ** 23);
});
