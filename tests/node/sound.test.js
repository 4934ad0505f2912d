// Sound (Standard 9; Blorb 2.0).

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'triptych-player';
import { hex } from '../support/assemble.js';
import { SOUNDS, together } from '../support/media.js';
import { start } from '../support/play.js';

const open = (version = 5) => start(together(`sound/story.z${version}`, SOUNDS));
const end = ({ id }) => ({ type: 'sound-ended', id });
const fields = (reply, ...names) => reply.of('sound').map((it) => names.map((name) => it[name]));

test('bleeps are high and low, and a sound that is absent is passed over', async () => {
  const { send } = await open();
  assert.deepEqual(send('bleep').of('bleep'), [
    { type: 'bleep', high: true },
    { type: 'bleep', high: false },
  ]);
  assert.deepEqual(send('absent').of('sound'), []);
});

test('a sound has a channel, a volume and a number of times', async () => {
  const { send } = await open();
  const described = (command) => fields(send(command), 'channel', 'volume', 'times')[0];
  assert.deepEqual(['soft', 'twice', 'ever', 'music'].map(described), [
    ['effect', 2, 1],
    ['effect', 8, 2],
    ['effect', 8, undefined],
    ['music', 8, 1],
  ]);
});

test('in version 3 the Blorb says what loops, and two sounds of one turn both play', async () => {
  const { send } = await open(3);
  assert.deepEqual(fields(send('both'), 'resource', 'times', 'queued'), [
    ['sound/3', 1, false],
    ['sound/4', undefined, true],
  ]);
  assert.deepEqual(fields(send('soft'), 'queued'), [[false]]);
});

test('a sound’s routine runs when it ends, and the read goes on', async () => {
  const { send } = await open();
  const [[effect], [music]] = ['twice', 'music'].map((command) => send(command).of('sound'));
  for (const sound of [effect, music]) {
    const { text, wait } = send(end(sound));
    assert.deepEqual([text, wait.type], ['Ended.\n>', 'line']);
  }
  assert.equal(send(end(effect)).text, '');
});

for (const [command, silences] of Object.entries({ stop: 1, hush: 2, restart: 2, soft: 0 })) {
  test(`it does not run after “${command}”`, async () => {
    const { send } = await open();
    send('music');
    const [sound] = send('ever').of('sound');
    assert.equal(send(command).of('silence').length, silences);
    assert.equal(send(end(sound)).text, '');
  });
}

test('AIFF comes as WAV, and Ogg as it is', async () => {
  const { game } = await open();
  const bytes = async (name) => [...new Uint8Array(await game.resource(name).arrayBuffer())];
  assert.deepEqual(
    await bytes('sound/4'),
    hex(
      '52494646 2c000000 57415645',
      '666d7420 10000000 0100 0200 22560000 88580100 0400 1000',
      '64617461 08000000 3412 0180 ff7f 0000',
    ),
  );
  assert.deepEqual((await bytes('sound/3')).slice(68, 70), [0xc0, 0x40], 'unsigned at 8 bits');
  assert.equal(game.resource('sound/5').type, 'audio/ogg');
});

test('a Blorb may come before its story, but not without it', async () => {
  const { send } = await start(together('sound/story.z5', SOUNDS).reverse());
  assert.equal(send('soft').of('sound').length, 1);
  await assert.rejects(load(SOUNDS), { code: 'no-story' });
});

test('each entry of the index must lie within the Blorb', async () => {
  for (const entry of [0, 1, 2, 3]) {
    const damaged = Buffer.from(SOUNDS);
    damaged.writeUInt32BE(SOUNDS.length - 2, 32 + 12 * entry);
    await assert.rejects(load(together('sound/story.z5', damaged)), { code: 'damaged' });
  }
});
