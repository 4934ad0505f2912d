// All that the second release stored in one browser profile opens whole: in place, from its backup,
// and from its exports. `expected.json` is what that release showed. Only the interface is read,
// since the layout of the stores may change.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import {
  button,
  downloadWith,
  drop,
  fromMenu,
  listBranches,
  restore,
  settled,
  type,
  useBrowser,
} from '../support/browser.js';
import { textOf, unlock } from '../support/editor.js';
import { fixture } from '../support/files.js';
import { fillDatabase } from '../support/storage.js';

const path = (name) => fixture(`../formats/release-2/${name}`);
const json = (name) => JSON.parse(readFileSync(path(name), 'utf8'));
const EXPECTED = json('expected.json');

/** The second release had a card for each build, newest first, with its file's name. A game has one now. */
const expectedCards = () =>
  EXPECTED.cards
    .filter(({ title }, at, all) => title !== all[at - 1]?.title)
    .map((it) => ({ ...it, place: it.place.replace(/^[\w-]+\.z\w+\s· /, '') }));

/** The second release kept notes and documents for each build. The builds of one `game` share them now. */
function expectedPapers(build) {
  const isOfGame = (it) => it === build || (it.game && it.game === build.game);
  const builds = Object.values(EXPECTED.games).filter(isOfGame).reverse();
  return {
    notes: [...new Set(builds.map((it) => it.notes))].join('\n\n'),
    documents: Object.assign({}, ...builds.map((it) => it.documents)),
  };
}

/** The results table has dates. */
const OPTIONS = { timezoneId: 'UTC', viewport: { width: 1280, height: 1000 } };

const rig = await useBrowser();
rig.site.set('/blank.html', '');
for (const name of ['class.html', 'saves.z3']) rig.site.set(`/${name}`, readFileSync(path(name)));

/** A change of the fragment alone would not load the page again. */
async function visit(page, address) {
  await page.goto('/blank.html');
  await page.goto(address);
}

const downloaded = async (page, name) => readFileSync(await downloadWith(page, name));

async function transcriptOf(page) {
  await settled(page);
  for (const name of ['History', 'Transcript']) await button(page, name).click();
  const text = `${await downloaded(page, 'Download this branch')}`;
  await button(page, 'Close').click();
  return text;
}

async function notesOf(page) {
  await fromMenu(page, 'Notes');
  return page.getByRole('textbox', { name: 'Notes' }).inputValue();
}

async function documentsOf(page) {
  await fromMenu(page, 'Comes with');
  await button(page, 'Add files…').waitFor();
  const documents = {};
  for (const name of await page.locator('.papers .name').allInnerTexts()) {
    await button(page, name).click();
    documents[name] = `${await downloaded(page, 'Download')}`;
    await button(page, 'All files').click();
  }
  return documents;
}

/** Without `documents`, none are looked for. */
async function assertPapers(page, { notes, documents }) {
  assert.equal(await notesOf(page), notes);
  if (documents) assert.deepEqual(await documentsOf(page), documents);
}

/** The game plays on from where it was left, and from each of its saves. */
async function assertPlaysOn(page, { transcript, next, saves }) {
  await fromMenu(page, 'Saves');
  await page
    .locator('.papers')
    .getByText(saves[0]?.name ?? 'Nothing is saved')
    .waitFor();
  assert.deepEqual(
    await page.locator('.papers li:has(button:text-is("Restore")) b').allInnerTexts(),
    saves.map((it) => it.name),
  );
  await page.keyboard.press('Escape');
  await type(page, next.input);
  for (const save of saves) await restore(page, save.name, save.restoreBy);
  const gains = [next, ...saves].map((it) => it.transcriptGains);
  assert.equal(await transcriptOf(page), transcript + gains.join(''));
}

