// Undo, branches, the transcript and the shelf.

import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  button,
  downloadWith,
  drop,
  fromMenu,
  openStory,
  press,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, SAMPLE_WALKTHROUGH, SAMPLE_WIN, fixture, scratch } from '../support/files.js';
import { dumpDatabase, stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();

async function click(page, ...names) {
  for (const name of names) await button(page, name).click();
}

test('a version 3 story is undone and redone, even after its end', async (t) => {
  const page = await openStory(rig, t, fixture('saves/story.z3'));
  assert.ok(await button(page, 'Undo').isDisabled());
  await type(page, 'n', 'n');
  const counted = await storyText(page);
  await type(page, 'q');
  await page.getByText('The story has ended.').waitFor();
  await click(page, 'Undo', 'Undo');
  assert.doesNotMatch(await storyText(page), /Count 2/);
  await click(page, 'Redo');
  assert.equal(await storyText(page), counted);
  await page.keyboard.type('n\n');
  await page.locator('.book').getByText('Count 3').waitFor();
  assert.ok(await button(page, 'Redo').isDisabled());
});

for (const [command, outcome] of [
  ['crash', /zero/],
  ['loop', /taking a long time/],
]) {
  test(`a move that makes the story ${command} can be undone`, async (t) => {
    const page = await openStory(rig, t, fixture('screen/story.z5'));
    await type(page, 'size');
    const before = await storyText(page);
    await page.keyboard.type(`${command}\n`);
    await page.locator('.notice').getByText(outcome).waitFor();
    await click(page.locator('.toolbar'), 'Undo');
    await settled(page);
    assert.equal(await storyText(page), before);
  });
}

test('an abandoned line stays as a branch, to be named and returned to after a reload', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear', 'e');
  await click(page, 'History');
  await button(page.locator('.turns li').nth(1), 'Play from here').click();
  await type(page, 'x well');
  assert.doesNotMatch(await storyText(page), /take pear/);

  await click(page, 'History', 'Branches');
  await page.getByLabel('Name of the branch 1').fill('<b>With the pear');
  await click(page, 'Close');
  await page.reload();
  await click(page, 'History', 'Branches');
  assert.equal(await page.getByLabel('Name of the branch 1').inputValue(), '<b>With the pear');
  assert.match(await page.locator('.ways').innerText(), /“x well”.*branches off after move 1/);
  await click(page, 'Go there');
  await type(page, 'i');
  assert.match(await storyText(page), /You have a pear/);
});

test('starting over keeps the old game', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, ...SAMPLE_WALKTHROUGH);
  await fromMenu(page, 'Start over');
  await page.reload();
  await settled(page);
  assert.ok(!(await storyText(page)).includes(SAMPLE_WIN));
  await click(page, 'History', 'Branches', 'Go there');
  await page.locator('.book').getByText(SAMPLE_WIN).waitFor();
});

test('the transcript is searched and downloaded', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear', 'say <b>(', 'i');
  await click(page, 'History');
  const found = async (text) => {
    await page.getByRole('searchbox').fill(text);
    return page.locator('.turns header b').allInnerTexts();
  };
  assert.deepEqual(await found('HAVE a  pear'), ['i']);
  assert.equal(await page.locator('mark').innerText(), 'have a pear');
  assert.deepEqual(await found('<b>('), ['say <b>(']);
  assert.deepEqual(await found('xyzzy'), []);
  const text = readFileSync(await downloadWith(page, 'Download text'), 'utf8');
  assert.match(text, /night guard.*> ?w\n.*> ?take pear\n.*You have a pear/s);
});

