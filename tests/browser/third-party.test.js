// The field's test stories, against what their own pages say, and games that are hard on a screen.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  drop,
  openStory,
  press,
  readOn,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { captions, click, colourAt } from '../support/canvas.js';
import { needsStories, thirdParty } from '../support/files.js';

const rig = await useBrowser();
const TALL = { viewport: { width: 1000, height: 4000 } };
const open = (t, path, options) => openStory(rig, t, thirdParty(path), options);
const gridText = (page) => page.locator('.grid').innerText();
const styleOf = (locator, ...names) =>
  locator.evaluate((it, wanted) => wanted.map((name) => getComputedStyle(it)[name]), names);
const saying = (page, text) => page.locator('.book').getByText(text).last();

/** From here on, the page's timers run only when told to. */
const stopClock = (page) => page.clock.pauseAt(Date.now() + 60_000);

describe('etude', needsStories, () => {
  const etude = (t) => open(t, 'conformance/etude.z5', TALL);

  test('styles, colours, arithmetic and accents', async (t) => {
    const page = await etude(t);
    await type(page, '4', '5', '6', '7');
    const combined = saying(page, 'Test of fixed, bold, italic, reverse text.');
    const [weight, slant, family, ink] = await styleOf(
      combined,
      'fontWeight',
      'fontStyle',
      'fontFamily',
      'backgroundColor',
    );
    assert.deepEqual([weight, slant], ['700', 'italic']);
    assert.match(family, /monospace/);
    assert.deepEqual([ink], await styleOf(page.locator('.book'), 'color'));
    const pairs = await page
      .locator('.book .painted')
      .evaluateAll((all) => all.map((it) => it.style.cssText));
    assert.equal(new Set(pairs).size, 64);
    assert.match(await storyText(page), /appears to behave according to spec.*a-umlaut:ä/s);
  });

  test('keys, lines and preloaded input', async (t) => {
    const page = await etude(t);
    await type(page, '8');
    await press(page, 'ArrowUp', 'F1', 'Backspace', '.');
    await type(page, '9', 'Ä', '', '12');
    await press(page, 'Backspace', 'x', 'Enter');
    assert.match(await storyText(page), /code=129.*code=133.*code=8.*code=155.*typed "givex"/s);
  });

  test('timed input, which keeps a half-typed line', async (t) => {
    const page = await etude(t);
    await type(page, '10');
    await stopClock(page);
    await press(page, 'Space');
    await page.clock.runFor(3500);
    assert.match(await storyText(page), /\* \* \* (?!\*)/);
    await press(page, 'Space', '.');
    await type(page, '11');
    await press(page, 'Space', 'a', 'b');
    await page.clock.runFor(3500);
    await press(page, 'Enter');
    assert.match(await storyText(page), /Every three seconds\.\.\..*typed "ab"/s);
  });

  test('undo, and the last line before quitting', async (t) => {
    const page = await etude(t);
    await type(page, '13', '', '', '14', '');
    assert.match(await storyText(page), /it supports multiple "undo".*This is a final line/s);
  });
});

describe('gntests and unicode', needsStories, () => {
  test('fonts 1, 3 and 4', async (t) => {
    const page = await open(t, 'conformance/gntests.z5');
    await press(page, '1');
    assert.deepEqual((await gridText(page)).match(/Font \d( unavailable)?/g), [
      'Font 1',
      'Font 2 unavailable',
      'Font 3',
      'Font 4',
    ]);
    assert.ok((await page.locator('.grid .glyphs svg').count()) > 90);
  });

  test('five timed messages, and none in a hidden tab', async (t) => {
    const page = await open(t, 'conformance/gntests.z5');
    const hide = (value) =>
      page.evaluate(
        `Object.defineProperty(document, 'hidden', { value: ${value}, configurable: true }), 0`,
      );
    await stopClock(page);
    await press(page, '6');
    await hide(true);
    await page.clock.runFor(10_000);
    assert.doesNotMatch(await storyText(page), /message number/);
    await hide(false);
    await page.clock.runFor(10_000);
    assert.match(await storyText(page), /message number 5/);
  });

  test('Unicode is printed and typed', async (t) => {
    const page = await open(t, 'conformance/unicode.z5', TALL);
    await readOn(page);
    await page.keyboard.insertText('€');
    assert.match(await storyText(page), /symbols € © ™.*ΠΡ.*РСТУФ.*ZSCII \$00e2 = €/s);
  });
});

