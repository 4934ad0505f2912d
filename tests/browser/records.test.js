// Notes, data files, transcripts and drafts: who sees them, and that failing storage loses none.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { unzipSync, zipSync } from 'fflate';
import { assertAccessible } from '../support/axe.js';
import {
  button,
  downloadWith,
  drop,
  fromMenu,
  openMenu,
  openStory,
  saveAs,
  settled,
  useBrowser,
} from '../support/browser.js';
import { write } from '../support/editor.js';
import { SAMPLE, VAN, fixture } from '../support/files.js';
import { enter, untilPrinted } from '../support/keys.js';
import {
  addNote,
  fileOf,
  play,
  quotaOf,
  readNotes,
  report,
  toLibrary,
} from '../support/library.js';
import { dumpDatabase, stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const WIDE = { viewport: { width: 1200, height: 700 } };
const [CELLAR, WORKSHOP] = [fixture('cellar/story.z5'), fixture('glk/story.ulx')];
const MANIFEST = 'triptych-playthrough.json';
rig.site.set('/blank.html', '');

async function reload(page) {
  await dumpDatabase(page);
  await page.reload();
  await settled(page);
}

test('an export has no notes, and only its own reader gets those of an older one', async (t) => {
  const page = await openStory(rig, t, CELLAR, WIDE);
  await addNote(page, 'The butler did it');
  await saveAs(page, 'Mine');
  await openMenu(page);
  const entries = unzipSync(readFileSync(await downloadWith(page, 'Export')));
  assert.doesNotMatch(Buffer.concat(Object.values(entries)).toString('latin1'), /butler/);

  const manifest = JSON.parse(Buffer.from(entries[MANIFEST]));
  assert.equal(manifest.saves.push({ kind: 'notes', name: 'notes', savedAt: 1 }), 2);
  const older = zipSync({
    ...entries,
    [MANIFEST]: Buffer.from(JSON.stringify(manifest)),
    'saves/1': Buffer.from('Private'),
  });
  rig.site.set('/older.triptych', Buffer.from(older));
  rig.site.set('/embed.html', '<script src=triptych.js data-story=older.triptych></script>');
  for (const address of ['/embed.html', '/index.html?story=older.triptych']) {
    const visitor = await rig.open(t, address, WIDE);
    await settled(visitor);
    assert.equal(await readNotes(visitor), '');
    await untilStored(visitor, ({ position }) => position.length === 1);
  }
  const owner = await rig.open(t, '/index.html', WIDE);
  await play(owner, fileOf(t, 'older.triptych', older));
  assert.equal(await readNotes(owner), 'Private');
});

/** Has the next read of that kind of record fail. */
const failNextRead = (page, kind) =>
  page.evaluate((wanted) => {
    const { getAll } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.getAll = function (range) {
      if (range?.lower[0] !== wanted) return getAll.call(this, range);
      IDBObjectStore.prototype.getAll = getAll;
      throw new DOMException('Connection lost', 'UnknownError');
    };
  }, kind);

test('a read that fails is an error, and no file is lost by it', async (t) => {
  const page = await openStory(rig, t, WORKSHOP, WIDE);
  for (const score of [1, 2]) {
    await enter(page, 'score');
    await untilPrinted(page, `Score ${score}.`);
  }
  await reload(page);
  await failNextRead(page, 'position');
  await fromMenu(page, 'Saves');
  await page.locator('.papers').getByText('could not be read').waitFor();
  await button(page, 'Try again').click();
  await page.locator('.papers').getByText('score.glkdata').waitFor();
  await page.keyboard.press('Escape');

  for (const [answer, reply] of [
    ['Try again', 'Score 3.'],
    ['Cancel', 'Score 1.'],
  ]) {
    await page.evaluate(() => document.querySelector('triptych-player').restart());
    await failNextRead(page, 'data');
    await page.keyboard.type('score\n');
    await page.locator('div.panel').getByText('could not be read').waitFor();
    await button(page, answer).click();
    await untilPrinted(page, reply);
  }
  const scores = (await stored(page)).data.map((it) => it.text.charCodeAt(0));
  assert.deepEqual(scores.sort(), [1, 3]);
});

test('a library that cannot be read says so', async (t) => {
  const page = await openStory(rig, t, CELLAR);
  await toLibrary(page);
  await failNextRead(page, 'card');
  await page.evaluate(() => new BroadcastChannel('triptych').postMessage(['card']));
  await page.getByText('Your library could not be read').waitFor();
  await button(page, 'Try again').click();
  await page.locator('.card').waitFor();
});

test('with storage full, a note, an import and a data file wait, are in a backup, and are then written', async (t) => {
  const page = await rig.open(t, '/blank.html', WIDE);
  const setQuota = await quotaOf(page);
  await setQuota(1);
  await page.goto('/index.html');
  await play(page, fixture('../formats/history-2/counter.triptych'));
  await page.getByText('has been imported').waitFor();
  await drop(page, WORKSHOP);
  await page.locator('#bar').getByText('The Workshop').waitFor();
  await settled(page);
  await enter(page, 'score');
  await untilPrinted(page, 'Score 1.');
  await addNote(page, 'Later');
  assert.equal(await readNotes(page), 'Later');
  await page.locator('.papers').getByText('Not kept yet').waitFor();
  const isLeavingAsked = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));
  assert.ok(await page.evaluate(isLeavingAsked));
  await openMenu(page);
  const backup = unzipSync(readFileSync(await downloadWith(page, 'Back up this game')));
  assert.equal(Buffer.from(backup['The Workshop/notes.txt']).toString(), 'Later');
  assert.deepEqual([...backup['The Workshop/data/score.glkdata']], [1]);
  await report(page);
  assert.deepEqual((await stored(page)).notes, []);

  await setQuota(1e9);
  await button(page, 'Not kept').waitFor({ state: 'hidden' });
  await untilStored(
    page,
    ({ notes, data, position, card }) =>
      notes[0]?.text === 'Later' && data.length > 0 && position.length > 0 && card.length === 2,
  );
  await page.locator('.papers').getByText('Not kept yet').waitFor({ state: 'hidden' });
  assert.ok(!(await page.evaluate(isLeavingAsked)));
});

