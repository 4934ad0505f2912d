// A trap in the WebAssembly, which is what a panic or a full memory comes to.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { SAMPLE } from '../support/files.js';
import { start } from '../support/play.js';

const OUT_OF_MEMORY = `
import { readFileSync } from 'node:fs';
import { load } from 'triptych-player';
const story = await load(readFileSync(${JSON.stringify(SAMPLE)}));
story.step();
const script = 'DEFINE_BITMAP a 8192 8192\\nRETURN_BITMAP a';
const picture = await load(new TextEncoder().encode(script));
for (const time of [1, 2]) {
  try { picture.step(); } catch ({ code, cause }) { console.log(code, cause.name); }
}
picture.free();
story.input({ type: 'line', text: 'north' });
console.log(JSON.stringify(story.step()).includes('The Harbour'));
console.log((await load(readFileSync(${JSON.stringify(SAMPLE)}))).step().wait.type);`;

test('a game that runs out of memory says so, and others carry on', () => {
  const args = ['--wasm-max-mem-pages=1024', '--input-type=module', '--eval', OUT_OF_MEMORY];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.equal(stdout, 'internal RuntimeError\ninternal RuntimeError\ntrue\nline\n');
});

test('a game that has been freed says so', async () => {
  const { game } = await start(SAMPLE);
  game.free();
  game.free();
  assert.throws(() => game.step(), { code: 'bad-argument', message: /freed/ });
});
