// Version 6 on the page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drop, press, settled, storyText, type, useBrowser } from '../support/browser.js';
import { captions, click, colourAt } from '../support/canvas.js';
import { fixture } from '../support/files.js';
import { PICTURES, blorbFile } from '../support/media.js';

const rig = await useBrowser();
const STORY = fixture('canvas/story.z6');

async function open(t, options) {
  const page = await rig.open(t, '/index.html', options);
  await drop(page, STORY, blorbFile(t, PICTURES));
  await settled(page);
  return page;
}

test('pictures and windows are painted, with a pixel for each of the device’s', async (t) => {
  const page = await open(t, { viewport: { width: 901, height: 800 }, deviceScaleFactor: 2 });
  await type(page, 'draw', 'adapt');
  const colours = [];
  for (const [x, y] of [
    [545, 310],
    [565, 310],
    [410, 340],
    [105, 205],
  ]) {
    colours.push(await colourAt(page, x, y));
  }
  assert.deepEqual(colours, ['#ff0000', '#000000', '#006bb5', '#00ff00']);
  assert.equal(await page.locator('.canvas canvas').getAttribute('width'), '1802');
  assert.deepEqual(await captions(page), ['[A red door]']);
});

test('the lines of font 3 join', async (t) => {
  const page = await open(t);
  await type(page, 'lines');
  for (let x = 408; x < 424; x++) assert.equal(await colourAt(page, x, 309), '#efef00', `at ${x}`);
});

test('a full window waits to be read, and the key is not the story’s', async (t) => {
  const page = await open(t);
  await type(page, 'long');
  assert.doesNotMatch(await storyText(page), /Line 30/);
  await press(page, 'x');
  await type(page, 'header');
  assert.match(await storyText(page), /Line 30\.\s+>header\s+Pictures 2/);
});

test('clicks and menus reach the story, with what has been typed', async (t) => {
  const page = await open(t);
  await type(page, 'free', 'menu');
  await page.keyboard.type('half');
  await click(page, 300, 200, { button: 'right' });
  assert.match(await storyText(page), />half\s+Key 254 at 301,201 buttons 2/);
  await page.getByLabel('Travel').selectOption('South');
  assert.match(await storyText(page), /Key 252 .* menu 3:1/);
});

test('on a phone the running text is also set under the canvas', async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 640 } });
  const height = async () => (await page.locator('.reader').boundingBox()).height;
  assert.ok((await height()) > 120);
  await page.getByRole('button', { name: 'Text', pressed: true }).click();
  assert.equal(await height(), 0);
});

for (const order of ['before', 'after']) {
  test(`the Blorb may be dropped ${order} its story`, async (t) => {
    const page = await rig.open(t);
    const blorb = blorbFile(t, PICTURES);
    await drop(page, order === 'before' ? blorb : STORY);
    const first = await page.waitForSelector('.session, [role=alert]:has-text("Open that too")');
    await drop(page, order === 'before' ? STORY : blorb);
    await first.waitForElementState('hidden');
    await type(page, 'header');
    assert.match(await storyText(page), /Pictures 2/);
  });
}

test('a Blorb dropped in mid-game starts the story again only if asked', async (t) => {
  const page = await rig.open(t);
  await drop(page, STORY);
  await type(page, 'header');
  await drop(page, blorbFile(t, PICTURES));
  const again = page.getByRole('button', { name: 'Start this story again with them' });
  await again.waitFor();
  assert.match(await storyText(page), /Pictures 0/);
  await again.click();
  await page.locator('.book').getByText('Pictures 0').waitFor({ state: 'detached' });
  await type(page, 'header');
  assert.match(await storyText(page), /Pictures 2/);
});

test('on a phone the canvas ends below its last picture, and Text needs no row of its own', async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 640 } });
  const boxOf = (selector) => page.locator(selector).boundingBox();
  assert.equal((await boxOf('.canvas')).height, 0);
  await type(page, 'draw');
  await page.getByRole('button', { name: 'Text' }).click();
  const whole = await boxOf('.glass');
  await page.getByRole('button', { name: 'Text' }).click();
  const { height } = await boxOf('.canvas');
  // The picture ends 328 pixels down, of 400.
  assert.equal(Math.round((400 * height) / whole.height), 328);
  assert.equal((await boxOf('[data-icon=text]')).y, (await boxOf('[data-icon=undo]')).y);
});
