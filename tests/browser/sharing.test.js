// Links to a moment, and whole playthroughs as files.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import {
  button,
  downloadWith,
  drop,
  linkTo,
  openStory,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, fixture, reissued, scratch } from '../support/files.js';
import { dumpDatabase, stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const COUNTER = fixture('saves/story.z5');
const EXPORT = fixture('../formats/history-1/counter.triptych');
const MANIFEST = 'triptych-playthrough.json';

async function arrived(page) {
  await page.getByText('This is the moment that the link leads to.').waitFor();
  await settled(page);
}

test('a link replays to the same screen in a clean profile, random numbers and all', async (t) => {
  const page = await openStory(rig, t, COUNTER);
  await type(page, 'n', 'n', 'n');
  const reader = await rig.open(t, await linkTo(page));
  await arrived(reader);
  for (const it of [page, reader]) await type(it, 'n');
  assert.equal(await storyText(reader), await storyText(page));
  await reader.reload();
  await reader.getByText('after move 4.').waitFor();
});

test('a link to a story with no address asks for its file, and knows a wrong one', async (t) => {
  const page = await rig.open(t);
  await drop(page, COUNTER);
  await settled(page);
  await type(page, 'n');
  const reader = await rig.open(t, await linkTo(page));
  await reader.getByText('Open that story’s file to go there.').waitFor();
  await drop(reader, SAMPLE);
  await reader.getByText('This is another story.').waitFor();
  await drop(reader, COUNTER);
  await arrived(reader);
  assert.equal(await storyText(reader), await storyText(page));
});

test('a link into one of our adventures needs no file', async (t) => {
  const page = await rig.open(t);
  await page.locator('#lighthouse').click();
  await page.locator('.next input').fill('Ada');
  await page.keyboard.press('Enter');
  for (const label of ['Ok', 'North']) await button(page, label).click();
  const reader = await rig.open(t, await linkTo(page));
  await arrived(reader);
  const [theirs, ours] = [reader, page].map((it) => it.locator('.leaf').innerText());
  assert.equal(await theirs, await ours);
});

test('a link leaves the reader’s own game where it was', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'n');
  const link = await linkTo(page);
  const reader = await openStory(rig, t, SAMPLE);
  await type(reader, 'w', 'take pear');

  await reader.goto(link);
  await arrived(reader);
  assert.doesNotMatch(await storyText(reader), /take pear/);
  await reader.getByRole('link', { name: 'Library' }).click();
  await reader.locator('.card').click();
  await reader.getByText('after move 2.').waitFor();

  await reader.goto(link);
  await button(reader, 'Back to my own game').click();
  await reader.locator('.book').getByText('take pear').waitFor();
});

test('a link that was made on another release says so, and can be followed all the same', async (t) => {
  rig.site.set('/embed.html', '<script src="triptych.js" data-story="game.z5"></script>');
  rig.site.set('/game.z5', readFileSync(SAMPLE));
  const page = await rig.open(t, '/embed.html');
  await settled(page);
  await type(page, 'w', 'take pear');
  const link = await linkTo(page);
  rig.site.set('/game.z5', reissued(readFileSync(SAMPLE)));
  const reader = await rig.open(t, link);
  await button(reader, 'Follow it anyway').click();
  await arrived(reader);
  await type(reader, 'i');
  assert.match(await storyText(reader), /You have a pear/);
});

test('a link is followed when it is pasted over the page that it leads to', async (t) => {
  rig.site.set('/embed.html', '<script src="triptych.js" data-story="game.z5"></script>');
  rig.site.set('/game.z5', readFileSync(SAMPLE));
  const page = await rig.open(t, '/embed.html');
  await settled(page);
  await type(page, 'w');
  const link = await linkTo(page);
  await type(page, 'take pear');
  await page.goto(link);
  await arrived(page);
  assert.doesNotMatch(await storyText(page), /take pear/);
});

test('a playthrough that a page gives its player is imported, though the reader has a game', async (t) => {
  const page = await openStory(rig, t, EXPORT);
  await type(page, 'n');
  await dumpDatabase(page);
  rig.site.set('/empty.html', '<script src="triptych.js"></script><triptych-player>');
  await page.goto('/empty.html');
  await page.locator('triptych-player').evaluate(async (player) => {
    await player.load(await (await fetch('counter.triptych')).blob());
  });
  await page.getByText('The playthrough has been imported.').waitFor();
});