/** Checks the game that is open. The oldest of its other branches has a `transcript`. */
async function assertWhole(page, game, papers) {
  assert.equal(await transcriptOf(page), game.transcript);
  assert.deepEqual(
    await listBranches(page),
    game.branches.map((it) => it.listed),
  );
  await button(page, 'Close').click();
  if (game.reader) return;
  await assertPapers(page, papers);
  await assertPlaysOn(page, game);
  if (game.branches.length === 1) return;
  await listBranches(page);
  await button(page, 'Go there').last().click();
  assert.equal(await transcriptOf(page), game.branches.at(-1).transcript);
}

async function assertCards(page) {
  await visit(page, '/index.html');
  await page.getByRole('button', { name: 'Show all' }).click();
  await page.locator('.card img').waitFor();
  const cards = await page.locator('.card').evaluateAll((all) =>
    all.map((it) => ({
      title: it.querySelector('strong').textContent,
      author: it.querySelector('.author')?.textContent ?? '',
      place: it.querySelector('small').textContent,
      hasCover: Boolean(it.querySelector('img')),
    })),
  );
  assert.deepEqual(cards, expectedCards());
}

async function assertDrafts(page) {
  for (const { title, kind, text, images } of EXPECTED.drafts) {
    await visit(page, '/index.html');
    await page.locator('.draft', { hasText: title }).getByText(kind).click();
    await page.locator('.files li').first().waitFor();
    assert.equal(await textOf(page), text);
    const files = unzipSync(await downloaded(page, 'Download'));
    for (const [name, base64] of Object.entries(images))
      assert.equal(Buffer.from(files[name]).toString('base64'), base64, name);
  }
}

async function assertResults(page) {
  await unlock(page);
  await page.getByRole('table').waitFor();
  // The last cell of a row is its button.
  const cells = (rows) =>
    rows.map((row) => [...row.cells].slice(0, -1).map((it) => it.textContent));
  assert.deepEqual(await page.locator('.results tr').evaluateAll(cells), EXPECTED.results);
}

const withHistory = (page) => page.getByRole('checkbox', { name: 'Show History' }).check();

/** The cards come first, since playing changes them. */
async function assertProfile(t, page) {
  await t.test('the cards', () => assertCards(page));
  await t.test('the drafts', () => assertDrafts(page));
  for (const [name, game] of Object.entries(EXPECTED.games)) {
    await t.test(name, async () => {
      await visit(page, game.page ?? (game.file ? '/index.html' : `/index.html#game=${game.key}`));
      if (game.file) await drop(page, path(game.file));
      if (game.reader) {
        await assertResults(page);
        await withHistory(page);
        await button(page, game.reader).click();
      }
      // An embed shows no documents.
      await assertWhole(page, game, game.page ? { notes: game.notes } : expectedPapers(game));
    });
  }
}

test('the profile', async (t) => {
  const page = await rig.open(t, '/blank.html', OPTIONS);
  await fillDatabase(page, json('database.json'));
  await page.evaluate((it) => void Object.assign(localStorage, it), json('local-storage.json'));
  await assertProfile(t, page);
  await t.test('the settings', async () => {
    await visit(page, '/class.html');
    await button(page, 'Settings').click();
    assert.ok(await page.getByRole('radio', { name: EXPECTED.theme }).isChecked());
  });
});

test('the backup, in a clean profile', async (t) => {
  const page = await rig.open(t, '/index.html', OPTIONS);
  await drop(page, path('backup.zip'));
  await button(page, 'Done').click();
  await assertProfile(t, page);
});

for (const [name, game] of Object.entries(EXPECTED.games)) {
  test(`the export of ${name}, in a clean profile`, async (t) => {
    const page = await rig.open(t, '/index.html', OPTIONS);
    await drop(page, path(game.export));
    if (game.reader) {
      await page.locator('.who input').pressSequentially(game.reader);
      await unlock(page);
      await withHistory(page);
      await button(page, 'Start').click();
    }
    // An export holds no documents.
    await assertWhole(page, game, { notes: game.notes });
  });
}