describe('zspec11', needsStories, () => {
  async function pageNumber(t, key) {
    const page = await open(t, 'conformance/zspec11.z6');
    await press(page, key);
    return page;
  }

  for (const [key, expected] of [
    ['1', /This interpreter can draw transparent text/],
    ['3', /bold and italic \(.*6\).*reversed and fixed width \(.*9\)/s],
    ['5', /buffer_screen 0 returned 0\s+buffer_screen 1 returned 0\s+buffer_screen -1 returned 1/],
    ['8', /was -4 \(it should be -4\).* was 15 \(it should be 15\)/s],
  ]) {
    test(`page ${key}`, async (t) =>
      assert.match(await storyText(await pageNumber(t, key)), expected));
  }

  test('page 4 takes the colour that is clicked', async (t) => {
    const page = await pageNumber(t, '4');
    const lightBlue = await colourAt(page, 0, 4 * 16);
    assert.equal(lightBlue, '#5aadff');
    await click(page, 3, 4 * 16 + 3);
    const column = [];
    for (let row = 8; row < 14; row++) column.push(await colourAt(page, 0, row * 16));
    assert.ok(column.includes(lightBlue));
  });
});

describe('games', needsStories, () => {
  test('a hand of Scopa is played with the mouse', async (t) => {
    const page = await rig.open(t);
    // A deal in which no card can capture in two ways.
    await page.evaluate(() => void (Math.random = () => 1.5 / 0xffffffff));
    await drop(page, thirdParty('games/scopa.z6'), thirdParty('games/scopa.blb'));
    await settled(page);
    await click(page, 320, 350);
    const shows = async (pattern) => pattern.test((await captions(page)).join('\n'));
    for (let count = 0; count < 200 && !(await shows(/My score/)); count++) {
      if (await shows(/^OK$/m)) await click(page, 590, 380);
      else await click(page, [264, 320, 376][count % 3], 350);
    }
    const cards = (await captions(page)).flatMap(
      (it) => it.match(/^(?:Mine|Yours) +\d+ +(\d+)/)?.[1] ?? [],
    );
    assert.equal(Number(cards[0]) + Number(cards[1]), 40);
  });

  test('in Freefall a piece falls with the clock, and moves with the keys', async (t) => {
    const page = await open(t, 'games/freefall.z5');
    const piece = async () => {
      const rows = await page.locator('.cells > div').allTextContents();
      const row = rows.findIndex((it) => it.includes('#'));
      return { row, column: rows[row].indexOf('#') };
    };
    await stopClock(page);
    await press(page, 'Space');
    await page.clock.runFor(1500);
    const before = await piece();
    await press(page, 'a');
    assert.deepEqual(await piece(), { row: before.row, column: before.column - 1 });
    await page.clock.runFor(1500);
    assert.ok((await piece()).row > before.row);
  });

  test('in Bomber the plane flies on at each tick', async (t) => {
    const page = await open(t, 'games/bomber.z5');
    await stopClock(page);
    await press(page, 'Space');
    const frames = new Set();
    for (let count = 0; count < 5; count++) {
      await page.clock.runFor(300);
      frames.add(await gridText(page));
    }
    assert.equal(frames.size, 5);
  });

  test('Curses shows its quotation, also after a resize', async (t) => {
    const page = await open(t, 'games/curses.z5');
    const quotation = await page.locator('.box').innerText();
    assert.match(quotation, /\w+ \w+/);
    await page.setViewportSize({ width: 360, height: 640 });
    assert.equal(await page.locator('.box').innerText(), quotation);
    const { x, width } = await page.locator('.box').boundingBox();
    assert.ok(x >= 0 && x + width <= 360);
  });

  test('Adventure’s help menu is moved through, read and left', async (t) => {
    const page = await open(t, 'games/advent.z5');
    await type(page, 'help');
    await press(page, 'ArrowDown');
    assert.equal(await page.locator('.item[aria-current]').innerText(), 'A historical preface');
    await press(page, 'Enter');
    assert.match(await storyText(page), /Mammoth Cave/);
    await readOn(page);
    await press(page, 'Space', 'q');
    assert.match(await page.locator('.status').innerText(), /At End Of Road/);
  });
});
