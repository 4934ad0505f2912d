// The screen, pictures and mouse of version 6 (Standard 8.8, 10.3, 10.4; Blorb 2.0).

import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { fixture, scratch } from '../support/files.js';
import { PICTURES, together } from '../support/media.js';
import { cli, dfrotz, start, textOf } from '../support/play.js';

const STORY = fixture('canvas/story.z6');
const open = () => start(together('canvas/story.z6', PICTURES));
const area = (x, y, width, height) => ({ x, y, width, height });
const screenOf = (reply) => reply.of('canvas').at(-1);
const picturesOf = (reply) => screenOf(reply).marks.filter(({ paint }) => paint.picture);
const markSaying = (screen, text) => screen.marks.find(({ paint }) => paint.text?.text === text);

test('the header claims pictures only when there are some', async () => {
  assert.match((await open()).send('header').text, /Pictures 2, sound 0, 640 by 400/);
  assert.match((await start(STORY)).send('header').text, /Pictures 0, sound 0, 640 by 400/);
});

test('a picture’s size is scaled within its limits, and a damaged one is absent', async () => {
  const sizes = (await open()).send('sizes').text.split('\n').slice(1, -1);
  assert.deepEqual(sizes, ['0: 5 9', '1: 20 40', '2: 15 30', '3: 10 20', '4: 9 21']);
});

test('a picture is placed in its window and clipped to it; a placeholder draws nothing', async () => {
  const { send } = await open();
  const reply = send('draw');
  assert.deepEqual(picturesOf(reply), [
    {
      area: area(540, 308, 40, 20),
      visible: area(540, 308, 20, 20),
      paint: { picture: 'picture/1' },
    },
  ]);
  assert.deepEqual(screenOf(reply).captions, ['[A red door]']);
  assert.deepEqual(picturesOf(send('unpaint')), []);
});

test('an adaptive picture takes the palette of the last one drawn', async () => {
  const { game, send } = await open();
  const file = game.resource(picturesOf(send('adapt'))[1].paint.picture);
  const { data } = PNG.sync.read(Buffer.from(await file.arrayBuffer()));
  assert.deepEqual([file.type, ...data.subarray(0, 4)], ['image/png', 0, 255, 0, 255]);
  assert.equal(game.resource('picture/99'), undefined);
});

test('the colour under the cursor may be a picture’s', async () => {
  assert.match((await open()).send('sample').text, /Colour 31\./);
});

test('text outside the running window is painted and captioned, and can be scrolled', async () => {
  const { send } = await open();
  send('script');
  const reply = send('panel');
  assert.deepEqual([reply.text, textOf(reply.of('transcript'))], ['panel\n>', '>']);
  assert.deepEqual(screenOf(reply).captions, ['Hall', 'Score 5']);
  const { area: place, paint } = markSaying(screenOf(reply), 'Score 5');
  assert.deepEqual(place, area(400, 316, 56, 16));
  assert.deepEqual(paint.text.style, {
    name: 'subheader',
    bold: true,
    foreground: '#efef00',
    background: '#006bb5',
  });

  const scrolled = screenOf(send('scroll'));
  assert.deepEqual(scrolled.captions, ['Score 5']);
  assert.deepEqual(markSaying(scrolled, 'Score 5').area, area(400, 300, 56, 16));
});

test('a window that does not wrap drops what does not fit', async () => {
  assert.deepEqual(screenOf((await open()).send('clip')).captions, ['A line that is longe']);
});

test('transparent text has no background', async () => {
  const { paint } = markSaying(screenOf((await open()).send('overlay')), 'Over');
  assert.deepEqual(paint.text.style, { foreground: '#ffffff' });
});

test('a full window pauses before unread text scrolls away, unless the story forbids it', async () => {
  const { send } = await open();
  const reply = send('long');
  const [paused, last] = reply.of('canvas');
  assert.equal(reply.of('more').length, 1);
  assert.ok(markSaying(paused, 'Line 1.') && !markSaying(paused, 'Line 30.'));
  assert.ok(markSaying(last, 'Line 30.') && !markSaying(last, 'Line 1.'));
  assert.deepEqual(send('unbroken').of('more'), []);
});

