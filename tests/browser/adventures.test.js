import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { root } from '../../tools/commands.js';
import { LIGHTHOUSE_WALKTHROUGH, dats } from '../support/adventures.js';
import {
  button,
  drop,
  openStory,
  settled,
  useBrowser,
  pauseBetweenTaps,
} from '../support/browser.js';
import { scratch } from '../support/files.js';

const rig = await useBrowser();
const FIXTURE = join(root, 'tests/formats/adventure-1');
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

const prose = (page) => page.locator('.prose').innerText();

/** An action is reached through its object, whose name ends its label. */
async function press(page, label, how = 'click') {
  const objects = await page.locator('.object').allTextContents();
  const object = objects.find((name) => label.endsWith(` ${name}`));
  if (how === 'tap' && object) await pauseBetweenTaps();
  if (object) await button(page, object)[how]();
  if (how === 'tap') await pauseBetweenTaps();
  await button(page, label)[how]();
}

async function giveName(page, name) {
  await page.locator('.next input').fill(name);
  await page.keyboard.press('Enter');
}

function save(t, name, contents) {
  const path = join(scratch(t), name);
  writeFileSync(path, contents);
  return path;
}

for (const [how, options] of [['click'], ['tap', PHONE]]) {
  test(`the sample is won by ${how}`, async (t) => {
    const page = await rig.open(t, '/index.html', options);
    await page.getByRole('button', { name: 'The Sleeping Lighthouse' })[how]();
    await giveName(page, '<b>Ada');
    for (const [label, until = ''] of LIGHTHOUSE_WALKTHROUGH.map((it) => [it].flat())) {
      do await press(page, label, how);
      while (!(await prose(page)).includes(until));
      assert.ok(await page.locator('.leaf').evaluate((it) => it.scrollWidth <= it.clientWidth));
    }
    assert.match(await prose(page), /From tonight, <b>Ada, this island/);
    assert.equal(
      await page.locator('.ending[data-kind=won]').innerText(),
      'Well done, you have won!',
    );
    await press(page, 'Play again', how);
    await page.getByRole('textbox', { name: 'What is your first name?' }).waitFor();
  });
}

test('the French sample is lost, and taken up again at the save point', async (t) => {
  const page = await rig.open(t);
  await page.getByRole('button', { name: 'Le phare endormi' }).click();
  await giveName(page, 'Zoé');
  assert.equal(await page.locator('.prose').evaluate((it) => it.closest('[lang]').lang), 'fr');
  assert.match(await prose(page), /À toi de jouer, Zoé\u00a0!/);
  for (const label of ['Ok', 'Nord', 'Nord', 'Sauvegarder', 'Est', 'corniche', 'avancer dessus'])
    await press(page, label);
  assert.deepEqual(
    await page.locator('.adventure button:not(.toolbar *):visible').allInnerTexts(),
    ['Reprendre à la sauvegarde', 'Recommencer', 'Lire à voix haute'],
  );
  await press(page, 'Reprendre à la sauvegarde');
  assert.equal(await page.locator('.leaf h2').innerText(), 'La lande');
});

test('an adventure is won by keyboard alone', async (t) => {
  const page = await openStory(rig, t, join(FIXTURE, 'source.adv'));
  const tabTo = async (name) => {
    for (let tabs = 0; !(await button(page, name).evaluate((it) => it.matches(':focus'))); tabs++) {
      assert.ok(tabs < 8, `Tab never reaches ${name}`);
      await page.keyboard.press('Tab');
    }
  };
  await page.keyboard.type('Zoé\n');
  await page.keyboard.press('Enter');
  for (const name of ['clé', 'Sauvegarder', 'Nord', 'la clé', 'Ouvrir avec la clé']) {
    await tabTo(name);
    await page.keyboard.press('Space');
  }
  assert.match(await page.locator('.ending').innerText(), /gagné/);
});

