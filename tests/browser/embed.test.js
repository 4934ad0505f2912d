// The player on someone else's page.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { settled, storyText, type, useBrowser } from '../support/browser.js';
import { SAMPLE, SAMPLE_WALKTHROUGH, SAMPLE_WIN, fixture } from '../support/files.js';

const rig = await useBrowser();
rig.site.set('/sample.z5', readFileSync(SAMPLE));
rig.site.set('/screen.z5', readFileSync(fixture('screen/story.z5')));

async function host(t, html) {
  rig.site.set('/host.html', `<!doctype html>${html}`);
  const page = await rig.open(t, '/host.html');
  return [page, page.locator('triptych-player')];
}

test('two players on one page play apart', async (t) => {
  const [, players] = await host(
    t,
    `<script src="triptych.js"></script>
     <triptych-player src="sample.z5"></triptych-player>
     <script src="triptych.js" data-story="sample.z5"></script>`,
  );
  const [first, second] = [players.nth(0), players.nth(1)];
  await Promise.all([first, second].map(settled));
  for (const command of SAMPLE_WALKTHROUGH) {
    await type(first, command);
    await type(second, 'i');
  }
  assert.ok((await storyText(first)).includes(SAMPLE_WIN));
  assert.doesNotMatch(await storyText(second), /pear|bucket/);
  await type(second, ...SAMPLE_WALKTHROUGH);
  assert.ok((await storyText(second)).includes(SAMPLE_WIN));
});

test('one script tag is enough, even in the head', async (t) => {
  const [page] = await host(
    t,
    '<head><script src="triptych.js" data-story="sample.z5"></script></head><h1>Mine</h1>',
  );
  await page
    .locator('h1 + triptych-player')
    .locator('.book')
    .getByText('You are the night guard')
    .waitFor();
});

test('the host keeps its focus, scroll position, styles and shortcuts', async (t) => {
  const [page, player] = await host(
    t,
    `<style>html { font-size: 5px } body { color: red; letter-spacing: 9px; text-transform: uppercase }
       p, input, div { display: none } #mine { display: block; margin-bottom: 2000px }</style>
     <script>keys = []; onkeydown = onkeypress = onkeyup = (event) => { keys.push(event.key) }</script>
     <input id="mine" autofocus><script src="triptych.js" data-story="sample.z5" data-loading="eager"></script>`,
  );
  await settled(player);
  const state = () => [
    document.activeElement.id,
    scrollY,
    document.styleSheets.length,
    document.adoptedStyleSheets.length,
  ];
  assert.deepEqual(await page.evaluate(state), ['mine', 0, 1, 0]);

  const look = await player
    .locator('.book')
    .getByText('You are the night guard')
    .evaluate((it) => {
      const { letterSpacing, textTransform, fontSize, color } = getComputedStyle(it);
      return [letterSpacing, textTransform, parseFloat(fontSize) > 16, color === 'rgb(255, 0, 0)'];
    });
  assert.deepEqual(look, ['normal', 'none', true, false]);

  await player.locator('.book').getByText('You are the night guard').click();
  await page.keyboard.type('w\n');
  assert.match(await storyText(player), /The Orchard/);
  assert.deepEqual(await page.evaluate('keys'), []);
});

test('a player keeps its game when moved, and changes it with src', async (t) => {
  const [, player] = await host(
    t,
    '<script src="triptych.js" data-story="sample.z5"></script><body><main></main>',
  );
  await settled(player);
  await type(player, 'w');
  await player.evaluate((it) => document.querySelector('main').append(it));
  await type(player, 'take pear');
  assert.match(await storyText(player), /linseed oil/);
  await player.evaluate((it) => {
    it.setAttribute('src', 'screen.z5');
    return new Promise((resolve) => it.addEventListener('ready', resolve));
  });
  await type(player, 'size');
  assert.match(await storyText(player), /^>size/);
});

test('a player has a width in a parent that would give it none', async (t) => {
  const player = '<script src="triptych.js" data-story="sample.z5"></script>';
  const parents = [
    ['display: flex', player],
    ['display: flex; flex-direction: column; align-items: center', player],
    ['display: grid; place-items: center', player],
    ['display: flex', `<div>${player}</div>`],
  ].map(([style, inside]) => `<div style="width: 700px; ${style}">${inside}</div>`);
  const [, players] = await host(t, parents.join(''));
  const widths = await players.evaluateAll((all) => all.map((it) => it.offsetWidth));
  assert.deepEqual(widths, [700, 700, 700, 280]);
});
