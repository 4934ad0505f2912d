// Glulx through the API and the command, on our own stories.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { load } from 'triptych-player';
import { blorb } from '../support/assemble.js';
import { fixture, scratch } from '../support/files.js';
import { glulxe, withoutSpace } from '../support/glulxe.js';
import { PICTURES, SOUNDS, together } from '../support/media.js';
import { advance, cli, start, textOf } from '../support/play.js';

const [WORKSHOP, CELLAR] = ['glk', 'cellar'].map((it) => fixture(`${it}/story.ulx`));
const story = readFileSync(CELLAR);

test('a story is known by its contents, however it comes', async () => {
  const wrapped = blorb([['Exec', 0, 'GLUL', story]]);
  const script = Buffer.from(
    `$(function() { GiLoad.load_run(null, '${wrapped.toString('base64')}', 'base64'); });`,
  );
  const zip = zipSync({ 'Game/STORY.ULX': story, '__MACOSX/Game/._STORY.ULX': Buffer.alloc(9) });
  const { info } = await load(story);
  assert.deepEqual([info.kind, info.format, info.title], ['story', 'glulx', 'The Cellar Door']);
  const padded = Buffer.concat([story, Buffer.alloc(77, 0x1a)]);
  for (const [name, bytes] of Object.entries({
    'a.z5': story,
    'a.blb': wrapped,
    'a.gblorb.js': script,
    'a.zip': zip,
    a: padded,
  }))
    assert.deepEqual((await load([{ name, bytes }])).info, info, name);
});

test('a damaged story is refused with the cause', async () => {
  const changed = (at, value) => ((it) => (it.writeUInt32BE(value, at), it))(Buffer.from(story));
  for (const [bytes, code, message] of [
    [story.subarray(0, 20), 'truncated', /inside its header/],
    [
      story.subarray(0, -1),
      'truncated',
      new RegExp(`${story.length - 1} of its ${story.length} bytes`),
    ],
    [blorb([['Exec', 0, 'GLUL', story.subarray(0, 999)]]), 'truncated', /cut off/],
    [changed(4, 0x30200), 'unsupported', /Glulx 3.2/],
    [changed(8, 0x7fffff00), 'damaged', /header is damaged/],
    [changed(16, 0xf0000000), 'too-large', /3840 MiB of memory/],
  ])
    await assert.rejects(load(bytes), { code, message });
});

test('the seed gives Glulxe’s numbers, and saves go both ways', async (t) => {
  const folder = scratch(t);
  const commands = ['take lamp', 'push die', 'push die', 'n', 'undo', 'n', 'save'];
  const theirs = await glulxe(CELLAR, folder, { commands: [...commands, 'look'], seed: 9 });
  const play = (lines) =>
    cli(['play', CELLAR, '--glulxe-seed', '9'], `${lines.join('\n')}\n`, { cwd: folder }).stdout;
  assert.equal(withoutSpace(play([...commands, 'ours', 'look'])), withoutSpace(theirs));
  const carried = /Kitchen.*brass lamp/s;
  assert.match(play(['restore', 'position.glksave', 'look', 'i']), carried);
  writeFileSync(join(folder, 'position.glksave'), readFileSync(join(folder, 'ours')));
  assert.match(await glulxe(CELLAR, folder, { commands: ['restore', 'look', 'i'] }), carried);
});

test('a save that is cancelled fails, and a wrong file changes nothing', async () => {
  const { game, send } = await start(CELLAR);
  const { bytes } = send('save').wait;
  assert.match(send({ type: 'cancel' }).text, /Save failed/);
  assert.equal(send('restore').wait.kind, 'position');
  const other = await start(fixture('cellar-v2/story.ulx'));
  for (const [file, message] of [
    [bytes.slice(0, -9), /cut off/],
    [other.send('save').wait.bytes, /another build/],
  ])
    assert.throws(() => game.input({ type: 'file', bytes: file }), { code: 'bad-save', message });
  // The file might be in a format of the story's own, so only `restore` can refuse it.
  assert.match(send({ type: 'file', bytes: story }).text, /Restore failed/);
  send('restore');
  assert.match(send({ type: 'file', bytes }).text, /Ok/);
});

