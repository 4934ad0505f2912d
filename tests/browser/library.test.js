// The library: adding many games, what they come with, notes, saves, and backups.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { blorb } from '../support/assemble.js';
import { assertAccessible } from '../support/axe.js';
import {
  PHONE,
  button,
  downloadWith,
  drop,
  fromMenu,
  openMenu,
  openStory,
  saveAs,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { write } from '../support/editor.js';
import { LIGHTHOUSE, SAMPLE, fixture, reissued } from '../support/files.js';
import { folderOf } from '../support/library.js';
import { png } from '../support/pictures.js';
import { stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const [STORY, MANOR, CELLAR] = [SAMPLE, fixture('manor/story.z5'), fixture('cellar/story.ulx')].map(
  (it) => readFileSync(it),
);
const PDF = Buffer.from(
  '%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj\ntrailer<</Root 1 0 R>>',
);
const RECORD =
  '<bibliographic><title>The Manor</title><author>Zoé Brontë</author><description>One night.<br/>One lamp.</description></bibliographic>';
const DESCRIBED = blorb(
  [
    ['Exec', 0, 'ZCOD', MANOR],
    ['Pict', 1, 'PNG ', png(1, 1, [200, 0, 0, 255])],
  ],
  ['Fspc', Buffer.of(0, 0, 0, 1)],
  ['IFmd', RECORD],
);

const titles = (page) => page.locator('.card strong').allInnerTexts();
const notes = (page) => page.getByRole('textbox', { name: 'Notes' });
const report = async (page) => (
  await button(page, 'Done').waitFor(),
  page.getByRole('dialog').innerText()
);

test('a folder is added, searched, read, noted, backed up and restored in a clean profile', async (t) => {
  const pile = folderOf(t, {
    'panel.z5': STORY,
    'Panel-map.png': png(2, 1, Array(8).fill(255)),
    'glulx/cellar.ulx': CELLAR,
    'manor.zip': zipSync({
      'Manor/m.zblorb': DESCRIBED,
      'Manor/extras/letter.pdf': PDF,
      'Manor/walkthru.txt': Buffer.from('Go <b>south</b>.'),
      '__MACOSX/._m.zblorb': STORY,
    }),
    'lighthouse.adv': readFileSync(join(LIGHTHOUSE, 'en.adv')),
    'broken.z5': STORY.subarray(0, 4000),
    'shopping.txt': 'Eggs',
  });
  const page = await rig.open(t);
  await drop(page, pile);
  assert.match(
    await report(page),
    /Games added: 4\. Files that came with them: 3\..*Passed over: 2.*broken.z5” .* cut off.*shopping.txt” is not named like/s,
  );
  await assertAccessible(page);
  await button(page, 'Done').click();
  await page.getByRole('searchbox').fill('bronte');
  assert.deepEqual(await titles(page), ['The Manor']);
  await page.locator('.card img').waitFor();
  await assertAccessible(page);
  await button(page, 'About The Manor').click();
  await page.getByText('One night. One lamp.').waitFor();
  await assertAccessible(page);
  await button(page, 'Play').click();
  await settled(page);
  await type(page, 'south');

  await fromMenu(page, 'Comes with (2)');
  await button(page, 'letter.pdf').click();
  const address = await page.getByRole('link', { name: 'New tab' }).getAttribute('href');
  const read = async (it) =>
    (await fetch(it)).blob().then(async (blob) => [blob.type, await blob.text()]);
  assert.deepEqual(await page.evaluate(read, address), ['application/pdf', `${PDF}`]);
  await button(page, 'All files').click();
  await assertAccessible(page);
  assert.equal(await button(page, 'walkthru.txt').count(), 0);
  for (const name of ['Show walkthroughs and hints (1)', 'walkthru.txt'])
    await button(page, name).click();
  await page.getByText('Go <b>south</b>.').waitFor();
  await fromMenu(page, 'Notes');
  await notes(page).fill('The yard is south.');
  await assertAccessible(page);
  await untilStored(page, (all) => all.notes.length > 0);
  await page.getByRole('link', { name: 'Library' }).click();
  await page.getByText(/Games: 4\. Space used on this device: [\d.]+ [kM]B/).waitFor();
  const backup = await downloadWith(page, 'Back up');

  const clean = await rig.open(t);
  await drop(clean, backup);
  assert.match(await report(clean), /Games added: 4\..*Notes: 1\.\sDocuments: 3\./s);
  await button(clean, 'Done').click();
  await clean.locator('.card', { hasText: 'The Manor' }).click();
  await clean.getByText('Resumed where you left off, after move 1.').waitFor();
  await fromMenu(clean, 'Notes');
  assert.equal(await notes(clean).inputValue(), 'The yard is south.');
  await fromMenu(clean, 'Comes with (2)');
  await button(clean, 'letter.pdf').waitFor();
});

test('an older backup replaces nothing: not a name, a place, a note, a save or a draft', async (t) => {
  const page = await rig.open(t, '/write.html');
  await write(page, 'adventure: Old\nroom a');
  await page.getByRole('heading', { name: 'Old', level: 1 }).waitFor();
  await untilStored(page, ({ draft: [it] }) => it?.facts.title === 'Old');
  const draft = page.url();
  const play = async (command, note, name) => {
    await page.goto('/');
    await drop(page, SAMPLE);
    await settled(page);
    await type(page, command);
    await fromMenu(page, 'Notes');
    await notes(page).fill(note);
    await saveAs(page, name);
    await page.goto('/');
  };
  await play('west', 'First', 'One');
  const backup = await downloadWith(page, 'Back up');
  await play('take pear', 'Second', 'Two');
  await button(page, 'About third-panel').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Mine');
  await button(page, 'Rename').click();
  await page.locator('.card', { hasText: 'Mine' }).waitFor();
  await page.goto(draft);
  await write(page, 'adventure: New\nroom a');
  await untilStored(page, ({ draft: [it] }) => it.facts.title === 'New');

  await page.goto('/');
  await page.locator('#backup').setInputFiles(backup);
  assert.match(await report(page), /Everything in this backup was here already/);
  await button(page, 'Done').click();
  assert.deepEqual(await page.locator('.draft strong').allInnerTexts(), ['New']);
  await page.locator('.card', { hasText: 'Mine' }).click();
  await page.getByRole('heading', { name: 'Mine' }).waitFor();
  await page.locator('.book').getByText('take pear').waitFor();
  await fromMenu(page, 'Notes');
  assert.equal(await notes(page).inputValue(), 'Second');
  await fromMenu(page, 'Saves');
  await page.locator('.papers b').first().waitFor();
  assert.deepEqual(await page.locator('.papers b').allInnerTexts(), ['Two', 'One']);
});

test('version 1 of the backup opens, with version 4 of the database in it, and a cut one is refused', async (t) => {
  const [page, path] = [await rig.open(t), fixture('../formats/library-1.zip')];
  await drop(
    page,
    join(folderOf(t, { 'cut.zip': readFileSync(path).subarray(0, -99) }), 'cut.zip'),
  );
  assert.match(await report(page), /Damaged/);
  await button(page, 'Done').click();
  await drop(page, path);
  await button(page, 'Done').click();
  await page.getByRole('link', { name: 'A draft' }).waitFor();
  assert.deepEqual(
    (await stored(page)).reading.map((it) => it.facts.reader),
    ['Ada'],
  );
  await page.locator('.card', { hasText: 'The Manor' }).click();
  await page.locator('.book').getByText('Yard', { exact: true }).waitFor();
  await fromMenu(page, 'Notes');
  assert.equal(await notes(page).inputValue(), 'A note.');
  await fromMenu(page, 'Comes with (1)');
});

test('games are sorted, known by Infocom’s serial numbers, and not added twice', async (t) => {
  const infocom = Buffer.from(reissued(STORY, 59));
  infocom.write('851108', 0x12);
  const [page, pile] = [
    await rig.open(t),
    folderOf(t, { 'hhgg.z5': infocom, 'apple.z5': STORY, 'm.zblorb': DESCRIBED }),
  ];
  for (const says of [/Games added: 3/, /Games added: 0\. Already here: 3/]) {
    await drop(page, pile);
    assert.match(await report(page), says);
    await button(page, 'Done').click();
  }
  const guide = 'The Hitchhiker’s Guide to the Galaxy';
  await page.locator('.card').first().waitFor();
  assert.deepEqual(await titles(page), ['apple', guide, 'The Manor']);
  await page.getByRole('combobox').selectOption('Author');
  assert.deepEqual(await titles(page), [guide, 'The Manor', 'apple']);
});

test('a web page that came with a game runs nothing, fetches nothing, and is not of our origin', async (t) => {
  const html =
    '<!doctype html><h1>Feelie</h1><script>localStorage.taken = top.location</script><img src="/icon.png?seen">';
  const [page, requests] = [await openStory(rig, t, SAMPLE), []];
  page.on('requestfinished', (it) => requests.push(it.url()));
  await drop(page, join(folderOf(t, { 'feelie.html': html }), 'feelie.html'));
  for (const name of ['Show them', 'feelie.html']) await button(page, name).click();
  await page.frameLocator('iframe').getByRole('heading', { name: 'Feelie' }).waitFor();
  assert.deepEqual(
    await page.locator('iframe').evaluate((it) => [it.contentDocument, localStorage.taken]),
    [null, undefined],
  );
  assert.doesNotMatch(requests.join(), /seen/);
});

test('one game’s zip brings its papers', async (t) => {
  const page = await rig.open(t);
  await drop(
    page,
    join(folderOf(t, { 'a.zip': zipSync({ 'a.z5': STORY, 'MAP.PDF': PDF }) }), 'a.zip'),
  );
  await page.getByText('Files kept with this game: 1.').waitFor();
  await page.keyboard.press('Escape');
  await page.getByText('Files kept with this game').waitFor({ state: 'detached' });
  await openMenu(page);
  await assertAccessible(page);
  await button(page, 'Comes with (1)').waitFor();
});

test('a save is replaced or deleted only after asking, and can be downloaded and restored from the list', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await saveAs(page, 'Mine');
  await type(page, 'west', 'save');
  await page.locator('.panel input[type=text]').fill('Mine');
  await button(page, 'Save').click();
  await page.getByText('There is already a save called “Mine”.').waitFor();
  assert.equal((await stored(page)).position[0].facts.place, 'The Gallery');
  await button(page, 'Replace').click();
  await untilStored(page, ({ position }) => position[0].facts.place === 'The Orchard');
  await type(page, 'east');
  await fromMenu(page, 'Saves');
  assert.equal(readFileSync(await downloadWith(page, 'Download'), 'latin1').slice(8, 12), 'IFZS');
  await assertAccessible(page);
  await button(page, 'Restore').click();
  await page.locator('.status').getByText('The Orchard').waitFor();
  for (const name of ['Delete', 'Cancel', 'Delete', 'Delete']) await button(page, name).click();
  await page.getByText('Nothing is saved in this browser').waitFor();
});

test('the address box opens a story, and says what to do where the host refuses', async (t) => {
  rig.site.set('/sample.z5', STORY);
  const page = await rig.open(t);
  const fetchFrom = async (origin) => {
    await page.getByLabel('web address').fill(`${origin}/sample.z5`);
    await page.keyboard.press('Enter');
  };
  // The same server under another name allows no other site to read it.
  await fetchFrom(rig.origin.replace('127.0.0.1', 'localhost'));
  await page.getByText(/does not let other sites read it.*Download the file yourself/).waitFor();
  await assertAccessible(page);
  await fetchFrom(rig.origin);
  await settled(page);
  assert.match(await storyText(page), /night guard/);
});

test('on a phone, the compass shows every direction at once', async (t) => {
  const page = await openStory(rig, t, fixture('manor/story.z5'), PHONE);
  const boxes = await Promise.all(
    ['N, north', 'S, south', 'W, west', 'E, east', 'up', 'down'].map((it) =>
      button(page, it).boundingBox(),
    ),
  );
  const [north, south, west, east] = boxes;
  assert.ok(
    north.x === south.x &&
      west.y === east.y &&
      north.y < west.y &&
      west.y < south.y &&
      west.x < north.x &&
      north.x < east.x,
  );
  assert.ok(boxes.every(({ x, width }) => x >= 0 && x + width < 360 / 1.8));
});
