import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PHONE,
  button,
  commandText,
  drop,
  openStory,
  pauseBetweenTaps,
  placeOfWord,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, SAMPLE_WIN, fixture } from '../support/files.js';

const rig = await useBrowser();
const MANOR = fixture('manor/story.z5');
const ABOVE_KEYBOARD = 330;
const field = (page) => page.locator('.command-line input');
const hasKeyboard = (page) => page.locator('triptych-player:state(keyboard)').waitFor();

async function tap(page, ...labels) {
  for (const label of labels) {
    await pauseBetweenTaps();
    await page.locator('.strip').getByText(label, { exact: true }).tap();
    await settled(page);
  }
}

async function raiseKeyboard(page) {
  await field(page).tap();
  await page.setViewportSize({ width: 360, height: ABOVE_KEYBOARD });
  await hasKeyboard(page);
}

/** The newest command's echo starts the reply. */
async function assertBothEndsShow(page, top, bottom) {
  const [start, prompt, status] = await Promise.all(
    [page.locator('p.command').last(), field(page), page.locator('.top')].map((it) =>
      it.boundingBox(),
    ),
  );
  assert.ok(
    status.y >= top && start.y >= status.y + status.height - 1,
    'the reply starts in sight',
  );
  assert.ok(
    start.y + start.height <= prompt.y && prompt.y + prompt.height <= bottom,
    'the prompt is in sight',
  );
}

test('the sample is won by touch, with the keyboard up', async (t) => {
  const page = await openStory(rig, t, SAMPLE, PHONE);
  await raiseKeyboard(page);
  await tap(page, 'W', 'take');
  await page.touchscreen.tap(...(await placeOfWord(page, 'pear')));
  assert.equal(await commandText(page), 'take pear ');
  await tap(page, 'Send', 'E', 'N');
  await assertBothEndsShow(page, 0, ABOVE_KEYBOARD);
  await page.keyboard.insertText('gi');
  await tap(page, 'give', 'pear');
  await page.keyboard.insertText('to fi');
  await tap(page, 'fisherman', 'Send', 'S', 'W');
  await page.keyboard.insertText('lower b');
  await tap(page, 'bucket', 'Send', 'E', 'E');
  await page.keyboard.insertText('hang m');
  await tap(page, 'moon', 'Send');
  assert.match(await storyText(page), /give pear to fisherman/);
  assert.ok((await storyText(page)).includes(SAMPLE_WIN));
  assert.ok(await field(page).evaluate((it) => it.matches(':focus')), 'the keyboard stayed up');
});

test('a reply longer than the room above the keyboard shows its start and the prompt', async (t) => {
  const page = await openStory(rig, t, SAMPLE, PHONE);
  const width = async () => (await page.locator('.book').boundingBox()).width;
  const before = [await width(), await page.locator('.status').innerText()];
  await raiseKeyboard(page);
  assert.deepEqual([await width(), await page.locator('.status').innerText()], before);
  await type(page, 'help');
  assert.ok(await page.locator('.more').isVisible());
  await page.keyboard.type('lo');
  await assertBothEndsShow(page, 0, ABOVE_KEYBOARD);
  await page.setViewportSize(PHONE.viewport);
  await button(page, 'Undo').waitFor();
});

test('so it does where the keyboard covers the page and scrolls it, as Safari’s does', async (t) => {
  const page = await openStory(rig, t, SAMPLE, PHONE);
  await field(page).tap();
  await page.evaluate((height) => {
    Object.defineProperties(visualViewport, {
      height: { value: height },
      offsetTop: { value: 200 },
    });
    visualViewport.dispatchEvent(new Event('resize'));
  }, ABOVE_KEYBOARD);
  await hasKeyboard(page);
  await type(page, 'help');
  await assertBothEndsShow(page, 200, 200 + ABOVE_KEYBOARD);
});

test('shortcuts and tapped words leave the keyboard down', async (t) => {
  const page = await openStory(rig, t, MANOR, PHONE);
  await tap(page, 'examine');
  await page.touchscreen.tap(...(await placeOfWord(page, 'lantern')));
  await tap(page, 'Send');
  assert.match(await storyText(page), /examine lantern\s+Nothing happens/);
  assert.equal(await field(page).evaluate((it) => it.matches(':focus')), false);
});

