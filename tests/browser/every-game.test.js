// Every real game is dropped on the page and played with real keys, wide and phone-sized.

import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { PHONE, useBrowser } from '../support/browser.js';
import { click } from '../support/canvas.js';
import { needsStories, thirdParty } from '../support/files.js';
import { dropOnPage } from '../support/keys.js';

const rig = await useBrowser();
const FOLDERS = ['games', 'glulx/games', 'glulx/more'];
const SCREENS = { wide: { viewport: { width: 1200, height: 700 } }, 'phone-sized': PHONE };
const STORY = /\.(z[1-8]|ulx)$/;
const BLORB = /\.(blb|[zg]?blorb)$/;
/** NO also answers a question about instructions or a saved game. */
const COMMANDS = ['no', 'look'];
/** Pressed in turn at a key wait, to get past title screens, questions and menus. */
const ONWARD_KEYS = ['Space', 'Space', 'Space', 'Enter', '1'];
/** How long each step may take on a busy machine. */
const PATIENCE_MS = 20_000;

/** Games that are played without a command line: each key or click, and what it must bring up. */
const WITHOUT_COMMANDS = {
  'games/bomber.z5': [['Space', /Score:\s+0/]],
  'games/freefall.z5': [['Space', /T\sE\sT\sR\sI\sS/]],
  'games/ztrek.z5': [
    ['Space', /Klingons Remaining/],
    ['1', /Enter course/],
  ],
  'games/scopa.z6': [[{ x: 320, y: 350 }, /Choose/]],
};

/** Each game's files. A Blorb with the name of a story beside it holds that story's resources. */
function gamesIn(folder) {
  const path = (name) => thirdParty(`${folder}/${name}`);
  const names = existsSync(path('')) ? readdirSync(path('')) : [];
  const [stories, blorbs] = [STORY, BLORB].map((kind) => names.filter((it) => kind.test(it)));
  const areTogether = (story, blorb) => story.replace(STORY, '') === blorb.replace(BLORB, '');
  return [
    ...stories.map((story) => [story, ...blorbs.filter((it) => areTogether(story, it))]),
    ...blorbs.filter((blorb) => !stories.some((it) => areTogether(it, blorb))).map((it) => [it]),
  ].map((files) => ({ name: `${folder}/${files[0]}`, files: files.map(path) }));
}

/**
 * Waits until the story is not busy, and describes its windows. `prose` is the letters of the
 * running text without the echoes, so a bare prompt or a status line adds nothing to it.
 */
const observe = (page) =>
  page.locator('.session[aria-busy=false] .story').evaluate(
    (story) => {
      const texts = (selector) => [...story.querySelectorAll(selector)].map((it) => it.textContent);
      const prose = texts(':is(.pages p, .unfinished) > :not(.input)').join('');
      return {
        awaited: story.dataset.wait,
        text: story.innerText,
        echoes: texts('.input'),
        prose: prose.replace(/\P{L}/gu, ''),
      };
    },
    undefined,
    { timeout: PATIENCE_MS },
  );

/** Presses keys at key waits, and sits out timed ones, until `isReached` accepts what is shown. */
async function pressOnUntil(page, goal, isReached, keys = ONWARD_KEYS) {
  const end = Date.now() + PATIENCE_MS;
  for (let count = 0; ;) {
    const shown = await observe(page);
    if (isReached(shown)) return shown;
    assert.ok(Date.now() < end, `${goal} never came. The text ends: ${shown.text.slice(-300)}`);
    if (keys.length > 0 && ['key', 'more'].includes(shown.awaited))
      await page.keyboard.press(keys[count++ % keys.length]);
    else await page.waitForTimeout(50);
  }
}

async function assertTakesCommands(page, { hasTouch }) {
  for (const command of COMMANDS) {
    const before = await pressOnUntil(page, 'A prompt', ({ awaited }) => awaited === 'line');
    if (hasTouch) await page.locator('.command-line[data-wait=line] input').tap();
    await page.keyboard.type(`${command}\n`);
    const isAnswered = ({ echoes, prose }) => echoes.includes(command) && prose !== before.prose;
    assert.ok(!isAnswered(before));
    await pressOnUntil(page, `The echo of “${command}” with a reply`, isAnswered);
  }
}

async function assertResponds(page, steps) {
  for (const [action, expected] of steps) {
    assert.doesNotMatch((await observe(page)).text, expected);
    const keys = typeof action === 'string' ? [action] : [];
    if (keys.length === 0) await click(page, action.x, action.y);
    await pressOnUntil(page, expected, ({ text }) => expected.test(text), keys);
  }
}

for (const [screen, options] of Object.entries(SCREENS)) {
  describe(screen, needsStories, () => {
    test('each folder has games', () => {
      for (const folder of FOLDERS) assert.notDeepEqual(gamesIn(folder), [], folder);
    });

    for (const { name, files } of FOLDERS.flatMap(gamesIn)) {
      const steps = WITHOUT_COMMANDS[name];
      test(`${name} ${steps ? 'responds' : 'takes commands'}`, async (t) => {
        const page = await dropOnPage(rig, t, files, options);
        await (steps ? assertResponds(page, steps) : assertTakesCommands(page, options));
      });
    }
  });
}
