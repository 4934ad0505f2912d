// A class reads an adventure on several tablets, while its teacher corrects it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { assertAccessible } from '../support/axe.js';
import { button, downloadWith, drop, openMenu, settled, useBrowser } from '../support/browser.js';
import {
  TABLET,
  field,
  fileWith,
  inGame,
  saved,
  share,
  tap,
  unlock,
  write,
} from '../support/editor.js';
import { fixture } from '../support/files.js';

const rig = await useBrowser();
const QUIZ = `aventure: Le grenié
langue: fr
classe: oui
objet clé: la clé
compteur erreurs
compteur points
résultat: erreurs "Ereurs"
résultat: points "Points"
lieu salon: Le salon
> Bonjour {prénom}. Il y a un [tirroir].
sur [tirroir]: prendre la clé, ajouter 1 aux points
sortie haut: grenier
lieu grenier: Le grenier
> Deux et deux fon [trois] ou [quatre] ?
sur [trois]: ajouter 1 aux erreurs
sur [quatre] si avec la clé: gagner
sur [quatre]: perdre
`;
const CORRECTED = QUIZ.replace('grenié', 'grenier secret').replaceAll('tirroir', 'tiroir');

async function editing(t, source) {
  const page = await rig.open(t, '/write.html', TABLET);
  await write(page, source);
  return page;
}

/** Opens a link as a tablet's camera does: in the same browser, over whatever was there. */
async function scan(page, link) {
  await page.goto('about:blank');
  await page.goto(link);
}

async function readAs(page, name) {
  await page.locator('.who input').pressSequentially(`${name}\n`);
  await settled(page);
}

/** Types over the place where the text has `wrong`, with real keys. */
async function correct(page, wrong, right) {
  const lines = await page.locator('.cm-line').allTextContents();
  const at = lines.findIndex((it) => it.includes(wrong));
  await field(page).click();
  const keys = [
    'Control+Home',
    ...Array(at).fill('ArrowDown'),
    ...Array(lines[at].indexOf(wrong)).fill('ArrowRight'),
    ...Array(wrong.length).fill('Delete'),
  ];
  for (const key of keys) await page.keyboard.press(key);
  await page.keyboard.type(right);
}

/** Each row, without its date and its minutes. */
async function rowsOf(page, count) {
  await page
    .locator('.results tbody tr')
    .nth(count - 1)
    .waitFor();
  const rows = await page.locator('.results tbody tr').allInnerTexts();
  return rows.map((it) =>
    it
      .replace(/\t[\d-]{10}\t(\w+)\t[\d,]+/, '\t$1')
      .replace(/\s*×$/, '')
      .replace(/\s+/g, ' '),
  );
}

const notices = (page) => page.locator('.notice:visible').allInnerTexts();

test('a correction leaves every pupil in place, and two tablets give one true table', async (t) => {
  const teacher = await editing(t, QUIZ);
  const first = await share(teacher);
  const [one, two] = [await rig.open(t, first.link, TABLET), await rig.open(t, first.link, TABLET)];
  await readAs(one, 'Léa');
  await inGame(one, 'Bonjour Léa.');
  assert.equal(one.url(), first.link);
  await tap(one, 'tirroir', 'Monter', 'trois', 'Changer de lecteur');
  await readAs(one, 'Bo;=1+1');
  await tap(one, 'Monter', 'quatre');
  await readAs(two, 'Tom');
  await tap(two, 'tirroir');

  for (const [wrong, right] of [
    ['grenié', 'grenier secret'],
    ['fon ', 'font '],
    ['Ereurs', 'Erreurs'],
    ['tirroir', 'tiroir'],
    ['tirroir', 'tiroir'],
  ])
    await correct(teacher, wrong, right);
  const second = await share(teacher);
  assert.equal(second.code, first.code);
  for (const it of [one, two]) await scan(it, second.link);

  await inGame(one, 'Le grenier secret');
  await readAs(one, 'lea');
  await inGame(one, 'Deux et deux font');
  assert.deepEqual((await notices(one)).join(''), '');
  await tap(one, 'quatre', 'Changer de lecteur', 'Bo;=1+1');
  await inGame(one, 'Perdu');
  await tap(two, 'Tom');
  await inGame(two, 'Bonjour Tom. Il y a un tiroir');
  await tap(two, 'Monter');
  // The first link, which is still on the classroom's wall, has the same place.
  await scan(two, first.link);
  await tap(two, 'Tom');
  await inGame(two, 'Deux et deux fon ');
  await tap(two, 'quatre', 'Changer de lecteur');
  await readAs(two, 'LEA');
  await tap(two, 'Monter');

  const files = [];
  for (const it of [one, two]) {
    await tap(it, 'Changer de lecteur');
    await unlock(it, first.code);
    files.push(await downloadWith(it, 'Télécharger pour rassembler'));
  }
  const table = ['Bo;=1+1 non 1 0 0', 'Léa oui 0 1 1', 'Léa non 0 0 0', 'Tom oui 0 0 1'];
  await drop(teacher, ...files, files[0]);
  assert.deepEqual(await rowsOf(teacher, 4), table);
  await assertAccessible(teacher);
  await button(teacher, 'Fermer').click();
  await button(teacher, 'Résultats').click();
  assert.deepEqual(await rowsOf(teacher, 4), table);
  const csv = await downloadWith(teacher, 'Télécharger en CSV');
  assert.match(readFileSync(csv, 'utf8'), /\n"Bo;'=1\+1";[\d-]{10};non;/);

  const elsewhere = await rig.open(t, '/', TABLET);
  await drop(elsewhere, ...files, csv);
  assert.deepEqual(await rowsOf(elsewhere, 4), table);
  await elsewhere.getByText(/Fichiers rassemblés\s: 2\. Non utilisé/).waitFor();
});

