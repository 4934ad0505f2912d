// Which games get an earlier build's moves. The rule is in docs/playing.md.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  button,
  drop,
  fromMenu,
  linkTo,
  listBranches,
  openStory,
  restore,
  saveAs,
  settled,
  storyText,
  type,
  useBrowser,
  withoutCount,
} from '../support/browser.js';
import { fixture, needsStories, reissued, scratch, thirdParty } from '../support/files.js';
import { dumpDatabase, stored, untilStored } from '../support/storage.js';

const rig = await useBrowser();
const story = (name) => readFileSync(fixture(`${name}/story.z5`));
const notice = async (page) =>
  withoutCount((await page.getByRole('alert').allTextContents()).join(''));
const place = (page) => page.locator('.top').innerText();
rig.site.set('/host.html', '<script src="triptych.js" data-story="game"></script>');

function save(t, name, bytes) {
  const path = join(scratch(t), name);
  writeFileSync(path, bytes);
  return path;
}

async function visit(page, address) {
  await dumpDatabase(page);
  await page.goto(address);
  await settled(page);
}

test('a corrected build follows a SAVE and its RESTORE, and lists a save that no longer fits', async (t) => {
  rig.site.set('/game', story('cellar'));
  const page = await rig.open(t, '/host.html');
  await settled(page);
  await saveAs(page, 'Elsewhere');
  await button(page, 'Undo').click();
  await type(page, 'take die');
  await saveAs(page, 'With the die');
  await type(page, 'eat die');
  await restore(page, 'With the die');
  await type(page, 'n');
  rig.site.set('/game', story('cellar-v2'));
  await visit(page, '/host.html');
  assert.match(await notice(page), /Moves replayed: 5\.$/);
  assert.match(await place(page), /Kitchen/);

  await type(page, 'restore');
  const unfit = page.locator('.panel li', { hasText: 'Elsewhere' });
  assert.ok(await unfit.getByRole('button').isDisabled());
  assert.match(await unfit.locator('small').innerText(), /another build of this one/);
  await page.locator('.panel').getByRole('button', { name: 'With the die' }).click();
  await type(page, 'i', 'x lamp');
  assert.match(await storyText(page), /bone die[^>]*>x lamp\s+A dented lamp, smelling/);
});

for (const [how, html] of [
  [
    'each as story.z5 in its own folder',
    '<script src="../triptych.js" data-story="story.z5"></script>',
  ],
  [
    'as bytes',
    `<script src="../triptych.js"></script><triptych-player></triptych-player><script>fetch('story.z5')
      .then((it) => it.arrayBuffer()).then((it) => document.querySelector('triptych-player').load(it))</script>`,
  ],
]) {
  for (const games of [
    ['moon-base', 'pirate-cove'],
    ['manor', 'tongues'],
  ]) {
    test(`${games.join(' and ')} are unrelated when served ${how}`, async (t) => {
      for (const name of games)
        rig.site.set(`/${name}/index.html`, html).set(`/${name}/story.z5`, story(name));
      const page = await rig.open(t, `/${games[0]}/`);
      await settled(page);
      await type(page, 'look', 'n');
      await visit(page, `/${games[1]}/`);
      assert.equal(await notice(page), '');
      assert.equal(await page.locator('p.command').count(), 0);
    });
  }
}

async function assertFirstResumes(t, first, second, moves = 2) {
  const page = await rig.open(t);
  for (const [file, commands] of [
    [first, ['no', 'look']],
    [second, ['no', 'look', 'e', 'look']],
    [first, []],
  ]) {
    await page.goto('/');
    await drop(page, file);
    await settled(page);
    await type(page, ...commands);
    await dumpDatabase(page);
  }
  assert.equal(await notice(page), `Resumed where you left off, after move ${moves}.`);
}

test('a build that has been played resumes after another of its title has', (t) =>
  assertFirstResumes(t, fixture('cellar/story.z5'), fixture('cellar-v2/story.z5')));

test('so does Adventure, compiled for two versions', needsStories, (t) =>
  // Adventure does not count “no” as a move.
  assertFirstResumes(t, thirdParty('games/advent.z3'), thirdParty('games/advent.z4'), 1),
);

