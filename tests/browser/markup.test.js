// Whatever a game or its files say, wherever it is shown, it stays text.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { blorb } from '../support/assemble.js';
import { button, fromMenu, settled, type, useBrowser } from '../support/browser.js';
import { fixture } from '../support/files.js';

const rig = await useBrowser();
const MARKUP = `"'><img src=x onerror=alert(1)>`;
const STORY = readFileSync(fixture('screen/story.z5'));

function open(page, files) {
  const asFile = ([name, it]) => ({ name, mimeType: 'text/html', buffer: Buffer.from(it) });
  return page.locator('#files').setInputFiles(Object.entries(files).map(asFile));
}

async function showsAsText(page, selector) {
  await page.locator(selector, { hasText: MARKUP }).first().waitFor();
  assert.equal(await page.locator('[onerror]').count(), 0);
}

test('a story’s metadata, its commands, and the names of its branches', async (t) => {
  const page = await rig.open(t);
  const field = (name) => `<${name}><![CDATA[${MARKUP}]]></${name}>`;
  const record = `<bibliographic>${['title', 'author', 'language'].map(field).join('')}</bibliographic>`;
  await open(page, { story: blorb([['Exec', 0, 'ZCOD', STORY]], ['IFmd', record]) });
  await settled(page);
  await showsAsText(page, '#title');
  await showsAsText(page, '.book');
  await type(page, MARKUP);
  await showsAsText(page, 'p.command');
  await button(page, 'History').click();
  await showsAsText(page, '.turns');
  await button(page, 'Branches').click();
  await page.locator('.ways input').fill(MARKUP);
  await page.keyboard.press('Enter');
  await button(page, 'Branches').click();
  assert.equal(await page.locator('.ways input').inputValue(), MARKUP);
  await showsAsText(page, '.ways');
  await page.goto('/');
  await showsAsText(page, '.shelf');
});

test('the names of files, in an error, the library and a title', async (t) => {
  const page = await rig.open(t);
  await open(page, { [MARKUP]: '%PDF' });
  await showsAsText(page, '[role=alert]');
  await open(page, { [`${MARKUP}.z5`]: STORY, other: readFileSync(fixture('saves/story.z5')) });
  await button(page, 'Done').click();
  await showsAsText(page, '.card');
  await page.locator('.card', { hasText: MARKUP }).click();
  await showsAsText(page, '#title');
});

test('an adventure’s rooms, links, objects and reader, on the map and in the inspector', async (t) => {
  const page = await rig.open(t);
  const source = `adventure: ${MARKUP}\nlanguage: en\nobject o: ${MARKUP}\non start: take o
    room a: ${MARKUP}\n> {first name} [${MARKUP}]\nexit up: a`;
  await open(page, { 'a.adv': source });
  await page.locator('.next input').fill(MARKUP);
  await page.keyboard.press('Enter');
  for (const part of ['h2', '.prose button', '.bag', '.warnings']) await showsAsText(page, part);
  await button(page, 'Map').click();
  await button(page, 'List').click();
  await showsAsText(page, '.rooms');
  await fromMenu(page, 'Inspect');
  await page.getByText('Carried (1)').click();
  await showsAsText(page, '.inspector pre');
});

test('a picture’s statuses and warnings', async (t) => {
  const page = await rig.open(t);
  const quoted = JSON.stringify(MARKUP);
  const script = `STATUS ${quoted}\nJMP_TRUE ${quoted}\nDEFINE_BITMAP a 1 1\nRETURN_BITMAP a`;
  await open(page, { 'a.bvm': script });
  for (const part of ['.switches', '.tools .alert']) await showsAsText(page, part);
});

test('a link’s title and address', async (t) => {
  const page = await rig.open(t, `/#${new URLSearchParams({ game: 'x', title: MARKUP })}`);
  await showsAsText(page, '#wanted');
  await page.goto(`/?${new URLSearchParams({ story: MARKUP })}`);
  await showsAsText(page, '[role=alert]');
});
