// What comes along with a story on the page: its Blorb, its data, and files that are not its own.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { blorb } from '../support/assemble.js';
import {
  button,
  downloadWith,
  drop,
  openMenu,
  settled,
  storyText,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';

const rig = await useBrowser();
const TITLE = [
  'IFmd',
  '<ifindex><story><bibliographic><title>Another Game</title></bibliographic></story></ifindex>',
];
const title = (page) => page.locator('#title').innerText();

function written(t, files) {
  const folder = scratch(t);
  return Object.entries(files).map(
    ([name, bytes]) => (writeFileSync(join(folder, name), bytes), join(folder, name)),
  );
}

test('a Blorb that was dropped alone is only offered to a story that nothing ties it to', async (t) => {
  const page = await rig.open(t);
  await drop(page, ...written(t, { 'art.blb': blorb([], TITLE) }));
  await page.getByText('but not the story').waitFor();
  await drop(page, SAMPLE);
  await page.getByText('“art.blb” has not been used').waitFor();
  assert.equal(await title(page), 'third-panel');
  await button(page, 'Start this story again with them').click();
  await page.locator('#title', { hasText: 'Another Game' }).waitFor();
});

test('one that names another story is refused, whatever it is called', async (t) => {
  const page = await rig.open(t);
  await drop(page, SAMPLE);
  await settled(page);
  await drop(
    page,
    ...written(t, { 'third-panel.blb': blorb([], TITLE, ['IFhd', 'another story']) }),
  );
  await page.getByText('is for another story').waitFor();
  assert.equal(await title(page), 'third-panel');
});

test('a game from a pile is published and exported alone, and what was passed over is named', async (t) => {
  const page = await rig.open(t);
  const [story, other] = [SAMPLE, fixture('echo/story.z5')].map((it) => readFileSync(it));
  await drop(
    page,
    ...written(t, { 'a.z5': story, 'a.inf': 'Secret', 'b.z5': other, 'c.zip': 'PK\x03\x04' }),
  );
  await page.locator('dialog').getByText('c.zip').waitFor({ state: 'attached' });
  await button(page, 'Done').click();
  await page.locator('.card:has(strong:text-is("a"))').click();
  await settled(page);
  await openMenu(page);
  await button(page, 'For authors').click();
  const published = readFileSync(await downloadWith(page, 'Publish'), 'utf8');
  assert.deepEqual(published.match(/(?<="name":")[^"]+/g), ['a.z5']);
  await page.getByText('these files: a.z5.').waitFor();
  await button(page, 'History').click();
  const entries = Object.keys(unzipSync(readFileSync(await downloadWith(page, 'Export'))));
  assert.deepEqual(
    entries.filter((it) => /^game\/./.test(it)),
    ['game/0'],
  );
  await page.getByText('and the game: a.z5.').waitFor();
});

test('a story’s data is offered its own name, and is found again by it', async (t) => {
  const page = await rig.open(t);
  await drop(page, fixture('named-data/story.z5'));
  assert.equal(await page.locator('.panel input').inputValue(), 'PREFS.AUX');
  await button(page, 'Save').click();
  await page.getByText('restore with').first().waitFor();
  assert.match(await storyText(page), /prompt=0: 4 bytes/);
});
