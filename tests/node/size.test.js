import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

/** What has been reached, and a little for another compiler. The aim is 229: see docs/performance.md. */
const BUDGET_KB = 355;

test(`dist/triptych.js is at most ${BUDGET_KB} KB gzipped`, () => {
  const script = readFileSync(new URL('../../dist/triptych.js', import.meta.url));
  const size = gzipSync(script).length / 1000;
  assert.ok(size <= BUDGET_KB, `it is ${size} KB`);
});
