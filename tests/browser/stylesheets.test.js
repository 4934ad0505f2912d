// An author's style sheet, in an embed, a published page and the landing page.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertAccessible } from '../support/axe.js';
import {
  button,
  downloadWith,
  drop,
  openMenu,
  openStory,
  settled,
  useBrowser,
} from '../support/browser.js';
import { phonePhoto } from '../support/editor.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { cli } from '../support/play.js';
import { STYLESHEET, STYLES, serveStylesheet } from '../support/stylesheet.js';

const rig = await useBrowser();
serveStylesheet(rig.site);

const styleOf = (page, selector, property) =>
  page
    .locator(`.frame ${selector}`)
    .first()
    .evaluate((it, name) => getComputedStyle(it)[name], property);

async function assertDressed(page) {
  await page.locator('.frame.has-paper').waitFor();
  await settled(page);
  for (const [selector, property, value] of [
    ['.Style_user1', 'color', 'rgb(255, 200, 0)'],
    ['.Style_user1', 'fontSize', '20px'],
    ['.BufferWindow .Style_user2', 'letterSpacing', '3px'],
    ['.GridWindow .Style_user2', 'color', 'rgb(0, 255, 255)'],
    ['.BufferWindow .Style_normal', 'color', 'rgb(230, 230, 250)'],
    ['.BufferWindow .Style_normal', 'fontSize', '15px'],
    ['.BufferWindow', 'position', 'static'],
    ['.toolbar', 'display', 'flex'],
    ['.toolbar', 'color', 'rgb(230, 230, 250)'],
  ])
    assert.equal(await styleOf(page, selector, property), value, `${selector} ${property}`);
  const image = (await styleOf(page, '.BufferWindow', 'backgroundImage')).slice('url("'.length, -2);
  const load = (src) =>
    Object.assign(new Image(), { src })
      .decode()
      .then(() => true);
  assert.ok(await page.evaluate(load, image));
  await page.waitForFunction(() => [...document.fonts].some((it) => it.family === 'Own'));
}

test('a sheet reaches the windows, and neither the controls nor the page', async (t) => {
  const page = await rig.open(t, '/styled.html');
  await assertDressed(page);
  assert.equal(
    await page.locator('h1').evaluate((it) => getComputedStyle(it).color),
    'rgb(0, 0, 0)',
  );
  assert.equal(
    await styleOf(page, '.Style_note', 'wordSpacing'),
    '5px',
    'the page’s own rule for the part',
  );
  assert.notEqual(await styleOf(page, '.toolbar button', 'color'), 'rgb(255, 0, 0)');
  assert.notEqual(await styleOf(page, '.page .BufferLine', 'fontSize'), '90px');
  await page.locator('triptych-player').evaluate((it) => it.removeAttribute('stylesheet'));
  await page.locator('.frame:not(.has-paper)').waitFor();
  assert.equal(await styleOf(page, '.Style_user1', 'color'), await styleOf(page, '.book', 'color'));
});

test('the reader’s text size, typeface and High contrast win, even over important rules', async (t) => {
  const page = await rig.open(t, '/styled.html');
  await assertDressed(page);
  await button(page, 'Settings').click();
  await page.getByRole('slider').press('End');
  for (const choice of ['contrast', 'serif']) await page.locator(`[data-choice=${choice}]`).click();
  await page.keyboard.press('Escape');
  for (const selector of ['.Style_user1', '.BufferWindow .Style_normal', '.Input']) {
    assert.equal(await styleOf(page, selector, 'fontSize'), '30px');
    assert.match(await styleOf(page, selector, 'fontFamily'), /^Charter/);
  }
  assert.equal(await styleOf(page, '.Style_user1', 'color'), 'rgb(0, 0, 0)');
  assert.equal(await styleOf(page, '.BufferWindow', 'backgroundImage'), 'none');
  assert.equal(await styleOf(page, '.BufferWindow', 'backgroundColor'), 'rgba(0, 0, 0, 0)');
  await assertAccessible(page);
});

test('colours that were chosen for a light page get one, and a sheet with none leaves the theme', async (t) => {
  for (const [css, paper] of [
    ['.Style_user1 { color: navy }', 'rgb(251, 248, 241)'],
    ['.Style_user1 { font-weight: bold } a { color: red }', 'rgb(27, 26, 24)'],
  ]) {
    rig.site.set(
      '/own.html',
      `<style>${css}</style><script src="loader.js" data-story="styles.ulx" data-stylesheet></script>`,
    );
    const page = await rig.open(t, '/own.html', { colorScheme: 'dark' });
    await settled(page);
    assert.equal(
      await page.locator('.frame').evaluate((it) => getComputedStyle(it).backgroundColor),
      paper,
    );
  }
});