test('a results file of version 1 is gathered, and a changed one is refused', async (t) => {
  const path = fixture('../formats/results-1.json');
  const page = await rig.open(t, '/', TABLET);
  const text = readFileSync(path, 'utf8');
  const changed = fileWith(t, 'changed.json', text.replace('"losses":1', '"losses":0'));
  await drop(page, changed, fileWith(t, 'saved.txt', `\ufeff${text}\r\n`));
  assert.deepEqual(await rowsOf(page, 2), ['Léa oui 0 1', 'Tom non 1 0']);
  await page.getByText(/Non utilisé\s: changed.json/).waitFor();
});

test('a pupil has no way to the source, the results or an earlier move', async (t) => {
  const { link, code } = await share(await editing(t, QUIZ));
  const page = await rig.open(t, link, TABLET);
  await readAs(page, 'Léa');
  await tap(page, 'Monter');
  await openMenu(page);
  await button(page, 'Recommencer').waitFor();
  assert.deepEqual(await page.locator('.for-menu button:not(.with-icon)').allInnerTexts(), [
    'Notes',
    'Documents',
    'Recommencer',
  ]);
  await page.keyboard.press('Escape');
  for (const name of ['Modifier', 'Annuler', 'Historique'])
    assert.equal(await button(page, name).count(), 0);

  await tap(page, 'Changer de lecteur');
  await unlock(page);
  await page.getByText('Ce n’est pas le bon code.').waitFor();
  assert.equal(await page.getByRole('table').count(), 0);
  await page.keyboard.type(`${code}\n`);
  await page.getByRole('table').waitFor();
  await page.locator('.teacher summary').click();
  await unlock(page, code);
  await button(page, 'Modifier l’aventure').click();
  await field(page).getByText('Le grenié').waitFor();
  assert.doesNotMatch(await field(page).innerText(), /triptych-id/);
  assert.equal((await share(page)).code, code);
});

test('the library lets no pupil remove the others’ places, or take a backup to the editor', async (t) => {
  const { link, code } = await share(await editing(t, QUIZ));
  const page = await rig.open(t, link, TABLET);
  for (const name of ['Léa', 'Tom']) {
    await readAs(page, name);
    await tap(page, 'Monter', 'Changer de lecteur');
  }
  await page.goto('/');
  const [answers, asked] = [['2718', code, ''], []];
  page.on('dialog', (it) => (asked.push(it.type()), it.accept(answers.shift())));
  const backup = page.waitForEvent('download');
  await page.locator('.upkeep button').first().click();
  const zip = await (await backup).path();
  await page.goto('/write.html');
  await field(page).waitFor();
  await drop(page, zip);
  await page.getByText('Ceci est une sauvegarde').waitFor();
  await page.goto('/');
  for (let tries = 0; tries < 2; tries++) await button(page, 'Retirer Le grenié').click();
  await page.locator('.card').waitFor({ state: 'detached' });
  assert.deepEqual(asked, ['prompt', 'prompt', 'confirm']);
});

