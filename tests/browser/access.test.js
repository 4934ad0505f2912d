import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import axe from 'axe-core';
import {
  PHONE,
  button,
  drop,
  openStory,
  press,
  settled,
  type,
  useBrowser,
  withShortcuts,
} from '../support/browser.js';
import { SAMPLE, fixture } from '../support/files.js';

const rig = await useBrowser();
const MANOR = fixture('manor/story.z5');

/** From now on, collects all that any live region is given to say. */
async function listen(page) {
  await page.locator('.announcer p').first().waitFor({ state: 'attached' });
  await page.locator('.frame').evaluate((frame) => {
    window.heard = [];
    const isLive = ({ target }) =>
      target.closest?.('[aria-live], [role=alert], [role=status], [role=log]');
    const wordsOf = (node) =>
      (node.children?.length ? [...node.children] : [node]).map((it) => it.textContent);
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes.filter(isLive))
        window.heard.push(...[...addedNodes].flatMap(wordsOf));
    }).observe(frame, { childList: true, subtree: true });
  });
  return () => page.evaluate(() => window.heard.splice(0));
}

test('only the reply is announced, once, and the status line when asked for', async (t) => {
  const page = await openStory(rig, t, MANOR);
  const heard = await listen(page);
  assert.match(await page.locator('.announcer').textContent(), /^You see a brass lantern/);
  await type(page, 'look', 'look', 'south');
  assert.deepEqual(await heard(), ['Nothing happens.', 'Nothing happens.', 'Yard']);
  await page.keyboard.press('F2');
  assert.deepEqual(await heard(), ['Yard, Moves: 3']);
  await button(page, 'Undo').click();
  assert.deepEqual(await heard(), ['Nothing happens.']);
});

test('a menu is read when it opens, and then only the item that is reached', async (t) => {
  const page = await openStory(rig, t, MANOR);
  const heard = await listen(page);
  await type(page, 'menu');
  assert.deepEqual(await heard(), [
    'N = next   P = previous   Q = quit',
    '> Hints',
    'Credits',
    'Licence',
  ]);
  await press(page, 'n', 'n');
  assert.deepEqual(await heard(), ['Credits', 'Licence']);
  await button(page, 'Hints').click();
  await settled(page);
  assert.deepEqual(await heard(), ['You chose item 1.']);
});

test('so is one in the main window, of which one copy is kept', async (t) => {
  const page = await openStory(rig, t, MANOR, { viewport: { width: 700, height: 300 } });
  const heard = await listen(page);
  await type(page, 'about');
  assert.deepEqual(await heard(), ['Topic 0', 'Topic 1', 'Topic 2']);
  await press(page, 'ArrowDown', 'F2');
  assert.deepEqual(await heard(), ['Topic 1', 'Hall, Moves: 0']);
  assert.equal(await page.locator('.book').getByText('Topic 2').count(), 1);
  await button(page, 'Topic 2').click();
  await settled(page);
  assert.deepEqual(await heard(), ['You chose topic 2.']);
  assert.equal(await page.locator('.item').count(), 0);
});

test('an embed says nothing until it is used', async (t) => {
  rig.site.set('/manor.z5', readFileSync(MANOR));
  rig.site.set('/quiet.html', '<script src="triptych.js" data-story="manor.z5"></script>');
  const page = await rig.open(t, '/quiet.html');
  await settled(page);
  await page.waitForTimeout(500);
  assert.equal(await page.locator('.announcer').textContent(), '');
  await type(page, 'look');
  await page
    .locator('.announcer', { hasText: /^Nothing happens\.$/ })
    .waitFor({ state: 'attached' });
});

test('Tab reaches every part, and then leaves the player', async (t) => {
  rig.site.set(
    '/host.html',
    '<a href="#">Before</a><triptych-player src="manor.z5"></triptych-player><a href="#">After</a><script src="triptych.js"></script>',
  );
  rig.site.set('/manor.z5', readFileSync(MANOR));
  const page = await rig.open(t, '/host.html', withShortcuts(rig.origin));
  await settled(page);
  const focused = () =>
    page.evaluate(() => {
      const it = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
      return (it.ariaLabel ?? it.textContent).split('.')[0];
    });
  const stops = [];
  while (stops.at(-1) !== 'After' && stops.length < 40) {
    await page.keyboard.press('Tab');
    stops.push(await focused());
  }
  assert.deepEqual(stops, [
    ...['Before', 'Status', 'Story text', 'Command', 'How to play', 'No, thanks', 'N, north'],
    ...['Undo', 'Redo', 'History', 'Map', 'Settings', 'Help', 'Menu', 'After'],
  ]);
  await button(page, 'N, north').focus();
  await press(page, 'ArrowRight', 'Enter');
  assert.equal(await focused(), 'S, south');
  await button(page, 'Map').focus();
  await page.keyboard.press('Enter');
  await page.locator('.room.here').waitFor();
  assert.equal(await focused(), 'You are here: Yard');
  await page.keyboard.press('Escape');
  assert.equal(await focused(), 'Command');
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
});

