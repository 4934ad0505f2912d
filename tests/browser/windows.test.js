// The machine in tests/machine, served in place of the Z-machine: three windows, several requests
// at once, and 16 MiB of memory. The shell knows nothing of it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { buildModule } from '../../tools/build-wasm.js';
import { useToolchain } from '../../tools/toolchain.js';
import { button, linkTo, openStory, settled, useBrowser } from '../support/browser.js';
import { SAMPLE } from '../support/files.js';

useToolchain();
const { wasm, bindings } = await buildModule('tests/machine/module');
const rig = await useBrowser();
const storyPart = [...rig.site.keys()].find((path) => /parts.story-.*js/.test(path));
rig.site.set(storyPart, wasm + bindings);

const main = (page) => page.getByRole('region', { name: 'Story text' });
const side = (page) => page.locator('.side');
const screen = (page) => page.locator('.story').innerText();
const send = async (page, text) =>
  (await page.locator('triptych-player').evaluate((it, one) => it.send(one), text)).reply;

/** Waits for the writes under way. */
const storedBytes = (page) =>
  page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('triptych'));
    const rows = await resultOf(database.transaction('blocks').objectStore('blocks').getAll());
    database.close();
    return rows.reduce((sum, { bytes }) => sum + bytes.length, 0);
  });

test('each window answers its own request, and a link replays them all', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  const [left, right] = await Promise.all([main(page), side(page)].map((it) => it.boundingBox()));
  assert.ok(Math.abs(right.width / (left.width + right.width) - 0.3) < 0.01);
  assert.ok(right.x >= left.x + left.width - 1);

  await main(page).locator('input').fill('half a li');
  await button(side(page), 'Ring the bell').click();
  await side(page).getByText('Rung in turn 0.').waitFor();
  assert.equal(await main(page).locator('input').inputValue(), 'half a li');
  await page.locator('.cells > div').click({ position: { x: 2, y: 4 } });
  await main(page).getByText('You click column 0.').waitFor();
  await send(page, 'ask');
  await side(page).locator('input').fill('milk');
  await side(page).locator('input').press('Enter');
  await main(page).getByText('You note “milk”.').waitFor();
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => window.axe.run())).violations, []);

  const reader = await rig.open(t, await linkTo(page));
  await reader.getByText('This is the moment that the link').waitFor();
  assert.equal(await screen(reader), await screen(page));
});

test('a window that has closed comes back with an undo, and a timer runs beside a line', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await button(side(page), 'Ring the bell').click();
  await send(page, 'side');
  assert.equal(await side(page).count(), 0);
  await button(page, 'Undo').click();
  await side(page).getByText('Rung in turn 0.').waitFor();
  await send(page, 'clock');
  await main(page).getByText('Tick.').nth(1).waitFor();
  assert.equal(await send(page, 'clock').then((it) => it.endsWith('Done.')), true);
});

test('16 MiB are autosaved, rewound and resumed, and a move costs what it changed', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  const blank = await send(page, 'sum');
  await send(page, 'fill 4096');
  const full = await send(page, 'sum');
  const before = await storedBytes(page);
  assert.ok(before > 16 << 20);
  for (let move = 0; move < 20; move++) await send(page, 'poke 3');
  const poked = await send(page, 'sum');
  assert.equal(new Set([blank, full, poked]).size, 3);
  assert.ok((await storedBytes(page)) - before < 20_000);

  const shown = await screen(page);
  await page.reload();
  await settled(page);
  assert.equal(await screen(page), shown);
  assert.equal(await send(page, 'sum'), poked);
  for (const [move, sum] of [
    [2, full],
    [1, blank],
  ]) {
    await button(page, 'History').click();
    await page
      .locator('.turns li')
      .nth(move)
      .getByRole('button', { name: 'Play from here' })
      .click();
    await page.locator('.history').waitFor({ state: 'hidden' });
    assert.equal(await send(page, 'sum'), sum);
  }
});