test('styles, hints and Gargoyle’s colours', async () => {
  const { runs } = (await start(WORKSHOP)).send('styles');
  const styleOf = (text) => runs.find((it) => it.text.trim().startsWith(text)).style;
  assert.deepEqual(['emph', 'fixed', 'head', 'centred', 'on', 'red', 'rev', '<b>'].map(styleOf), [
    { name: 'emphasized', italic: true },
    { name: 'preformatted', fixed: true },
    { name: 'subheader', bold: true },
    { name: 'user1', foreground: '#000080', size: 2, align: 'center' },
    { name: 'user2', foreground: '#000000', background: '#ffff00' },
    { foreground: '#ff0000' },
    { reverse: true },
    undefined,
  ]);
});

test('other windows are named in their updates, and take links and clicks', async () => {
  const { game, send } = await start(together('glk/story.ulx', PICTURES));
  const { of, wait, text } = send('panels');
  // 30% of 80 by 24 cells, halved.
  assert.match(text, /has 192 by 240/);
  const [side, [canvas]] = [of('text').find((it) => it.window), of('canvas')];
  assert.deepEqual(of('clear').at(-1), {
    type: 'clear',
    window: side.window,
    foreground: '#ffffff',
    background: '#203040',
  });
  assert.deepEqual(
    canvas.marks.map((it) => it.paint),
    [{ fill: '#0000ff' }, { picture: 'picture/1' }],
  );
  assert.deepEqual(
    [canvas.captions, game.resource('picture/1').type],
    [['[A red door]'], 'image/png'],
  );
  assert.deepEqual([wait.links, wait.mouse], [true, { x: 0, y: 0, width: 192, height: 240 }]);
  for (const misfit of [
    { type: 'click', x: 192, y: 0 },
    { type: 'link', id: 7, window: canvas.window },
    { type: 'key', key: 'a' },
    { type: 'tick' },
  ])
    assert.throws(() => game.input(misfit), { code: 'unexpected-input' });
  game.input({ type: 'typing', text: 'hal' });
  assert.match(send({ type: 'link', id: 7 }).text, /^hal\nLink 7 after 3/);
  assert.match(send({ type: 'click', x: 191, y: 5 }).text, /Click at 191,5/);
  const resized = send({ type: 'resize', columns: 100, rows: 25 });
  assert.match(textOf(resized.of('grid')[0].rows[0]), /70 wide/);
  assert.deepEqual(
    resized.of('canvas')[0].marks.map((it) => it.area.x),
    [0, 0, 192],
  );
});

test('pictures in the text', async () => {
  const { of, text } = (await start(together('glk/story.ulx', PICTURES))).send('pictures');
  const picture = { type: 'picture', width: 20, height: 10 };
  assert.deepEqual(of('picture'), [
    {
      ...picture,
      resource: 'picture/1',
      description: 'A red door',
      placement: 'left',
      maxShare: 0x10000,
    },
    { ...picture, resource: 'picture/2', description: '', placement: 'center', share: 0x8000 },
  ]);
  assert.match(text, /Beside it. 0 +Missing: 0/);
});

test('a line may be preloaded, hidden, ended by a key, printed over and typed by the story', async () => {
  const { send } = await start(WORKSHOP);
  assert.equal(send('preload').wait.initial, 'co');
  assert.equal(send('timer').wait.timeout, 50);
  send({ type: 'typing', text: 'cou' });
  const { text, wait } = send({ type: 'tick' });
  assert.deepEqual([text, wait.initial, wait.timeout], ['[tick]', 'cou', undefined]);
  send('links');
  assert.match(send({ type: 'link', id: 9 }).text, /^count\nCounted 3/);
  assert.deepEqual(send('quiet').wait.terminators, ['Escape', 'F1']);
  assert.match(
    send({ type: 'line', text: 'count', terminator: 'F1' }).text,
    /^Ended by -17.\nCounted/,
  );
});

