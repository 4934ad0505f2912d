// What load, step and input promise, whatever the story does.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as entry from 'triptych-player';
import { assemble, zchars } from '../support/assemble.js';
import { SAMPLE, SAMPLE_WALKTHROUGH, fixture } from '../support/files.js';
import { advance, dfrotz, start, textOf } from '../support/play.js';

const { load } = entry;
const SCREEN = fixture('screen/story.z5');

test('the main entry exports load alone', () => {
  assert.deepEqual(Object.keys(entry), ['load']);
});

test('an input that does not fit throws and changes nothing', async () => {
  const game = await load(readFileSync(SCREEN));
  assert.throws(() => game.input({ type: 'line', text: 'early' }), {
    code: 'unexpected-input',
    message: /call step first/,
  });
  const { wait } = advance(game);
  for (const input of [
    { type: 'key', key: 'a' },
    { type: 'tick' },
    { type: 'choice', id: 1 },
    { type: 'cancel' },
    { type: 'color', color: '#1e66d0' },
    { type: 'line', text: 'size', terminator: 'F2' },
  ]) {
    assert.throws(() => game.input(input), { name: 'TriptychError', code: 'unexpected-input' });
  }
  for (const input of [
    undefined,
    'look',
    { type: 'shout' },
    { type: 'line' },
    { type: 'line', text: 5 },
  ]) {
    assert.throws(() => game.input(input), { code: 'bad-argument' });
  }
  assert.deepEqual(game.step(), { updates: [], wait });
  game.input({ type: 'line', text: 'quit' });
  assert.equal(advance(game).wait.type, 'ended');
  assert.throws(() => game.input({ type: 'line', text: 'look' }), { message: /has ended/ });
});

test('load refuses arguments of the wrong shape', async () => {
  const story = readFileSync(SAMPLE);
  for (const args of [
    [],
    ['zork1.z3'],
    [[{ name: 'a' }]],
    [[null]],
    [story, { seed: -1 }],
    [story, { seed: 1, frotzSeed: 1 }],
  ]) {
    await assert.rejects(load(...args), { code: 'bad-argument' });
  }
});

test('the seed decides the random numbers', async () => {
  const rolls = async (options) => {
    const { send } = await start(fixture('saves/story.z5'), options);
    return [1, 2, 3].map(() => send('n').text.match(/roll (\d+)/)[1]);
  };
  assert.deepEqual(await rolls({ seed: 7 }), await rolls({ seed: 7 }));
  assert.notDeepEqual(await rolls({ seed: 7 }), await rolls({ seed: 8 }));
  assert.notDeepEqual(await rolls(), await rolls());
  const frotz = dfrotz(['-s', '12', fixture('saves/story.z5')], 'n\nn\nn\nq\n');
  assert.deepEqual(await rolls({ frotzSeed: 12 }), frotz.match(/(?<=roll )\d+/g));
});

test('the budget changes where steps end, and nothing else', async () => {
  const play = async (budget) => {
    const game = await load(readFileSync(SAMPLE));
    return SAMPLE_WALKTHROUGH.map((text) => {
      const reply = advance(game, budget);
      game.input({ type: 'line', text });
      return [reply.text, reply.of('grid').at(-1)];
    });
  };
  const whole = await play(Infinity);
  for (const budget of [0, 1, 7]) assert.deepEqual(await play(budget), whole);
});

for (const [name, code] of [
  ['loops', '8c ffff'],
  ['saves undo levels', 'be 09 ff 10 8c fffb'],
  ['restarts', 'b7'],
  ['prints', `b2 ${zchars(6, 7, 8)} 8c fffc`],
  ['changes style as it prints', 'f1 7f 02 e5 7f 61 f1 7f 00 e5 7f 62 8c fff3'],
]) {
  test(`a story that ${name} for ever gives busy steps of a bounded size`, async () => {
    const game = await load(assemble({ code }));
    for (let count = 0; count < 3; count++) {
      const { updates, wait } = game.step(5_000_000);
      assert.equal(wait.type, 'busy');
      assert.ok(JSON.stringify(updates).length < 100_000);
    }
  });
}

test('a fault comes after the text before it, and keeps coming', async () => {
  const { game } = await start(SCREEN);
  game.input({ type: 'line', text: 'crash' });
  assert.equal(textOf(game.step().updates[0].runs), 'crash\nLast words.\n');
  const fault = {
    code: 'fault',
    message: /^The story divided by zero, at “[\da-f]{4}: div 01 local1 ->local1”\.$/,
  };
  assert.throws(() => game.step(), fault);
  assert.throws(() => game.step(), fault);
});

for (const [code, message, abbreviation] of [
  ['00 00 00', 'ran into the illegal opcode 00, at “0500”'],
  ['e1 17 0400 00 01', 'wrote to 0400, which is read-only, at “0500: storew 0400 00 01”'],
  ['e1 17 03ff 00 01', 'wrote to 03ff, which is read-only, at “0500: storew 03ff 00 01”'],
  ['b4 90 00 c1', 'returned with no routine to return to, at “0501: jz 00 ?true”'],
  ['8f ffff', 'called 3fffc, which is no routine, at “0500: call_1n 3fffc”'],
  ['8c 7000', 'reached past its own end, to 7501, at “7501”'],
  ['1c 01 09', 'threw to frame 9, which does not exist, at “0500: throw 01 09”'],
  ['8f 0141 00 00 8f 0141', 'overflowed its stack of 1 million words, at “0505: call_1n 0504”'],
  [
    'f3 4f 03 0300 8c fffa',
    'nested output stream 3 more than 16 deep, at “0500: output_stream 03 0300”',
  ],
  [
    'fe 43 00 ffff ffff',
    'printed a table larger than its memory, at “0500: print_table 00 ffff ffff”',
  ],
  [
    '87 0380',
    'printed a string whose abbreviations do not end, at “0500: print_addr 0380”',
    zchars(1, 0),
  ],
]) {
  test(`a fault: the story ${message}`, async () => {
    const expected = { code: 'fault', message: `The story ${message}.` };
    await assert.rejects(start(assemble({ code, abbreviation })), expected);
  });
}

test('after the mistakes that Frotz survives, a story is warned of and goes on as it does there', async () => {
  const story = fixture('slips/story.z5');
  const { text, of } = (await start(story)).opening;
  assert.match(text, /The end/);
  assert.equal(text.trim(), dfrotz([story]).trim());
  const warnings = of('warning').map((it) => it.message);
  for (const mistake of [/empty stack/, /which its routine lacks/, /opcode that its version lacks/])
    assert.match(warnings.join(), mistake);
});
