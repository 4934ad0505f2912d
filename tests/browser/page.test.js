// The built page: the ways to give it a story.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { root } from '../../tools/commands.js';
import { blorb } from '../support/assemble.js';
import { drop, openStory, settled, storyText, type, useBrowser } from '../support/browser.js';
import {
  SAMPLE,
  SAMPLE_WALKTHROUGH,
  SAMPLE_WIN,
  fixture,
  lines,
  needsStories,
  scratch,
  thirdParty,
} from '../support/files.js';
import { start } from '../support/play.js';

const rig = await useBrowser();
const SCREEN = fixture('screen/story.z5');

/** The walkthrough's fights go well with only about one seed in ten. */
async function winningSeed(story, commands, win) {
  for (let seed = 1; seed < 200; seed++) {
    const { send, opening } = await start(story, { seed });
    const last = commands.reduce(
      (reply, text) => (reply.wait.type === 'line' ? send(text) : reply),
      opening,
    );
    if (last.text.includes(win)) return seed;
  }
  assert.fail('no seed wins');
}

test('Zork I is dropped on the page and won', needsStories, async (t) => {
  const win = 'Your score is 350 (total of 350 points)';
  const story = thirdParty('games/zork1.z3');
  const commands = lines(thirdParty('walkthroughs/zork1.txt'));
  const page = await rig.open(t);
  await page.evaluate(
    (seed) =>
      void (crypto.getRandomValues = (array) => {
        new Uint8Array(array.buffer, array.byteOffset).set(
          new Uint8Array(Uint32Array.of(seed).buffer),
        );
        return array;
      }),
    await winningSeed(story, commands, win),
  );
  await drop(page, story);
  await settled(page);
  for (const command of commands) {
    await page.keyboard.insertText(command);
    await page.keyboard.press('Enter');
  }
  await settled(page);
  assert.ok((await storyText(page)).includes(win));
  assert.match(await page.locator('.status').innerText(), /Score: 350/);
});

test('opened as a file, the page plays the sample and a drop, and asks no server for anything', async (t) => {
  const page = await rig.open(t, 'about:blank');
  const requests = [];
  page.on('request', (request) => requests.push(new URL(request.url()).protocol));
  await page.goto(pathToFileURL(join(root, 'dist/index.html')).href);
  await page.getByRole('button', { name: 'The Third Panel' }).click();
  await settled(page);
  await type(page, ...SAMPLE_WALKTHROUGH);
  assert.ok((await storyText(page)).includes(SAMPLE_WIN));
  assert.equal(await page.title(), 'The Third Panel – Triptych');
  await drop(page, SCREEN);
  await page.getByRole('heading', { name: 'story' }).waitFor();
  assert.deepEqual(new Set(requests), new Set(['file:']));
});

test('a story comes from the picker, several files, a folder or a zip', async (t) => {
  const folder = scratch(t);
  for (const name of ['picked', 'loose', 'game/deep/nested']) cpSync(SAMPLE, join(folder, name));
  writeFileSync(join(folder, 'notes.txt'), 'Notes');
  writeFileSync(join(folder, 'game.zip'), zipSync({ 'game/zipped': readFileSync(SAMPLE) }));
  const page = await rig.open(t);
  const plays = (name) => page.getByRole('heading', { name }).waitFor();

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a file…' }).click();
  await (await chooser).setFiles(join(folder, 'picked'));
  await plays('picked');
  await drop(page, join(folder, 'notes.txt'), join(folder, 'loose'));
  await plays('loose');
  await drop(page, join(folder, 'game'));
  await plays('nested');
  await drop(page, join(folder, 'game.zip'));
  await plays('zipped');
  assert.match(await storyText(page), /The Third Panel/);
});

test('an address with several stories offers a choice', async (t) => {
  rig.site.set(
    '/two.zip',
    zipSync({ 'screen.z5': readFileSync(SCREEN), 'third-panel.z5': readFileSync(SAMPLE) }),
  );
  const page = await rig.open(t, '/index.html?story=two.zip');
  await page.getByRole('button', { name: 'third-panel.z5' }).click();
  await page.locator('.book').getByText('You are the night guard').waitFor();
});

test('a bad file gets its sentence, and the running game survives it', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear');
  const path = join(scratch(t), 'story.z5');
  for (const [contents, sentence] of [
    ['', '“story.z5” is empty.'],
    [readFileSync(SAMPLE).subarray(0, 4000), 'has been cut off'],
    ['Glul\0\0', 'is a Glulx story'],
    ['<!doctype html>', 'is a web page'],
  ]) {
    writeFileSync(path, contents);
    await drop(page, path);
    await page.getByRole('alert').getByText(sentence).waitFor();
  }
  await type(page, 'i');
  assert.match(await storyText(page), /You have a pear/);
});

test('?story= explains an address that fails, and the page still invites a drop', async (t) => {
  const page = await rig.open(t, '/index.html?story=missing.z5');
  await page.getByText('“missing.z5” could not be fetched: the server answered 404.').waitFor();
  assert.ok(await page.getByText('Drop a story anywhere').isVisible());
});

test('a Blorb shows its cover and title, and markup in them or in the story stays text', async (t) => {
  const page = await rig.open(t);
  const cover = await page.screenshot({ clip: { x: 0, y: 0, width: 30, height: 20 } });
  const path = join(scratch(t), 'story.zblorb');
  const record =
    '<bibliographic><title>&lt;b>Bold&lt;/b></title><author>A. Writer</author></bibliographic>';
  const resources = [
    ['Exec', 0, 'ZCOD', readFileSync(SCREEN)],
    ['Pict', 1, 'PNG ', cover],
  ];
  writeFileSync(path, blorb(resources, ['Fspc', Buffer.of(0, 0, 0, 1)], ['IFmd', record]));
  await drop(page, path);
  const image = page.getByRole('img', { name: 'Cover of <b>Bold</b>' });
  await image.and(page.locator('[width="30"]')).waitFor();
  await type(page, 'markup');
  assert.match(
    await storyText(page),
    /<b>Bold<\/b>\s+A\. Writer.*<img src=x onerror=alert\(1\)> &amp; <\/script>/s,
  );
  assert.equal(await page.locator('b, img[src=x]').count(), 0);
});

test('a game that is left the moment it opens is in the library, and opens from there', async (t) => {
  const page = await rig.open(t);
  await page
    .locator('triptych-player')
    .evaluate((it) => it.addEventListener('ready', () => location.assign('?left')));
  await page.locator('#sample').click();
  await page.locator('.card').getByText('The Third Panel').click();
  await settled(page);
});

test('Back leads from a game to the shelf, and Forward to the game again', async (t) => {
  const page = await rig.open(t);
  await page.locator('#sample').click();
  await settled(page);
  await type(page, 'north');
  await page.evaluate(() => history.back());
  await page.locator('.card').getByText('The Harbour').waitFor();
  await page.evaluate(() => history.forward());
  await page.getByText('Resumed where you left off').waitFor();
});
