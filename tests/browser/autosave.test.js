// Tests that no move is lost, whatever becomes of the page, the browser or its storage.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import {
  button,
  downloadWith,
  drop,
  launchOptions,
  openStory,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { colourAt } from '../support/canvas.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { dumpDatabase, fillDatabase, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const COUNTER = fixture('saves/story.z5');
rig.site.set('/sample.z5', readFileSync(SAMPLE));
rig.site.set('/blank.html', '');

const resumed = (scope, moves) =>
  scope.getByText(`Resumed where you left off, after move ${moves}.`).waitFor();
const nothingKept = (scope) => scope.getByText('Nothing is being kept');

async function reload(page) {
  await page.reload();
  await settled(page);
}

test('a reload comes back to the same text, prompt and commands', async (t) => {
  const page = await rig.open(t);
  await drop(page, SAMPLE);
  await settled(page);
  await type(page, 'w', 'take pear');
  const before = await page.locator('.story').innerText();
  await reload(page);
  await resumed(page, 2);
  assert.equal(await page.locator('.story').innerText(), before);
  await page.keyboard.press('ArrowUp');
  assert.equal(await page.locator('.command-line input').inputValue(), 'take pear');
  await type(page, 'i');
  assert.match(await storyText(page), /You have a pear/);
});

test('a reload keeps the random state', async (t) => {
  const page = await openStory(rig, t, COUNTER);
  await type(page, 'n', 'n', 'n');
  const straightThrough = await storyText(page);
  await button(page, 'Undo').click();
  await button(page, 'Undo').click();
  await reload(page);
  assert.doesNotMatch(await storyText(page), /Count 2/);
  await type(page, 'n', 'n');
  assert.equal(await storyText(page), straightThrough);
});

test('a reload keeps the upper window, the colours and a wait for a key', async (t) => {
  const page = await openStory(rig, t, fixture('screen/story.z5'));
  await type(page, 'dark', 'grid', 'key');
  const look = () =>
    page.locator('.story').evaluate((it) => [it.innerText, getComputedStyle(it).backgroundColor]);
  const before = await look();
  await reload(page);
  assert.deepEqual(await look(), before);
  await page.keyboard.press('a');
  await page.locator('.book').getByText('Key 97.').waitFor();
});

test('a reload keeps a version 6 screen', async (t) => {
  const page = await openStory(rig, t, fixture('canvas/story.z6'));
  const blank = await colourAt(page, 550, 340);
  await type(page, 'panel');
  const panel = await colourAt(page, 550, 340);
  assert.notEqual(panel, blank);
  await reload(page);
  assert.equal(await colourAt(page, 550, 340), panel);
  await button(page, 'Undo').click();
  assert.equal(await colourAt(page, 550, 340), blank);
});

test('a reload keeps an adventure, with its reader’s name and bag', async (t) => {
  const page = await rig.open(t);
  await drop(page, fixture('../formats/adventure-1/source.adv'));
  await page.locator('.next input').fill('Zoé');
  await page.keyboard.press('Enter');
  for (const label of ['Ok', 'clé', 'Nord']) await button(page, label).click();
  const screen = () => page.locator('.leaf, .dock').allInnerTexts();
  const before = await screen();
  await reload(page);
  await resumed(page, 4);
  assert.deepEqual(await screen(), before);
  assert.match(before.join(), /La porte.*La clé/s);
});

test('a browser that is killed in mid-game loses no move', async (t) => {
  const profile = scratch(t);
  const launch = () => chromium.launchPersistentContext(profile, launchOptions());
  const doomed = await launch();
  const page = await doomed.newPage();
  await page.goto(`${rig.origin}/index.html`);
  await drop(page, SAMPLE);
  await settled(page);
  await type(page, 'w', 'take pear', 'e');
  // The last move is given time to reach the disk, but nothing is told that the end is near.
  await dumpDatabase(page);
  const session = await doomed.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const closed = doomed.waitForEvent('close');
  // The browser's main process holds the storage. Its helpers end by themselves.
  process.kill(processInfo.find((it) => it.type === 'browser').id, 'SIGKILL');
  await closed;

  const next = await launch();
  try {
    const again = await next.newPage();
    await again.goto(`${rig.origin}/index.html`);
    await again.locator('.shelf .card').click();
    await resumed(again, 3);
    await type(again, 'i');
    assert.match(await storyText(again), /You have a pear/);
  } finally {
    await next.close();
  }
});

test('with a full quota play goes on, and all is kept once there is room', async (t) => {
  const page = await rig.open(t, '/blank.html');
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: rig.origin, quotaSize });
  await setQuota(1);
  await page.goto('/index.html?story=sample.z5');
  await settled(page);
  await type(page, 'w', 'take pear');
  await nothingKept(page).waitFor();
  const exported = await downloadWith(page, 'Download the playthrough');

  await setQuota(1e9);
  await type(page, 'e');
  await nothingKept(page).waitFor({ state: 'hidden' });
  await untilStored(page, ({ card }) => card.length > 0);
  await page.goto('/index.html');
  await page.locator('.card').click();
  await resumed(page, 3);

  const elsewhere = await rig.open(t);
  await drop(elsewhere, exported);
  await elsewhere.getByText('The playthrough has been imported.').waitFor();
  await type(elsewhere, 'i');
  assert.match(await storyText(elsewhere), /You have a pear/);
});

