// Glulx on the page.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  PHONE,
  button,
  downloadWith,
  drop,
  fromMenu,
  linkTo,
  openMenu,
  openStory,
  restore,
  saveAs,
  settled,
  storyText,
  useBrowser,
} from '../support/browser.js';
import { PRIMES, servePrimes } from '../support/compiling.js';
import { fixture, lines, needsStories, thirdParty } from '../support/files.js';
import { PICTURES, SOUNDS, blorbFile } from '../support/media.js';
import { untilStored } from '../support/storage.js';

const rig = await useBrowser();
const [WORKSHOP, CELLAR] = ['glk', 'cellar'].map((it) => fixture(`${it}/story.ulx`));
const WIDE = { viewport: { width: 1200, height: 700 } };

const main = (page) => page.getByRole('region', { name: 'Story text' });
const field = (page) => main(page).locator('input');
const shows = (page, text) => main(page).getByText(text).last().waitFor();

async function type(page, ...commands) {
  for (const command of commands) {
    await field(page).fill(command);
    await field(page).press('Enter');
    await settled(page);
  }
}

async function open(t, resources = PICTURES, options = WIDE) {
  const page = await rig.open(t, '/index.html', options);
  await drop(page, WORKSHOP, blorbFile(t, resources));
  await settled(page);
  return page;
}

async function reload(page, moves) {
  await untilStored(page, ({ place }) => place[0]?.facts.moves === moves);
  await page.reload();
  await settled(page);
}

/** The colour of the graphics window, so many of the story's pixels in. */
async function colourAt(page, x) {
  await page.locator('.canvas[aria-busy=false]').waitFor();
  return page
    .locator('.glass canvas')
    .evaluate((it, at) => [...it.getContext('2d').getImageData(at, 5, 1, 1).data].join(), x);
}

test('windows stand where the story puts them, and come back after a reload and an undo', async (t) => {
  const page = await open(t);
  await type(page, 'panels', 'count');
  await reload(page, 2);
  const [story, art, side] = await Promise.all(
    [main(page), page.locator('.canvas'), page.locator('.side')].map((it) => it.boundingBox()),
  );
  assert.deepEqual([art.x, art.width, side.x].map(Math.round), [840, 360, 840]);
  assert.ok(story.width > 835);
  assert.ok(Math.abs(art.y + art.height - side.y) < 1 && Math.abs(art.height - side.height) < 2);
  assert.deepEqual(
    [await colourAt(page, 5), await colourAt(page, 100)],
    ['255,0,0,255', '0,0,255,255'],
  );
  assert.equal(
    await page.locator('.side').evaluate((it) => getComputedStyle(it).backgroundColor),
    'rgb(32, 48, 64)',
  );
  await type(page, 'shut');
  assert.equal(await page.locator('.side, .canvas').count(), 0);
  await button(page, 'Undo').click();
  await page.locator('.side').getByText('Turn 2.').waitFor();
  assert.equal(await colourAt(page, 5), '255,0,0,255');
});

test('links and clicks are moves, interrupt a half-typed line, and are replayed by a link', async (t) => {
  const page = await openStory(rig, t, WORKSHOP, WIDE);
  await type(page, 'panels');
  await field(page).fill('hal');
  await button(page, 'Ring the bell').click();
  await shows(page, 'Link 7 after 3.');
  assert.equal(await field(page).inputValue(), '');
  await page.locator('.glass canvas').click({ position: { x: 20, y: 20 } });
  await shows(page, /Click at \d\d,\d\d/);
  await type(page, 'time', 'dice');
  const text = await main(page).innerText();
  const other = await rig.open(t, await linkTo(page), WIDE);
  await shows(other, 'It shows');
  assert.equal(await main(other).innerText(), text);
  await button(other, 'History').click();
  await other.getByText('[Ring the bell]').first().waitFor();
});

test('what is being typed outlasts timers, and a window that opens above it', async (t) => {
  const page = await open(t);
  await type(page, 'timer');
  await page.keyboard.type('quo');
  await shows(page, '[tick]');
  await page.keyboard.type('te\n');
  await page.locator('.side').getByText('A quotation.').waitFor();
  await page.keyboard.type('nag\ncou');
  await shows(page, 'Tick after 3.');
  await page.keyboard.type('nt\n');
  await shows(page, 'Counted 3.');
});

test('typing follows the window that asks, and a reopened main window keeps the story', async (t) => {
  const page = await open(t);
  await type(page, 'reopen', 'panels', 'ask');
  await page.keyboard.type('Ada\n');
  await shows(page, 'A name of 3.');
  await page.keyboard.type('count\n');
  await shows(page, 'Counted 3.');
  assert.match(await main(page).innerText(), /The Workshop.*Reopened/s);
});

test('on a phone the side windows go under the story, and can be put away', async (t) => {
  const page = await open(t, PICTURES, PHONE);
  await type(page, 'panels');
  const [story, side] = await Promise.all(
    [main(page), page.locator('.side')].map((it) => it.boundingBox()),
  );
  assert.ok(
    story.width === 360 && side.y >= story.y + story.height && story.height > 2 * side.height,
  );
  await button(page, 'Story only').tap();
  assert.ok(!(await page.locator('.side').isVisible()));
});

