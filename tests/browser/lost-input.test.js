// Keys, taps and text that must not be lost, or taken twice.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PHONE,
  button,
  commandText,
  openStory,
  press,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { fixture } from '../support/files.js';
import { enter, untilPrinted } from '../support/keys.js';
import { holdDatabase, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const ECHO = fixture('echo/story.z5');
const field = (page) => page.locator('.command-line input');
const linesRead = async (page) => (await storyText(page)).match(/(?<=: \[).*(?=\])/g) ?? [];
const send = (page, text) =>
  page.locator('triptych-player').evaluate((it, line) => it.send(line), text);

async function doubleTap(page, target) {
  await target.waitFor();
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const [now, point] = [Date.now() / 1000, { x: x + width / 2, y: y + height / 2 }];
  // With their own times, so that a slow machine does not part them.
  for (const [at, phase] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries()) {
    const touchPoints = at % 2 ? [] : [point];
    await session.send('Input.dispatchTouchEvent', {
      type: phase,
      touchPoints,
      timestamp: now + at / 15,
    });
  }
  await settled(page);
}

test('pasted lines are played in order, from where the game is', async (t) => {
  const page = await openStory(rig, t, ECHO, { permissions: ['clipboard-write'] });
  await type(page, 'first');
  await page.keyboard.type('take ');
  await page.evaluate(() => navigator.clipboard.writeText('lamp\r\n# Remark\r\n> n\r\n\r\nw'));
  await page.keyboard.press('Control+v');
  await page.locator('.book').getByText('Line 4').waitFor();
  assert.deepEqual(await linesRead(page), ['first', 'take lamp', 'n', 'w']);
  await page.evaluate(() => navigator.clipboard.writeText('one line\n'));
  await page.keyboard.press('Control+v');
  assert.equal((await commandText(page)).trim(), 'one line');
});

test('a double tap on Send sends one command', async (t) => {
  const page = await openStory(rig, t, fixture('manor/story.z5'), PHONE);
  await field(page).fill('xyzzy');
  await doubleTap(page, button(page, 'Send'));
  assert.deepEqual(await page.locator('p.command .input').allInnerTexts(), ['xyzzy']);
  assert.equal(await commandText(page), '');
});

const roomAt = (number) => `room r${number}: Room ${number}
> [Go on].
exit north: r${(number % 6) + 1}
on [Go on]: go r${(number % 6) + 1}
`;
const CORRIDOR = `adventure: Corridor\nlanguage: en\n${[1, 2, 3, 4, 5, 6].map(roomAt).join('')}`;
rig.site.set('/corridor.adv', CORRIDOR);

for (const [how, options, act] of [
  ['tap', PHONE, doubleTap],
  ['click', {}, (_, target) => target.dblclick()],
]) {
  test(`a double ${how} on a compass or a link skips no screen`, async (t) => {
    const page = await rig.open(t, '/?story=corridor.adv', options);
    for (const [label, room] of [
      ['North', 'Room 2'],
      ['Go on', 'Room 3'],
    ]) {
      await act(page, button(page, label));
      assert.equal(await page.locator('.leaf h2').innerText(), room);
    }
  });
}

test('the Enter that ends a composition in Safari sends nothing', async (t) => {
  const page = await openStory(rig, t, ECHO);
  await field(page).fill('にほん');
  await field(page).dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  assert.deepEqual([await linesRead(page), await commandText(page)], [[], 'にほん']);
});

test('keys that are typed while a story waits for its own data file all arrive', async (t) => {
  const page = await openStory(rig, t, fixture('glk/story.ulx'));
  await enter(page, 'score');
  await untilPrinted(page, 'Score 1.');
  const release = await holdDatabase(page);
  await page.keyboard.type('score\nscore\nsco', { delay: 20 });
  await release();
  await untilPrinted(page, 'Score 3.');
  assert.equal(await commandText(page), 'sco');
});

test('`send` leaves a half-typed command', async (t) => {
  const page = await openStory(rig, t, ECHO);
  await field(page).fill('take la');
  await send(page, 'wait');
  assert.deepEqual([await linesRead(page), await commandText(page)], [['wait'], 'take la']);
});

test('a menu that is drawn again and again leaves the story’s text, also after a reload', async (t) => {
  const page = await openStory(rig, t, fixture('hints/story.z5'));
  await type(page, 'hints');
  await page.locator('triptych-player').evaluate(async (player) => {
    for (let count = 0; count < 250; count++) await player.send('n');
  });
  await press(page, 'q');
  await untilStored(page, ({ place }) => place[0]?.facts.moves === 252);
  for (const visit of [() => {}, () => page.reload()]) {
    await visit();
    await settled(page);
    const text = await storyText(page);
    assert.deepEqual([text.includes('a dark night'), text.match(/bridge 30/g).length], [true, 1]);
  }
});
