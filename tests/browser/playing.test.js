// Reading and typing.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { drop, openStory, stall, storyText, type, useBrowser } from '../support/browser.js';
import { SAMPLE, fixture } from '../support/files.js';

const rig = await useBrowser();
const SCREEN = fixture('screen/story.z5');
const field = (page) => page.locator('.command-line input');

async function isInSight(page, locator) {
  const [box, view] = [await locator.boundingBox(), await page.locator('.scroller').boundingBox()];
  return box.y >= view.y - 1 && box.y + box.height <= view.y + view.height + 1;
}

const line = (page, text) => page.locator('.pages').getByText(text, { exact: true }).last();

test('the arrows step through earlier commands, and back to the draft', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'look', 'look');
  await page.keyboard.type('ta');
  const seen = [];
  for (const key of ['Up', 'Up', 'Up', 'Down', 'Down']) {
    await page.keyboard.press(`Arrow${key}`);
    seen.push(await field(page).inputValue());
  }
  assert.deepEqual(seen, ['look', 'w', 'w', 'look', 'ta']);
});

test('when the story takes an arrow, Alt brings the history back', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  await type(page, 'size');
  await page.keyboard.press('ArrowUp');
  assert.match(await storyText(page), /ended by 129/);
  await page.keyboard.press('Alt+ArrowUp');
  assert.equal(await field(page).inputValue(), 'size');
});

test('a long reply is shown from its beginning, and paged to its end', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  const more = page.getByRole('button', { name: 'More' });
  for (const turnPage of [() => page.keyboard.press('Space'), () => more.click()]) {
    await type(page, 'long');
    assert.ok(await isInSight(page, line(page, 'Line 1.')));
    assert.ok(!(await isInSight(page, line(page, 'Line 80.'))));
    for (let count = 0; count < 10 && (await more.isVisible()); count++) await turnPage();
    assert.ok(await isInSight(page, field(page)));
    assert.equal(await field(page).inputValue(), '');
  }
  await type(page, 'size');
  assert.ok(await isInSight(page, field(page)));
});

test('clearing the screen shows a fresh page, but not before unread text', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  await type(page, 'size', 'dark');
  assert.ok(await isInSight(page, line(page, 'A dark page.')));
  assert.ok(!(await isInSight(page, line(page, 'dark'))));
  const colours = (it) => [getComputedStyle(it).color, getComputedStyle(it).backgroundColor];
  assert.deepEqual(await page.locator('.story').evaluate(colours), [
    'rgb(255, 255, 255)',
    'rgb(0, 0, 0)',
  ]);
  await type(page, 'clear');
  assert.ok(await isInSight(page, line(page, 'Unread words.')));
});

test('a key comes from a keyboard, an on-screen keyboard or the button', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  for (const [press, code] of [
    [() => page.keyboard.press('ArrowLeft'), 131],
    [() => page.keyboard.insertText('é'), 170],
    [() => page.getByRole('button', { name: 'Continue' }).click(), 32],
  ]) {
    await type(page, 'key');
    await press();
    await line(page, `Key ${code}.`).waitFor();
    assert.equal(await field(page).inputValue(), '');
  }
});

test('a timed read gets its ticks', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  await type(page, 'timer');
  await page.locator('.book').getByText('Key 0 after 3 ticks.').waitFor();
});

test('preloaded input is in the field, and a line in the grid is typed there', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  await type(page, 'edit');
  assert.deepEqual(
    [await field(page).inputValue(), await page.locator('.unfinished').textContent()],
    ['go', 'Edit: '],
  );
  await type(page, 'stop', 'form');
  const [input, row] = [
    await field(page).boundingBox(),
    await page.locator('.cells > div').nth(1).boundingBox(),
  ];
  assert.ok(Math.abs(input.y - row.y) < 1 && Math.abs(input.x - row.x - (row.width * 6) / 80) < 1);
});

test('at 320 pixels nothing is wider than the screen', async (t) => {
  const page = await openStory(rig, t, SCREEN, { viewport: { width: 320, height: 560 } });
  await type(page, 'size', 'quote', 'x'.repeat(50));
  assert.match(await storyText(page), /Screen 64 by 24/);
  for (const part of ['html', '.top', '.scroller']) {
    assert.ok(await page.locator(part).evaluate((it) => it.scrollWidth <= it.clientWidth), part);
  }
});

for (const command of ['loop', 'flood']) {
  test(`a story in an endless ${command} can be stopped and started again`, async (t) => {
    const page = await openStory(rig, t, SCREEN);
    await field(page).fill(command);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Stop' }).click();
    assert.ok((await page.locator('.book').textContent()).length < 400_000);
    await page.getByRole('button', { name: 'Start again' }).click();
    await type(page, 'size');
    assert.match(await storyText(page), /^>size\s+Screen/);
  });
}

test('a fault is shown after the story’s last words', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  await type(page, 'crash');
  await page
    .getByRole('alert')
    .getByText(/The story divided by zero, at “\w+: div 01/)
    .waitFor();
  assert.match(await storyText(page), /Last words/);
});

test('the story’s transcript can be downloaded', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  await type(page, 'script', 'quit');
  const download = page.waitForEvent('download');
  const offer = page.getByRole('button', { name: 'Download the transcript' });
  assert.equal(await offer.textContent(), '↓ Transcript');
  await offer.click();
  assert.equal(readFileSync(await (await download).path(), 'utf8'), 'Script on.\n>quit\n');
});

test('commands typed during a slow turn are each sent, in order', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  const release = await stall(page);
  await page.keyboard.type('slow\nsize\nkey\nhalf a');
  assert.doesNotMatch(await storyText(page), /Done/);
  await release();
  await page.getByPlaceholder('Press a key').press('x');
  await page.locator('.book').getByText('Key 120').waitFor();
  assert.match(await storyText(page), />slow\s+Done\.\s+>size\s+Screen.*>key\s+Key 120/s);
  assert.equal(await field(page).inputValue(), 'half a');
});

test('typing goes to the story after a click elsewhere', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  for (const [wander, command, reply] of [
    [
      () => page.locator('.book').getByText('You are the night guard').dblclick(),
      'west',
      'pear tree',
    ],
    [() => page.locator('#title').click(), 'take pear', 'linseed oil'],
  ]) {
    await wander();
    await page.keyboard.type(`${command}\n`);
    assert.ok((await storyText(page)).includes(reply));
  }
});

test('a bad drop does not take away the way out of a loop', async (t) => {
  const page = await openStory(rig, t, SCREEN);
  await page.keyboard.type('loop\n');
  await page.getByRole('button', { name: 'Stop' }).click();
  await drop(page, fixture('check.h'));
  await page.getByRole('button', { name: 'Dismiss' }).click();
  assert.ok(await page.getByRole('button', { name: 'Carry on' }).isVisible());
});