test('a transcript outlasts a reload, and goes on', async (t) => {
  const page = await openStory(rig, t, CELLAR, WIDE);
  await enter(page, 'script', 'north');
  await reload(page);
  const transcript = async () =>
    readFileSync(await downloadWith(page, 'Download the transcript'), 'utf8');
  assert.match(await transcript(), /north\s+Kitchen/);
  await enter(page, 'open box');
  assert.match(await transcript(), /north\s+Kitchen.*open box\s+You open the tin box/s);
});

test('a data file that comes with a story is read, and data files are listed, added and downloaded', async (t) => {
  const page = await rig.open(t, '/index.html', WIDE);
  const files = { 'story.ulx': readFileSync(WORKSHOP), 'SCORE.glkdata': Uint8Array.of(40) };
  const zip = fileOf(t, 'game.zip', zipSync(files));
  for (const score of [41, 42]) {
    await toLibrary(page);
    await play(page, zip);
    await page.evaluate(() => document.querySelector('triptych-player').restart());
    await enter(page, 'score');
    await untilPrinted(page, `Score ${score}.`);
  }
  await fromMenu(page, 'Saves');
  const download = page.waitForEvent('download');
  assert.deepEqual([...readFileSync(await downloadWith(page, 'Download'))], [42]);
  assert.equal((await download).suggestedFilename(), 'SCORE.glkdata');
  await assertAccessible(page);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Add a data file…').click();
  await (await chooser).setFiles(fileOf(t, 'other.glkdata', 'x'));
  await page.locator('.papers').getByText('other.glkdata').waitFor();

  await drop(page, fileOf(t, 'score.glkdata', Uint8Array.of(6)));
  await page.getByText('The story can now read').waitFor();
  await fromMenu(page, 'Start over');
  await page.locator('.command-line input').first().click();
  await enter(page, 'score');
  await untilPrinted(page, 'Score 7.');
  assert.deepEqual((await stored(page)).document, []);
});

test('a deleted draft leaves no image behind', async (t) => {
  const page = await rig.open(t, '/index.html', WIDE);
  await drop(page, VAN);
  await button(page, 'Edit').click();
  await page.locator('.cm-content').click();
  await page.keyboard.type(' ');
  await untilStored(page, (all) => all['draft-file'].length > 1 && all.handover.length === 0);
  await toLibrary(page);
  page.once('dialog', (it) => it.accept());
  await page.locator('li:has(.draft) .remove').click();
  await page.locator('.draft').waitFor({ state: 'detached' });
  assert.deepEqual(Object.values(await dumpDatabase(page)).flat(), []);
});

test('the browser is asked to keep its storage at a move, a draft, a restore or a result, and not before', async (t) => {
  const quiz = 'adventure: Quiz\nlanguage: en\nclassroom: yes\nroom a\n> A\nexit north: a';
  rig.site.set('/quiz.adv', quiz).set('/sample.z5', readFileSync(SAMPLE));
  rig.site.set('/class.html', '<script src=triptych.js data-story=quiz.adv></script>');
  const result = async (page) => {
    await page.locator('.who input').pressSequentially('Ada\n');
    await button(page, 'North').click();
  };
  for (const [address, ready, act] of [
    ['/index.html?story=sample.z5', '.session[aria-busy=false]', (page) => enter(page, 'west')],
    ['/write.html', '.session[aria-busy=false]', (page) => write(page, 'room a')],
    ['/index.html', '#restore', (page) => drop(page, fixture('../formats/library-1.zip'))],
    ['/class.html', '.who', result],
  ]) {
    const page = await rig.open(t, '/blank.html', WIDE);
    await page.addInitScript(() => (navigator.storage.persist = async () => (window.asked = true)));
    await page.goto(address);
    await page.locator(ready).waitFor();
    await dumpDatabase(page);
    assert.equal(await page.evaluate('window.asked'), undefined, address);
    await act(page);
    await page.waitForFunction('window.asked');
  }
});

test('the library says that it is not safe only until the browser has promised', async (t) => {
  const page = await openStory(rig, t, CELLAR);
  await toLibrary(page);
  await page.getByText(/has not promised.*No backup has been made/).waitFor();
  await page.addInitScript(() => (navigator.storage.persisted = async () => true));
  await toLibrary(page);
  await page.getByText('Space used').waitFor();
  assert.ok(await page.getByText('has not promised').isHidden());
});
