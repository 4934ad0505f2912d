// Branches and their names, across tabs, exports and links.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  button,
  downloadWith,
  drop,
  linkTo,
  listBranches,
  openStory,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { start } from '../support/play.js';
import { dumpDatabase } from '../support/storage.js';

const rig = await useBrowser();

async function nameOwnBranch(page, name) {
  await listBranches(page);
  await page.locator('.ways li:has(em) input').fill(name);
  await page.keyboard.press('Tab');
  await button(page, 'Close').click();
}

async function exportOf(page) {
  await button(page, 'History').click();
  const path = await downloadWith(page, 'Export');
  await button(page, 'Close').click();
  return path;
}

async function importInto(page, path) {
  await drop(page, path);
  await page.getByText('The playthrough has been imported.').waitFor();
}

async function secondTab(first) {
  await dumpDatabase(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await settled(second);
  return second;
}

test('an export from one tab has the other tab’s branch too', async (t) => {
  const first = await openStory(rig, t, SAMPLE);
  await type(first, 'look');
  const second = await secondTab(first);
  await type(first, 'w');
  await type(second, 'n');
  await dumpDatabase(second);
  const reader = await rig.open(t);
  await importInto(reader, await exportOf(first));
  assert.match(await storyText(reader), /The Orchard/);
  assert.match((await listBranches(reader)).join(), /“n”.*“w”/);
});

test('the newer of two names for a branch wins, whichever is imported', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w');
  await nameOwnBranch(page, 'Old');
  const older = await exportOf(page);
  await nameOwnBranch(page, 'New');
  const newer = await exportOf(page);
  await importInto(page, older);
  assert.match((await listBranches(page)).join(), /^New: Move 1/);

  const reader = await rig.open(t);
  await importInto(reader, older);
  await button(reader, 'Dismiss').click();
  await importInto(reader, newer);
  assert.match((await listBranches(reader)).join(), /^New: Move 1/);
});

test('a name stays with its moves when another tab goes on from the same place', async (t) => {
  const first = await openStory(rig, t, SAMPLE);
  await type(first, 'look');
  const second = await secondTab(first);
  await type(second, 'n');
  await type(first, 'w');
  await nameOwnBranch(first, 'Pears');
  await dumpDatabase(first);
  await first.reload();
  const branches = await listBranches(first);
  assert.deepEqual(branches.map((it) => it.replace(/ ·.*/, '')).sort(), [
    ': Move 2, “n”',
    'Pears: Move 2, “w”',
  ]);
});

test('a link that continues my branch takes neither its name nor my place on the shelf', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w');
  await nameOwnBranch(page, 'Mine');
  const friend = await rig.open(t, await linkTo(page));
  await friend.getByText('This is the moment that the link').waitFor();
  await type(friend, 'e', 'n');
  const link = await linkTo(friend);
  await page.goto('about:blank');
  await page.goto(link);
  await page.getByText('This is the moment that the link').waitFor();
  assert.match((await listBranches(page)).join(), /^: Move 3, “n”.*,Mine: Move 1, “w”/);

  await dumpDatabase(page);
  await page.goto('/');
  assert.match(await page.locator('.card').innerText(), /The Orchard\s· move 1/);
  await page.locator('.card').click();
  await page.locator('.status', { hasText: 'The Orchard' }).waitFor();
});

test('an export keeps the address that its game came from', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w');
  const reader = await rig.open(t);
  await importInto(reader, await exportOf(page));
  const link = await linkTo(reader);
  assert.equal(new URL(link).searchParams.get('story'), `${rig.origin}/third-panel.z5`);
  await (await rig.open(t, link)).locator('.status', { hasText: 'The Orchard' }).waitFor();
});

test('a Quetzal file that comes with a story that has an autosave is offered', async (t) => {
  const story = fixture('saves/story.z5');
  const { send } = await start(story);
  for (const command of ['n', 'n', 'n']) send(command);
  const position = join(scratch(t), 'three.qzl');
  writeFileSync(position, send('s').wait.bytes);

  const page = await rig.open(t);
  await drop(page, story);
  await settled(page);
  await type(page, 'n');
  await dumpDatabase(page);
  await page.goto('/');
  await drop(page, story, position);
  await page.getByText('Resumed where you left off').waitFor();
  await button(page, 'three.qzl').click();
  await page.locator('.book').getByText('count 3.').waitFor();
});