test('a link is followed once on a page with a base elsewhere, and its player can be put back', async (t) => {
  const script = `<script src="${rig.origin}/triptych.js" data-story="${rig.origin}/s.z5"></script>`;
  rig.site.set('/s.z5', readFileSync(SAMPLE));
  rig.site.set('/based.html', `<!doctype html><base href="/elsewhere/">${script}`);
  const page = await rig.open(t, '/based.html');
  await settled(page);
  await type(page, 'w');
  const link = await linkTo(page);
  await type(page, 'take pear', 'e');
  await page.goto('about:blank');
  await page.goto(link);
  await arrived(page);
  assert.equal(page.url(), `${rig.origin}/based.html`);

  const turn = await page.locator('triptych-player').evaluate(async (player) => {
    player.remove();
    await new Promise((resolve) => setTimeout(resolve, 50));
    return document.body.appendChild(player).send('look');
  });
  assert.deepEqual([turn.place, turn.moves], ['The Orchard', 2]);
});

test('a link that has been cut short says so, and the story plays', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear');
  const reader = await rig.open(t, (await linkTo(page)).slice(0, -9));
  await reader.getByText('That link is damaged').waitFor();
  await type(reader, 'w');
  assert.match(await storyText(reader), /The Orchard/);
});

test('an export brings the story, its branches and its saves, and replaces nothing', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'n');
  await button(page, 'Undo').click();
  await type(page, 'w', 'save');
  await button(page, 'Save').click();
  await page.locator('.book').getByText('Saved.', { exact: true }).waitFor();
  await button(page, 'History').click();
  const exported = await downloadWith(page, 'Export');

  const reader = await openStory(rig, t, SAMPLE);
  await type(reader, 'e');
  await button(reader, 'History').click();
  const chooser = reader.waitForEvent('filechooser');
  await button(reader, 'Import…').click();
  await (await chooser).setFiles(exported);
  await reader.getByText('The playthrough has been imported.').waitFor();
  await reader.reload();
  await settled(reader);
  await type(reader, 'restore');
  await reader.locator('.panel').getByRole('button', { name: 'The Orchard' }).click();
  await button(reader, 'History').click();
  await button(reader, 'Branches').click();
  await reader.locator('.ways').waitFor();
  assert.match(await reader.locator('.ways').innerText(), /“e”.*“restore”.*“n”/s);

  const cut = join(scratch(t), 'cut.triptych');
  writeFileSync(cut, readFileSync(exported).subarray(0, 500));
  await drop(reader, cut);
  await reader.getByText('That playthrough is damaged').waitFor();
});

test('a reload after importing another story’s playthrough stays with that story', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await button(page, 'History').click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Import…').click();
  await (await chooser).setFiles(EXPORT);
  await page.getByText('The playthrough has been imported.').waitFor();
  await untilStored(page, ({ card }) => card.length >= 2);
  await page.reload();
  await settled(page);
  assert.match(await storyText(page), /Count 2/);
});

test('a playthrough at an address is where a reader starts, and not where they come back to', async (t) => {
  const page = await openStory(rig, t, EXPORT);
  await type(page, 'n');
  await dumpDatabase(page);
  await page.reload();
  await settled(page);
  assert.match(await storyText(page), /Count 3/);
  const reader = await rig.open(t, await linkTo(page));
  await arrived(reader);
  assert.match(await storyText(reader), /Count 3/);
});

for (const [fault, change] of [
  ['another game’s key', { key: 'ZCODE-1-000000-0000-00000000' }],
  ['a file’s name that is not text', { files: [7] }],
  ['a save with no time', { saves: [{ kind: 'position', name: 'One', savedAt: 1e99 }] }],
  ['a save of no known kind', { saves: [{ kind: 'toString', name: 'One', savedAt: 1 }] }],
]) {
  test(`a playthrough with ${fault} is refused, and none of it is kept`, async (t) => {
    const entries = unzipSync(readFileSync(EXPORT));
    const manifest = { ...JSON.parse(Buffer.from(entries[MANIFEST])), ...change };
    const path = join(scratch(t), 'forged.triptych');
    writeFileSync(path, zipSync({ ...entries, [MANIFEST]: Buffer.from(JSON.stringify(manifest)) }));
    const page = await rig.open(t);
    await drop(page, path);
    await page.getByText('That playthrough is damaged').waitFor();
    const { blocks, position } = await stored(page);
    assert.deepEqual([blocks, position], [[], []]);
  });
}

test('a link or a playthrough that is a zip bomb is refused, and the game carries on', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'n');
  const moment = deflateRawSync(Buffer.alloc(2 ** 28)).toString('base64url');
  await page.goto((await linkTo(page)).replace(/moment=.*/, `moment=${moment}`));
  await page.getByText('That link is damaged').waitFor();

  const bomb = join(scratch(t), 'bomb.triptych');
  const entries = { [MANIFEST]: new Uint8Array(2 ** 28 + 1) };
  writeFileSync(bomb, zipSync(entries, { level: 1 }));
  await drop(page, bomb);
  await page.getByText('the limit is 256 MiB').waitFor();
  await type(page, 'look');
  assert.match(await storyText(page), /The Harbour.*look\s+The Harbour/s);
});