test('nothing moves when motion is to be reduced', async (t) => {
  const page = await openStory(rig, t, SAMPLE, { reducedMotion: 'reduce' });
  const moving = await page.locator('.frame').evaluate((frame) => {
    const outside = (rules) =>
      [...rules].flatMap((it) =>
        /no-preference/.test(it.conditionText) ? [] : [it, ...outside(it.cssRules ?? [])],
      );
    const rules = outside(frame.getRootNode().adoptedStyleSheets[0].cssRules);
    return rules
      .filter(({ style }) =>
        /(animation|transition)[\w-]*: (?!initial)|: smooth/.test(style?.cssText),
      )
      .map((it) => it.cssText);
  });
  assert.deepEqual(moving, []);
});

/** Goes through every view, and stops at each. */
async function* tour(page) {
  yield 'the landing page';
  await drop(page, MANOR);
  await settled(page);
  await type(page, 's', 'n', 'up');
  await button(page, 'Map').click();
  await page.locator('.room.here').waitFor();
  await page.locator('.command-line input').fill('take ');
  yield 'a story, its suggestions and its map';
  for (const [label, shown] of [
    ['List', '.map li'],
    ['Settings', '.for-settings'],
    ['Help', '.for-help'],
    ['Close the map', '.toolbar [data-icon=map][aria-expanded=false]'],
    ['History', '.history .turns'],
    ['Branches', '.ways'],
    ['Copy link', '.message input'],
  ]) {
    if (label === 'Close the map') await page.keyboard.press('Escape');
    await button(page, label).click();
    await page.locator(shown).first().waitFor();
    yield label;
  }
  await button(page, 'Close').click();
  await type(page, 'menu');
  yield 'a menu';
  await drop(page, SAMPLE);
  await page.locator('.session[aria-label=third-panel]').waitFor();
  await type(page, 'save');
  await page.locator('.session > .panel').waitFor();
  yield 'saving';
  await drop(page, fixture('canvas/story.z6'));
  await page.locator('.canvas[aria-busy=false]').waitFor({ state: 'attached' });
  await drop(page, fixture('check.h'));
  await page.locator('.frame > .notice .dismiss').last().waitFor();
  yield 'version 6, and a notice';
  await page.goto('/');
  await page.locator('.card').first().waitFor();
  yield 'the shelf';
  await page.locator('#lighthouse').click();
  await page.locator('.next input').fill('Ada');
  yield 'an adventure’s question';
  await page.keyboard.press('Enter');
  for (const label of ['Ok', 'North']) await button(page, label).click();
  yield 'an adventure';
  await page.goto('/');
  await page.locator('#car').click();
  await page.getByRole('switch').first().waitFor();
  yield 'a picture';
}

for (const [theme, options] of [
  ['light', PHONE],
  ['light', {}],
  ['dark', {}],
  ['sepia', {}],
  ['contrast', {}],
  ['contrast', { ...PHONE, colorScheme: 'dark' }],
  ['auto', { forcedColors: 'active' }],
]) {
  test(`axe finds nothing in any view: ${theme}, ${JSON.stringify(options)}`, async (t) => {
    const page = await rig.open(t, '/', options);
    await page.addInitScript(axe.source);
    await page.evaluate(
      (it) => localStorage.setItem('triptych-settings-1', JSON.stringify({ theme: it })),
      theme,
    );
    await page.reload();
    const found = [];
    for await (const view of tour(page)) {
      const { violations } = await page.evaluate(() =>
        window.axe.run({
          resultTypes: ['violations'],
          rules: { 'target-size': { enabled: true } },
        }),
      );
      for (const { id, nodes } of violations)
        found.push(`${view}: ${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`);
    }
    assert.deepEqual(found, []);
  });
}
