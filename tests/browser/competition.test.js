// A competition's download: large, zipped twice, and mostly of games that we do not play.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { zipSync } from 'fflate';
import { blorb } from '../support/assemble.js';
import { assertAccessible } from '../support/axe.js';
import { button, drop, fromMenu, settled, useBrowser } from '../support/browser.js';
import { SAMPLE, fixture, reissued, scratch } from '../support/files.js';
import { png } from '../support/pictures.js';

const rig = await useBrowser();
const [STORY, CELLAR] = [SAMPLE, fixture('cellar/story.ulx')].map((it) => readFileSync(it));
const COVER = png(1, 1, [200, 0, 0, 255]);
const PAGE = '<!doctype html><script src="js/game.js"></script>';
const MIB = 1 << 20;

const bytes = (it) => (typeof it === 'string' ? Buffer.from(it, 'latin1') : it);
const renamed = (files, rename) =>
  Object.fromEntries(Object.entries(files).map(([name, it]) => [rename(name), bytes(it)]));
const inFolder = (folder, files) => renamed(files, (name) => `${folder}/${name}`);
const zipOf = (files, level = 1) => zipSync(renamed(files, String), { level });

/** A file that is given as `[start, size]` is padded, and takes no room on the disk. */
function written(t, files) {
  const top = scratch(t);
  for (const [name, it] of Object.entries(files)) {
    const [start, size] = Array.isArray(it) ? it : [it];
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), bytes(start));
    if (size) truncateSync(join(top, name), size);
  }
  return join(top, Object.keys(files)[0].split('/')[0]);
}

async function reportOf(page) {
  await button(page, 'Done').waitFor();
  const dialog = page.getByRole('dialog');
  const lines = await dialog.getByRole('listitem').allInnerTexts();
  return [await dialog.getByRole('status').innerText(), ...lines];
}

const WEB_GAME = {
  'index.html': PAGE,
  'js/game.js': 'start();',
  'cover.png': COVER,
  'walkthrough.txt': 'Click.',
  ...Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`img/${at}.png`, COVER])),
};
const RELEASED = blorb([['Exec', 0, 'GLUL', CELLAR]]);
const GAMES = {
  ...inFolder('Panel', { 'PANEL.BIN': STORY, 'cover.png': COVER, 'best.glkdata': 'Ada' }),
  ...inFolder('Cellar', {
    'Cellar.gblorb': RELEASED,
    'interpreter/Cellar.gblorb.js': `processBase64Zcode('${RELEASED.toString('base64')}')`,
    'interpreter/quixe.js': 'start();',
    'play.html': PAGE,
    'style.css': 'p {}',
    'solution.txt': 'Go down.',
    '.DS_Store': '\0\0',
  }),
  'Second.zip': zipOf({ 'Second\\story.z5': reissued(STORY), 'Second\\map.png': COVER }),
  ...inFolder('Web', WEB_GAME),
  ...inFolder('Zipped', { 'cover.png': COVER, 'game.zip': zipOf(WEB_GAME) }),
  ...inFolder('Tads', { 'game.t3': 'T3-image\r\n\x1a\0', 'index.html': PAGE, 'map.png': COVER }),
  'Hugo.zip': zipOf({ 'GAME.HEX': '\x1fAB12-31-99\0', 'readme.txt': 'Hello.' }),
  'Adrift/game.taf': '\x3c\x42\x3f\xc9\x6a\x87\xc2\xcf\0',
  'Dialog/game.aastory': 'FORM\0\0\0\x04AAVM',
  'Scott/game.dat': `0 65 169 69 33 6 11 13 3 125 75 3 ${'75 161 386 0 '.repeat(4)}`,
};

for (const [form, files] of [
  ['a zip', { 'Comp.zip': zipOf(inFolder('Games', GAMES)) }],
  ['a folder', inFolder('Comp/Games', GAMES)],
  ['a stored zip in a zip', { 'C.zip': zipOf({ 'Games.zip': zipOf(GAMES, 0) }, 0) }],
]) {
  test(`${form} gives its stories, and a line for each other entry`, async (t) => {
    const page = await rig.open(t);
    const path = written(t, files);
    if (form === 'a folder') await page.locator('#folder').setInputFiles(path);
    else await drop(page, path);
    assert.deepEqual(await reportOf(page), [
      'Games added: 3. Files that came with them: 3.',
      '“Adrift” is a game for ADRIFT.',
      '“Dialog” is a game for Å-machine.',
      '“Hugo.zip” is a game for Hugo.',
      '“Scott” is a game for Scott Adams.',
      '“Tads” is a game for TADS 3.',
      '“Web” is a web game.',
      '“Zipped” is a web game.',
    ]);
    if (form === 'a zip') await assertAccessible(page);
  });
}

