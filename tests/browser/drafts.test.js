// What the editor keeps, what it makes of pasted text and dropped files, and what leaves it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { unzipSync, zipSync } from 'fflate';
import { assertAccessible } from '../support/axe.js';
import { button, downloadWith, drop, useBrowser } from '../support/browser.js';
import { TABLET, field, fileWith, phonePhoto, saved, textOf, write } from '../support/editor.js';
import { png } from '../support/pictures.js';
import { cli } from '../support/play.js';

const rig = await useBrowser();
const MINE = `aventure: Le pré\nlangue: fr\nlieu pré\n> ${'Il pleut. '.repeat(9)}[Partir]\nsur [Partir]: gagner\n`;

async function editing(t, source = MINE) {
  const page = await rig.open(t, '/write.html', TABLET);
  await write(page, source);
  await saved(page);
  return page;
}

test('a dropped namesake is a second draft, and a download is named for its title', async (t) => {
  const page = await editing(t);
  await page.getByRole('heading', { name: 'Le pré', level: 1 }).waitFor();
  const downloading = page.waitForEvent('download');
  const own = readFileSync(await downloadWith(page, 'Télécharger'), 'utf8');
  assert.equal((await downloading).suggestedFilename(), 'Le pré.adv');
  assert.match(own.replace(MINE, ''), /^# triptych-id: [\w-]+\n$/);

  await drop(page, fileWith(t, 'aventure.adv', 'aventure: La mare\nlieu mare'));
  await page.getByText('Ceci est un nouveau brouillon').waitFor();
  await page.waitForURL(/#draft=/);
  await saved(page);
  await page.getByRole('link', { name: 'Triptych' }).click();
  await page.locator('.draft', { hasText: 'La mare' }).waitFor();
  await page.locator('.draft', { hasText: 'Le pré' }).click();
  assert.equal(readFileSync(await downloadWith(page, 'Télécharger'), 'utf8'), own);
});

test('a deletion is undone by a button, and after a reload by an earlier version', async (t) => {
  const page = await editing(t);
  await page.locator('.tools input').setInputFiles(fileWith(t, 'a.png', png(1, 1, [0, 0, 0, 9])));
  await page.locator('.files li').waitFor();
  const text = await textOf(page);
  for (const name of ['Annuler la frappe', 'Rétablir la frappe']) {
    if (name.startsWith('Annuler')) await write(page, 'x');
    await button(page, name).tap();
    assert.equal(await textOf(page), name.startsWith('Annuler') ? text : 'x');
  }
  page.once('dialog', (it) => it.accept());
  await button(page, 'Retirer a.png').click();
  await saved(page);
  await page.reload();
  for (const remark of ['avec a.png', /lignes\s: 6/]) {
    await button(page, 'Versions').click();
    await page.locator('.version', { hasText: remark }).first().click();
    await assertAccessible(page);
    await button(page, 'Revenir à cette version').click();
  }
  await page.locator('.problems li').waitFor({ state: 'detached' });
  assert.deepEqual([await textOf(page), await page.locator('.files li').count()], [text, 1]);
});

test('pasted prose has one fix for all its lines', async (t) => {
  const prose = [
    'Sale temps pour un chat !',
    '— Qui va là ?',
    ...Array(12).fill('Sur la table, rien.'),
  ];
  const page = await editing(t, `langue: fr\nlieu a\n  ${prose.join('\n  ')}`);
  await button(page, 'En faire du texte').click();
  await page.locator('.problems li').waitFor({ state: 'detached' });
  assert.equal(await textOf(page), `langue: fr\nlieu a\n  > ${prose.join('\n  > ')}`);
  assert.ok(await field(page).evaluate((it) => it.spellcheck));
});

test('the French editor refuses a document and another encoding in French', async (t) => {
  const page = await editing(t);
  const document = zipSync({
    'word/document.xml': Buffer.from('<w/>'),
    'word/a.png': png(1, 1, [0, 0, 0, 9]),
  });
  for (const [name, contents, says] of [
    ['a.docx', document, /document de traitement de texte/],
    ['a.adv', Buffer.from(MINE, 'latin1'), /a.adv\s» n’est pas du texte brut en UTF-8/],
  ]) {
    await drop(page, fileWith(t, name, contents));
    await page.getByRole('alert').getByText(says).waitFor();
  }
  assert.equal(await textOf(page), MINE);
});

test('photos go in in their order, and Share says that they are not described', async (t) => {
  const page = await editing(t, MINE.replace('> Il', 'image: photo1.jpg "Un pré"\n> Il'));
  const photo = readFileSync(await phonePhoto(t, page));
  await drop(page, ...['1.jpg', '2.jpg', 'Photo1.jpg'].map((it) => fileWith(t, it, photo)));
  await page.locator('.files li').nth(2).waitFor();
  assert.deepEqual((await textOf(page)).match(/\w+(?=\.jpg)/g), ['photo1', '1', '2']);
  await button(page, 'Partager').click();
  await page.getByText(/Photos encore décrites.*\s: 2\./).waitFor();
});

test('no photo leaves with what its camera noted, and each stays upright', async (t) => {
  const page = await editing(t);
  const photo = await phonePhoto(t, page);
  const zip = zipSync({
    'pré.adv': Buffer.from(MINE.replace('> Il', 'image: IMG 0042.JPG "Un pré"\n> Il')),
    'IMG 0042.JPG': readFileSync(photo),
  });
  const both = fileWith(t, 'pré.zip', zip);
  await drop(page, both);
  await page.locator('.files li').waitFor();
  const downloaded = unzipSync(readFileSync(await downloadWith(page, 'Télécharger')));
  await button(page, 'Partager').click();
  const exported = join(dirname(photo), 'pré.html');
  cli(['export', both, '-o', exported]);
  const inPage = (path) =>
    Buffer.from(readFileSync(path, 'utf8').match(/"IMG 0042.JPG","base64":"([^"]+)/)[1], 'base64');
  const copies = [
    downloaded['IMG 0042.JPG'],
    ...[await downloadWith(page, 'Publier'), exported].map(inPage),
  ];
  assert.ok(readFileSync(photo).includes('Lyon'));
  for (const copy of copies) {
    assert.ok(!Buffer.from(copy).includes('Lyon'));
    const size = await page.evaluate(
      async (bytes) => {
        const { width, height } = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        return [width, height];
      },
      [...copy],
    );
    assert.deepEqual(size, [3000, 4000]);
  }
});
