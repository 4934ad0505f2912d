// A reader downloads only what their game needs.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  button,
  downloadWith,
  openMenu,
  openStory,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { LIGHTHOUSE, SAMPLE, fixture } from '../support/files.js';

const rig = await useBrowser();
const embed = (game) => `<script src="loader.js" data-story="${game}"></script>`;
rig.site.set('/blank.html', '').set('/sample.z5', readFileSync(SAMPLE));
rig.site.set('/game.adv', readFileSync(join(LIGHTHOUSE, 'en.adv')));
rig.site.set('/story.html', embed('sample.z5')).set('/adventure.html', embed('game.adv'));
rig.site
  .set('/cellar.ulx', readFileSync(fixture('cellar/story.ulx')))
  .set('/glulx.html', embed('cellar.ulx'));
rig.site.set('/picture.html', embed('examples/car.zip'));
const machinesAmong = (paths) =>
  paths
    .filter((it) => rig.site.get(it)?.length > 100_000 && it.startsWith('/parts/'))
    .map((it) => it.match(/\/(\w+)-/)[1]);

/** Gives the page, and a list of all that it fetches. */
async function watch(t, address, options) {
  const page = await rig.open(t, '/blank.html', { serviceWorkers: 'block', ...options });
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto(address);
  return { page, paths };
}

// The limits are what has been reached, and a little for another compiler. The aims are lower: see
// docs/performance.md.
for (const [address, machine, kilobytes] of [
  ['/index.html?story=sample.z5', 'story', 435],
  ['/story.html', 'story', 415],
  ['/glulx.html', 'glulx', 470],
  ['/adventure.html', 'adventure', 429],
  ['/picture.html', 'picture', 285],
]) {
  test(`${address} fetches one machine, and at most ${kilobytes} KB gzipped`, async (t) => {
    const { page, paths } = await watch(t, address);
    await (machine === 'picture' ? page.locator('canvas[width]').waitFor() : settled(page));
    assert.deepEqual(machinesAmong(paths), [machine]);
    assert.doesNotMatch(paths.join(), /parts\/(fr|ru|inspector|replayer|export|editor|library)-/);
    const ours = paths.filter((it) => /\.(js|css)$|index\.html/.test(it));
    const size = ours.reduce((sum, it) => sum + gzipSync(rig.site.get(it)).length, 0) / 1000;
    t.diagnostic(`${Math.round(size)} KB`);
    assert.ok(size <= kilobytes, `it is ${size} KB`);
  });
}

test('a version 6 story gets the module that has its screen, whatever its name', async (t) => {
  rig.site.set('/six', readFileSync(fixture('canvas/story.z6'))).set('/six.html', embed('six'));
  const { page, paths } = await watch(t, '/six.html');
  await page.locator('.canvas canvas').waitFor();
  assert.deepEqual(machinesAmong(paths), ['story', 'common']);
});

test('a language is fetched only by its readers', async (t) => {
  const { page, paths } = await watch(t, '/story.html', { locale: 'fr-FR' });
  await button(page, 'Historique').waitFor();
  assert.deepEqual(paths.join().match(/parts\/(fr|ru)-/g), ['parts/fr-']);
});

test('a misnamed file gets the right machine all the same', async (t) => {
  rig.site.set('/misnamed.adv', readFileSync(SAMPLE)).set('/misnamed.html', embed('misnamed.adv'));
  const { page } = await watch(t, '/misnamed.html');
  await settled(page);
  assert.match(await storyText(page), /night guard/);
});

for (const [how, fail] of [
  ['fails', (route) => route.abort()],
  [
    'brings a host’s own page',
    (route) => route.fulfill({ contentType: 'text/javascript', body: '' }),
  ],
]) {
  test(`a download of a part that ${how} is told, and can be tried again`, async (t) => {
    const page = await rig.open(t, '/blank.html');
    await page.route('**/parts/story-*', fail);
    await page.goto('/story.html');
    await button(page, 'Try again').waitFor();
    await page.unrouteAll();
    await button(page, 'Try again').click();
    await settled(page);

    await page.route('**/parts/*', fail);
    await button(page, 'History').click();
    await button(page, 'Try again').waitFor();
    await type(page, 'west');
    await page.unrouteAll();
    await button(page, 'Try again').click();
    await page.locator('.turns b', { hasText: 'west' }).waitFor();
  });
}

test('a SAVE waits for its panel, however long that takes to come', async (t) => {
  const { page } = await watch(t, '/story.html');
  await settled(page);
  await page.route('**/parts/*', (route) => route.abort());
  await page.locator('.command-line input').fill('save');
  await page.keyboard.press('Enter');
  await button(page, 'Try again').waitFor();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await button(page, 'Save').click();
  await page.locator('.book').getByText('Saved.', { exact: true }).waitFor();
});

test('triptych.js fetches no part', async (t) => {
  rig.site.set('/alone.html', '<script src="triptych.js" data-story="game.adv"></script>');
  const { page, paths } = await watch(t, '/alone.html');
  await button(page, 'History').click();
  await page.locator('.turns').waitFor();
  assert.deepEqual(paths, ['/alone.html', '/triptych.js', '/game.adv']);
});

test('a published story holds no other machine, and needs no part from outside', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await openMenu(page);
  const html = readFileSync(await downloadWith(page, 'Publish'), 'utf8');
  const machines = [...rig.site.keys()].filter((it) => machinesAmong([it]).length > 0);
  const isInside = (path) => html.includes(`${rig.site.get(path)}`.match(/[\w+/]{2000}/)[0]);
  assert.deepEqual(machinesAmong(machines.filter(isInside)), ['story']);

  rig.site.set('/elsewhere/game.html', html);
  const published = await watch(t, '/elsewhere/game.html', { locale: 'ru-RU' });
  await settled(published.page);
  await type(published.page, 'save');
  await published.page.locator('.panel input').waitFor();
  await published.page.locator('[data-icon=history]').click();
  await published.page.locator('.turns').waitFor();
  assert.deepEqual(published.paths, ['/elsewhere/game.html']);
});
