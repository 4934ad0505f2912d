// What released versions have stored still opens.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  button,
  drop,
  fromMenu,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { fixture, reissued } from '../support/files.js';
import { continueGame, readNotes, restoreFrom, toLibrary } from '../support/library.js';
import { dumpDatabase, fillDatabase, stored as storedIn } from '../support/storage.js';

const rig = await useBrowser();
rig.site.set('/blank.html', '');
const kept = (path) => fixture(`../formats/${path}`);
const database = JSON.parse(readFileSync(kept('history-1/database.json'), 'utf8'));
const [shelved] = database.contents.find(({ key }) => key[1] === 'files').value;
const counter = Buffer.from(shelved.bytes.base64, 'base64');

/** The last roll is what the game gave next when the fixtures were made. */
async function assertCountGoesOn(page) {
  await settled(page);
  await type(page, 'n');
  assert.match(await storyText(page), /roll 6834.*roll 27425.*Count 3, roll 19602/s);
}

async function assertSaveIsThere(page) {
  await type(page, 'r');
  await page.getByRole('button', { name: 'After one' }).click();
  await page.locator('.book').getByText('Result 2').waitFor();
}

test('version 2 of the database', async (t) => {
  const page = await rig.open(t, '/blank.html');
  await fillDatabase(page, database);
  await page.goto('/index.html');
  await page.locator('.card').click();
  await assertCountGoesOn(page);
  await assertSaveIsThere(page);
});

test('a database that a later release on the same site has added to', async (t) => {
  const page = await rig.open(t, '/blank.html');
  await fillDatabase(page, database);
  await page.goto('/index.html');
  await page.locator('.card').waitFor();
  await page.evaluate(async () => {
    const request = indexedDB.open('triptych', 99);
    request.onupgradeneeded = () => request.result.createObjectStore('later');
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  });
  await page.goto('/index.html');
  await page.locator('.card').click();
  await assertCountGoesOn(page);
  assert.ok('later' in (await dumpDatabase(page)));
  await page.reload();
  await page.locator('.book').getByText('Count 3, roll 19602').waitFor();
});

test('what a tab of an earlier release stores after the migration is migrated too, and only that', async (t) => {
  const page = await rig.open(t, '/blank.html');
  await fillDatabase(page, database);
  await page.goto('/index.html');
  await continueGame(page, 'counter');
  await fromMenu(page, 'Saves');
  for (const name of ['Delete', 'Delete']) await button(page, name).click();
  await page.getByText('Nothing is saved').waitFor();
  const { story } = database.files[0].value;
  const bytes = { base64: btoa('Typed later') };
  const value = { story, kind: 'notes', name: 'notes', savedAt: Date.now(), bytes };
  await fillDatabase(page, { files: [{ value }] });
  await page.reload();
  await settled(page);
  assert.equal(await readNotes(page), 'Typed later');
  assert.deepEqual((await storedIn(page)).position, []);
});

test('version 1 of the latest build’s entry', async (t) => {
  rig.site.set('/counter.z5', reissued(counter, 2));
  const page = await rig.open(t, '/blank.html');
  await fillDatabase(page, database);
  const entries = JSON.parse(readFileSync(kept('latest-1.json'), 'utf8'));
  await page.evaluate((it) => void Object.assign(localStorage, it), entries);
  await page.goto('/index.html?story=counter.z5');
  await button(page, 'Replay my moves on it').click();
  await page.getByText('Moves replayed: 3.').waitFor();
  await assertCountGoesOn(page);
});

test('version 1 of the stranded build’s entry', async (t) => {
  rig.site.set('/counter.z5', reissued(counter, 3));
  const page = await rig.open(t, '/blank.html');
  // The latest build is one on which the replay stopped early.
  const [{ value }] = database.history;
  const start = Buffer.from(value.bytes.base64, 'base64').subarray(0, 900).toString('base64');
  const short = { value: { ...value, key: 'zcode-2-short', bytes: { base64: start } } };
  await fillDatabase(page, { ...database, history: [...database.history, short] });
  const entries = JSON.parse(readFileSync(kept('stranded-1.json'), 'utf8'));
  entries['triptych-latest-1:counter'] = short.value.key;
  await page.evaluate((it) => void Object.assign(localStorage, it), entries);
  await page.goto('/index.html?story=counter.z5');
  await button(page, 'Replay my moves on it').click();
  await page.getByText('Moves replayed: 3.').waitFor();
  await assertCountGoesOn(page);
});

test('version 1 of the export', async (t) => {
  const page = await rig.open(t);
  await drop(page, kept('history-1/counter.triptych'));
  await assertCountGoesOn(page);
  await assertSaveIsThere(page);
});

test('version 3 of the database, and version 2 of the export', async (t) => {
  const [stored, imported] = [await rig.open(t, '/blank.html'), await rig.open(t)];
  await fillDatabase(stored, JSON.parse(readFileSync(kept('history-2/database.json'), 'utf8')));
  await stored.goto('/index.html');
  await stored.locator('.card').click();
  await drop(imported, kept('history-2/counter.triptych'));
  for (const page of [stored, imported]) {
    await assertCountGoesOn(page);
    await assertSaveIsThere(page);
  }
});

test('version 5 of the database, and version 2 of the backup', async (t) => {
  const [filled, restored] = [await rig.open(t), await rig.open(t)];
  await filled.locator('.upkeep').waitFor({ state: 'attached' });
  await fillDatabase(filled, JSON.parse(readFileSync(kept('records-1/database.json'), 'utf8')));
  assert.doesNotMatch(await restoreFrom(restored, kept('records-1/backup.zip')), /Damaged/);
  for (const page of [filled, restored]) {
    await toLibrary(page);
    await page.getByRole('link', { name: 'A draft' }).waitFor();
    assert.equal((await storedIn(page)).reading[0].facts.reader, 'Ada');
    await continueGame(page, /My ManorAda/);
    await page.locator('.book').getByText('Yard', { exact: true }).waitFor();
    assert.equal(await readNotes(page), 'A note. And more.');
  }
});

test('version 1 of the link', async (t) => {
  rig.site.set('/counter.z5', counter);
  const fragment = readFileSync(kept('history-1/link.txt'), 'utf8').trim();
  await assertCountGoesOn(await rig.open(t, `/index.html?story=counter.z5${fragment}`));
});

test('version 1 of the database', async (t) => {
  const { story, record } = JSON.parse(readFileSync(kept('files-1.json'), 'utf8'));
  rig.site.set('/old.z5', Buffer.from(story, 'base64'));
  const page = await rig.open(t, '/blank.html');
  await page.evaluate(async (stored) => {
    const request = indexedDB.open('triptych', 1);
    request.onupgradeneeded = () =>
      request.result
        .createObjectStore('files', { keyPath: ['story', 'kind', 'name'] })
        .put({ ...stored, bytes: Uint8Array.from(atob(stored.bytes), (it) => it.charCodeAt(0)) });
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, record);
  await page.goto('/index.html?story=old.z5');
  await settled(page);
  await type(page, 'r');
  await page.getByRole('button', { name: 'After counting' }).click();
  await page.locator('.book').getByText('Stack 11 22 33, count 1.').waitFor();
});
