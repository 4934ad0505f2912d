import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import {
  button,
  launchOptions,
  openStory,
  settled,
  startBrowser,
  storyText,
  type,
} from '../support/browser.js';
import { SAMPLE, scratch } from '../support/files.js';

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

test('with the site gone, the page reloads, resumes, and opens its shelf and samples', async (t) => {
  const [rig, scope] = await ownRig(t);
  const page = await openStory(rig, scope, SAMPLE);
  await type(page, 'north');
  await isKept(page);
  rig.server.close();
  rig.server.closeAllConnections();
  await page.context().setOffline(true);
  for (const visit of [() => page.reload(), () => page.goto('/?story=third-panel.z5')]) {
    await visit();
    await settled(page);
    assert.match(await storyText(page), /The Harbour/);
  }
  await page.goto('/');
  await page.locator('.card').waitFor();
  await page.locator('#car').click();
  await page.getByRole('switch').first().waitFor();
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
  publish(rig, old, next, '/loader.js');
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
  await isKept(page);
  await page.context().setOffline(true);
  await page.reload();
  await settled(page);
  assert.match(await storyText(page), /night guard/);
});
