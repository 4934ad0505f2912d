// Writing an adventure in the page, and handing it to a class.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import jsQR from 'jsqr';
import { PNG } from 'pngjs';
import { assertAccessible } from '../support/axe.js';
import { button, downloadWith, drop, settled, useBrowser } from '../support/browser.js';
import {
  TABLET,
  field,
  inGame,
  phonePhoto,
  saved,
  share,
  tap,
  textOf,
  unlock,
  write,
} from '../support/editor.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { dumpDatabase, fillDatabase, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const STARTER = readFileSync('samples/starters/fr.adv', 'utf8');

async function savedAs(page, title) {
  await page.locator('#bar').getByRole('heading', { name: title }).waitFor();
  await saved(page);
}

async function openEditor(t, options) {
  const page = await rig.open(t, '/write.html', options);
  await settled(page);
  return page;
}

test('the whole job, in French on a tablet', async (t) => {
  const page = await rig.open(t, '/', TABLET);
  await page.getByRole('link', { name: 'Écrire une aventure' }).click();
  const source = STARTER.replace('La porte du sorcier', 'La porte des CE2');
  await write(page, source.replace('sortie nord: perron', 'sortie nord: peron'));
  await page.getByRole('button', { name: /Ligne 13.*«\speron\s» est inconnu ici/ }).waitFor();
  assert.equal(await page.locator('.cm-lintRange-error').innerText(), 'peron');
  await assertAccessible(page);
  await page.getByRole('button', { name: /Écrire «\sperron/ }).click();
  await page.locator('.problems li').waitFor({ state: 'detached' });
  assert.equal(await textOf(page), source);

  await button(page, 'Vérifier').click();
  await page.getByText('Un lecteur ne peut pas rester coincé.').waitFor();
  assert.deepEqual(await page.locator('.findings li b').allInnerTexts(), [
    'pot de fleurs',
    'Nord',
    'Essayer la clé dorée',
  ]);
  await assertAccessible(page);
  const { link, code } = await share(page);
  await button(page, 'Partager').click();
  const { data, width, height } = PNG.sync.read(await page.locator('.qr svg').screenshot());
  assert.equal(jsQR(data, width, height).data, link);
  await assertAccessible(page);
  await button(page, 'Fermer').click();

  await page.getByRole('link', { name: 'Le perron' }).click();
  await page.locator('.tools input').setInputFiles(await phonePhoto(t, page));
  await page.locator('.files li').waitFor();
  await page.keyboard.insertText('Une porte rouge');
  await page.getByText('Enregistré', { exact: true }).waitFor();
  await page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.reload();
  await field(page).getByText('IMG-0042.jpg').waitFor();
  assert.match(
    await textOf(page),
    /lieu perron: Le perron\n {2}image: IMG-0042.jpg "Une porte rouge"\n/,
  );
  await button(page, 'Partager').click();
  rig.site.set('/classe.html', readFileSync(await downloadWith(page, 'Publier')));

  const other = await rig.open(t, '/classe.html', TABLET);
  await other.locator('.who input').fill('Zoé');
  await tap(other, 'Commencer', 'Nord');
  const plate = other.getByRole('img', { name: 'Une porte rouge' }).and(other.locator('[width]'));
  const [wide, high, red] = await plate.evaluate((image) => {
    const context = new OffscreenCanvas(image.width, 1).getContext('2d');
    context.drawImage(image, 0, 0);
    return [image.width, image.height, context.getImageData(900, 0, 1, 1).data[0]];
  });
  assert.deepEqual([wide, high, red > 240], [960, 1280, true]);

  const pupil = await rig.open(t, link, TABLET);
  await pupil.locator('.who input').fill('=Léa');
  await assertAccessible(pupil);
  await tap(
    pupil,
    'Commencer',
    'pot de fleurs',
    'Nord',
    'Frapper',
    'Ok',
    'Frapper',
    'Ok',
    'Frapper',
    'Recommencer',
    'pot de fleurs',
  );
  await tap(pupil, 'Changer de lecteur');
  await pupil.locator('.who input').fill('Tom');
  await tap(pupil, 'Commencer', 'Nord', 'Changer de lecteur', '=Léa');
  await inGame(pupil, 'Il y a une clé dessous');
  await tap(pupil, 'Nord', 'Frapper', 'la clé dorée', 'Essayer');
  assert.match(
    (await pupil.locator('dl').innerText()).replace(/\s+/g, ' '),
    /^Temps \d+ s Parties perdues 1 Coups à la porte 1$/,
  );
  await assertAccessible(pupil);
  await tap(pupil, 'Changer de lecteur');
  await unlock(pupil, code);
  await pupil.getByRole('table').waitFor();
  await assertAccessible(pupil);
  const csv = readFileSync(await downloadWith(pupil, 'Télécharger en CSV'), 'utf8');
  assert.equal(
    csv.replace(/;[\d-]{10};(\w+);[\d,]+/g, ';$1'),
    "\ufeffNom;Date;Gagné;Minutes;Parties perdues;Coups à la porte\n'=Léa;oui;1;1\nTom;non;0;0\n",
  );
});

