import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

/** What has been reached, and a little for another compiler. The aim is 229: see docs/performance.md. */
const BUDGET_KB = 355;

test(`dist/triptych.js is at most ${BUDGET_KB} KB gzipped`, () => {
  const script = readFileSync(new URL('../../dist/triptych.js', import.meta.url));
  const size = gzipSync(script).length / 1000;
  assert.ok(size <= BUDGET_KB, `it is ${size} KB`);
});

test('the WebAssembly names no folder of the machine that built it', () => {
  const wasm = readFileSync(new URL('../../pkg/triptych_bg.wasm', import.meta.url), 'latin1');
  assert.match(wasm, /src.zmachine.memory\.rs/, 'the names of files can be read in it');
  for (const folder of [join(homedir(), '/'), 'rustlib', 'crates.io'])
    assert.ok(!wasm.includes(folder), `it has ${folder}`);
});