test('a dropped folder plays, with numbered controls and its warnings folded away', async (t) => {
  const folder = join(scratch(t), 'Zoo');
  mkdirSync(folder);
  const rooms = [
    {
      screens: ['<img src=x> %b1', 'deux'],
      lines: ['0d 65 00 b7', '0d 65 00 90 02', '0d 01 00 fe 03'],
    },
  ];
  for (const { name, bytes } of dats({ rooms }))
    writeFileSync(join(folder, name.toLowerCase()), bytes);
  const page = await rig.open(t);
  await drop(page, folder);
  await settled(page);
  assert.deepEqual(
    [await page.title(), await page.locator('.prose').textContent()],
    ['Zoo – Triptych', '<img src=x> 1'],
  );
  await press(page, '101');
  assert.equal(await prose(page), 'deux');
  await page.getByText('1 warning').click();
  await page.getByText('room 1, line 1, offset 0007: opcode b7 is unknown').waitFor();

  await page.goto('/');
  await drop(page, join(folder, 'msg.dat'), join(folder, 'init.dat'));
  await page.getByText('msggen.dat, condsal.dat, condgale.dat, condulti.dat').waitFor();
  await drop(page, ...readdirSync(folder).map((name) => join(folder, name)));
  await page.getByText('Resumed where you left off').waitFor();
  await press(page, 'Undo');
  await press(page, '1');
  await page.getByText('the scripts go round in a loop').waitFor();
  await button(page, 'Rejouer').waitFor();
});

test('a zip of two adventures adds both to the library', async (t) => {
  const entries = ['A', 'B'].flatMap((folder) =>
    dats({ rooms: [{ screens: [`in ${folder}`] }] }).map(({ name, bytes }) => [
      `${folder}/${name}`,
      bytes,
    ]),
  );
  const page = await rig.open(t);
  await drop(page, save(t, 'all.zip', zipSync(Object.fromEntries(entries))));
  await button(page, 'Done').click();
  await page.locator('.card', { hasText: /^\W*B/ }).click();
  await page.getByText('in B').waitFor();
});

test('a dropped source plays, and one with a mistake leaves it playing', async (t) => {
  const page = await rig.open(t);
  await drop(page, save(t, 'good.txt', 'adventure: T\nroom a\n> Bonjour'));
  await settled(page);
  await drop(page, save(t, 'bad.txt', 'adventure: T\nroom a\nexit north: b'));
  await page.getByText('Line 3, column 13: “b” is not a room.').waitFor();
  assert.equal(await prose(page), 'Bonjour');
});

test('an embed fetches the files beside its labels', async (t) => {
  for (const name of readdirSync(join(FIXTURE, 'packed')))
    rig.site.set(`/egg/${name}`, readFileSync(join(FIXTURE, 'packed', name)));
  rig.site.set(
    '/host.html',
    '<!doctype html><script src="triptych.js" data-story="egg/LABELS.JSON"></script>',
  );
  const page = await rig.open(t, '/host.html');
  await giveName(page, 'Zoé');
  assert.match(await prose(page), /À cœur vaillant/);
});

test('a link that is still on screen keeps the focus', async (t) => {
  const source = 'adventure: Dial\ncounter n\nroom a\n> {n} [turn]\non [turn]: add 1 to n';
  const page = await openStory(rig, t, save(t, 'dial.adv', source));
  await button(page, 'turn').focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Enter');
  await settled(page);
  assert.equal(await prose(page), '3 turn');
});

test('a double click on the compass is one move', async (t) => {
  const source = 'language: en\nroom a\n> A\nexit north: b\nroom b\n> B\nexit north: a';
  const page = await openStory(rig, t, save(t, 'ring.adv', source));
  await button(page, 'North').dblclick();
  assert.equal(await prose(page), 'B');
});

test('a full bag does not push the room’s buttons out of sight', async (t) => {
  const things = [...'abcdefgh'];
  const source = [
    'language: en',
    ...things.map((it) => `object ${it}: a very large thing called ${it}`),
    'room hall\n> Here.\nexit up: hall\nbutton [Shake]',
    `on [Shake]: ${things.map((it) => `take ${it}`).join(', ')}`,
  ].join('\n');
  const page = await openStory(rig, t, save(t, 'bag.adv', source), PHONE);
  await press(page, 'Shake', 'tap');
  const isInSight = (it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return it.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === it;
  };
  assert.ok(await button(page, 'Shake').evaluate(isInSight));
  assert.ok(await page.locator('.object').last().evaluate(isInSight));
});

test('links take a site’s own colour, or else its accent', async (t) => {
  rig.site.set('/link.adv', 'room hall\n> A [door].\non [door]: win');
  const player = (style) => `<triptych-player src="link.adv" style="${style}"></triptych-player>`;
  const styles = ['--triptych-accent: #f00', '--triptych-accent: #f00; --triptych-link: #0f0'];
  rig.site.set('/links.html', `<script src="triptych.js"></script>${styles.map(player).join('')}`);
  const links = (await rig.open(t, '/links.html')).locator('.link');
  const colourOf = (index) => links.nth(index).evaluate((it) => getComputedStyle(it).color);
  assert.deepEqual([await colourOf(1), await colourOf(0)], ['rgb(0, 255, 0)', 'rgb(255, 0, 0)']);
});
