// Older browsers, and hosts with rules of their own.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { button, linkTo, settled, storyText, type, useBrowser } from '../support/browser.js';
import { SAMPLE, fixture } from '../support/files.js';

const rig = await useBrowser();
const EMBED = '<script src="triptych.js" data-story="sample.z5"></script>';
rig.site.set('/blank.html', '').set('/sample.z5', readFileSync(SAMPLE)).set('/embed.html', EMBED);
rig.site.set('/saves.z5', readFileSync(fixture('saves/story.z5')));

/** `prepare` runs before the page's scripts, and `headers` are added to the page's. */
async function open(t, address, { prepare, headers, ...options } = {}) {
  const page = await rig.open(t, '/blank.html', { serviceWorkers: 'block', ...options });
  if (prepare) await page.addInitScript(prepare);
  await page.route(/\.html/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), ...headers } });
  });
  await page.goto(address);
  return page;
}

function withoutWhatSafari16Lacks() {
  delete ElementInternals.prototype.states;
  const { supports } = CSS;
  CSS.supports = (it) => !it.includes(':state') && supports(it);
  for (const name of ['popover', 'showPopover', 'hidePopover']) delete HTMLElement.prototype[name];
  delete HTMLButtonElement.prototype.popoverTargetElement;
  for (const name of ['withResolvers', 'try']) delete Promise[name];
  delete Object.groupBy;
}

test('without custom states or popovers, themes and an adventure’s bag work', async (t) => {
  rig.site.set(
    '/bag.adv',
    'adventure: Bag\nlanguage: en\nobject key: a key\nroom hall: Hall\n> [Take].\non [Take]: take key\non [Turn] key: win\n',
  );
  const page = await open(t, '/index.html?story=bag.adv', { prepare: withoutWhatSafari16Lacks });
  await button(page, 'Settings').click();
  await page.getByLabel('Dark').check();
  await page.keyboard.press('Escape');
  for (const part of ['body', '.frame'])
    assert.equal(
      await page.locator(part).evaluate((it) => getComputedStyle(it).backgroundColor),
      'rgb(27, 26, 24)',
    );
  await button(page, 'Take').click();
  for (const dismiss of [
    () => page.keyboard.press('Escape'),
    () => page.locator('.leaf h2').click(),
  ]) {
    await button(page, 'a key').click();
    await page.locator('.actions').waitFor();
    await dismiss();
    await page.locator('.actions').waitFor({ state: 'hidden' });
  }
  await button(page, 'a key').click();
  await page.locator('.actions button').click();
  await page.locator('.ending[data-kind=won]').waitFor();
});

for (const [lack, prepare] of [
  ['SIMD', () => (WebAssembly.validate = () => false)],
  ['WebAssembly', () => delete window.WebAssembly],
  ['newer CSS', () => (CSS.supports = () => delete window.CSSStyleSheet && false)],
]) {
  test(`a browser without ${lack} gets one sentence`, async (t) => {
    for (const address of ['/embed.html', '/index.html?story=sample.z5']) {
      const page = await open(t, address, { prepare });
      await page.getByText('needs a newer browser').waitFor();
      assert.equal(await page.locator('.landing').isVisible(), false);
    }
  });
}

for (const charset of ['shift_jis', 'gbk', 'big5']) {
  test(`the script works on a page in ${charset}`, async (t) => {
    const page = await open(t, '/embed.html', {
      headers: { 'content-type': `text/html; charset=${charset}` },
    });
    await settled(page);
    await type(page, 'north');
    assert.match(await storyText(page), /The Harbour/);
  });
}

test('a policy that forbids WebAssembly is named as the cause', async (t) => {
  const page = await open(t, '/embed.html', {
    headers: { 'content-security-policy': "script-src 'self'" },
  });
  await page.getByText("needs 'wasm-unsafe-eval'").waitFor();
});

test('the page works under a policy that allows nothing inline', async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const page = await open(t, '/index.html', { headers: { 'content-security-policy': policy } });
  await page.locator('#sample').click();
  await settled(page);
  await type(page, 'north');
  assert.match(await storyText(page), /The Harbour/);
  assert.equal(await page.locator('#bar').evaluate((it) => getComputedStyle(it).display), 'flex');
});

test('in a frame, a story is not told of a download until the reader has it', async (t) => {
  rig.site.set('/saves.html', EMBED.replace('sample', 'saves'));
  rig.site.set(
    '/frame.html',
    '<iframe sandbox="allow-scripts allow-same-origin" src="saves.html" width=700 height=600></iframe>',
  );
  const frame = (await open(t, '/frame.html')).frameLocator('iframe');
  await settled(frame);
  await type(frame, 's');
  const before = await storyText(frame);
  await button(frame, 'Download').click();
  await frame.getByText('may not allow downloads').waitFor();
  assert.equal(await storyText(frame), before);
  await button(frame, 'I have the file').click();
  await frame.locator('.book').getByText('Result 1').waitFor();
});

for (const route of ['#/games/panel', '#!/play?game=panel&title=x', '#tab=2']) {
  test(`a link keeps its page’s own route: ${route}`, async (t) => {
    const page = await open(t, `/embed.html${route}`);
    await settled(page);
    await type(page, 'north');
    const link = await linkTo(page);
    assert.ok(link.startsWith(`${rig.origin}/embed.html${route}`), link);
    const other = await open(t, link);
    await other.getByText('the link leads to').waitFor();
    assert.equal(new URL(other.url()).hash, route);
  });
}

test('a link brings its player into view, even with a sentence’s stop after it', async (t) => {
  rig.site.set(
    '/long.html',
    `<div style="height: 5000px"></div>${EMBED}<div style="height: 5000px"></div>`,
  );
  const page = await open(t, '/long.html');
  await page.locator('triptych-player').scrollIntoViewIfNeeded();
  await settled(page);
  await type(page, 'north');
  const link = await linkTo(page);
  for (const stop of ['.', ')', '%3E,']) {
    const other = await open(t, link + stop);
    await other.getByText('the link leads to').waitFor();
    const { y, height } = await other.locator('triptych-player').boundingBox();
    assert.ok(y >= 0 && y + height <= other.viewportSize().height + 1, `it is at ${y}`);
  }
});