test('a key wait takes a virtual keyboard’s edits, and buttons for the keys that it lacks', async (t) => {
  const page = await openStory(rig, t, MANOR, PHONE);
  const current = () => page.locator('.item[aria-current]').innerText();
  const edit = (inputType) =>
    field(page).evaluate(
      (it, name) => it.dispatchEvent(new InputEvent('beforeinput', { inputType: name })),
      inputType,
    );
  await field(page).fill('menu');
  await edit('insertLineBreak');
  await page.keyboard.insertText('n');
  assert.equal(await current(), 'Credits');
  await edit('deleteContentBackward');
  await tap(page, '↓', 'N');
  await edit('insertLineBreak');
  assert.match(await storyText(page), /You chose item 3/);
  await button(page, 'History').tap();
  await page.locator('.turns b').first().waitFor();
  assert.deepEqual((await page.locator('.turns b').allInnerTexts()).slice(1), ['menu']);
});

test('a tablet’s keyboard answers a key wait while nothing has the focus', async (t) => {
  const page = await openStory(rig, t, MANOR, PHONE);
  await type(page, 'menu');
  await field(page).blur();
  await page.keyboard.press('Enter');
  await page.locator('.book').getByText('You chose item 1').waitFor();
});

test('a menu’s item is chosen with one tap, whichever keys the story wants', async (t) => {
  const page = await openStory(rig, t, MANOR, PHONE);
  for (const [label, number] of [
    ['Licence', 3],
    ['Hints', 1],
  ]) {
    await type(page, 'menu');
    assert.equal(await page.locator('.any-key').isVisible(), false);
    await button(page, label).tap();
    await page.locator('.book').getByText(`You chose item ${number}.`).waitFor();
  }
});

for (const locale of ['en', 'fr', 'ru']) {
  test(`nothing scrolls sideways at 320 pixels, with the largest text (${locale})`, async (t) => {
    const page = await rig.open(t, '/', {
      ...PHONE,
      viewport: { width: 320, height: 568 },
      locale,
    });
    const assertFits = async (where) => {
      const parts = page.locator(
        'html, triptych-player, .stage, .scroller, .toolbar, .popup, .map, .history, .leaf',
      );
      const wide = await parts.evaluateAll((all) =>
        all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.className || it.tagName),
      );
      assert.deepEqual(wide, [], where);
    };
    await assertFits('the landing page');
    await page.evaluate(() =>
      localStorage.setItem('triptych-settings-1', '{"size":200,"typeface":"mono"}'),
    );
    for (const sample of ['#sample', '#phare']) {
      await page.goto('/');
      await page.locator(sample).tap();
      await settled(page);
      for (const name of ['map', 'settings', 'help', 'history']) {
        const opened = page.locator(`.popup.for-${name}, section.${name}`);
        await page.locator(`.toolbar [data-icon=${name}]`).tap();
        await opened.waitFor();
        await assertFits(`${sample}: ${name}`);
        await page.keyboard.press('Escape');
        await opened.waitFor({ state: 'hidden' });
      }
    }
  });
}

test('suggestions leave Send in sight', async (t) => {
  const page = await openStory(rig, t, SAMPLE, PHONE);
  await type(page, 'west', 'east', 'north');
  await raiseKeyboard(page);
  await field(page).fill('take ');
  const suggestions = page.locator('.strip > div').first();
  assert.ok(await suggestions.evaluate((it) => it.scrollWidth > 300));
  const { x, width } = await button(page, 'Send').boundingBox();
  assert.ok(x + width <= 360);
});

test('a button that has been tapped looks like the others again', async (t) => {
  const page = await openStory(rig, t, SAMPLE, PHONE);
  await button(page, 'look').tap();
  await settled(page);
  const edgeOf = (name) => button(page, name).evaluate((it) => getComputedStyle(it).borderColor);
  assert.equal(await edgeOf('look'), await edgeOf('inventory'));
});

test('a story for a wide terminal keeps its centred lines whole, and has its keys as buttons', async (t) => {
  // The second story comes into a player that has its size already.
  const page = await openStory(rig, t, SAMPLE, PHONE);
  await drop(page, fixture('terminal/story.z5'));
  for (const text of ['[Please press SPACE here.]', '[Or press H for a hint.]']) {
    const line = page.locator('.book').getByText(text);
    const tops = await line.evaluate((it) => [...it.getClientRects()].map(({ top }) => top));
    assert.equal(new Set(tops).size, 1, text);
  }
  await button(page, 'H').tap();
  await page.locator('.book').getByText('Key 104.').waitFor();
  await button(page, '2').tap();
  await page.locator('.book').getByText('Key 50.').waitFor();
  await button(page, 'Continue').tap();
  await page.locator('.book').getByText('Key 13.').waitFor();
});
