// SAVE and RESTORE on the page.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  button,
  drop,
  openStory,
  settled,
  stall,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { dfrotz } from '../support/play.js';

const rig = await useBrowser();
const SAVES = fixture('saves/story.z5');
const click = (page, name) => button(page, name).click();

test('a position is saved by keyboard, outlasts a reload, and never replaces another unasked', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  for (const [index, command] of ['w', 'take pear'].entries()) {
    await type(page, command, 'save');
    await page.getByRole('textbox', { name: 'Name' }).waitFor();
    await page.keyboard.press('Enter');
    await page.locator('.book').getByText('Saved.', { exact: true }).nth(index).waitFor();
  }
  await page.reload();
  await settled(page);
  await type(page, 'restore');
  await page.locator('.panel li').first().waitFor();
  assert.deepEqual(await page.locator('.panel li span').allInnerTexts(), [
    'The Orchard 2',
    'The Orchard',
  ]);
  const release = await stall(page);
  await page.keyboard.press('Enter');
  await page.keyboard.type('i\n');
  await release();
  await page.locator('.book').getByText('You have a pear').waitFor();
  assert.match(await storyText(page), /Restored.*You have a pear/s);
});

test('a downloaded position restores in Frotz, and Frotz’s can be dropped or picked', async (t) => {
  const cwd = scratch(t);
  const page = await openStory(rig, t, SAVES);
  await type(page, 'n', 's');
  const download = page.waitForEvent('download');
  await click(page, 'Download');
  await (await download).saveAs(join(cwd, 'ours.qzl'));
  assert.match(
    dfrotz([SAVES], 'r\nours.qzl\nn\ns\ntheirs.qzl\nq\n', { cwd }),
    /Result 2.*count 1/s,
  );

  await type(page, 'r');
  await page.getByText('Nothing is saved in this browser').waitFor();
  await drop(page, fixture('check.h'));
  await page.getByText('That file is not a saved position.').waitFor();
  await drop(page, join(cwd, 'theirs.qzl'));
  await page.locator('.book').getByText('count 2.').waitFor();

  await type(page, 'r');
  const chooser = page.waitForEvent('filechooser');
  await click(page, 'Choose a file…');
  await (await chooser).setFiles(join(cwd, 'theirs.qzl'));
  await page.locator('.book').getByText('count 2.').nth(1).waitFor();

  await drop(page, join(cwd, 'ours.qzl'));
  await page.getByText('The saved position has been restored.').waitFor();
});

test('Escape cancels, and the story is told', async (t) => {
  const page = await openStory(rig, t, SAVES);
  await type(page, 's');
  await page.getByRole('textbox', { name: 'Name' }).press('Escape');
  await page.locator('.book').getByText('Result 0').waitFor();
});

test('a story’s own file is kept and found with no questions', async (t) => {
  const page = await openStory(rig, t, SAVES);
  for (const [command, reply] of [
    ['l', 'Read 0 -.'],
    ['d', 'Wrote 1.'],
    ['l', 'Read 3 -.'],
  ]) {
    await type(page, command);
    await page.locator('.book').getByText(reply).waitFor();
  }
});

test('where storage is blocked, saving says so and downloading still works', async (t) => {
  const page = await openStory(rig, t, SAVES);
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  await page.reload();
  await settled(page);
  await type(page, 's');
  await click(page, 'Save');
  await page.getByText('This browser would not keep it.').waitFor();
  await click(page, 'Download');
  await page.locator('.book').getByText('Result 1').waitFor();
});

test('the keyboard comes back after a click on Save, and a story dropped on RESTORE is played', async (t) => {
  const page = await openStory(rig, t, SAVES);
  await type(page, 's');
  await click(page, 'Save');
  await page.locator('.book').getByText('Result 1').waitFor();
  await page.keyboard.type('r\n');
  await page.getByText('Restore a position').waitFor();
  await drop(page, SAMPLE);
  await page.locator('.book').getByText('You are the night guard').waitFor();
});
