import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { wasm as packed } from '../../pkg/story.js';

test('the WebAssembly names no folder of the machine that built it', () => {
  const wasm = gunzipSync(Buffer.from(packed, 'base64')).toString('latin1');
  assert.match(wasm, /zmachine.src.memory\.rs/, 'the names of files can be read in it');
  for (const folder of [join(homedir(), '/'), 'rustlib', 'crates.io'])
    assert.ok(!wasm.includes(folder), `it has ${folder}`);
});