test('a file with another name and the same banner is offered the moves', async (t) => {
  const page = await rig.open(t);
  await drop(page, save(t, 'cellar.z5', story('cellar')));
  await settled(page);
  await type(page, 'x lamp', 'n');
  await drop(page, save(t, 'cellar-v2.z5', story('cellar-v2')));
  await button(page, 'Replay my moves on it').click();
  await page.locator('.changes ins', { hasText: 'smelling' }).waitFor();
});

test('all eight moves are compared after going back to the first', async (t) => {
  const page = await rig.open(t);
  const dropBuild = (bytes) => drop(page, save(t, 'cellar.z5', bytes));
  await dropBuild(story('cellar'));
  await settled(page);
  await type(page, 'x lamp', 'n', 's', 'take lamp', 'd', 'look', 'wait', 'open door');
  await dropBuild(story('cellar-v2'));
  await page.locator('.changes li header', { hasText: 'x lamp' }).getByRole('button').click();
  await dropBuild(reissued(story('cellar')));
  await page.getByText('Moves replayed on the new build: 8.').waitFor();
  await page.locator('.changes ins', { hasText: 'lokced' }).waitFor();
});

test('a click at a key wait is carried over as the click', async (t) => {
  const canvas = readFileSync(fixture('canvas/story.z6'));
  rig.site.set('/game', canvas);
  const page = await rig.open(t, '/host.html');
  await settled(page);
  await type(page, 'free', 'key');
  const { x, y, width, height } = await page.locator('.story canvas').boundingBox();
  await page.mouse.click(x + 0.75 * width, y + 0.75 * height);
  await settled(page);
  await type(page, 'header');
  const before = await page.locator('.book').textContent();
  assert.match(before, /Key 254 at/);
  rig.site.set('/game', reissued(canvas));
  await visit(page, '/host.html');
  assert.match(await notice(page), /Moves replayed: 4\.$/);
  assert.equal(await page.locator('.book').textContent(), before);
});

test('a link that has a file’s name for a title may be followed on a corrected build', async (t) => {
  const page = await openStory(rig, t, save(t, 'cellar.z5', story('cellar')));
  await type(page, 'n');
  const link = (await linkTo(page)).replace('title=The+Cellar+Door', 'title=cellar');
  rig.site.set('/cellar.z5', story('cellar-v2'));
  const reader = await rig.open(t, link);
  await reader.getByRole('button', { name: /follow/i }).click();
  await reader.locator('.top', { hasText: 'Kitchen' }).waitFor();
  assert.equal((await listBranches(reader)).length, 1);
});

test('a replay that is interrupted starts again', async (t) => {
  rig.site.set('/game', story('cellar'));
  const page = await rig.open(t, '/host.html');
  await settled(page);
  await type(page, 'look', 'wait', 'n');
  await dumpDatabase(page);
  rig.site.set('/game', story('cellar-v2'));
  await page.addInitScript(() => {
    // Each step takes a whole slice, and the player is taken off the page in the second move.
    let [time, steps] = [0, 0];
    performance.now = () => {
      const player = document.querySelector('triptych-player');
      if (player?.shadowRoot.querySelector('.panes').inert && ++steps === 9) {
        player.remove();
        setTimeout(() => document.body.append(player), 200);
      }
      return (time += 20);
    };
  });
  await page.reload();
  await page.getByText('Moves replayed: 3.').waitFor();
  await page.locator('.top', { hasText: 'Kitchen' }).waitFor();
});

test('a build with a branch stays on the shelf, even if it was left at its beginning', async (t) => {
  const page = await rig.open(t);
  await drop(page, save(t, 'cellar.z5', story('cellar')));
  await settled(page);
  await type(page, 'n');
  await fromMenu(page, 'Start over');
  await dumpDatabase(page);
  await page.reload();
  await settled(page);
  await drop(page, save(t, 'cellar.z5', story('cellar-v2')));
  await untilStored(page, ({ card }) => card.length === 2);
  await type(page, 'x lamp');
  assert.equal((await stored(page)).card.length, 2);
});

test('a build keeps its address when it is played from a dropped file', async (t) => {
  const file = save(t, 'kept.z5', story('cellar'));
  const page = await openStory(rig, t, file);
  await type(page, 'n');
  await page.goto('/');
  await drop(page, file);
  await settled(page);
  await type(page, 's');
  rig.site.set('/kept.z5', story('cellar-v2'));
  await visit(page, '/?story=kept.z5');
  assert.match(await notice(page), /Moves replayed: 2\.$/);
});
