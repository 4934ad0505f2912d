// All that the first release stored in one browser profile opens whole. `expected.json` is what
// that release showed.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  button,
  downloadWith,
  drop,
  listBranches,
  restore,
  settled,
  useBrowser,
} from '../support/browser.js';
import { fixture } from '../support/files.js';
import { fillDatabase } from '../support/storage.js';

const rig = await useBrowser();
const path = (name) => fixture(`../formats/release-1/${name}`);
const json = (name) => JSON.parse(readFileSync(path(name), 'utf8'));
rig.site.set('/blank.html', '');
for (const name of ['class.html', 'third-panel.z5'])
  rig.site.set(`/${name}`, readFileSync(path(name)));

const send = (page, text) =>
  page.locator('triptych-player').evaluate((it, one) => it.send(one), text);

async function transcriptOf(page) {
  await settled(page);
  await button(page, 'History').click();
  const file = await downloadWith(page, 'Download this branch');
  await button(page, 'Close').click();
  return readFileSync(file, 'utf8');
}

async function withProfile(t, address) {
  const page = await rig.open(t, '/blank.html');
  await fillDatabase(page, json('database.json'));
  await page.evaluate((it) => void Object.assign(localStorage, it), json('local-storage.json'));
  await page.goto(address);
  return page;
}

async function assertWhole(page, { resumed, branches, saves, next }) {
  assert.equal(await transcriptOf(page), resumed.transcript);
  assert.deepEqual(
    await listBranches(page),
    branches.map((it) => `${it.name}: ${it.listed} · `),
  );
  await button(page, 'Close').click();
  assert.equal(
    (await send(page, next.input)).reply.replace(/\s+/g, ' '),
    next.reply.replace(/\s+/g, ' '),
  );
  for (const save of saves) {
    await restore(page, save.name, save.restoreBy);
    await settled(page);
    assert.ok(
      (await transcriptOf(page))
        .replace(/\s+/g, ' ')
        .slice(-400)
        .includes(save.restored.replace(/\s+/g, ' ')),
    );
  }
}

for (const [name, game] of Object.entries(json('expected.json'))) {
  const address = game.page ?? '/index.html';

  test(`${name}: the autosave, with its branches and saves`, async (t) => {
    await assertWhole(await withProfile(t, `${address}#game=${game.key}`), game);
  });

  test(`${name}: the export`, async (t) => {
    const page = await rig.open(t);
    await drop(page, path(game.export));
    await assertWhole(page, game);
  });

  test(`${name}: the link`, async (t) => {
    const page = await rig.open(t, address + game.link);
    if (!game.page) await drop(page, ...game.files.map(path));
    await page.getByText('This is the moment that the link').waitFor();
    assert.equal(await transcriptOf(page), game.resumed.transcript);
  });
}
