// Quetzal, and the story's own files.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { blorb, form } from '../support/assemble.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { cli, dfrotz, start } from '../support/play.js';

const STORY = fixture('saves/story.z5');
const RESTORED = 'Result 2, pushed 44, three arguments.\nStack 11 22 33, count 1.\n>';

function chunksOf(file) {
  const chunks = {};
  for (let at = 12; at < file.length;) {
    const length = file.readUInt32BE(at + 4);
    chunks[file.toString('latin1', at, at + 4)] = file.subarray(at + 8, at + 8 + length);
    at += 8 + length + (length % 2);
  }
  return chunks;
}

async function saved(story = STORY) {
  const { send } = await start(story);
  send('n');
  return Buffer.from(send('s').wait.bytes);
}

async function restoring(options) {
  const player = await start(STORY, options);
  assert.deepEqual(player.send('r').wait, { type: 'restore', kind: 'position' });
  return (bytes) => player.send(bytes ? { type: 'file', bytes } : { type: 'cancel' });
}

for (const [version, result] of [
  [3, '1, pushed 44'],
  [4, '2, pushed 44'],
  [5, '2, pushed 44, three arguments'],
]) {
  test(`version ${version} positions go both ways with Frotz`, (t) => {
    const story = fixture(`saves/story.z${version}`);
    const cwd = scratch(t);
    const expected = `Result ${result}.\nStack 11 22 33, count 2.`;
    cli(['play', story], 'n\nn\ns\nours.qzl\nq\n', { cwd });
    dfrotz([story], 'n\nn\ns\ntheirs.qzl\nq\n', { cwd });
    assert.ok(dfrotz([story], 'r\nours.qzl\nq\n', { cwd }).includes(expected));
    assert.ok(cli(['play', story], 'r\ntheirs.qzl\nq\n', { cwd }).stdout.includes(expected));

    const [ours, theirs] = ['ours.qzl', 'theirs.qzl'].map((name) =>
      chunksOf(readFileSync(join(cwd, name))),
    );
    assert.deepEqual([ours.IFhd, ours.Stks], [theirs.IFhd, theirs.Stks]);
  });
}

test('the story learns whether its save was kept', async () => {
  const { send } = await start(STORY);
  for (const [type, result] of [
    ['saved', 1],
    ['cancel', 0],
  ]) {
    send('s');
    assert.match(send({ type }).text, new RegExp(`^Result ${result},`));
  }
});

test('a position saved from a Blorb restores in the bare story', async () => {
  const file = await saved(blorb([['Exec', 0, 'ZCOD', readFileSync(STORY)]]));
  assert.equal((await restoring())(file).text, RESTORED);
});

test('uncompressed memory is read, and unknown chunks are skipped', async () => {
  const { IFhd, Stks } = chunksOf(await saved());
  const story = readFileSync(STORY);
  const memory = story.subarray(0, story.readUInt16BE(0x0e));
  memory.writeUInt16BE(1, story.readUInt16BE(0x0c) + 2);
  const file = form('IFZS', ['IFhd', IFhd], ['ANNO', 'odd'], ['UMem', memory], ['Stks', Stks]);
  assert.equal((await restoring())(file).text, RESTORED);
});

test('a position does not hold the random number generator', async () => {
  const file = await saved();
  const roll = async (isRestored) => {
    const { send } = await start(STORY, { seed: 3 });
    send('r');
    send(isRestored ? { type: 'file', bytes: file } : { type: 'cancel' });
    return send('n').text.match(/roll \d+/)[0];
  };
  assert.equal(await roll(true), await roll(false));
});

test('a file that cannot be restored is named for what it is, and changes nothing', async () => {
  const good = await saved();
  const chunks = chunksOf(good);
  const changed = (changes) => form('IFZS', ...Object.entries({ ...chunks, ...changes }));
  const other = Buffer.from((await start(SAMPLE)).send('save').wait.bytes);
  const restore = await restoring();
  for (const [file, message] of [
    [Buffer.alloc(0), /not a saved position/],
    [readFileSync(STORY), /not a saved position/],
    [good.subarray(0, -3), /cut off/],
    [other, /another story, or another build/],
    [changed({ IFhd: 'short' }), /its header/],
    [changed({ CMem: Buffer.alloc(2000, Buffer.of(0, 255)) }), /its memory/],
    [changed({ CMem: Buffer.of(1, 0) }), /its memory/],
    [changed({ Stks: chunks.Stks.subarray(0, -1) }), /its stack/],
    [changed({ Stks: '' }), /its stack/],
  ]) {
    assert.throws(() => restore(file), { code: 'bad-save', message });
  }
  assert.equal(restore(good).text, RESTORED);
});

test('a table is saved and loaded under a name that is safe for a file', async () => {
  const { send } = await start(STORY);
  const name = 'MYNOTES.AUX';
  assert.deepEqual(send('d').wait, {
    type: 'save',
    kind: 'data',
    name,
    bytes: Uint8Array.of(97, 98, 99),
  });
  assert.equal(send({ type: 'saved' }).text, 'Wrote 1.\n>');
  assert.deepEqual(send('l').wait, { type: 'restore', kind: 'data', name });
  assert.equal(send({ type: 'file', bytes: Buffer.from('xyz and more') }).text, 'Read 3 x.\n>');
});
