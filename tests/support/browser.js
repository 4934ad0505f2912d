// A Chromium, and a server on this machine for dist/ and whatever else a test puts in `site`.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { find } from '../../tools/programs.js';
import { serveSite } from '../../tools/site.js';

export const FOR_AUTHORS = ['Publish', 'Tests', 'Inspect'];
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const launchOptions = (args = []) => ({
  executablePath: find('chromium'),
  args: ['--disable-gpu', '--disable-quic', ...args],
});

/** A browser that lasts until the calling file's tests are over. */
export async function useBrowser(options) {
  const rig = await startBrowser(options);
  after(rig.stop);
  return rig;
}

export async function startBrowser({ args } = {}) {
  const { site, server, origin } = await serveSite();
  const browser = await chromium.launch(launchOptions(args));

  return {
    site,
    server,
    origin,
    /** Opens a page in a clean profile. An uncaught error in it fails the test. */
    async open(test, address = '/index.html', options = {}) {
      const context = await browser.newContext({ baseURL: origin, ...options });
      const errors = [];
      context.on('weberror', (error) => errors.push(error.error().stack));
      test.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
      });
      const page = await context.newPage();
      page.setDefaultTimeout(10_000);
      await page.goto(address);
      return page;
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

/** Drops files or folders from the disk on the page, as the operating system would. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const phase of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type: phase, x: 40, y: 200, data });
  }
  await session.detach();
}

/** Opens the page with the story at `path` already in play. */
export async function openStory(rig, test, path, options) {
  rig.site.set(`/${basename(path)}`, readFileSync(path));
  const page = await rig.open(test, `/index.html?story=${basename(path)}`, options);
  await settled(page);
  return page;
}

/** Waits until the story in `scope`, a page or one player, has finished its reply. */
export function settled(scope) {
  return scope.locator('.session[aria-busy=false]').waitFor();
}

/**
 * Stops the game's loop after the next step that leaves it more to do, as a very slow device would.
 * Gives the function that lets the loop go on.
 */
export async function stall(page) {
  await page.evaluate(() => {
    let time = performance.now();
    performance.now = () => (time += 100);
    const { postMessage } = MessagePort.prototype;
    const released = new Promise((resolve) => (window.release = resolve));
    MessagePort.prototype.postMessage = function (...values) {
      released.then(() => postMessage.apply(this, values));
    };
  });
  return () => page.evaluate('release()');
}

/** Types each command in turn. At a key wait, an empty one is Enter. */
export async function type(scope, ...commands) {
  const field = scope.locator('.command-line input');
  for (const command of commands) {
    if (command) await field.fill(command);
    await field.press('Enter');
    await settled(scope);
  }
}

/** Quicker taps in one place would be a double tap. */
export const pauseBetweenTaps = () => new Promise((resolve) => setTimeout(resolve, 360));

/** Presses each key in turn. */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

/** Turns the pages of a long reply, which keys would otherwise do. */
export async function readOn(page) {
  const more = page.locator('.more:visible, .story[data-wait=more]');
  while (await more.count()) await press(page, 'Space');
}

/** A notice without the count of changed replies, which is added whenever the comparison ends. */
export const withoutCount = (notice) => notice.replace(/ Replies that changed: \d+\./, '');

export const commandText = (scope) => scope.locator('.command-line input').inputValue();

/** The middle of the last place where the story's text has this word, scrolled into view. */
export function placeOfWord(page, word) {
  return page
    .locator('.pages span', { hasText: word })
    .last()
    .evaluate((span, wanted) => {
      span.scrollIntoView({ block: 'center' });
      const [range, at] = [new Range(), span.textContent.lastIndexOf(wanted)];
      range.setStart(span.firstChild, at);
      range.setEnd(span.firstChild, at + wanted.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, word);
}

export const storyText = (scope) => scope.locator('.book').innerText();

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

export async function openMenu(scope) {
  await scope.locator('[data-icon=menu]').click();
  await scope.locator('.for-menu').waitFor();
}

export async function fromMenu(scope, name) {
  await openMenu(scope);
  if (FOR_AUTHORS.includes(name)) await button(scope, 'For authors').click();
  await scope.locator('.for-menu').getByRole('button', { name }).click();
}

/** Turns the shortcuts on, since they are off by default where there is a keyboard. */
export const withShortcuts = (origin) => ({
  storageState: {
    cookies: [],
    origins: [
      { origin, localStorage: [{ name: 'triptych-settings-1', value: '{"hasShortcuts":true}' }] },
    ],
  },
});

/** Presses the button, and gives the path of what it downloads. */
export async function downloadWith(page, name) {
  const download = page.waitForEvent('download');
  await button(page, name).click();
  return (await download).path();
}

/** Each branch's name and description, newest first. Leaves the list open. */
export async function listBranches(page) {
  for (const label of ['History', 'Branches']) await button(page, label).click();
  await page.locator('.ways').waitFor();
  return page
    .locator('.ways li')
    .evaluateAll((all) =>
      all.map(
        (it) => `${it.querySelector('input').value}: ${it.querySelector('small').firstChild.data}`,
      ),
    );
}

/** Makes a named save, by the story's own command. */
export async function saveAs(page, name, command = 'save') {
  await type(page, command);
  await page.locator('.panel input[type=text]').fill(name);
  await button(page, 'Save').click();
  await page.locator('div.panel').waitFor({ state: 'hidden' });
}

export async function restore(page, name, command = 'restore') {
  await type(page, command);
  await page.locator('div.panel').getByRole('button', { name }).click();
  await page.locator('div.panel').waitFor({ state: 'hidden' });
}

/** A link to the moment in play. */
export async function linkTo(page) {
  await button(page, 'History').click();
  await button(page, 'Copy link').click();
  const link = await page.locator('.message input').inputValue();
  await button(page, 'Close').click();
  return link;
}

/** Waits until the canvas has this pixel, to within `leeway` levels. */
export async function expectPixel(page, x, y, expected, leeway = 0) {
  // An edit puts a new canvas in the old one's place.
  const isRight = (it) => {
    const canvas = document.querySelector('triptych-player')?.shadowRoot?.querySelector('canvas');
    const pixel = canvas?.width && canvas.getContext('2d').getImageData(it.x, it.y, 1, 1).data;
    return pixel && pixel.every((value, at) => Math.abs(value - it.expected[at]) <= it.leeway);
  };
  await page.waitForFunction(isRight, { x, y, expected, leeway });
}
