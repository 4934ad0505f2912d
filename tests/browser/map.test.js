import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  button,
  drop,
  openStory,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { SAMPLE, fixture, needsStories, thirdParty } from '../support/files.js';
import { enter } from '../support/keys.js';

const rig = await useBrowser();
const room = (page, name) =>
  page.locator('.room', { has: page.locator(`title:text-is("${name}")`) });
const isIn = (page, name) => room(page, name).and(page.locator('.here')).waitFor();

async function explore(t, ...commands) {
  const page = await openStory(rig, t, fixture('manor/story.z5'));
  await button(page, 'Map').click();
  await type(page, ...commands);
  return page;
}

test('the map grows as one walks, follows a rewind, and is open after a reload', async (t) => {
  const page = await explore(t, 's', 'n');
  await isIn(page, 'Hall');
  const before = await room(page, 'Yard').getAttribute('transform');
  await type(page, 'up', 'down', 'e', 'e');
  await isIn(page, 'Maze (2)');
  assert.equal(await room(page, 'Yard').getAttribute('transform'), before);
  const counts = () =>
    Promise.all(['.room', '.passage', '.arrow', '.stairs'].map((it) => page.locator(it).count()));
  assert.deepEqual(await counts(), [5, 4, 2, 2]);
  await button(page, 'Undo').click();
  await isIn(page, 'Maze');
  assert.deepEqual(await counts(), [4, 3, 1, 2]);
  await page.reload();
  await isIn(page, 'Maze');
});

test('the list says all that the drawing does, and names stay text', async (t) => {
  const page = await explore(t, 's', 'n', 'e', 'xyzzy');
  await isIn(page, '<b>Tower');
  await button(page, 'List').click();
  assert.deepEqual(
    (await page.locator('.rooms li').allInnerTexts()).map((it) => it.split(/\n+/)),
    [
      ['<b>Tower You are here'],
      ['Hall', 'south to Yard', 'east to Maze (not walked back)'],
      ['Yard', 'north to Hall'],
      ['Maze', '“xyzzy” to <b>Tower (not walked back)'],
    ],
  );
});

test('it pans and zooms by mouse and by keys', async (t) => {
  const page = await explore(t, 's');
  await isIn(page, 'Yard');
  const box = () => room(page, 'Hall').boundingBox();
  const start = await box();
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 50, start.y + 30);
  await page.mouse.up();
  const dragged = await box();
  assert.deepEqual([dragged.x - start.x, dragged.y - start.y].map(Math.round), [50, 30]);
  await page.keyboard.press('ArrowRight');
  assert.equal(Math.round(dragged.x - (await box()).x), 60);
  await page.keyboard.press('+');
  assert.equal(((await box()).width / start.width).toFixed(1), '1.4');
  await button(page, 'Zoom out').click();
  assert.equal(Math.round((await box()).width), Math.round(start.width));
  await page.keyboard.type('up\n');
  await page.locator('p.command', { hasText: 'up' }).waitFor();
});

test('where it would leave the story no room, it covers it until it is closed', async (t) => {
  const page = await openStory(rig, t, SAMPLE, { viewport: { width: 640, height: 500 } });
  await button(page, 'Map').click();
  await page.getByRole('button', { name: 'Enlarge', pressed: true }).waitFor();
  await page.reload();
  await settled(page);
  assert.equal(await page.locator('.map').isVisible(), false);
});

test('it says when the location cannot be told', async (t) => {
  const page = await explore(t, 'e', 'e', 's');
  await page.locator('.map > p', { hasText: 'Where you are now cannot be told.' }).waitFor();
  assert.deepEqual(
    [await page.locator('.room').count(), await page.locator('.here').count()],
    [3, 0],
  );
  const other = await openStory(rig, t, fixture('tongues/story.z5'));
  await button(other, 'Map').click();
  await other.getByText('There is no map').waitFor();
});

test('our own story and adventure have maps', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await button(page, 'Map').click();
  await type(page, 'n');
  await isIn(page, 'The Harbour');
  await page.goto('/');
  await page.locator('#lighthouse').click();
  await settled(page);
  await page.locator('.next input').fill('Ada');
  await page.keyboard.press('Enter');
  for (const label of ['Ok', 'North']) await button(page, label).click();
  await isIn(page, await page.locator('.leaf h2').innerText());
  assert.equal(await page.locator('.room').count(), 2);
});

test('a map that was left open waits for a game that has one', async (t) => {
  const page = await explore(t, 's');
  await drop(page, fixture('tongues/story.z5'));
  await page.locator('.book').getByText('Une épée').waitFor();
  assert.ok(await page.locator('.map').isHidden());
  await drop(page, fixture('manor/story.z5'));
  await isIn(page, 'Yard');
});

test('the whole map is fitted again to a larger pane', async (t) => {
  const page = await explore(t, 's', 'n', 'e', 'e', 'xyzzy');
  await isIn(page, '<b>Tower');
  await page.setViewportSize({ width: 920, height: 700 });
  await button(page, 'Show the whole map').click();
  const width = async () => (await room(page, 'Hall').boundingBox()).width;
  const before = await width();
  await button(page, 'Enlarge').click();
  await page.evaluate(() => new Promise((it) => requestAnimationFrame(() => setTimeout(it))));
  assert.ok((await width()) > before);
});

test('choosing a room walks there, asks before it guesses, and stops at a step that leads elsewhere', async (t) => {
  const page = await explore(t, 'up', 'down', 's', 'n', 'up');
  await room(page, 'Yard').click();
  await isIn(page, 'Yard');
  assert.match(await storyText(page), />down\s.*>south\s+Yard\s+>?$/s);

  await type(page, 'n', 'e');
  await button(page, 'List').click();
  await button(page, 'Yard').click();
  await page.getByText('The way to Yard has a gap: no way from here to Hall is known.').waitFor();
  await button(page, 'Try the way back').click();
  await page
    .locator('.book p', { hasText: /^Yard$/ })
    .nth(2)
    .waitFor();
  assert.match(await storyText(page), />e\s+Maze\s+>west\s+Hall\s+>south\s+Yard\s+>?$/);

  // This way waits for a key before it leads anywhere.
  const held = await explore(t, 'pause', '', 'n');
  await room(held, 'Yard').click();
  await held.getByText('so the walk to Yard has stopped').waitFor();
  assert.match(await storyText(held), />n\s+Hall\s+>pause\s+Wait for it.\s+Continue$/);
});

test('it opens with all its rooms in sight, if they fit', async (t) => {
  const page = await openStory(rig, t, fixture('manor/story.z5'), {
    viewport: { width: 1300, height: 700 },
  });
  await type(page, 's', 'n', 'up', 'down', 'e', 'e');
  await button(page, 'Map').click();
  await isIn(page, 'Maze (2)');
  await page.waitForTimeout(100);
  const pane = await page.locator('.map > svg').boundingBox();
  for (const it of await page.locator('.room').all()) {
    const { x, width } = await it.boundingBox();
    assert.ok(x >= pane.x && x + width <= pane.x + pane.width);
  }
});

test('in Zork I, the way back from the kitchen is found by trying', needsStories, async (t) => {
  const page = await openStory(rig, t, thirdParty('games/zork1.z3'));
  await button(page, 'Map').click();
  await enter(page, 'n', 'n', 'u', 'd', 's', 'e', 'open window', 'enter window');
  await room(page, 'Up a Tree').click();
  await page.getByText('no way from here to Behind House is known').waitFor();
  await button(page, 'Try the way back').click();
  await isIn(page, 'Up a Tree');
});
