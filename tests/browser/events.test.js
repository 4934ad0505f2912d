// What reaches a story and when: commands, ticks, changes of size, and the reader's Stop.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, button, drop, press, settled, storyText, useBrowser } from '../support/browser.js';
import { fixture, needsStories, thirdParty } from '../support/files.js';
import { dropOnPage, echoes, enter, paste, untilPrinted } from '../support/keys.js';

const rig = await useBrowser();
const WIDE = { viewport: { width: 1200, height: 700 } };
const story = (name) => fixture(`events/${name}.ulx`);
const open = (t, name, options = WIDE) => dropOnPage(rig, t, [story(name)], options);
const occurrences = async (page, word) => (await storyText(page)).split(word).length - 1;

/** Waits until the page has been laid out and drawn, so that its resize observers have run. */
const nextFrames = (page) =>
  page.evaluate(() => new Promise((it) => requestAnimationFrame(() => requestAnimationFrame(it))));

async function assertHearsCommands(page) {
  await untilPrinted(page, 'Type anything.');
  await settled(page);
  await enter(page, 'one', 'two');
  await untilPrinted(page, 'Heard.', 2);
  assert.deepEqual(await echoes(page), ['one', 'two']);
}

test('a story that opens a graphics window before its first prompt takes commands', async (t) => {
  await assertHearsCommands(await open(t, 'stuck'));
});

test('it also does if the window is resized while the graphics view is downloading', async (t) => {
  const page = await rig.open(t, '/index.html', { ...WIDE, serviceWorkers: 'block' });
  const held = new Promise((resolve) => page.route('**/parts/canvas-*.js', resolve));
  await drop(page, story('stuck'));
  const download = await held;
  for (const width of [900, 700]) {
    await page.setViewportSize({ width, height: 600 });
    await nextFrames(page);
  }
  await download.continue();
  await assertHearsCommands(page);
});

test('a timer ticks each second while keys are pressed twice a second', async (t) => {
  const SECONDS = 6;
  const page = await rig.open(t, '/index.html', WIDE);
  await page.clock.install();
  await drop(page, story('timer'));
  await untilPrinted(page, 'ready');
  await page.clock.pauseAt(Date.now() + 60_000);
  await settled(page);
  const before = await occurrences(page, 'TICK');
  for (let count = 0; count < 2 * SECONDS; count++) {
    await press(page, 'x');
    await page.clock.runFor(500);
    await settled(page);
  }
  assert.equal(await occurrences(page, 'key'), 2 * SECONDS);
  // The clock was stopped at an unknown point of an interval, so the last tick may not be due yet.
  const ticks = (await occurrences(page, 'TICK')) - before;
  assert.ok(ticks === SECONDS || ticks === SECONDS - 1, `${ticks} ticks in ${SECONDS} seconds`);
});

test('a story that polls 5,000 times does not wait for its timer of a minute', async (t) => {
  const page = await open(t, 'poll');
  await untilPrinted(page, 'done, with');
  assert.match(await storyText(page), /done, with 0 ticks/);
});

// A key press has no time limit of its own, and never ends in a tab that hangs.
test('a story that opens windows without end can be stopped', { timeout: 40_000 }, async (t) => {
  const page = await open(t, 'window-loop');
  await settled(page);
  await page.keyboard.type('go\n');
  await button(page, 'Stop').click();
  await button(page, 'Carry on').waitFor();
  await button(page, 'Undo').click();
  await settled(page);
  assert.deepEqual(await echoes(page), []);
  await page.keyboard.type('again');
  assert.equal(await page.locator('.command-line input:focus').inputValue(), 'again');
});

/** Each size that the story has printed for its graphics window, oldest first. */
async function sizes(page) {
  const printed = (await storyText(page)).matchAll(/size (\d+)x(\d+);/g);
  return [...printed].map(([, width, height]) => ({ width: +width, height: +height }));
}

/** Opens the story a little wider and then narrows the window, which leaves no event to come. */
async function openArrange(t, options) {
  const { viewport } = options;
  const wider = { ...viewport, width: viewport.width + 60 };
  const page = await open(t, 'arrange', { ...options, viewport: wider });
  await untilPrinted(page, 'size');
  await page.setViewportSize(viewport);
  // A phone has 45 characters, and each counts as 15 pixels so that there are at least 640.
  await untilPrinted(page, `size ${options === PHONE ? 45 * 15 : viewport.width}x`);
  await nextFrames(page);
  await settled(page);
  return page;
}

test('changing only the height of a desktop window is an event', async (t) => {
  const page = await openArrange(t, WIDE);
  const before = await sizes(page);
  await page.setViewportSize({ ...WIDE.viewport, height: 450 });
  await untilPrinted(page, 'size', before.length + 1);
  const [old, now] = [before.at(-1), (await sizes(page)).at(-1)];
  assert.equal(now.width, old.width);
  assert.ok(now.height < old.height, `the height went from ${old.height} to ${now.height}`);
});

test('a phone’s keyboard coming up and going down is no event, but turning the phone is', async (t) => {
  const page = await openArrange(t, PHONE);
  const before = await sizes(page);
  const withKeyboard = page.locator('triptych-player:state(keyboard)');
  await page.locator('.command-line input').tap();
  for (const [height, state] of [
    [330, 'attached'],
    [PHONE.viewport.height, 'detached'],
  ]) {
    await page.setViewportSize({ ...PHONE.viewport, height });
    await withKeyboard.waitFor({ state });
    await nextFrames(page);
    await settled(page);
    assert.deepEqual(await sizes(page), before);
  }
  await page.setViewportSize({ width: 740, height: 360 });
  await untilPrinted(page, 'size', before.length + 1);
  const { width } = before.at(-1);
  assert.ok((await sizes(page))[before.length].width > width, 'the next event is for the turn');
});

test('lines that are pasted after an UNDO which the story lacks are played', async (t) => {
  const page = await dropOnPage(rig, t, [fixture('saves/story.z3')]);
  await settled(page);
  await paste(page, 'n first', 'n second', 'undo', 'n third', 'n fourth');
  await untilPrinted(page, 'n fourth');
  await settled(page);
  assert.deepEqual(await echoes(page), ['n first', 'n third', 'n fourth']);
  assert.deepEqual((await storyText(page)).match(/Count \d/g), ['Count 1', 'Count 2', 'Count 3']);
});

test('in Zork I, a pasted UNDO shuts the window and LOOK follows', needsStories, async (t) => {
  const page = await dropOnPage(rig, t, [thirdParty('games/zork1.z3')]);
  await settled(page);
  await enter(page, 'north', 'east');
  await paste(page, 'open window', 'undo', 'look');
  await untilPrinted(page, 'slightly ajar', 2);
  assert.deepEqual(await echoes(page), ['north', 'east', 'look']);
});
