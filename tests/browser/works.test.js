// A game through all its builds: its one card, its title, and what follows it from build to build.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible } from '../support/axe.js';
import {
  button,
  drop,
  fromMenu,
  listBranches,
  openStory,
  settled,
  storyText,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, SAMPLE_WALKTHROUGH, SAMPLE_WIN, fixture } from '../support/files.js';
import { echoes, enter } from '../support/keys.js';
import {
  addNote,
  continueGame,
  fileOf,
  play,
  readNotes,
  rename,
  toLibrary,
} from '../support/library.js';
import { dumpDatabase, stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const WIDE = { viewport: { width: 1200, height: 700 } };
const [FIRST, SECOND] = ['cellar', 'cellar-v2'].map((it) => fixture(`${it}/story.z5`));
const TITLE = 'The Cellar Door';
const bar = (page, name) => page.locator('#bar').getByText(name, { exact: true }).waitFor();

for (const isPlayed of [false, true]) {
  test(`a document and a note follow to the next build, ${isPlayed ? 'with the branch’s name' : 'with no move made'}`, async (t) => {
    const page = await rig.open(t, '/index.html', WIDE);
    await play(page, FIRST);
    if (isPlayed) {
      await enter(page, 'north');
      await listBranches(page);
      await page.locator('.ways input').pressSequentially('By the pots\n');
      await button(page, 'Close').click();
    }
    await drop(page, fileOf(t, 'map.pdf', '%PDF-1.4\n\0'));
    await page.getByText('Files kept with this game: 1.').waitFor();
    await addNote(page, 'The key');
    await drop(page, fileOf(t, isPlayed ? 'story.z5' : 'cellar-2.z5', readFileSync(SECOND)));
    await untilStored(page, ({ card }) => card.length === 2);
    await toLibrary(page);
    assert.equal(await page.locator('.card').count(), 1);
    await continueGame(page, TITLE);
    await enter(page, 'south', 'x lamp');
    assert.match(await storyText(page), /smelling/);
    assert.equal(await readNotes(page), 'The key');
    await fromMenu(page, 'Comes with (1)');
    await button(page, 'map.pdf').waitFor();
    if (isPlayed) assert.match((await listBranches(page)).join(), /^By the pots: /);
  });
}

test('a story that is corrected at its address has one card and one place, and lists its older build', async (t) => {
  const page = await openStory(rig, t, FIRST, WIDE);
  await enter(page, 'north');
  rig.site.set('/story.z5', readFileSync(SECOND));
  await dumpDatabase(page);
  await page.reload();
  await page.getByText('Moves replayed: 1.').waitFor();
  const playOn = async (command, expected) => {
    await enter(page, command);
    await dumpDatabase(page);
    await page.reload();
    await settled(page);
    assert.deepEqual(await echoes(page), expected);
    await toLibrary(page);
  };
  await untilStored(page, ({ card }) => card.length === 2);
  await toLibrary(page);
  assert.equal(await page.locator('.card').count(), 1);
  await continueGame(page, TITLE);
  await playOn('open box', ['north', 'open box']);

  await button(page, `About ${TITLE}`).click();
  await page.getByRole('heading', { name: 'Older builds' }).waitFor();
  await assertAccessible(page);
  await page.getByRole('button', { name: /^story.z5\s· Kitchen\s· move 1/ }).click();
  await settled(page);
  await playOn('south', ['north', 'south']);

  await page.locator('.card', { hasText: /Kitchen\s· move 2/ }).waitFor();
  await button(page, `About ${TITLE}`).click();
  page.once('dialog', (it) => it.accept());
  await page.getByRole('button', { name: /^Remove story.z5/ }).click();
  await untilStored(page, ({ card, contents }) => card.length + contents.length === 2);
  assert.equal(new Set((await stored(page)).blocks.map((it) => it.value.key)).size, 1);
});

test('a build stays in its work after it has been opened from another address', async (t) => {
  const page = await openStory(rig, t, FIRST, WIDE);
  await addNote(page, 'The key');
  rig.site.set('/story.z5', readFileSync(SECOND)).set('/mirror.z5', readFileSync(SECOND));
  for (const name of ['story', 'mirror', 'mirror']) {
    await toLibrary(page);
    await page.goto(`/index.html?story=${name}.z5`);
    await settled(page);
    assert.equal(await readNotes(page), 'The key');
  }
});

test('a title and an author that are typed in one tab stay when another moves, and show in its bar', async (t) => {
  const page = await openStory(rig, t, FIRST, WIDE);
  await enter(page, 'north');
  const other = await page.context().newPage();
  await other.goto('/index.html');
  await rename(other, TITLE, { Title: 'Mine', Author: 'Zoé' });
  await bar(page, 'Mine');
  await page.bringToFront();
  await enter(page, 'south');
  await other.locator('.card', { hasText: /^MMineZoéHall\s· move 2/ }).waitFor();
});

test('an Infocom game has the same title in the bar as on its card', async (t) => {
  const [page, story] = [await rig.open(t), Buffer.from(readFileSync(SAMPLE))];
  story.writeUInt16BE(59, 2);
  story.write('851108', 0x12);
  await play(page, fileOf(t, 'hhgg.z5', story));
  await bar(page, 'The Hitchhiker’s Guide to the Galaxy');
});

test('a banner that comes after the first prompt gives the game its title and author', async (t) => {
  const page = await openStory(rig, t, fixture('late-banner/story.z5'));
  await bar(page, 'story');
  await enter(page, 'wake');
  await bar(page, 'The Late Train');
  await toLibrary(page);
  assert.match(await page.locator('.card').innerText(), /The Late Train\s+Ada Byron/);
});

test('a walkthrough that is dropped on a game that is not begun is offered, and not played', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await drop(page, fileOf(t, 'moves.txt', SAMPLE_WALKTHROUGH.join('\n')));
  await button(page, 'Play them from the beginning').waitFor();
  assert.deepEqual(await echoes(page), []);
  await button(page, 'Play them from the beginning').click();
  await page.locator('.book').getByText(SAMPLE_WIN).waitFor();
});
