import assert from 'node:assert/strict';
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { root } from '../../tools/commands.js';
import {
  button,
  downloadWith,
  drop,
  openMenu,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { CAR, SAMPLE, SAMPLE_WALKTHROUGH, SAMPLE_WIN, scratch } from '../support/files.js';
import { cli } from '../support/play.js';

const rig = await useBrowser();
const MARKUP = '</script></title><!--<script>document.write(1)</script> $& é';

/** From the disk, with the network off. */
const openFile = (t, path) => rig.open(t, pathToFileURL(path).href, { offline: true });

function exported(t, path) {
  const output = join(scratch(t), 'game.html');
  const { stderr, status } = cli(['export', path, '-o', output]);
  assert.deepEqual([stderr, status], ['', 0]);
  return output;
}

async function win(page) {
  await settled(page);
  await type(page, ...SAMPLE_WALKTHROUGH);
  assert.ok((await storyText(page)).includes(SAMPLE_WIN));
}

test('an exported story is won', async (t) => {
  const page = await openFile(t, exported(t, SAMPLE));
  await win(page);
  assert.equal(await page.title(), 'third-panel');
});

test('an exported picture is drawn, and brings nothing hidden from its folder', async (t) => {
  const folder = join(scratch(t), 'car');
  cpSync(CAR, folder, { recursive: true });
  writeFileSync(join(folder, '.env'), 'secret');
  const path = exported(t, folder);
  assert.ok(!readFileSync(path, 'utf8').includes('".env"'));
  const page = await openFile(t, path);
  await page.getByRole('switch', { name: 'boot' }).click();
  await page.locator('canvas[aria-label*=boot]').waitFor();
});

test('the page publishes an adventure, even as a file, and its markup stays text', async (t) => {
  const folder = scratch(t);
  const source = readFileSync(join(root, 'samples/lighthouse/en.adv'), 'utf8');
  writeFileSync(
    join(folder, '<!--<script>.adv'),
    source.replace(/^adventure:.*/m, () => `adventure: ${MARKUP}`),
  );
  const page = await openFile(t, join(root, 'dist/index.html'));
  await drop(page, join(folder, '<!--<script>.adv'));
  await settled(page);
  await openMenu(page);
  await button(page, 'For authors').click();
  copyFileSync(await downloadWith(page, 'Publish'), join(folder, 'game.html'));
  const published = await openFile(t, join(folder, 'game.html'));
  await settled(published);
  assert.deepEqual(
    [await published.title(), await published.locator('.leaf h2').textContent()],
    [MARKUP, MARKUP],
  );
});

test('export refuses what is no game, and needs somewhere to write', () => {
  assert.match(cli(['export', SAMPLE]).stderr, /needs -o/);
  const { stderr, status } = cli(['export', join(root, 'LICENSE'), '-o', '/nowhere/a.html']);
  assert.deepEqual([stderr.includes('LICENSE'), status], [true, 1]);
});

test('a site made from the Inform 7 template, as Inblorb’s manual has it, plays', async (t) => {
  const template = unzipSync(readFileSync(join(root, 'dist/inform7-template.zip')));
  const values = {
    ENCODEDSTORYFILE: 'Story.zblorb.js',
    INTERPRETERSCRIPTS: "<link rel='stylesheet' href='own.css'>",
  };
  const rest = strFromU8(template['Triptych/(manifest).txt']).replace(
    /^\[(\w+)\]\n(.*?)\n\[\]$/gms,
    (_, name, text) => {
      values[name] = text;
      return '';
    },
  );
  const site = scratch(t);
  mkdirSync(join(site, 'interpreter'));
  for (const name of rest.match(/^[^!\s].*/gm))
    writeFileSync(join(site, 'interpreter', name), template[`Triptych/${name}`]);
  const story = values.BASESIXTYFOURTOP + readFileSync(SAMPLE, 'base64') + values.BASESIXTYFOURTAIL;
  writeFileSync(join(site, 'interpreter', values.ENCODEDSTORYFILE), story);
  // Inform's own page has a port like this one, beside a column with the credit.
  // A competition's site adds its options at the end of the head.
  writeFileSync(join(site, 'own.css'), '.Style_subheader { color: rgb(0, 90, 0) }');
  const added =
    '<script>records = []; if (parchment_options) parchment_options.recording_handler = (it) => records.push(it)</script>';
  const html = `<!doctype html><head>${values.INTERPRETERHEAD}${added}</head><body>
    <div id="gameport" style="position: absolute; inset: 0 0 0 240px">${values.INTERPRETERBODY}</div>
    <a href="${values.INTERPRETERURL}">${values.INTERPRETERVERSION}</a></body>`;
  writeFileSync(
    join(site, 'play.html'),
    html.replace(/\[(\w+)\]/g, (_, name) => values[name]),
  );
  assert.equal(values.INTERPRETERVM, 'zg');
  const page = await openFile(t, join(site, 'play.html'));
  await page.locator('.command-line input:focus').waitFor();
  const { height } = await page.locator('triptych-player').boundingBox();
  assert.equal(height, page.viewportSize().height);
  await win(page);
  const heading = page.locator('.frame .Style_subheader').first();
  assert.equal(await heading.evaluate((it) => getComputedStyle(it).color), 'rgb(0, 90, 0)');
  assert.deepEqual(await page.evaluate('records.map((it) => it.input)'), [
    '',
    ...SAMPLE_WALKTHROUGH,
  ]);
  await page.getByRole('link', { name: 'Triptych' }).click();
  await page.getByText('MIT License').waitFor();
});