test('the limit is for each game, and a large folder with one small story adds it', async (t) => {
  const page = await rig.open(t);
  const folder = written(t, {
    'Big/Small/story.z5': STORY,
    'Big/Small/atlas.pdf': ['%PDF-', 256 * MIB],
    'Big/Huge/huge.ulx': [CELLAR, 257 * MIB],
    'Big/Film/index.html': PAGE,
    'Big/Film/film.mp4': ['', 2000 * MIB],
  });
  symlinkSync('nowhere', join(folder, 'link'));
  await drop(page, folder);
  const [summary, ...lines] = await reportOf(page);
  assert.equal(summary, 'Games added: 1.');
  assert.deepEqual(lines.filter((it) => !it.includes('link')).sort(), [
    '“Big/Film” is a web game.',
    '“Big/Huge/huge.ulx” is over 256 MiB, the limit for one game.',
    '“Big/Small/story.z5” has more than one game may: 256 MiB, or 10,000 files. Files left out: 1.',
  ]);
});

test('each zip that cannot be opened gets a line, and the rest is added', async (t) => {
  const locked = new ZipWriter(new Uint8ArrayWriter(), { password: 'x', useWebWorkers: false });
  for (const name of ['a.z5', 'b.txt']) await locked.add(name, new Uint8ArrayReader(STORY));
  const nested = (depth, width) =>
    depth === 0 ? zipOf({ a: 'a' }) : zipOf({ ...Array(width).fill(nested(depth - 1, width)) }, 9);
  const flipped = zipOf({ 'story.z5': reissued(STORY, 7) }, 0);
  flipped[9000] ^= 1;
  const page = await rig.open(t);
  const zip = zipOf({
    'bomb.zip': nested(3, 20),
    'cut.zip': zipOf({ 'a.z5': STORY }).subarray(0, 5000),
    'deep.zip': nested(5, 1),
    'flipped.zip': flipped,
    'good.zip': zipOf({ 'good.z5': STORY }),
    'locked.zip': await locked.close(),
  });
  await drop(page, written(t, { 'C.zip': zip }));
  assert.deepEqual(await reportOf(page), [
    'Games added: 1.',
    '“C.zip/bomb.zip” is a zip that unpacks to far more than its size. It was passed over whole.',
    '“C.zip/cut.zip” is a zip that is damaged or cut off.',
    '“C.zip/deep.zip/0/0/0” is a zip inside 4 others, which is too deep. Unpack it first.',
    '“C.zip/locked.zip” is a zip with a password. Unpack it first.',
    '“C.zip/flipped.zip/story.z5” is damaged, or could not be read.',
  ]);
});

for (const [how, stop] of [
  ['Stop', (page) => button(page, 'Stop').click()],
  ['Escape', (page) => page.keyboard.press('Escape')],
  ['×', (page) => button(page, 'Close').click()],
]) {
  test(`${how} stops the adding, and still gives a report`, async (t) => {
    const page = await rig.open(t, '/index.html', { serviceWorkers: 'block' });
    // The second game waits for its machine until the reader has stopped.
    const waiting = new Promise((resolve) => page.route('**/parts/glulx-*.wasm', resolve));
    const games = { 'a.z5': STORY, 'b.ulx': CELLAR, 'c.z5': reissued(STORY) };
    const zip = zipOf({ ...games, ...inFolder('V', WEB_GAME), ...inFolder('W', WEB_GAME) });
    await drop(page, written(t, { 'C.zip': zip }));
    await page.getByText('Adding game 2 of 3').waitFor();
    if (how === 'Stop') await assertAccessible(page);
    await stop(page);
    await page.getByText('Stopping…').waitFor();
    await (await waiting).continue();
    assert.deepEqual(await reportOf(page), [
      'Stopped before the end. Games added: 2. Found, but not added: 1.',
      '“V” is a web game.',
      '“W” is a web game.',
    ]);
    await button(page, 'Done').click();
    await page.locator('.card').nth(1).waitFor();
  });
}

test('one game opens at once, with no reader of zips and none of a web game’s files', async (t) => {
  const page = await rig.open(t, '/index.html', { serviceWorkers: 'block' });
  const fetched = [];
  page.on('request', (it) => fetched.push(it.url()));
  const files = { 'a.z5': STORY, 'map.png': COVER, ...inFolder('Web', WEB_GAME) };
  await drop(page, written(t, { 'a.zip': zipOf(files) }));
  await settled(page);
  await page.getByText('Files kept with this game: 1.').waitFor();
  await fromMenu(page, 'Comes with (1)');
  assert.doesNotMatch(fetched.join(), /parts\/zip-/);
});

test('one game that is too large to take on trust is opened after a survey', async (t) => {
  const page = await rig.open(t);
  await drop(page, written(t, { 'a/a.z5': STORY, 'a/a.mp3': ['', 40 * MIB] }));
  await settled(page);
  assert.equal(await page.getByRole('dialog').count(), 0);
});

test('a backup that was unpacked and zipped again is restored, and not added', async (t) => {
  const page = await rig.open(t);
  const zip = zipOf({ 'Backup/a.z5': STORY, 'Backup/triptych-backup.json': '{}' });
  await drop(page, written(t, { 'again.zip': zip }));
  await page.getByRole('heading', { name: 'Restoring a backup' }).waitFor();
});
