// What released Glulx stories do with windows and files, acted out by a story of our own.

import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { PHONE, button, fromMenu, press, settled, useBrowser } from '../support/browser.js';
import { fixture, scratch } from '../support/files.js';
import { dropOnPage, enter, untilPrinted } from '../support/keys.js';
import { PICTURES, blorbFile } from '../support/media.js';
import { untilStored } from '../support/storage.js';

const rig = await useBrowser();
const WIDE = { viewport: { width: 1200, height: 700 } };

const main = (page) => page.getByRole('region', { name: 'Story text' });
const panel = (page) => page.locator('div.panel');
const boxOf = (page, selector) => page.locator(selector).boundingBox();

async function open(t, options, ...commands) {
  const files = [fixture('events/habits.ulx'), blorbFile(t, PICTURES)];
  const page = await dropOnPage(rig, t, files, options);
  await settled(page);
  await main(page).locator('input').focus();
  await enter(page, ...commands);
  return page;
}

/** The colours that the screen really has in an area, each once. */
async function coloursIn(page, clip) {
  const { data } = PNG.sync.read(await page.screenshot({ clip, scale: 'css' }));
  return [...new Set(data.toString('hex').match(/.{8}/g))].map((it) => it.slice(0, 6));
}

/** Sends a command that asks for a file, and accepts what the panel offers first. */
async function withFile(page, command, reply) {
  await enter(page, command);
  await panel(page).locator(':focus').waitFor();
  await page.keyboard.press('Enter');
  await untilPrinted(page, reply);
  await settled(page);
}

test('a story that moves to a new window is followed there, by History too', async (t) => {
  const page = await open(t, WIDE, 'move', 'n');
  const fillsTheScreen = async () => {
    assert.match(await main(page).innerText(), /Chapter one[^]*Counted 1/);
    assert.equal((await boxOf(page, '.reader.side')).height, 0);
  };
  await fillsTheScreen();
  await untilStored(page, ({ place }) => place[0]?.facts.moves === 2);
  await page.reload();
  await settled(page);
  await fillsTheScreen();
  await button(page, 'History').click();
  for (const text of ['The prologue.', 'Chapter one.', 'Counted 1.'])
    await page.locator('.history').getByText(text).waitFor();
});

test('a window that covers the story has all the screen, and gives it back', async (t) => {
  const page = await open(t, WIDE, 'n', 'popup');
  const { x, y, height } = await boxOf(page, '.story');
  assert.deepEqual(await coloursIn(page, { x, y, width: 9, height: height - 1 }), ['0000aa']);
  await press(page, 'a');
  assert.match(await main(page).innerText(), /Counted 1[^]*Rebooted/);
  assert.notDeepEqual(await coloursIn(page, { x, y, width: 9, height: 9 }), ['0000aa']);
});

test('a grid’s colour fills its window, and a link there is a click if that is asked for', async (t) => {
  const page = await open(t, WIDE, 'grid');
  const { x, y } = await boxOf(page, '.top');
  assert.deepEqual(await coloursIn(page, { x, y, width: 99, height: 20 }), ['006400']);
  await button(page, 'Fig').click();
  await untilPrinted(page, 'Click at 3,1.');
  const other = await open(t, WIDE, 'grid');
  await button(other, 'Fig').press('Enter');
  await untilPrinted(other, 'Click at 3,1.');
});

for (const [name, options] of Object.entries({ wide: WIDE, phone: PHONE })) {
  test(`rows of reverse video join, on a ${name} screen`, async (t) => {
    const page = await open(t, options, 'blocks');
    const blocks = page.locator('.page .reverse');
    const [first, last] = [await blocks.first().boundingBox(), await blocks.last().boundingBox()];
    const clip = { x: first.x + 5, y: first.y + 4, width: 2, height: last.y - first.y };
    assert.equal((await coloursIn(page, clip)).length, 1);
  });

  test(`a frame that was drawn for 640 pixels is whole and centred, on a ${name} screen`, async (t) => {
    const page = await open(t, options, 'frame');
    const [{ x, width }, screen] = [await boxOf(page, '.glass'), options.viewport.width];
    assert.ok(Math.abs(width - Math.min(640, screen)) < 12, `${width}`);
    assert.ok(Math.abs(2 * x + width - screen) < 2);
  });
}