test('a screen reader hears the story once, and can reach the rest', async (t) => {
  const page = await open(t);
  await type(page, 'panels', 'pictures');
  const said = await page.locator('.announcer').innerText();
  assert.match(said, /\[A red door\]\s+Beside it/);
  assert.doesNotMatch(said, /Ring the bell/);
  await page
    .getByRole('region', { name: /^Window/ })
    .getByRole('button', { name: 'Ring the bell' })
    .waitFor();
  await page.getByRole('group').getByText('[A red door]').waitFor({ state: 'attached' });
  const door = await page.getByRole('img', { name: 'A red door' }).boundingBox();
  const [words, wide] = await Promise.all(
    [main(page).getByText('Beside it.'), page.locator('.inset.center')].map((it) =>
      it.boundingBox(),
    ),
  );
  assert.ok(words.x > door.x + door.width && words.y < door.y + door.height);
  assert.deepEqual([wide.width, wide.height].map(Math.round), [320, 160]);
});

test('styles are drawn, and a colour alone stays readable in the dark', async (t) => {
  const page = await open(t, PICTURES, { ...WIDE, colorScheme: 'dark' });
  await type(page, 'styles');
  const [align, lightness] = await main(page)
    .getByText('centred navy')
    .evaluate((it) => {
      const { textAlign, color } = getComputedStyle(it);
      return [textAlign, parseFloat(color.slice('oklch('.length))];
    });
  assert.ok(align === 'center' && lightness > 0.7, `${align} ${lightness}`);
  await shows(page, '<b>plain</b>');
});

test('a sound and a fade tell of their end, and a loop goes on after a reload', async (t) => {
  const page = await open(t, SOUNDS);
  await type(page, 'play');
  await shows(page, 'Sound 3 ended with 77.');
  await type(page, 'loop', 'fade');
  await shows(page, 'Fade ended with 88.');
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.isLooping = this.loop;
      start.apply(this, when);
    };
  });
  await reload(page, 3);
  await page.waitForFunction('window.isLooping');
});

test('a data file outlasts an undo and starting over, until the story deletes it', async (t) => {
  const page = await open(t);
  await type(page, 'score');
  await shows(page, 'Score 1.');
  await button(page, 'Undo').click();
  await type(page, 'score');
  await shows(page, 'Score 2.');
  await page.locator('triptych-player').evaluate((it) => it.restart());
  await type(page, 'score');
  await shows(page, 'Score 3.');
  await type(page, 'forget');
  await untilStored(page, ({ data }) => data.length === 0);
});

test('saves, typing aids, the map, the inspector and a new build', async (t) => {
  const page = await openStory(rig, t, CELLAR, WIDE);
  await saveAs(page, 'Start');
  await field(page).fill('take lam');
  await button(page, 'lamp').waitFor();
  await type(page, 'take lamp', 'n', 's');
  await restore(page, 'Start');
  await type(page, 'x lamp', 'd');
  await button(page, 'Map').click();
  for (const room of ['Hall', 'Kitchen'])
    await page.locator('.map svg text').getByText(room).waitFor();
  await fromMenu(page, 'Inspect');
  await page
    .locator('.inspector')
    .getByText(/glk #c0/)
    .waitFor();
  await drop(page, fixture('cellar-v2/story.ulx'));
  await page.locator('.changes ins', { hasText: 'smelling' }).waitFor();
});

test('an export from the first release with Glulx opens whole', async (t) => {
  const page = await rig.open(t, '/index.html', WIDE);
  await drop(page, fixture('../formats/glulx-1/workshop.triptych'));
  await page.locator('.side').getByText('Turn 7.').waitFor();
  assert.equal(await colourAt(page, 5), '255,0,0,255');
  await page.getByRole('img', { name: 'A red door' }).waitFor();
  assert.equal(
    await main(page)
      .getByText('centred navy')
      .evaluate((it) => getComputedStyle(it).textAlign),
    'center',
  );
  await type(page, 'back', 'count');
  await shows(page, 'Counted 5.');
});

test('a published page and the one script play it', async (t) => {
  const page = await open(t);
  await openMenu(page);
  await button(page, 'For authors').click();
  rig.site.set('/published.html', readFileSync(await downloadWith(page, 'Publish')));
  rig.site.set('/workshop', readFileSync(WORKSHOP));
  rig.site.set('/embed.html', '<script src="triptych.js" data-story="workshop"></script>');
  for (const address of ['/published.html', '/embed.html']) {
    const other = await rig.open(t, address, WIDE);
    await type(other, 'count');
    await shows(other, 'Counted 0.');
  }
});

test('Adventure is dropped and won', needsStories, async (t) => {
  const page = await rig.open(t);
  await page.locator('triptych-player').evaluate((it) => it.setAttribute('seed', 21));
  await drop(page, thirdParty('glulx/games/advent.ulx'));
  await settled(page);
  await page.locator('triptych-player').evaluate(
    async (player, commands) => {
      for (const it of commands) await player.send(it);
    },
    lines(thirdParty('glulx/walkthroughs/advent.txt')),
  );
  assert.match(await storyText(page), /350 out of a possible 350/);
});

for (const isRefused of [false, true]) {
  test(`under the documented policy, a busy story is ${isRefused ? 'interpreted if compiling is refused' : 'compiled'}`, async (t) => {
    servePrimes(rig.site);
    const page = await rig.open(t, `/primes.html${isRefused ? '?refuse' : ''}`);
    await settled(page);
    for (const reply of PRIMES) {
      await type(page, 'count');
      await shows(page, reply);
    }
    const { asked, run } = await page.evaluate(() => window.modules);
    assert.ok(asked > 0);
    assert.deepEqual([asked, run], isRefused ? [1, 0] : [asked, asked]);
  });
}