test('each starter plays with no warning, and an edit keeps the author’s place', async (t) => {
  for (const locale of ['ru', 'fr', 'en']) {
    const page = await openEditor(t, { locale, viewport: { width: 1280, height: 1200 } });
    const source = readFileSync(`samples/starters/${locale}.adv`, 'utf8');
    assert.deepEqual([await textOf(page), await page.locator('.problems li').count()], [source, 0]);
    if (locale !== 'en') continue;
    await tap(page, 'flowerpot', 'North');
    await write(
      page,
      source.replace('snoring behind', 'singing behind').replace('Wizard', 'Witch'),
    );
    await inGame(page, 'singing behind');
    await inGame(page, 'the brass key');
    assert.ok(await field(page).evaluate((it) => it.matches(':focus')));
  }
});

test('the Lighthouse opens in the editor, where it can be won', async (t) => {
  const page = await rig.open(t);
  await page.getByRole('button', { name: 'The Sleeping Lighthouse' }).click();
  await button(page, 'Edit').click();
  await button(page, 'Check').click();
  await page.getByText('A reader cannot get stuck.').waitFor({ timeout: 120_000 });
  assert.equal(
    await page.locator('.plan .room').count(),
    readFileSync('samples/lighthouse/en.adv', 'utf8').match(/^room /gm).length,
  );
});

test('two tabs on one draft lose nothing', async (t) => {
  const page = await openEditor(t);
  await write(page, 'room one');
  await saved(page);
  await page.waitForURL(/#draft=/);
  const [address, second] = [page.url(), await page.context().newPage()];
  await second.goto(address);
  await write(second, 'room two');
  await saved(second);
  await second.getByText('Saved').waitFor();
  await write(page, 'room three');
  await page.getByText('You are now writing in a copy').waitFor();
  await page.waitForURL((it) => it.href !== address);
  for (const [tab, text] of [
    [page, 'room three'],
    [second, 'room two'],
  ]) {
    await tab.reload();
    await field(tab).getByText(text).waitFor();
  }
});

test('a tab that only looks at a draft does not turn the other into a copy', async (t) => {
  const page = await openEditor(t);
  await write(page, 'adventure: Pond\nroom one');
  await savedAs(page, 'Pond');
  // Give the draft the stale title that it has between a key and the pause in which the title is
  // read.
  await untilStored(page, ({ draft }) => draft[0]?.facts.title === 'Pond');
  const { records } = await dumpDatabase(page);
  records[0].value.facts.title = 'Pon';
  await fillDatabase(page, { records });
  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.getByRole('heading', { name: 'Pond', level: 1 }).waitFor();

  await write(page, 'adventure: Lake\nroom two');
  await savedAs(page, 'Lake');
  await untilStored(page, ({ draft }) => draft.map((it) => it.facts.title).join() === 'Lake');
});

test('a draft that cannot be kept says so, and can be downloaded with its photo', async (t) => {
  const page = await openEditor(t);
  await page.evaluate(() => void (IDBObjectStore.prototype.put = () => JSON.parse('')));
  await drop(page, await phonePhoto(t, page));
  await page.getByText('is not keeping your draft').waitFor();
  await page.getByRole('img', { name: 'Say what' }).waitFor();
  const zip = unzipSync(readFileSync(await downloadWith(page, 'Download')));
  assert.deepEqual(Object.keys(zip), ['adventure.adv', 'IMG-0042.jpg']);
  assert.equal(
    await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))),
    false,
  );
});

