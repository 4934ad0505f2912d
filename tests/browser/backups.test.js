// Backing up and restoring: what arrives, what settles, and what a damaged or large backup does.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync, zipSync } from 'fflate';
import { assertAccessible } from '../support/axe.js';
import { button, downloadWith, drop, fromMenu, saveAs, useBrowser } from '../support/browser.js';
import { write } from '../support/editor.js';
import { SAMPLE, fixture, reissued } from '../support/files.js';
import { enter, untilPrinted } from '../support/keys.js';
import {
  addNote,
  backUp,
  continueGame,
  fileOf,
  folderOf,
  play,
  quotaOf,
  readNotes,
  rename,
  report,
  restoreFrom,
  toLibrary,
} from '../support/library.js';
import { png } from '../support/pictures.js';
import { dumpDatabase, fillDatabase, stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const WIDE = { viewport: { width: 1200, height: 700 } };
const CELLAR = fixture('cellar/story.z5');
const TITLE = 'The Cellar Door';
const device = (t) => rig.open(t, '/index.html', WIDE);
const entriesOf = (path) => unzipSync(readFileSync(path));
const listed = (page) => page.locator('.papers b').allInnerTexts();

/** A device with a game, a move and a note, and its backup. */
async function begun(t) {
  const page = await device(t);
  await play(page, CELLAR);
  await enter(page, 'north');
  await addNote(page, 'The key');
  return [page, await backUp(page)];
}

test('notes and saves that differ on two devices settle at the first swap', async (t) => {
  const [[laptop, first], phone] = [await begun(t), await device(t)];
  await restoreFrom(phone, first);
  for (const [page, line] of [
    [laptop, 'is iron'],
    [phone, 'is in the box'],
  ]) {
    await continueGame(page, TITLE);
    await addNote(page, `\n${line}\nN`);
    await saveAs(page, 'Here');
    await enter(page, line === 'is iron' ? 'south' : 'open box');
    await saveAs(page, 'There');
  }
  const reports = [];
  for (let swap = 0; swap < 3; swap++) {
    const [ours, theirs] = [await backUp(laptop), await backUp(phone)];
    reports.push(await restoreFrom(laptop, theirs), await restoreFrom(phone, ours));
  }
  assert.match(reports[0], /Games with new moves: 1\. Notes: 1\. Saves: \d\./);
  for (const it of reports.slice(2)) assert.match(it, /was here already/);
  const rows = async (page) => (await dumpDatabase(page)).records.filter((it) => it.value.owner);
  assert.deepEqual(await rows(laptop), await rows(phone));
  await continueGame(laptop, TITLE);
  assert.equal(await readNotes(laptop), 'The key\nis in the box\nN\n\nis iron\nN');
  await fromMenu(laptop, 'Saves');
  await laptop.locator('.papers b').first().waitFor();
  assert.equal((await listed(laptop)).filter((it) => it === 'There').length, 2);

  await addNote(laptop, '.');
  await restoreFrom(phone, await backUp(laptop));
  assert.deepEqual(
    (await stored(phone)).notes.map((it) => it.text),
    ['The key\nis in the box\nN\n\nis iron\nN.'],
  );
});

test('a newer result, image, data file, document and name each arrive, and the report says so', async (t) => {
  const quiz =
    'adventure: Quiz\nlanguage: en\nclassroom: yes\nroom a\n> A\nexit north: b\nroom b\n> B\nexit south: a';
  const [one, other] = [await device(t), await device(t)];
  const image = (red) => fileOf(t, 'body.png', png(1, 1, [red, 0, 0, 255]));
  let draft = '/write.html#new=picture';
  const work = async (round) => {
    await one.goto(draft);
    await one.locator('canvas').waitFor();
    await one.locator('.tools > input').setInputFiles(image(round));
    const bytes = readFileSync(image(round)).toString();
    await untilStored(one, (all) => all['draft-file'].some((it) => it.text === bytes));
    await one.waitForURL(/#draft=/);
    draft = one.url();
    await toLibrary(one);
    await play(one, fixture('glk/story.ulx'));
    await enter(one, 'score');
    await untilPrinted(one, `Score ${round}.`);
    await drop(one, fileOf(t, 'map.txt', `This is the map, as it was drawn on day ${round}.`));
    await one.getByText('Files kept with this game').waitFor();
    await toLibrary(one);
    await rename(one, round === 1 ? 'The Workshop' : 'Name 1', { Title: `Name ${round}` });
    await drop(one, fileOf(t, 'quiz.adv', quiz));
    if (round === 1) await one.locator('.who input').pressSequentially('Ada\n');
    else await button(one, 'Ada').click();
    await button(one, round === 1 ? 'North' : 'South').click();
    await untilStored(one, ({ reading }) => reading[0]?.clock.length === round);
    return restoreFrom(other, await backUp(one));
  };
  assert.match(await work(1), /Games added: 2\./);
  assert.match(
    await work(2),
    /Data files: 1\. Documents: 1\. Names: 1\. (Drafts: 1\. )?Files of drafts: 1\. Class results: 1\./,
  );
  const [ours, theirs] = [await stored(one), await stored(other)];
  for (const kind of ['reading', 'draft-file']) assert.deepEqual(theirs[kind], ours[kind]);
  await continueGame(other, 'Name 2');
  await enter(other, 'score');
  await untilPrinted(other, 'Score 3.');
  await fromMenu(other, 'Comes with (2)');
  await button(other, 'map (2).txt').click();
  await other.getByText('drawn on day 2').waitFor();
});

test('a draft whose image is replaced on two devices is there twice, each with its own', async (t) => {
  const [one, other] = [await device(t), await device(t)];
  const replace = async (page, red) => {
    await page.locator('canvas').waitFor();
    const image = png(1, 1, [red, 0, 0, 255]);
    await page.locator('.tools > input').setInputFiles(fileOf(t, 'body.png', image));
    await untilStored(page, (all) => all['draft-file'].some((it) => it.text === `${image}`));
    await page.locator('.state').getByText('Saved').waitFor();
  };
  await one.goto('/write.html#new=picture');
  await replace(one, 1);
  await restoreFrom(other, await backUp(one));
  for (const [page, red] of [
    [one, 2],
    [other, 3],
  ]) {
    await page.locator('.draft').click();
    await replace(page, red);
  }
  await restoreFrom(one, await backUp(other));
  for (const [at, red] of [3, 2].entries()) {
    await toLibrary(one);
    await one.locator('.draft').nth(at).click();
    await one.locator('canvas').waitFor();
    const files = Object.entries(entriesOf(await downloadWith(one, 'Download')));
    const bodies = files.filter(([name]) => name.includes('body')).map(([, it]) => Buffer.from(it));
    assert.deepEqual(bodies, [png(1, 1, [red, 0, 0, 255])]);
  }
});

test('the card agrees with the game after further progress is restored', async (t) => {
  const [[, backup], page] = [await begun(t), await device(t)];
  // The game is opened later here, and not begun.
  await play(page, CELLAR);
  await restoreFrom(page, backup);
  await page.locator('.card', { hasText: /Kitchen\s· move 1/ }).click();
  await page.getByText('after move 1.').waitFor();
});

test('a flipped bit is called damaged, and a good copy mends a bad one', async (t) => {
  const [[, good], page] = [await begun(t), await device(t)];
  const [zip, story] = [readFileSync(good), readFileSync(CELLAR)];
  zip[zip.indexOf(story.subarray(0, 64)) + 5000] ^= 1;
  assert.match(
    await restoreFrom(page, fileOf(t, 'flipped.zip', zip)),
    /Damaged.*“The Cellar Door\/game\/story.z5” is damaged/s,
  );
  assert.deepEqual((await stored(page)).card, []);
  assert.match(await restoreFrom(page, good), /Games added: 1\./);

  const { records, blocks } = await dumpDatabase(page);
  const contents = records.find((it) => it.value.kind === 'contents');
  for (const it of [contents.value.files[0], blocks.at(-1).value]) {
    const bytes = Buffer.from(it.bytes.base64, 'base64');
    it.bytes = { base64: bytes.fill(7, 100, 110).toString('base64') };
  }
  await fillDatabase(page, { records: [contents], blocks });
  assert.match(await restoreFrom(page, good), /mended or changed: 1\. Games with new moves: 1\./);
  await continueGame(page, TITLE);
  await page.getByText('Resumed where you left off, after move 1.', { exact: true }).waitFor();
});

test('a story that an earlier release restored with a flipped bit is mended too', async (t) => {
  const good = fixture('../formats/library-1.zip');
  const entries = entriesOf(good);
  const { contents } = JSON.parse(Buffer.from(entries['triptych-library.json'])).stores;
  const [start] = contents.find(([[key, part]]) => /^zcode/.test(key) && part === 'files')[1][0]
    .bytes.$data;
  const story = Buffer.from(entries.data.subarray(start, start + 2000));
  // Whichever copy comes first, the good one must be left.
  for (const at of [1500, 1501, 1502]) {
    const [page, data] = [await device(t), entries.data.slice()];
    data[start + at] ^= 1;
    await restoreFrom(page, fileOf(t, 'bad.zip', zipSync({ ...entries, data })));
    await restoreFrom(page, good);
    const [copy, ...others] = (await stored(page)).contents.filter((it) => /^zcode/.test(it.name));
    assert.deepEqual(Buffer.from(copy.files[0].bytes.base64, 'base64').subarray(0, 2000), story);
    assert.deepEqual(others, []);
  }
});

test('a backup is ordinary files, and restores from its folder, one work’s folder, or zipped again', async (t) => {
  const [page, backup] = await begun(t);
  const entries = entriesOf(backup);
  assert.equal(Buffer.from(entries[`${TITLE}/notes.txt`]).toString(), 'The key');
  assert.deepEqual(Buffer.from(entries[`${TITLE}/game/story.z5`]), readFileSync(CELLAR));
  await page.getByText(/has not promised to keep.*Safari.*Last backup: \w+ \d+, \d{4}/).waitFor();

  const folder = folderOf(t, { ...entries, '.DS_Store': 'x' });
  const again = fileOf(t, 'again.zip', zipSync({ 'Triptych library': entries }));
  for (const path of [folder, join(folder, TITLE), again]) {
    const clean = await device(t);
    assert.match(await restoreFrom(clean, path), /Games added: 1\..*Notes: 1\./);
    await continueGame(clean, TITLE);
    assert.equal(await readNotes(clean), 'The key');
  }
  const renamed = Object.entries(entries).map(([name, it]) => [name.replace(TITLE, 'Mine'), it]);
  const rearranged = folderOf(t, {
    ...Object.fromEntries(renamed),
    'other.z5': readFileSync(SAMPLE),
  });
  assert.match(
    await restoreFrom(await device(t), rearranged),
    /^Restoring a backup × Games added: 1.*Passed over: 1 “pile\/other.z5” is no part/,
  );
  const changed = folderOf(t, { ...entries, [`${TITLE}/notes.txt`]: 'The kez' });
  assert.match(await restoreFrom(await device(t), changed), /Games added: 1.*notes.txt” is dam/s);
});

test('a backup in version 1 restores from its folder, and is not played', async (t) => {
  const page = await device(t);
  const folder = folderOf(t, entriesOf(fixture('../formats/library-1.zip')));
  assert.match(await restoreFrom(page, folder), /Games added: .*Notes: 1\..*Class results: 1\./);
  assert.equal(await page.locator('.session').count(), 0);
});

test('an empty library offers to restore, and takes a backup of over 256 MiB', async (t) => {
  const [[, backup], page] = [await begun(t), await device(t)];
  // The rest of the folder is a hole in a file, which takes no room on the disk.
  const folder = folderOf(t, { ...entriesOf(backup), 'Other/video.bin': '' });
  truncateSync(join(folder, 'Other/video.bin'), 300 << 20);
  assert.match(await restoreFrom(page, folder), /Games added: 1\./);

  const empty = await device(t);
  const chooser = empty.waitForEvent('filechooser');
  await button(empty, 'Restore…').click();
  await assertAccessible(empty);
  const padded = zipSync({ ...entriesOf(backup), pad: [new Uint8Array(257 << 20), { level: 0 }] });
  await (await chooser).setFiles(fileOf(t, 'large.zip', padded));
  assert.match(await report(empty), /Games added: 1\./);
});

test('with room for only some games, those are restored, and the rest are listed', async (t) => {
  const [source, page, story] = [await device(t), await device(t), readFileSync(SAMPLE)];
  const games = Array.from({ length: 12 }, (_, at) => [
    [`${at}/Game ${at}.z5`, reissued(story, at + 10)],
    [`${at}/map.pdf`, Buffer.concat([Buffer.from('%PDF-1.4\n'), randomBytes(1 << 20)])],
  ]);
  await drop(source, folderOf(t, Object.fromEntries(games.flat())));
  await report(source);
  const [backup, setQuota] = [await backUp(source), await quotaOf(page)];
  await setQuota(10 << 20);
  const text = await restoreFrom(page, backup);
  const [added, left] = [Number(text.match(/Games added: (\d+)/)[1]), text.match(/“Game \d+”/g)];
  assert.ok(added >= 4 && added <= 9, text);
  assert.equal(added + left.length, 12);
  const all = await stored(page);
  for (const kind of ['card', 'contents', 'document']) assert.equal(all[kind].length, added);
  await setQuota(1e9);
  assert.match(await restoreFrom(page, backup), new RegExp(`Games added: ${left.length}\\.`));
});

test('a game’s card backs up that game alone, and hands it to the share sheet', async (t) => {
  const [page] = await begun(t);
  await play(page, SAMPLE);
  await page.addInitScript(() => {
    navigator.canShare = ({ files }) => files.length === 1;
    navigator.share = async ({ files: [it] }) => void (window.shared = [it.name, it.type, it.size]);
  });
  await toLibrary(page);
  for (const name of [`About ${TITLE}`, 'Back up this game', 'Share…'])
    await button(page, name).click();
  await assertAccessible(page);
  const path = await downloadWith(page, 'Download');
  const [name, type, size] = await page.evaluate('shared');
  assert.match(name, /^The Cellar Door [\d-]{10}\.zip$/);
  assert.deepEqual([type, size], ['application/zip', readFileSync(path).length]);
  const phone = await device(t);
  assert.match(await restoreFrom(phone, path), /Games added: 1\. Games with new moves: 1\. Notes/);
});

test('a backup brings back a game and a draft that were removed', async (t) => {
  const [page] = await begun(t);
  await page.goto('/write.html');
  await write(page, 'adventure: Pond\nroom a');
  await untilStored(page, ({ draft }) => draft[0]?.facts.title === 'Pond');
  const backup = await backUp(page);
  page.on('dialog', (it) => it.accept());
  for (const title of [TITLE, 'Pond']) await button(page, `Remove ${title}`).click();
  await page.locator('.card, .draft').first().waitFor({ state: 'detached' });
  // The game's notes have stayed.
  assert.ok(await button(page, 'Back up').isVisible());
  assert.match(await restoreFrom(page, backup), /Games added: 1\. .*moves: 1\. Drafts: 1\./);
});

test('two saves with one name each restore their own position', async (t) => {
  const [[laptop, first], phone] = [await begun(t), await device(t)];
  await restoreFrom(phone, first);
  for (const [page, command] of [
    [laptop, 'south'],
    [phone, 'look'],
  ]) {
    await continueGame(page, TITLE);
    await enter(page, command);
    await saveAs(page, 'There');
  }
  await restoreFrom(laptop, await backUp(phone));
  await continueGame(laptop, TITLE);
  const rooms = [];
  for (const index of [0, 1]) {
    await enter(laptop, 'restore');
    await laptop.locator('div.panel li button').nth(index).click();
    await untilPrinted(laptop, 'Ok.', index + 1);
    await enter(laptop, 'look');
    rooms.push(await laptop.locator('.status > :first-child').innerText());
  }
  assert.deepEqual(rooms.sort(), ['Hall', 'Kitchen']);
});