test('on a phone a map is shown whole, and a tap enlarges it', async (t) => {
  const page = await open(t, PHONE, 'art');
  await button(page, 'Enlarge').waitFor();
  const small = await boxOf(page, '.glass');
  const corner = { x: small.x + small.width - 4, y: small.y + small.height - 4 };
  assert.deepEqual(await coloursIn(page, { ...corner, width: 1, height: 1 }), ['ff0000']);
  await page.locator('.glass').tap();
  assert.ok((await boxOf(page, 'dialog .glass')).width > 2 * small.width);
  await page.keyboard.press('Escape');
  await page.locator('.canvas > .glass').waitFor();
  assert.deepEqual(await boxOf(page, '.glass'), small);

  // Turning the phone moves the window.
  await button(page, 'Enlarge').tap();
  await page.setViewportSize({ width: 740, height: 360 });
  await page.locator('.row > .canvas > .glass').waitFor();
});

test('on a phone that is turned, a picture leaves the text most of the height', async (t) => {
  const page = await open(t, { ...PHONE, viewport: { width: 740, height: 300 } }, 'frame');
  assert.ok((await boxOf(page, '.reader')).height > 0.6 * (await boxOf(page, '.story')).height);
});

test('with Notes open beside a wide side window, the text keeps its room', async (t) => {
  const page = await open(t, { viewport: { width: 900, height: 700 } }, 'art');
  await fromMenu(page, 'Notes');
  await page.waitForFunction(() => {
    const root = document.querySelector('triptych-player').shadowRoot;
    return (
      root.querySelector('.papers textarea') && root.querySelector('.reader').clientWidth > 400
    );
  });
});

test('a save in the story’s own format is given back', async (t) => {
  const page = await open(t, WIDE, 'n');
  await withFile(page, 'save', 'Saved.');
  await enter(page, 'n');
  await withFile(page, 'load', 'Loaded 1.');
  await fromMenu(page, 'Saves');
  await button(page, 'Delete').waitFor();
  assert.equal(await button(page, 'Restore').count(), 0);
});

test('what follows a position is kept with it, and the reader is asked once', async (t) => {
  const page = await open(t, WIDE);
  await withFile(page, 'trailer', 'Saved with more.');
  await withFile(page, 'restore', 'Then came Z.');
});

test('a file that the story adds to may be new, and keeps what it had', async (t) => {
  const page = await open(t, WIDE);
  await enter(page, 'diary');
  await button(page, 'New file').click();
  await untilPrinted(page, 'Added after 0.');
  for (const length of [1, 2]) await withFile(page, 'diary', `Added after ${length}.`);

  // A new file is new even if it is given the old one's name.
  await enter(page, 'diary');
  await panel(page).getByRole('textbox').selectText();
  await page.keyboard.type('Story file\n');
  await untilPrinted(page, 'Added after 0.', 2);
});

test('after a fault the main button is Undo, which goes back one move', async (t) => {
  const page = await open(t, WIDE, 'n', 'wild');
  await page.locator('.notice .primary', { hasText: 'Undo' }).click();
  await settled(page);
  await enter(page, 'n');
  await untilPrinted(page, 'Counted 2.');
});

test('an export with version 2 of Glk’s snapshot opens whole', async (t) => {
  const page = await dropOnPage(rig, t, [fixture('../formats/glulx-2/habits.triptych')], WIDE);
  await main(page).getByText('Chapter one.').waitFor();
  await settled(page);
  await enter(page, 'n');
  await main(page).getByText('Counted 3.').waitFor();
  assert.equal((await main(page).boundingBox()).width, 640);
});

test('a release that was made for Vorple says that it plays as plain text', async (t) => {
  const release = scratch(t);
  mkdirSync(join(release, 'interpreter'));
  copyFileSync(fixture('events/habits.ulx'), join(release, 'story.ulx'));
  writeFileSync(join(release, 'interpreter/vorple.min.js'), 'alert(1);');
  const page = await dropOnPage(rig, t, [release], WIDE);
  await page.getByText('It plays here as plain text').waitFor();
});