test('sounds and fades tell of their end, and music is offered', async () => {
  const { send } = await start(together('glk/story.ulx', SOUNDS));
  const { of, text } = send('play');
  assert.match(text, /Played 11, music 1/);
  const { sound, volume } = of('sound-channel').at(-1);
  assert.deepEqual([sound.resource, sound.times, volume], ['sound/3', 2, 0x8000]);
  const { fade } = send('fade').of('sound-channel')[0];
  assert.match(send({ type: 'sound-ended', id: fade.id }).text, /Fade ended with 88/);
  assert.match(send({ type: 'sound-ended', id: sound.id }).text, /Sound 3 ended with 77/);
  assert.equal(send({ type: 'sound-ended', id: sound.id }).text, '');
});

test('the clock is the real one, unless there is a seed or it has been set', async () => {
  assert.match(
    (await start(WORKSHOP)).send('time').text,
    new RegExp(`is ${new Date().getFullYear()}`),
  );
  const { game, send } = await start(WORKSHOP, { seed: 1 });
  assert.match(send('time').text, /is 2000, hour 0/);
  game.input({ type: 'clock', time: Date.UTC(1999, 11, 31, 23), offset: 120 });
  assert.match(send('time').text, /is 2000, hour 1/);
});

test('a data file lasts as long as the game, or is the host’s to keep', async (t) => {
  const { send } = await start(WORKSHOP);
  assert.match(send('score').text + send('score').text, /Score 1.*Score 2/s);
  const cwd = scratch(t);
  const play = (input) => cli(['play', WORKSHOP], input, { cwd }).stdout;
  assert.match(play('score\n') + play('score\nscore\n'), /Score 1.*Score 2.*Score 3/s);
  assert.deepEqual([...readFileSync(join(cwd, 'score.glkdata'))], [3]);
  play('forget\n');
  assert.ok(!existsSync(join(cwd, 'score.glkdata')));
});

test('a transcript has the commands and the replies', async () => {
  const { send } = await start(WORKSHOP);
  send('script');
  assert.deepEqual(
    send('count')
      .of('transcript')
      .map((it) => it.text)
      .join(''),
    'count\nCounted 1.\n\n>',
  );
});

test('a mistake with Glk is a warning, a wild address a fault, and a loop is only busy', async () => {
  const { game, send } = await start(WORKSHOP);
  const { of, text } = send('stale');
  assert.match(`${of('warning')[0].message} ${text}`, /object that is not open.*Survived/s);
  game.input({ type: 'line', text: 'spin' });
  assert.deepEqual([game.step().wait, game.step().wait], [{ type: 'busy' }, { type: 'busy' }]);
  const other = await start(WORKSHOP);
  other.game.input({ type: 'line', text: 'wild' });
  assert.throws(() => advance(other.game), {
    code: 'fault',
    message: /read from 7ffffff0.*at “\w+: aload #7ffffff0 #0 -> l3”/,
  });
});

test('play offers nothing but text, and disasm lists the code', () => {
  assert.match(
    cli(['play', WORKSHOP], 'play\npictures\nquit\ncount\n').stdout,
    /Played 00.*Missing: 0.*Bye.\n$/s,
  );
  const { stdout } = cli(['disasm', WORKSHOP]);
  const [line, at] = stdout.match(/^(\w+): streamstr #\w+ "Survived."$/m);
  assert.match(stdout, /^function \w+, 4 locals\n\w+: /m);
  assert.ok(cli(['disasm', WORKSHOP, '--at', at]).stdout.startsWith(line));
});