test('with storage blocked the notice stays through moves, and undo still works', async (t) => {
  const page = await rig.open(t, '/blank.html');
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'sessionStorage']) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    }
  });
  await page.goto('/index.html?story=sample.z5');
  await settled(page);
  await type(page, 'w', 'take pear');
  assert.ok(await nothingKept(page).isVisible());
  await button(page, 'Dismiss').click();
  await button(page, 'Undo').click();
  assert.doesNotMatch(await storyText(page), /take pear/);
  await page.getByRole('button', { name: 'Not kept' }).click();
  await button(page, 'Download the playthrough').waitFor();
});

test('a sandboxed frame plays, and says that nothing is kept', async (t) => {
  const html = '<iframe sandbox=allow-scripts src=index.html height=600 width=800></iframe>';
  rig.site.set('/framed.html', html);
  const frame = (await rig.open(t, '/framed.html')).frameLocator('iframe');
  await frame.locator('#sample').click();
  await settled(frame);
  await type(frame, 'w', 'take pear', 'i');
  assert.match(await storyText(frame), /You have a pear/);
  assert.ok(await nothingKept(frame).isVisible());
});

test('two tabs each come back to their own place, and both ways are kept', async (t) => {
  const first = await openStory(rig, t, SAMPLE);
  await type(first, 'look');
  const second = await first.context().newPage();
  await second.goto(first.url());
  await resumed(second, 1);
  for (const [one, other] of [
    ['w', 'n'],
    ['take pear', 'x fisherman'],
  ]) {
    await type(first, one);
    await type(second, other);
  }
  await type(second, 'look');
  for (const [page, moves, absent] of [
    [first, 3, /x fisherman/],
    [second, 4, /take pear/],
  ]) {
    await reload(page);
    await resumed(page, moves);
    assert.doesNotMatch(await storyText(page), absent);
  }
  await button(first, 'History').click();
  await button(first, 'Branches').click();
  assert.match(await first.locator('.ways').innerText(), /Move 4, “look”.*Move 3, “take pear”/s);
});

test('two embeds of one story each come back to their own place', async (t) => {
  rig.site.set('/two.html', '<script src=triptych.js data-story=sample.z5></script>'.repeat(2));
  const page = await rig.open(t, '/two.html');
  const players = [0, 1].map((index) => page.locator('triptych-player').nth(index));
  await Promise.all(players.map(settled));
  await type(players[0], 'w', 'take pear');
  await type(players[1], 'n');
  await page.reload();
  await resumed(players[0], 2);
  await resumed(players[1], 1);
});

async function removeInAnotherTab(page) {
  const other = await page.context().newPage();
  await untilStored(page, ({ card }) => card.length > 0);
  await other.goto('/index.html');
  other.on('dialog', (dialog) => dialog.accept());
  await button(other, 'Remove third-panel').click();
  await other.locator('.card').waitFor({ state: 'detached' });
  return other;
}

test('a game that is removed in another tab stays gone, and its player says so', async (t) => {
  for (const before of [[], ['w', 'take pear']]) {
    const page = await openStory(rig, t, SAMPLE);
    await type(page, ...before);
    await removeInAnotherTab(page);
    await page.getByText('has been removed from the library in another tab').waitFor();
    await type(page, 'e', 'look');
    assert.deepEqual(Object.values(await dumpDatabase(page)).flat(), []);
    await drop(page, SAMPLE);
    await untilStored(page, ({ card }) => card.length > 0);
    assert.equal(await page.locator('p.command').count(), 0);
  }
});

/** Clears storage as the browser does when the reader clears the site's data. */
async function clearStorage(page) {
  await untilStored(page, ({ card, blocks }) => card.length > 0 && blocks.length > 0);
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', {
    origin: rig.origin,
    storageTypes: 'indexeddb',
  });
}

test('a game whose storage is cleared under it is kept again, whole', async (t) => {
  const page = await rig.open(t);
  await drop(page, SAMPLE);
  await settled(page);
  await type(page, 'w', 'take pear');
  await reload(page);
  await clearStorage(page);
  await type(page, 'e');
  await untilStored(page, ({ contents }) => contents.length > 0);
  await reload(page);
  await resumed(page, 3);
  assert.match(await storyText(page), /night guard.*take pear/s);
});

test('so is one that has then been played anew in another tab', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear');
  await reload(page);
  await clearStorage(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await settled(other);
  await type(other, 'n');
  await dumpDatabase(other);

  await type(page, 'e');
  await untilStored(page, ({ blocks }) => blocks.length >= 6);
  await dumpDatabase(page);
  await reload(page);
  await resumed(page, 3);
  assert.match(await storyText(page), /night guard.*take pear/s);
});