test('unread text is shown before it is erased', async () => {
  const { updates } = (await open()).send('clear');
  const at = updates.findIndex(({ type }) => type === 'more');
  assert.ok(markSaying(updates[at - 1], 'Unread words.'));
  assert.ok(!markSaying(updates.at(-1), 'Unread words.'));
});

test('preloaded input leaves the canvas for the line', async () => {
  const reply = (await open()).send('edit');
  assert.equal(reply.wait.initial, 'go');
  assert.deepEqual(screenOf(reply).caret.area, area(48, 16, 592, 16));
});

test('endless text keeps to bounded steps and a bounded screen', async () => {
  const { game } = await open();
  game.input({ type: 'line', text: 'flood' });
  for (let count = 0; count < 20; count++) {
    const { updates, wait } = game.step();
    assert.equal(wait.type, 'busy');
    assert.ok(updates.at(-1).marks.length < 200);
  }
});

test('clicks count in the mouse window, from (1,1) of the screen', async () => {
  const { opening, send } = await open();
  const click = (x, y, more) => send({ type: 'click', x, y, ...more });
  assert.equal(opening.wait.mouse, undefined);
  assert.deepEqual(send('confine').wait.mouse, area(400, 300, 160, 48));
  assert.throws(() => click(399, 300), { code: 'unexpected-input' });
  assert.match(click(400, 347, { text: 'half' }).text, /^half\nKey 254 at 401,348 buttons 1/);

  assert.deepEqual(send('free').wait.mouse, area(0, 0, 640, 400));
  assert.match(click(0, 0, { double: true }).text, /Key 254/, '253 does not end this line');
  send('key');
  assert.match(click(0, 0, { double: true, buttons: 2 }).text, /Key 253 at 1,1 buttons 2/);
});

test('a menu is offered, chosen from and removed', async () => {
  const { send } = await open();
  assert.deepEqual(send('menu').wait.menus, [
    { id: 3, title: 'Travel', items: ['North', 'South'] },
  ]);
  assert.throws(() => send({ type: 'menu', id: 3, item: 2 }), { code: 'unexpected-input' });
  assert.match(send({ type: 'menu', id: 3, item: 1 }).text, /Key 252 .* menu 3:1\./);
  assert.equal(send('unmenu').wait.menus, undefined);
});

test('positions go both ways with Frotz', (t) => {
  const cwd = scratch(t);
  cli(['play', STORY], 'save\nours.qzl\n', { cwd });
  assert.match(dfrotz([STORY], 'restore\nours.qzl\nsave\ntheirs.qzl\n', { cwd }), /Saved 2\./);
  assert.match(cli(['play', STORY], 'restore\ntheirs.qzl\nsizes\n', { cwd }).stdout, /Saved 2\./);
});

test('the command finds the Blorb beside the story, and shows the screen at a key', (t) => {
  const folder = scratch(t);
  copyFileSync(STORY, join(folder, 'Story.z6'));
  writeFileSync(join(folder, 'STORY.BLB'), PICTURES);
  const { stdout } = cli(['play', join(folder, 'Story.z6')], 'header\npanel\nkey\n');
  assert.match(stdout, /Pictures 2.*Hall\nScore 5\n/s);
});

test('a drawing of 20,000 dots keeps them all, and is sent when it is done', async () => {
  const reply = (await open()).send('dots');
  const isDot = ({ area: { width, height } }) => width === 1 && height === 1;
  assert.equal(screenOf(reply).marks.filter(isDot).length, 20_000);
  assert.ok(reply.of('canvas').length <= 3);
});

test('a menu whose highlight is printed over is told whole, and not again and again', async () => {
  const { opening, send } = await start(fixture('hint-screen/story.z6'));
  assert.equal(opening.text, '> The door\n  The key\n  The troll\n');
  const { text, of } = send({ type: 'key', key: 'n' });
  assert.deepEqual([of('clear').length, text], [1, '  The door\n> The key\n  The troll\n']);
});

test('erasing a small window for an error does not clear the story’s text', async () => {
  const { send } = await start(fixture('hint-screen/story.z6'));
  for (let time = 0; time < 2; time++) {
    const { text, of } = send({ type: 'key', key: 'e' });
    assert.deepEqual([of('clear').length, text.trim()], [0, 'No such word.']);
  }
});