test('a page’s own sheets follow its classes, and a Z-machine story has Glk’s names', async (t) => {
  rig.site.set('/sample.z5', readFileSync(SAMPLE));
  const css = 'body.night #port .WindowRock_1 .Style_subheader { color: rgb(1, 1, 200) }';
  rig.site.set(
    '/own.html',
    `<style>${css}</style><div id="port"><script src="loader.js" data-story="sample.z5" data-stylesheet></script></div>`,
  );
  const page = await rig.open(t, '/own.html');
  await settled(page);
  assert.notEqual(await styleOf(page, '.Style_subheader', 'color'), 'rgb(1, 1, 200)');
  await page.evaluate(() => document.body.classList.add('night'));
  assert.equal(await styleOf(page, '.Style_subheader', 'color'), 'rgb(1, 1, 200)');
});

/** The sheet's files, in a folder. */
function lookFolder(t) {
  const folder = scratch(t);
  mkdirSync(join(folder, 'art'));
  for (const [name, contents] of Object.entries(STYLESHEET))
    writeFileSync(join(folder, name), contents);
  return folder;
}
const openFile = (t, path) => rig.open(t, pathToFileURL(path).href, { offline: true });

test('export puts a sheet in the page, with its fonts and images', async (t) => {
  const [folder, output] = [lookFolder(t), join(scratch(t), 'game.html')];
  const { stdout, stderr } = cli([
    'export',
    STYLES,
    '--css',
    join(folder, 'look.css'),
    '-o',
    output,
  ]);
  assert.deepEqual(
    [stdout.replace(/.*files: /, ''), stderr],
    ['styles.ulx, look.css, art/type.css, art/own.woff2, art/paper.png.\n', ''],
  );
  await assertDressed(await openFile(t, output));
  assert.match(
    cli(['export', STYLES, '--css', join(folder, 'look.css'), '-o', join(folder, 'look.css')])
      .stderr,
    /would replace/,
  );
});

test('a sheet that is dropped on a story is shown and published, and is not for the next game', async (t) => {
  const page = await openStory(rig, t, STYLES);
  await drop(page, lookFolder(t));
  await page.getByText('Publish will include them').waitFor();
  await assertDressed(page);
  await openMenu(page);
  await button(page, 'For authors').click();
  const output = join(scratch(t), 'game.html');
  writeFileSync(output, readFileSync(await downloadWith(page, 'Publish')));
  await assertDressed(await openFile(t, output));
  await drop(page, fixture('cellar/story.z5'));
  await page.locator('.frame:not(.has-paper)').getByText('A draughty hall').first().waitFor();
});

test('a sheet may come with its story, and each of its files may be dropped later or again', async (t) => {
  const [page, folder] = [await rig.open(t), lookFolder(t)];
  await drop(page, STYLES, join(folder, 'look.css'));
  await page.getByText('did not come: art/type.css, art/paper.png').waitFor();
  await drop(page, join(folder, 'art/paper.png'));
  await page.getByText('did not come: art/type.css.').waitFor();
  await drop(page, join(folder, 'art/type.css'), join(folder, 'art/own.woff2'));
  await page.getByText('art/own.woff2, art/paper.png.').waitFor();
  await page.waitForFunction(() => [...document.fonts].some((it) => it.family === 'Own'));
  writeFileSync(join(folder, 'look.css'), '.BufferWindow { background: url(art/paper.png) }');
  await drop(page, join(folder, 'look.css'));
  await page.getByText(/include them: look.css, art\/paper.png(?!.*did not come)/).waitFor();
});

test('a photo in an exported sheet loses what its camera noted', async (t) => {
  const photo = await phonePhoto(t, await rig.open(t));
  const [sheet, output] = ['look.css', 'game.html'].map((it) => join(photo, '..', it));
  writeFileSync(sheet, '.BufferWindow { background: url("IMG 0042.JPG") }');
  cli(['export', STYLES, '--css', sheet, '-o', output]);
  const packed = readFileSync(output, 'utf8').match(/background: url\("data:.*?,(.*?)"/)[1];
  const found = [readFileSync(photo), Buffer.from(packed, 'base64')].map((it) =>
    it.includes('Lyon'),
  );
  assert.deepEqual(found, [true, false]);
});
