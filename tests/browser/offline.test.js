import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import {
  button,
  downloadWith,
  drop,
  launchOptions,
  openStory,
  settled,
  startBrowser,
  storyText,
  type,
} from '../support/browser.js';
import { write } from '../support/editor.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { until } from '../support/webdriver.js';

/** Each test changes its site, or stops it. */
async function ownRig(t) {
  const rig = await startBrowser();
  const stops = [];
  t.after(async () => {
    for (const stop of [...stops, rig.stop]) await stop();
  });
  return [rig, { after: (stop) => stops.push(stop) }];
}

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const releaseOf = (page) =>
  page.evaluate(() => document.querySelector('script[src]').src.split('?')[1]);

function publish({ site }, from, to, ...paths) {
  for (const path of paths) site.set(path, `${site.get(path)}`.replaceAll(from, to));
}

/** Waits until the current release's cache has a part with each of these names. */
async function untilKept(page, ...names) {
  const kept = () =>
    page.evaluate(async () => {
      const [name] = navigator.serviceWorker.controller ? await caches.keys() : [];
      return name ? (await (await caches.open(name)).keys()).map((it) => it.url).join() : '';
    });
  await until(async () => {
    const all = await kept();
    return all && names.every((it) => RegExp(`parts/${it}`).test(all));
  });
  return kept();
}

const modulesIn = (kept) => kept.match(/\w+(?=-.{8}\.wasm)/g).sort();
const machine = (name) => [`${name}-.{8}\\.wasm`, `${name}-.{8}\\.js`];

async function cutOff({ server }, page) {
  server.close();
  server.closeAllConnections();
  await page.context().setOffline(true);
}

/** Puts another release on the site, in which every part has another name. Gives the release's name. */
function changeRelease({ site }, old) {
  const next = '0123456789abcdef';
  const names = [...site.keys()].flatMap((it) => it.match(/^.parts.(.*)/)?.[1] ?? []);
  const parts = RegExp(names.join('|'), 'g');
  const renamed = (text) =>
    text.replace(parts, (it) => it.replace(/.{8}(?=\.)/, (hash) => [...hash].reverse().join('')));
  for (const [path, contents] of [...site]) {
    const isText = /\.(js|html)$/.test(path);
    site.delete(path);
    site.set(renamed(path), isText ? renamed(`${contents}`).replaceAll(old, next) : contents);
  }
  return next;
}

for (const [name, path] of Object.entries({
  story: SAMPLE,
  glulx: fixture('cellar/story.ulx'),
  version6: fixture('canvas/story.z6'),
})) {
  test(`after one visit by ?story=, its ${name} machine is kept, and no other`, async (t) => {
    const [rig, scope] = await ownRig(t);
    const page = await openStory(rig, scope, path);
    const kept = await untilKept(page, ...machine(name));
    assert.deepEqual(modulesIn(kept), ['library', name].sort());
    await cutOff(rig, page);
    await page.goto('/');
    await page.locator('.card').first().click();
    await settled(page);
  });
}

test('with the site gone, a story resumes, and the landing page has its samples and manual', async (t) => {
  const [rig, scope] = await ownRig(t);
  const page = await openStory(rig, scope, SAMPLE);
  await type(page, 'north');
  await page.goto('/');
  await untilKept(page, 'samples', 'van', ...['story', 'adventure', 'picture'].flatMap(machine));
  await cutOff(rig, page);
  await page.goto('/?story=third-panel.z5');
  await settled(page);
  assert.match(await storyText(page), /The Harbour/);
  await page.goto('/');
  await page.locator('.card').waitFor();
  for (const image of await page.locator('.samples img').all()) {
    await image.scrollIntoViewIfNeeded();
    await image.evaluate((it) => it.decode());
  }
  await page.getByRole('link', { name: 'Read the manual' }).click();
  await page.getByRole('link', { name: 'Playing' }).first().click();
  await page.getByRole('heading', { name: 'Offline' }).waitFor();
  await page.goto('/');
  await page.locator('#car').click();
  await page.getByRole('switch').first().waitFor();
});

test('a restored backup’s game and draft open offline, though neither has been opened here', async (t) => {
  const [rig, scope] = await ownRig(t);
  const first = await openStory(rig, scope, fixture('cellar/story.ulx'));
  await first.goto('/write.html');
  await settled(first);
  await write(first, 'adventure: Shed\nlanguage: en\nroom shed: The Shed\n> Rakes everywhere.');
  await first.locator('triptych-player').getByText('Rakes everywhere.').first().waitFor();
  await first.goto('/');
  await first.locator('a[href*=draft]').waitFor();
  const backup = join(scratch(t), 'backup.zip');
  copyFileSync(await downloadWith(first, 'Back up'), backup);

  const page = await rig.open(scope);
  await isKept(page);
  await drop(page, backup);
  await button(page, 'Done').click();
  await untilKept(
    page,
    'write',
    'published',
    'editor-',
    ...['glulx', 'adventure'].flatMap(machine),
  );
  await cutOff(rig, page);
  await page.reload();
  await page.locator('.card').first().click();
  await settled(page);
  await page.goto('/');
  await page.locator('a[href*=draft]').click();
  await page.locator('triptych-player').getByText('Rakes everywhere.').first().waitFor();
});

