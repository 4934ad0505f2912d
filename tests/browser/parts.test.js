// A reader downloads only what their game needs.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { serveSite } from '../../tools/site.js';
import {
  button,
  downloadWith,
  drop,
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
const machinesAmong = (paths) => paths.flatMap((it) => it.match(/(\w+)-.{8}\.wasm$/)?.[1] ?? []);

/** Gives the page, and a list of all that it fetches. */
async function watch(t, address, options) {
  const page = await rig.open(t, '/blank.html', { serviceWorkers: 'block', ...options });
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto(address);
  return { page, paths };
}

// The limits are what has been reached, and a little for another compiler.
for (const [address, machine, kilobytes] of [
  ['/index.html?story=sample.z5', 'story', 525],
  ['/story.html', 'story', 510],
  ['/glulx.html', 'glulx', 585],
  ['/adventure.html', 'adventure', 525],
  ['/picture.html', 'picture', 330],
]) {
  test(`${address} fetches one machine, and at most ${kilobytes} KB gzipped`, async (t) => {
    const { page, paths } = await watch(t, address);
    await (machine === 'picture' ? page.locator('canvas[width]').waitFor() : settled(page));
    assert.deepEqual(machinesAmong(paths), [machine]);
    assert.doesNotMatch(
      paths.join(),
      /parts\/(fr|ru|inspector|replayer|export|write|whole|published|parchment|stylesheet|author-look|glkote|tester)-/,
    );
    assert.deepEqual(paths, [...new Set(paths)], 'nothing is fetched twice');
    const ours = paths.filter((it) => /\.(js|css|wasm)$|index\.html/.test(it));
    const size = ours.reduce((sum, it) => sum + gzipSync(rig.site.get(it)).length, 0) / 1000;
    t.diagnostic(`${Math.round(size)} KB`);
    assert.ok(size <= kilobytes, `it is ${size} KB`);
  });
}

test('a version 6 story gets the module that has its screen, whatever its name', async (t) => {
  rig.site.set('/six', readFileSync(fixture('canvas/story.z6'))).set('/six.html', embed('six'));
  const { page, paths } = await watch(t, '/six.html');
  await page.locator('.canvas canvas').waitFor();
  assert.deepEqual(machinesAmong(paths), ['story', 'version6']);
});

test('the editor fetches what it publishes only when it is asked to', async (t) => {
  const { page, paths } = await watch(t, '/write.html');
  await settled(page);
  assert.deepEqual(machinesAmong(paths).sort(), ['adventure', 'editor']);
  assert.doesNotMatch(paths.join(), /parts\/(whole|published)-/);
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
    (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Sign in</h1>' }),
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

for (const address of ['/index.html?story=sample.z5', '/story.html']) {
  test(`${address} asks for the story and its machine before the player’s code has come`, async (t) => {
    const page = await rig.open(t, '/blank.html');
    const held = new Promise((resolve) => page.route('**/parts/player-*', resolve));
    const wanted = ['**/sample.z5', '**/story-*.wasm', '**/run-story-*'];
    const requested = wanted.map((it) => page.waitForRequest(it));
    await page.goto(address, { waitUntil: 'commit' });
    await Promise.all(requested);
    await (await held).continue();
    await settled(page);
  });
}

test('a player keeps its place, and takes calls, before its code has come', async (t) => {
  rig.site.set(
    '/early.html',
    `<script src="loader.js"></script><triptych-player height="300">Soon</triptych-player>
    <triptych-player id="van"></triptych-player>
    <script>
      const player = document.querySelector('triptych-player');
      window.reply = (player.load('sample.z5'), player.send('north'));
      van.options = { rack: true };
      van.options = { ...van.options, wheels: 'sport' };
      van.src = 'examples/van/van.json';
      window.drawn = van.toBlob();
    </script>`,
  );
  const page = await rig.open(t, '/blank.html');
  const held = new Promise((resolve) => page.route('**/parts/player-*', resolve));
  await page.goto('/early.html', { waitUntil: 'domcontentloaded' });
  const player = page.locator('triptych-player').first();
  assert.deepEqual([await player.innerText(), (await player.boundingBox()).height], ['Soon', 300]);
  await (await held).continue();
  assert.match((await page.evaluate('reply')).reply, /The Harbour/);
  assert.equal(await page.evaluate('drawn.then((it) => it.type)'), 'image/png');
  const { rack, wheels } = await page.evaluate('van.options');
  assert.deepEqual([rack, wheels], [true, 'sport']);
});

for (const address of ['/index.html?story=sample.z5', '/story.html']) {
  test(`${address} says so if its code cannot be fetched, and tries again`, async (t) => {
    const page = await rig.open(t, '/blank.html');
    await page.route('**/parts/*', (route) => route.abort());
    await page.goto(address);
    await page.getByRole('alert').getByText('could not be downloaded').waitFor();
    await page.unrouteAll();
    await button(page, 'Try again').click();
    await settled(page);
  });

  for (const ending of ['wasm', 'js']) {
    test(`${address} plays from a host that has no MIME type for .${ending}`, async (t) => {
      const page = await rig.open(t, '/blank.html', { serviceWorkers: 'block' });
      await page.route(`**/*.${ending}`, async (route) =>
        route.fulfill({ response: await route.fetch(), contentType: 'text/plain' }),
      );
      await page.goto(address);
      await settled(page);
      await button(page, 'History').click();
      await page.locator('.turns').waitFor();
    });
  }
}

for (const hasCors of [true, false]) {
  test(`loader.js plays from another origin ${hasCors ? 'with' : 'without'} CORS`, async (t) => {
    const { server, origin } = await serveSite();
    t.after(() => server.close());
    const paths = [];
    server.prependListener('request', ({ url }, response) => {
      paths.push(url);
      if (hasCors) response.setHeader('access-control-allow-origin', '*');
    });
    rig.site.set('/far.html', embed('sample.z5').replace('loader', `${origin}/loader`));
    await settled(await rig.open(t, '/far.html'));
    assert.equal(paths.join().includes('/parts/whole-'), !hasCors);
  });
}

for (const [module, address, act, shown] of [
  ['editor', '/write.html', () => {}, '.session[aria-busy=false]'],
  ['picture', '/write.html#new=picture', () => {}, 'canvas[width]'],
  [
    'library',
    '/index.html',
    (page) => drop(page, SAMPLE, fixture('manor/story.z3'), fixture('cellar/story.ulx')),
    'dialog',
  ],
]) {
  test(`${address} offers to fetch the module ${module} again`, async (t) => {
    const page = await rig.open(t, '/blank.html', { serviceWorkers: 'block' });
    await page.route(`**/${module}-*.wasm`, (route) => route.abort());
    await page.goto(address);
    await act(page);
    await button(page, 'Try again').waitFor();
    await page.unrouteAll();
    await button(page, 'Try again').click();
    await page.locator(shown).waitFor();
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

test('a published story needs no part from outside', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await openMenu(page);
  await button(page, 'For authors').click();
  const html = readFileSync(await downloadWith(page, 'Publish'), 'utf8');
  rig.site.set('/elsewhere/game.html', html);
  const published = await watch(t, '/elsewhere/game.html', { locale: 'ru-RU' });
  await settled(published.page);
  await type(published.page, 'save');
  await published.page.locator('.panel input').waitFor();
  await published.page.locator('[data-icon=history]').click();
  await published.page.locator('.turns').waitFor();
  assert.deepEqual(published.paths, ['/elsewhere/game.html']);
});