test('a dropped source becomes another draft, and other files are told what they are', async (t) => {
  const page = await openEditor(t);
  const folder = scratch(t);
  for (const [name, contents, says] of [
    ['a.heic', '\0\0\0 ftypheic', /“a.heic” cannot be read as a JPEG/],
    ['b.jpg', Buffer.from('ffd8ff00', 'hex'), /“b.jpg” cannot be read/],
    ['c.z5', readFileSync(SAMPLE), /There is no adventure or picture to edit in “c.z5”/],
  ]) {
    writeFileSync(join(folder, name), contents);
    await drop(page, join(folder, name));
    await page.getByText(says).waitFor();
  }
  await drop(page, fixture('../formats/adventure-1/source.adv'));
  await page.getByRole('heading', { name: 'L’œuf', level: 1 }).waitFor();
});

test('a link of version 1 opens, and one that holds anything else runs nothing', async (t) => {
  const data = readFileSync(fixture('../formats/adventure-2/link.txt'), 'utf8').trim();
  await inGame(await rig.open(t, `/index.html${data}`), 'Un pré.');
  const link = (bytes) => `#adventure=1.${deflateSync(bytes).toString('base64url')}`;
  for (const [fragment, says] of [
    [data.slice(0, -9), /cut short or damaged/],
    [link(readFileSync(SAMPLE)), /cut short or damaged/],
    [link(zipSync({ 'a.adv': Buffer.from('room a') })), /cut short or damaged/],
    [link(Buffer.alloc(5 << 20, 32)), /cut short or damaged/],
    [link('DEFINE_BITMAP a 1 1\nRETURN_BITMAP a'), /has a mistake/],
  ]) {
    const page = await rig.open(t, `/index.html${fragment}`);
    await page.getByText(says).waitFor();
  }
});

test('Read aloud uses a voice on the device, in the text’s language', async (t) => {
  const page = await rig.open(t, '/');
  await page.addInitScript(() => {
    window.spoken = [];
    window.SpeechSynthesisUtterance = class {
      constructor(text) {
        this.text = text;
      }
    };
    speechSynthesis.getVoices = () =>
      [
        ['fr-FR', false],
        ['en-GB', true],
        ['fr-CA', true],
      ].map(([lang, localService]) => ({ lang, localService }));
    speechSynthesis.speak = ({ text, lang }) => window.spoken.push(`${lang} ${text}`);
  });
  await page.reload();
  await page
    .locator('triptych-player')
    .evaluate((it) =>
      it.load([new File(['langue: fr\nlieu a: Le pré\n> Il pleut. Tu as froid.'], 'a.adv')]),
    );
  await button(page, 'Lire à voix haute').click();
  await page.waitForFunction(() => window.spoken.includes('fr-CA Tu as froid.'));

  await page.locator('#files').setInputFiles(SAMPLE);
  await page.locator('.command-line input').waitFor();
  await button(page, 'Settings').click();
  await page.getByRole('checkbox', { name: 'Read aloud' }).check();
  await page.waitForFunction(() => window.spoken.some((it) => /^en-GB .*night guard/.test(it)));
});

test('the manual’s links all lead somewhere', async (t) => {
  const pages = [...rig.site.keys()].filter((it) => /^\/manual\/.*html$/.test(it));
  assert.ok(pages.length > 10);
  for (const path of pages) {
    for (const [, href] of `${rig.site.get(path)}`.matchAll(
      /<(?:a href|img src)="(?!http)([^"]+)"/g,
    )) {
      const { pathname, hash } = new URL(href, rig.origin + path);
      assert.ok(
        `${rig.site.get(pathname) ?? ''}`.includes(
          hash ? `id="${decodeURI(hash.slice(1))}"` : '\n',
        ),
        `${path} links to ${href}`,
      );
    }
  }
  await assertAccessible(await rig.open(t, '/manual/adventures.fr.html'));
});
