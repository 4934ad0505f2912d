// The panes beside a story, while the story and other tabs go on changing things.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  button,
  commandText,
  drop,
  fromMenu,
  openStory,
  settled,
  storyText,
  useBrowser,
} from '../support/browser.js';
import { fixture, scratch } from '../support/files.js';
import { echoes, enter, untilPrinted } from '../support/keys.js';
import { stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const WIDE = { viewport: { width: 1200, height: 700 } };
const openCellar = (t) => openStory(rig, t, fixture('cellar/story.z5'), WIDE);
const pane = (page) => page.locator('.papers');
const notes = (page) => page.getByRole('textbox', { name: 'Notes' });
const clickPrompt = (page) => page.locator('.command-line input').click();

const untilNoteIsStored = (page, text) =>
  untilStored(page, (all) => all.notes.some((it) => it.text === text));

/** Types SAVE, and waits until the page asks for a name. */
async function beginSave(page) {
  await clickPrompt(page);
  await page.keyboard.type('save\n');
  await page.locator('.panel input[type=text]:focus').waitFor();
}

/** The suggested name is selected, so typing replaces it. */
async function save(page, name) {
  await beginSave(page);
  await page.keyboard.type(`${name}\n`);
  await untilPrinted(page, 'Ok.');
}

/** The same game in a second tab of the same profile. */
async function openOtherTab(page) {
  const other = await page.context().newPage();
  other.setDefaultTimeout(10_000);
  await other.goto(page.url());
  await settled(other);
  return other;
}

test('what is typed after a click in Notes is a note, and not a command', async (t) => {
  const page = await openCellar(t);
  await fromMenu(page, 'Notes');
  await notes(page).click();
  await page.keyboard.type('west\n');
  assert.deepEqual(
    [await notes(page).inputValue(), await commandText(page), await echoes(page)],
    ['west\n', '', []],
  );
  await untilNoteIsStored(page, 'west\n');
  // A version's clock must not grow at each key.
  const counts = (await stored(page)).notes.map((it) => it.clock.map(([, count]) => count).sort());
  assert.deepEqual(counts, [[1, 4]]);
});

test('a save shows in Saves while that is open', async (t) => {
  const page = await openCellar(t);
  await fromMenu(page, 'Saves');
  await pane(page).getByText('Nothing is saved').waitFor();
  await save(page, 'By the stair');
  await pane(page).getByText('By the stair').waitFor();
  assert.equal(await pane(page).locator('li').count(), 1);
});

test('a dropped document shows in Comes with while that is open', async (t) => {
  const page = await openCellar(t);
  const letter = join(scratch(t), 'letter.html');
  writeFileSync(letter, '<!doctype html><p>The key is in the tin box.');
  await fromMenu(page, 'Comes with');
  await pane(page).getByRole('button', { name: 'Add' }).waitFor();
  await drop(page, letter);
  await untilStored(page, (all) => all.document.length > 0);
  await button(pane(page), 'letter.html').waitFor();
  assert.equal(await pane(page).locator('li').count(), 1);
});

test('Saves follows a save that is made and then deleted in another tab', async (t) => {
  const page = await openCellar(t);
  await fromMenu(page, 'Saves');
  await pane(page).getByText('Nothing is saved').waitFor();
  const other = await openOtherTab(page);
  await save(other, 'From elsewhere');
  await pane(page).getByText('From elsewhere').waitFor();
  await fromMenu(other, 'Saves');
  await button(pane(other), 'Delete').click();
  await pane(other).getByRole('alert').waitFor();
  await button(pane(other), 'Delete').click();
  await pane(page).getByText('Nothing is saved').waitFor();
  assert.equal(await pane(page).locator('li').count(), 0);
});

test('Notes follows what is written in another tab, and adds to it', async (t) => {
  const page = await openCellar(t);
  await fromMenu(page, 'Notes');
  await notes(page).waitFor();
  const other = await openOtherTab(page);
  await fromMenu(other, 'Notes');
  await notes(other).focus();
  await other.keyboard.insertText('The key');
  await untilNoteIsStored(other, 'The key');
  const isFollowed = (field) => field.value === 'The key';
  await page.waitForFunction(isFollowed, await notes(page).elementHandle());
  await notes(page).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type(' is iron');
  assert.equal(await notes(page).inputValue(), 'The key is iron');
  await untilNoteIsStored(page, 'The key is iron');
});

const kitchen = (page) => page.locator('.room', { has: page.locator('title:text-is("Kitchen")') });
const untilInKitchen = (page) => kitchen(page).and(page.locator('.here')).waitFor();

/** Goes to the kitchen and back to the hall, and opens the map. */
async function openMap(t) {
  const page = await openCellar(t);
  await enter(page, 'north', 'south');
  await button(page, 'Map').click();
  await kitchen(page).waitFor();
  return page;
}

for (const [outcome, label, reply] of [
  ['answered', 'Save', /Ok\.\s+>north/],
  ['cancelled', 'Cancel', /Save failed\.\s+>north/],
]) {
  test(`a walk that is chosen while SAVE is asking goes on once that is ${outcome}`, async (t) => {
    const page = await openMap(t);
    await beginSave(page);
    await kitchen(page).click();
    // A walk that does not wait needs a moment to show it.
    await page.waitForTimeout(300);
    assert.deepEqual(await page.getByText('No way').allInnerTexts(), []);
    assert.deepEqual(await echoes(page), ['north', 'south', 'save']);
    await button(page.locator('div.panel'), label).click();
    await untilInKitchen(page);
    assert.deepEqual(await echoes(page), ['north', 'south', 'save', 'north']);
    assert.match(await storyText(page), reply);
  });
}

test('a room that is chosen while QUIT is asking is not the answer, and the page says why', async (t) => {
  const page = await openMap(t);
  await clickPrompt(page);
  await enter(page, 'quit');
  await untilPrinted(page, 'Are you sure');
  await kitchen(page).click();
  const notice = page.locator('.notice').getByText('Answer the story');
  await notice.or(page.getByText('Please answer yes or no')).first().waitFor();
  assert.deepEqual(await echoes(page), ['north', 'south', 'quit']);
  assert.ok(await notice.isVisible());

  await clickPrompt(page);
  await enter(page, 'no');
  await kitchen(page).click();
  await untilInKitchen(page);
  assert.deepEqual(await echoes(page), ['north', 'south', 'quit', 'no', 'north']);
});