test('and so is that of each tab that had it open', async (t) => {
  const first = await openStory(rig, t, SAMPLE);
  await type(first, 'w');
  await dumpDatabase(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await resumed(second, 1);
  // Enough to fill some rows, which are not written again.
  await second.locator('triptych-player').evaluate(async (player) => {
    for (let count = 0; count < 150; count++) await player.send('look');
  });
  await clearStorage(second);
  for (const [page, command] of [
    [first, 'take pear'],
    [second, 'e'],
  ]) {
    await type(page, command);
    await untilStored(page, ({ contents }) => contents.length > 0);
    await dumpDatabase(page);
  }
  await reload(second);
  await resumed(second, 152);
  assert.equal((await storyText(second)).match(/>\s*look/g).length, 150);
});

test('an autosave that cannot be read at first is offered once it can', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear');
  await dumpDatabase(page);
  await failOnce(page, 'index');
  await reload(page);
  await type(page, 'n');
  await button(page, 'Back to my own game').click();
  await page.locator('.book').getByText('take pear').waitFor();
  assert.doesNotMatch(await storyText(page), /The Harbour/);
});

for (const [damage, spoil, moves] of [
  ['cut short', (bytes) => ({ base64: bytes.subarray(0, -60).toString('base64') }), 1],
  ['all zeros', (bytes) => ({ base64: bytes.fill(0).toString('base64') }), 0],
  ['not bytes', () => 'nonsense', 0],
]) {
  test(`an autosave that is ${damage} is set aside, and locks nobody out`, async (t) => {
    const page = await openStory(rig, t, SAMPLE);
    await type(page, 'w', 'take pear');
    const { blocks } = await dumpDatabase(page);
    const row = blocks.at(-1).value;
    row.bytes = spoil(Buffer.from(row.bytes.base64, 'base64'));
    await fillDatabase(page, { blocks });
    await reload(page);
    await page.getByText('Part of the autosave was damaged').waitFor();
    await type(page, 'look');
    await reload(page);
    await resumed(page, moves + 1);
    assert.equal(await page.getByText('damaged').count(), 0);
    const kept = (await dumpDatabase(page)).blocks.find(({ value }) => value.id === row.id);
    assert.deepEqual(kept.value, { ...row, isSetAside: true });
  });
}

/** Has the next read of the index, or of a single block, fail, at the next visit alone. */
function failOnce(page, what) {
  return page.addInitScript((isSingle) => {
    if (sessionStorage.hasFailed) return;
    sessionStorage.hasFailed = true;
    const { getAll } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.getAll = function (range) {
      if (this.name !== 'blocks' || isSingle !== (range.lower[1] === range.upper[1]))
        return getAll.call(this, range);
      IDBObjectStore.prototype.getAll = getAll;
      throw new DOMException('Connection lost', 'UnknownError');
    };
  }, what === 'block');
}

test('a block that cannot be read at one visit does not move the reader’s place', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear');
  await dumpDatabase(page);
  await failOnce(page, 'block');
  await reload(page);
  await nothingKept(page).waitFor();
  await dumpDatabase(page);
  await page.goto('/blank.html');
  await page.goto('/index.html?story=sample.z5');
  await resumed(page, 2);
});

test('an autosave in version 1 that cannot be read at first is offered too', async (t) => {
  const folder = fixture('../formats/release-1');
  rig.site.set('/released.z5', readFileSync(`${folder}/third-panel.z5`));
  const page = await rig.open(t, '/blank.html');
  await fillDatabase(page, JSON.parse(readFileSync(`${folder}/database.json`, 'utf8')));
  await failOnce(page, 'index');
  await page.goto('/index.html?story=released.z5');
  await settled(page);
  await type(page, 'look');
  await button(page, 'Back to my own game').click();
  await page.locator('.book').getByText('linseed oil').first().waitFor();
  await type(page, 'i');
  assert.match(await storyText(page), /You have a bucket with the moon in it.\s+>$/);
});

test('a game that has been removed under its player can still be exported', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'w', 'take pear');
  await removeInAnotherTab(page);
  await button(page, 'History').click();
  const reader = await rig.open(t);
  await drop(reader, await downloadWith(page, 'Export'));
  await reader.locator('.book').getByText('linseed oil').waitFor();
});

test('a story that is resumed keeps its title, and its opening is not run for it', async (t) => {
  const page = await openStory(rig, t, fixture('cellar/story.z5'), { serviceWorkers: 'block' });
  await type(page, 'north');
  const title = await page.title();
  assert.doesNotMatch(title, /^story/);
  await page.route('**/parts/story-*.js', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace('readBanner(){', '$&window.hasRunOpening=true;');
    assert.match(body, /hasRunOpening/);
    await route.fulfill({ response, body });
  });
  await page.reload();
  await settled(page);
  assert.deepEqual(
    [await page.title(), await page.evaluate('window.hasRunOpening')],
    [title, undefined],
  );
});
