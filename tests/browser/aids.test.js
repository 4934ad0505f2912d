import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import en from '../../www/i18n/en.json' with { type: 'json' };
import fr from '../../www/i18n/fr.json' with { type: 'json' };
import ru from '../../www/i18n/ru.json' with { type: 'json' };
import {
  button,
  commandText,
  openStory,
  placeOfWord,
  settled,
  type,
  useBrowser,
  withShortcuts,
} from '../support/browser.js';
import { SAMPLE, fixture } from '../support/files.js';

const rig = await useBrowser();
const MANOR = fixture('manor/story.z5');
const row = (page, index) =>
  page.locator('.strip > div').nth(index).locator('button').allTextContents();
const styleOf = (locator, name) => locator.evaluate((it, key) => getComputedStyle(it)[key], name);

async function suggestions(page, text) {
  await page.locator('.command-line input').fill(text);
  return row(page, 0);
}

test('the shortcuts are only those that the story knows, and are off with a keyboard', async (t) => {
  const page = await openStory(rig, t, MANOR);
  assert.deepEqual(await row(page, 0), []);
  await button(page, 'Settings').click();
  await page.getByRole('checkbox', { name: 'Buttons for common commands' }).check();
  assert.deepEqual(await row(page, 0), ['N', 'S', 'E', 'W', 'up', 'down']);
  assert.deepEqual(await row(page, 1), ['look', 'examine', 'take', 'Verbs', 'open']);
});

test('a word is suggested only if it is known and has been shown, also after a rewind', async (t) => {
  const page = await openStory(rig, t, MANOR);
  // "Lanyard" is not in the dictionary, and "landslide" has not been printed yet.
  assert.deepEqual(await suggestions(page, 'take LAN'), ['lantern']);
  await page.keyboard.press('ArrowRight');
  assert.equal(await commandText(page), 'take lantern ');
  await type(page, 'lantern');
  assert.deepEqual(await suggestions(page, 'take lan'), ['landslide', 'lantern']);
  await button(page, 'Undo').click();
  assert.deepEqual(await suggestions(page, 'x lan'), ['lantern']);
});

test('suggestions are spelt as the story wants them', async (t) => {
  const page = await openStory(rig, t, fixture('tongues/story.z5'));
  assert.deepEqual(await suggestions(page, 'prendre l’é'), ['epee', 'examiner', 'est']);
  assert.deepEqual(await suggestions(page, 'prendre ла'), ['лампу']);
  assert.equal(await page.locator('.story').getAttribute('lang'), 'fr');
});

test('a click adds a word, and a double click only selects it', async (t) => {
  const page = await openStory(rig, t, MANOR);
  await page.mouse.click(...(await placeOfWord(page, 'brass')));
  await page.mouse.dblclick(...(await placeOfWord(page, 'lanyard')));
  assert.equal(await commandText(page), 'brass ');
});

test('help is offered to a newcomer, once, with the story’s own words', async (t) => {
  const page = await openStory(rig, t, MANOR);
  await button(page, 'How to play').click();
  assert.match(
    await page.getByRole('dialog').innerText(),
    /main character.*north south look examine/s,
  );
  await page.keyboard.press('Escape');
  await page.keyboard.type('x');
  assert.equal(await commandText(page), 'x');
  await page.reload();
  await settled(page);
  assert.equal(await button(page, 'How to play').count(), 0);
});

test('settings change the story and the page at once, reach other tabs, and are remembered', async (t) => {
  const page = await openStory(rig, t, SAMPLE, withShortcuts(rig.origin));
  const other = await page.context().newPage();
  await other.goto('/');
  const look = async () => ({
    paper: await styleOf(page.locator('body'), 'backgroundColor'),
    size: parseFloat(await styleOf(page.locator('.book'), 'fontSize')),
    face: await styleOf(page.locator('.book'), 'fontFamily'),
    width: (await page.locator('.pages p').first().boundingBox()).width,
    shortcuts: await page.locator('.strip button').count(),
  });
  const before = await look();
  await button(page, 'Settings').click();
  for (const label of ['Dark', 'Sans', 'Narrow', 'Buttons for common commands'])
    await page.getByLabel(label).click();
  await page.getByLabel('Text size').fill('150');
  const after = await look();
  assert.deepEqual(
    [
      after.paper,
      after.face,
      after.shortcuts,
      Math.round((100 * after.size) / before.size),
      after.width,
    ],
    ['rgb(27, 26, 24)', 'system-ui, sans-serif', 0, 150, 640 * 0.8 * 1.5],
  );
  await other.locator('triptych-player:state(dark)').waitFor();
  await page.reload();
  await settled(page);
  assert.deepEqual(await look(), after);
});

test('version 1 of the settings is read, and nonsense in it is passed over', async (t) => {
  const page = await openStory(rig, t, MANOR);
  const reloadWith = async (text) => {
    await page.evaluate((it) => localStorage.setItem('triptych-settings-1', it), text);
    await page.reload();
    await settled(page);
    await button(page, 'Settings').click();
    await page.locator('.for-settings').waitFor();
    const checked = await page.locator('.popup label:has(:checked)').allInnerTexts();
    return [await page.getByLabel('Text size').inputValue(), ...checked.slice(0, 5)];
  };
  const stored = readFileSync(fixture('../formats/settings-1/settings.json'), 'utf8');
  assert.deepEqual(await reloadWith(stored), ['130', 'Sepia', 'Sans', 'Usual', 'Wide']);
  await page.locator('.room.here').waitFor();
  await page.mouse.click(...(await placeOfWord(page, 'brass')));
  assert.deepEqual([await commandText(page), await suggestions(page, 'lan')], ['', []]);
  for (const text of ['{"theme":"plaid","size":9000,"width":3}', 'null', '{'])
    assert.deepEqual((await reloadWith(text)).slice(0, 5), [
      '100',
      'Auto',
      'Auto',
      'Usual',
      'Medium',
    ]);
});

test('a choice leaves alone the settings of a later release', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await page.evaluate(`localStorage['triptych-settings-1'] = '{"theme":"plaid","voice":2}'`);
  await button(page, 'Settings').click();
  await page.getByText('Sans', { exact: true }).click();
  assert.deepEqual(JSON.parse(await page.evaluate(`localStorage['triptych-settings-1']`)), {
    theme: 'plaid',
    voice: 2,
    typeface: 'sans',
  });
});

for (const [locale, language, words, open] of [
  ['fr-CA', 'fr', fr, 'Ouvrir…'],
  ['ru', 'ru', ru, 'Открыть…'],
  ['ja', 'en', en, 'Open…'],
]) {
  test(`a browser in ${locale} gets the interface in ${language}`, async (t) => {
    const page = await openStory(rig, t, SAMPLE, { locale });
    assert.equal(await page.locator('html').getAttribute('lang'), language);
    for (const label of [open, words.undo, words.map, words.settings])
      await button(page, label).waitFor();
    assert.equal(await page.locator('.story').getAttribute('lang'), 'en');
  });
}

test('Verbs lists all the common verbs that the story knows, and closes when one is chosen', async (t) => {
  const page = await openStory(rig, t, fixture('cellar/story.ulx'), withShortcuts(rig.origin));
  assert.ok(!(await row(page, 1)).includes('push'));
  await button(page, 'Verbs').press('Enter');
  assert.equal(await page.locator('.strip :focus').getAttribute('aria-expanded'), 'true');
  await button(page, 'push').click();
  assert.equal(await commandText(page), 'push ');
  assert.equal(await button(page, 'climb').count(), 0);
});