test('an author who has seen only the editor can write a picture and publish it offline', async (t) => {
  const [rig, scope] = await ownRig(t);
  const page = await rig.open(scope, '/write.html');
  await settled(page);
  await write(page, 'adventure: Shed\nlanguage: en\nroom shed: The Shed\n> Rakes everywhere.');
  await untilKept(
    page,
    'write',
    'published',
    'editor-',
    ...['adventure', 'picture'].flatMap(machine),
  );
  await cutOff(rig, page);
  await page.goto('about:blank');
  await page.goto('/write.html#new=picture');
  await page.locator('canvas[width]').waitFor();
  assert.match(readFileSync(await downloadWith(page, 'Publish'), 'utf8'), /<triptych-player/);
});

test('an update is not offered until it has the machine of each stored game', async (t) => {
  const [rig, scope] = await ownRig(t);
  const page = await openStory(rig, scope, fixture('cellar/story.ulx'));
  await type(page, 'north');
  await untilKept(page, ...machine('glulx'));
  const next = changeRelease(rig, await releaseOf(page));
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await button(page, 'Update').waitFor();
  await cutOff(rig, page);
  await Promise.all([page.waitForEvent('load'), button(page, 'Update').click()]);
  await settled(page);
  assert.equal(await releaseOf(page), next);
  assert.match(await storyText(page), /Pots hang from the beams/);
  assert.deepEqual(modulesIn(await untilKept(page)), ['glulx', 'library']);
});

test('a new release waits to be taken, comes whole, and loses no move', async (t) => {
  const [rig, scope] = await ownRig(t);
  const page = await openStory(rig, scope, SAMPLE);
  await isKept(page);
  await type(page, 'north');
  const [old, next] = [await releaseOf(page), '0123456789abcdef'];
  const lookForUpdate = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state === 'installing')
        await new Promise((it) => (installing.onstatechange = it));
      return installing.state;
    });
  publish(rig, old, next, '/service-worker.js', '/index.html');
  assert.equal(await lookForUpdate(), 'redundant');
  publish(rig, old, next, '/page.js', '/write.html', '/write.js');
  assert.equal(await lookForUpdate(), 'installed');
  await page.reload();
  assert.equal(await releaseOf(page), old);
  await Promise.all([page.waitForEvent('load'), button(page, 'Update').click()]);
  await settled(page);
  assert.equal(await releaseOf(page), next);
  assert.match(await storyText(page), /The Harbour/);
  await page.waitForFunction(async () => (await caches.keys()).length === 1);
  assert.deepEqual(await page.evaluate(() => caches.keys()), [`triptych ${rig.origin}/ ${next}`]);
});

test('the page in someone’s frame registers nothing', async (t) => {
  const [rig, scope] = await ownRig(t);
  rig.site.set('/host.html', '<iframe src="index.html" width="700" height="900"></iframe>');
  const page = await rig.open(scope, '/host.html');
  await page.frameLocator('iframe').locator('#sample').click();
  await settled(page.frameLocator('iframe'));
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
});

test('Chromium would install it, and a file that the system hands it is played', async (t) => {
  const [rig, scope] = await ownRig(t);
  const context = await chromium.launchPersistentContext(scratch(t), launchOptions());
  scope.after(() => context.close());
  await context.addInitScript(() =>
    Object.defineProperty(window, 'launchQueue', {
      value: { setConsumer: (it) => (window.launch = it) },
    }),
  );
  const page = await context.newPage();
  await page.goto(rig.origin);
  await isKept(page);
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send('Page.getAppManifest');
  assert.deepEqual([errors, JSON.parse(data).name], [[], 'Triptych']);
  assert.deepEqual(await session.send('Page.getInstallabilityErrors'), {
    installabilityErrors: [],
  });
  await page.evaluate(
    (bytes) =>
      window.launch({
        files: [{ getFile: async () => new File([new Uint8Array(bytes)], 'a.z5') }],
      }),
    [...readFileSync(SAMPLE)],
  );
  await settled(page);
  assert.match(await storyText(page), /night guard/);
});

test('the page is kept even by a host that forbids caching', async (t) => {
  const [rig, scope] = await ownRig(t);
  rig.server.prependListener('request', (_, response) =>
    response.setHeader('cache-control', 'no-store'),
  );
  const page = await openStory(rig, scope, SAMPLE);
  await untilKept(page, ...machine('story'));
  await page.context().setOffline(true);
  await page.reload();
  await settled(page);
  assert.match(await storyText(page), /night guard/);
});
