import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import {
  button,
  drop,
  fromMenu,
  openStory,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { dumpDatabase } from '../support/storage.js';

const rig = await useBrowser();
const isAt = (page, text) => page.locator('.code [aria-current]', { hasText: text }).waitFor();
const isPaused = (page) => page.locator('.inspector').getByText('Paused').waitFor();
const press = (page, name) => button(page.locator('.inspector'), name).click();

async function table(page, name) {
  const details = page.locator('.tables details', { hasText: new RegExp(`^${name} \\(`) });
  return (await details.locator('pre').textContent()).split('\n');
}

async function dropText(t, name, text) {
  const path = join(scratch(t), name);
  writeFileSync(path, text);
  const page = await rig.open(t);
  await drop(page, path);
  return page;
}

test('a story is held at a breakpoint, stepped, looked into and let go', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await fromMenu(page, 'Inspect');
  await isAt(page, 'read');
  const objects = await table(page, 'Objects');
  assert.match(objects.join('\n'), /^\d+ “The Orchard” \[\]\n( {2}.*\n)* {2}\d+ “pear” \[0\]$/m);
  assert.ok((await table(page, 'Dictionary')).includes('fisherman'));

  await page.locator('.code [aria-current] + label + label input').check();
  const line = await page.locator('.code label:has(:checked)').textContent();
  await page.locator('.command-line input').fill('west');
  await page.keyboard.press('Enter');
  await isPaused(page);
  await isAt(page, line);
  assert.doesNotMatch(await storyText(page), /The Orchard/);
  const depth = (await table(page, 'Stack')).length;
  await press(page, 'Step');
  await page.locator('summary', { hasText: `Stack (${depth + 1})` }).waitFor();
  assert.ok((await table(page, 'Variables')).includes('g01 = 0000'));
  await page.evaluate(axe.source);
  assert.deepEqual((await page.evaluate(() => window.axe.run())).violations, []);

  await press(page, 'Continue');
  await isAt(page, 'read');
  assert.ok((await table(page, 'Variables')).includes('g01 = 0001'));
  await press(page, 'Close');
  await type(page, 'take pear');
  assert.match(await storyText(page), /linseed oil/);
});

test('a fault offers to open it at that instruction, but not in an embed', async (t) => {
  const page = await openStory(rig, t, fixture('screen/story.z5'));
  await type(page, 'crash');
  await button(page.locator('.notice'), 'Inspect').click();
  await isAt(page, 'div 01');
  rig.site.set('/faulty.z5', readFileSync(fixture('screen/story.z5')));
  rig.site.set('/host.html', '<script src="triptych.js" data-story="faulty.z5"></script>');
  const embed = await rig.open(t, '/host.html');
  await settled(embed);
  await type(embed, 'crash');
  assert.equal(await button(embed, 'Inspect').count(), 0);
});

test('an embed that asks for it has the button in a column of text', async (t) => {
  rig.site.set('/sample.z5', readFileSync(SAMPLE));
  const player =
    '<triptych-player src="sample.z5" controls style="width: 600px"></triptych-player>';
  rig.site.set('/column.html', `<script src="triptych.js"></script>${player}`);
  const page = await rig.open(t, '/column.html');
  await fromMenu(page, 'Inspect');
  await isAt(page, 'read');
});

test('an adventure is stepped, and shows what the last press matched', async (t) => {
  const source = `adventure: Door\nlanguage: en\nobject key: the key\nflag searched
    room garden: The garden\n> A [pot].\non [pot]: take key, set searched`;
  const page = await dropText(t, 'door.adv', source);
  await fromMenu(page, 'Inspect');
  await press(page, 'Step');
  await button(page, 'pot').click();
  await isPaused(page);
  assert.match((await table(page, 'Variables')).join(), /flag searched \(\d+\) = 0/);
  await press(page, 'Continue');
  await page.locator('summary', { hasText: 'Carried (1)' }).waitFor();
  assert.match((await table(page, 'Variables')).join(), /flag searched \(\d+\) = 1/);
  assert.match(
    (await table(page, 'Run by the last press')).join('\n'),
    /^Room 1, line \d+ \(line 7 of the source\): .*the key$/m,
  );
});

test('a picture’s fault opens it there, with its stack and bitmaps, and it can be stepped', async (t) => {
  const page = await dropText(
    t,
    'a.bvm',
    'DEFINE_BITMAP sky 30 20\nSTORE "left"\nRETURN_BITMAP sea',
  );
  await button(page.locator('.notice'), 'Inspect').click();
  await isAt(page, 'RETURN_BITMAP sea');
  assert.deepEqual(await table(page, 'Stack'), ['left']);
  assert.equal(await page.getByRole('img', { name: 'sky, 30 × 20' }).getAttribute('width'), '30');
  for (const [instruction, bitmaps] of [
    ['DEFINE_BITMAP', 0],
    ['STORE', 1],
  ]) {
    await press(page, 'Step');
    await isAt(page, instruction);
    assert.equal(await page.locator('.tables canvas').count(), bitmaps);
  }
});

test('it shows the same place after a reload, and after an undo at a breakpoint', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'west');
  const look = async () => {
    await isAt(page, 'read');
    return [await page.locator('.code [aria-current]').textContent(), await table(page, 'Stack')];
  };
  await fromMenu(page, 'Inspect');
  const straight = await look();
  await dumpDatabase(page);
  await page.reload();
  await fromMenu(page, 'Inspect');
  assert.deepEqual(await look(), straight);

  await page.locator('.code [aria-current] + label + label input').check();
  await page.locator('.command-line input').fill('take pear');
  await page.keyboard.press('Enter');
  await isPaused(page);
  await button(page, 'Undo').click();
  assert.deepEqual(await look(), straight);
});

test('a fault in a replay opens it at that instruction', async (t) => {
  const page = await openStory(rig, t, fixture('screen/story.z5'));
  const path = join(scratch(t), 'list.txt');
  writeFileSync(path, 'size\ncrash\nsize');
  await drop(page, path);
  await button(page, 'Play them from the beginning').click();
  await button(page.locator('.notice'), 'Inspect').click();
  await isAt(page, 'div 01');
});

test('a walkthrough is played to its end past a breakpoint', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await fromMenu(page, 'Inspect');
  await isAt(page, 'read');
  await page.locator('.code [aria-current] + label + label input').check();
  const path = join(scratch(t), 'walk.txt');
  writeFileSync(path, 'west\ntake pear\n');
  await drop(page, path);
  await button(page, 'Play them from the beginning').click();
  await page.getByText('Commands played from the beginning: 2.').waitFor();
  await settled(page);
  await page.locator('.command-line input').fill('east');
  await page.keyboard.press('Enter');
  await isPaused(page);
});