test('a heading is not broken, a full bag leaves room for the text, and a tablet has no wide gap', async (t) => {
  const names = [...'abcdefgh'].map((it) => `objet${it}`);
  const source = `classe: oui\n${names.map((it) => `objet ${it}: le vieux ${it}\n`).join('')}
sur début: ${names.map((it) => `prendre ${it}`)}\nlieu b: Bibliothèque\n> Des livres.\nsortie nord: b`;
  const page = await rig.open(
    t,
    `/#adventure=1.${deflateSync(source).toString('base64url')}`,
    TABLET,
  );
  await readAs(page, 'Maximilien');
  const box = (selector) => page.locator(selector).boundingBox();
  const [text, compass] = [await box('.prose'), await box('.compass')];
  assert.ok(compass.y - (text.y + text.height) < TABLET.viewport.height / 3);
  for (const [width, height] of [
    [667, 340],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    await page.locator(height > width ? '.frame:not(.short, .tall)' : '.frame.short').waitFor();
    assert.ok((await box('.leaf h2')).height < 50);
  }
  assert.ok((await box('.dock')).height < 640 * 0.3);
});

test('neither Undo nor starting over erases a wrong answer, or earns a point twice', async (t) => {
  const { link, code } = await share(await editing(t, `annuler: oui\n${QUIZ}`));
  const page = await rig.open(t, link, TABLET);
  await readAs(page, 'Léa');
  await tap(page, 'Monter', 'trois', 'Menu', 'Recommencer');
  await tap(page, 'tirroir', 'Annuler', 'Annuler', 'tirroir', 'Annuler', 'Rétablir');
  await tap(page, 'Monter', 'trois', 'Annuler');
  await page.reload();
  await tap(page, 'Léa', 'quatre', 'Rejouer', 'Changer de lecteur');
  await unlock(page, code);
  assert.deepEqual(await rowsOf(page, 2), ['Léa non 0 1 0', 'Léa oui 0 1 1']);
});

test('what was shared before it had an id keeps its places and results, under a new title', async (t) => {
  const link = `/index.html#adventure=1.${deflateSync(QUIZ).toString('base64url')}`;
  const tablet = await rig.open(t, link, TABLET);
  await readAs(tablet, 'Léa');
  await tap(tablet, 'tirroir', 'Monter', 'trois');
  const teacher = await rig.open(t, '/write.html', TABLET);
  await field(teacher).waitFor();
  await drop(teacher, fileWith(t, 'aventure.adv', QUIZ));
  await field(teacher).getByText('Le grenié').waitFor();
  await write(teacher, CORRECTED);
  const shared = await share(teacher);

  await scan(tablet, shared.link);
  await tap(tablet, 'Léa', 'quatre', 'Changer de lecteur');
  await unlock(tablet, shared.code);
  assert.deepEqual(await rowsOf(tablet, 1), ['Léa oui 0 1 1']);
});

test('a published page keeps its readers’ places, and plays when it is dropped on Triptych', async (t) => {
  const teacher = await editing(t, QUIZ);
  const publish = async () => {
    await button(teacher, 'Partager').click();
    const path = await downloadWith(teacher, 'Publier');
    await button(teacher, 'Fermer').click();
    return readFileSync(path);
  };
  rig.site.set('/lundi.html', await publish());
  const tablet = await rig.open(t, '/lundi.html', TABLET);
  await readAs(tablet, 'Léa');
  await tap(tablet, 'tirroir', 'Monter');
  await write(teacher, CORRECTED.replaceAll('quatre', '4'));
  const corrected = await publish();
  rig.site.set('/mardi.html', corrected);
  await tablet.goto('/mardi.html');
  await tap(tablet, 'Léa', 'trois');

  await tablet.goto('/');
  await drop(tablet, fileWith(t, 'Le grenier.html', corrected));
  await tap(tablet, 'Léa', '4');
  await inGame(tablet, 'Bravo');
  const other = await rig.open(t, tablet.url(), TABLET);
  await other.getByText('un jeu gardé dans un autre navigateur').waitFor();
});

test('Share first says what has gone, what cannot be won, and what is not described', async (t) => {
  const teacher = await editing(t, QUIZ);
  const first = await share(teacher);
  const tablet = await rig.open(t, first.link, TABLET);
  await readAs(tablet, 'Léa');
  await tap(tablet, 'tirroir', 'Monter');
  await write(teacher, QUIZ.replace(/sortie haut[^]*/, 'sortie bas: salon'));
  await button(teacher, 'Partager').click();
  await teacher.getByText('ne peut pas être gagnée').waitFor();
  await teacher.getByText(/changé de nom\s: Le grenier\./).waitFor();
  assert.equal(await teacher.locator('.qr').count(), 0);
  await assertAccessible(teacher);
  await button(teacher, 'Partager quand même').click();
  await scan(tablet, await teacher.getByRole('textbox', { name: 'Lien' }).inputValue());
  await tap(tablet, 'Léa');
  for (const it of ['Bonjour Léa', 'la clé']) await inGame(tablet, it);

  await button(teacher, 'Fermer').click();
  await write(teacher, QUIZ);
  await saved(teacher);
  await button(teacher, 'Partager').click();
  await teacher.getByText('Est-ce devenu une autre aventure').click();
  await button(teacher, 'Créer une aventure à part').click();
  await teacher.getByText('Ceci est un nouveau brouillon').waitFor();
  await scan(tablet, (await share(teacher)).link);
  await tap(tablet, 'Léa');
  await inGame(tablet, 'Bonjour Léa');
  assert.deepEqual(
    [await button(tablet, 'la clé').count(), (await notices(tablet)).join('')],
    [0, ''],
  );
});