test('the shelf shows where each game stands, continues it, and asks before removing', async (t) => {
  const page = await rig.open(t);
  await drop(page, SAMPLE);
  await settled(page);
  await type(page, 'w');
  await page.getByRole('link', { name: 'Library' }).click();
  assert.match(await page.locator('.card').innerText(), /third-panel\s+The Orchard\s· move 1/);
  await page.locator('.card').click();
  await page.getByText('after move 1.').waitFor();

  await page.getByRole('link', { name: 'Library' }).click();
  page.once('dialog', (dialog) => dialog.dismiss());
  await click(page, 'Remove third-panel');
  assert.equal((await stored(page)).card.length, 1);
  page.once('dialog', (dialog) => dialog.accept());
  await click(page, 'Remove third-panel');
  await page.locator('.card').waitFor({ state: 'detached' });
  assert.deepEqual(Object.values(await dumpDatabase(page)).flat(), []);
});

test('a long shelf shows the last played, and the rest when asked', async (t) => {
  const page = await rig.open(t);
  const stories = ['saves/story.z3', 'saves/story.z4', 'saves/story.z5', 'screen/story.z5'];
  for (const [index, path] of [SAMPLE, ...stories.map(fixture)].entries()) {
    const titled = join(scratch(t), `Story ${index}`);
    copyFileSync(path, titled);
    await drop(page, titled);
    await untilStored(page, ({ card }) => card.length > index);
  }
  await page.goto('/index.html');
  await button(page, 'Show all 5').waitFor();
  assert.equal(await page.locator('.card').count(), 4);
  await click(page, 'Show all 5');
  await page.locator('.card').nth(4).getByText('Story 0').waitFor();
});

test('a saved position can be dropped at any prompt, or with its story, but not on another', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear', 'save');
  const position = await downloadWith(page, 'Download');
  const hasPear = async (it) => {
    await it.locator('.book').getByText('Restored').waitFor();
    await type(it, 'i');
    assert.match(await storyText(it), /You have a pear/);
  };
  await fromMenu(page, 'Start over');
  await drop(page, position);
  await hasPear(page);

  const elsewhere = await rig.open(t);
  await drop(elsewhere, SAMPLE, position);
  await elsewhere.locator('.notice .controls button').click();
  await hasPear(elsewhere);

  const other = await openStory(rig, t, fixture('saves/story.z5'));
  await drop(other, position);
  await other.getByText(/another (story|release)/).waitFor();
});

test('UNDO, typed at a story that lacks the word, is the button', async (t) => {
  const page = await openStory(rig, t, fixture('saves/story.z3'));
  await type(page, 'n', 'Undo');
  assert.doesNotMatch(await storyText(page), /Count|undo/i);
  assert.ok(await button(page, 'Redo').isEnabled());
  const knowing = await openStory(rig, t, fixture('screen/story.z5'));
  await type(knowing, 'size', 'undo');
  assert.match(await storyText(knowing), /Undo 1/);
});

test('typing in the history searches it', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await click(page, 'History');
  await page.getByRole('searchbox').waitFor();
  await page.keyboard.type('a pear');
  assert.equal(await page.getByRole('searchbox').inputValue(), 'a pear');
});

test('a story’s clock stops behind the help', async (t) => {
  const page = await openStory(rig, t, fixture('screen/story.z5'));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await type(page, 'timer');
  await click(page, 'Help');
  await page.locator('.for-help').waitFor();
  await page.clock.runFor(10_000);
  assert.doesNotMatch(await storyText(page), /ticks/);
  await page.keyboard.press('Escape');
  await page.clock.runFor(10_000);
  assert.match(await storyText(page), /ticks/);
});

test('a table keeps its fixed pitch in the transcript, and prose does not get it', async (t) => {
  const page = await openStory(rig, t, fixture('terminal/story.z5'));
  await press(page, '1', '2');
  await click(page, 'History');
  const faceOf = (text) =>
    page
      .locator('.turns')
      .getByText(text)
      .evaluate((it) => getComputedStyle(it).fontFamily);
  assert.match(await faceOf('a . # .'), /monospace/);
  assert.doesNotMatch(await faceOf('Key 50.'), /monospace/);
});
