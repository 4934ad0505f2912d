// A site corrects its game between two of a reader's visits.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  button,
  linkTo,
  settled,
  storyText,
  type,
  useBrowser,
  withoutCount,
} from '../support/browser.js';
import { SAMPLE, fixture, reissued } from '../support/files.js';
import { dumpDatabase } from '../support/storage.js';

const rig = await useBrowser();

const DRAFT = `adventure: Draft
language: en
room hall: The hall
> A cold hall, with doors on every side.
exit north: yard
room yard: The yard
> Grass.
exit east: shed
room shed: The shed
> Tools.
exit west: yard
room pond: The pond
> Frogs.`;

/** `revisit` puts other contents at the game's address, and comes back to the page. */
async function visit(t, contents) {
  rig.site.set('/host.html', '<script src="triptych.js" data-story="game"></script>');
  rig.site.set('/game', contents);
  const page = await rig.open(t, '/host.html');
  await settled(page);
  const revisit = async (newer) => {
    await dumpDatabase(page);
    rig.site.set('/game', newer);
    await page.reload();
    await settled(page);
    return page
      .getByRole('alert')
      .allTextContents()
      .then((all) => all.join(''))
      .then(withoutCount);
  };
  return { page, revisit };
}

async function walkToShed(t) {
  const visited = await visit(t, DRAFT);
  for (const label of ['North', 'East']) await button(visited.page, label).click();
  return visited;
}

test('the reader’s moves are played again, once, up to where they were', async (t) => {
  const { page, revisit } = await visit(t, readFileSync(SAMPLE));
  await type(page, 'west', 'take pear', 'east', 'north', 'east');
  await button(page, 'Undo').click();
  const notice = await revisit(reissued(readFileSync(SAMPLE)));
  assert.equal(notice, 'This game has changed since you played it. Moves replayed: 5.');
  assert.match(await storyText(page), /linseed oil.*>north[^>]*>$/s);
  assert.doesNotMatch(await revisit(reissued(readFileSync(SAMPLE))), /changed/);
  await type(page, 'give pear to fisherman');
  assert.match(await storyText(page), /Have the bucket/);
});

test('with the same luck', async (t) => {
  const story = fixture('saves/story.z5');
  const { page, revisit } = await visit(t, readFileSync(story));
  await type(page, 'n', 'n');
  const before = await storyText(page);
  assert.match(await revisit(reissued(readFileSync(story))), /Moves replayed: 2/);
  assert.equal(await storyText(page), before);
});

test('which also chooses the opening', async (t) => {
  const story = fixture('lots/story.z5');
  const { page, revisit } = await visit(t, readFileSync(story));
  await type(page, 'again');
  assert.match(await revisit(reissued(readFileSync(story))), /Moves replayed: 1/);
});

test('a reader is told if a move no longer fits', async (t) => {
  const { page, revisit } = await walkToShed(t);
  assert.match(
    await revisit(DRAFT.replace('east: shed', 'west: shed')),
    /replayed: 1\. It stopped before “East”\. Moves left: 1\. You had left off at “The shed”\.$/,
  );
  assert.equal(await page.locator('.leaf h2').textContent(), 'The yard');
});

test('or leads elsewhere, and the earlier build still has its game', async (t) => {
  const { page, revisit } = await walkToShed(t);
  const notice = await revisit(DRAFT.replace('east: shed', 'east: pond'));
  assert.match(notice, /replayed: 2\. You had left off at “The shed”\.$/);
  await revisit(DRAFT);
  assert.equal(await page.locator('.leaf h2').textContent(), 'The shed');
});

test('a build that has been played resumes, whatever was done in another since', async (t) => {
  const { page, revisit } = await walkToShed(t);
  const next = DRAFT.replace('Grass', 'Mud');
  assert.match(await revisit(next), /replayed: 2/);
  await button(page, 'West').click();
  assert.equal(await revisit(DRAFT), 'Resumed where you left off, after move 2.');
  assert.equal(await page.locator('.leaf h2').textContent(), 'The shed');
  assert.equal(await revisit(next), 'Resumed where you left off, after move 3.');
});

const BROKEN = DRAFT.replace('east: shed', 'down: pond').replace('> Frogs.', '$&\nexit up: yard');
const MENDED = DRAFT.replace('Tools', 'Spades').replace('exit east', 'exit down: pond\n$&');

test('moves that one build cut short are all played on the next', async (t) => {
  const { page, revisit } = await walkToShed(t);
  assert.match(await revisit(BROKEN), /Moves left: 1/);
  assert.match(await revisit(MENDED), /replayed: 2\.$/);
  assert.equal(await page.locator('.leaf h2').textContent(), 'The shed');
  await button(page, 'Undo').click();
  assert.match(await revisit(MENDED.replace('Grass', 'Mud')), /replayed: 2\.$/);
  assert.equal(await page.locator('.leaf h2').textContent(), 'The yard');
});

for (const [change, before, after, greeting] of [
  ['starts to ask for a name', '', '{first name}', 'Tools for .'],
  ['asks for one name more', '{first name}', '{first name} {surname}', 'Tools for North .'],
  ['no longer asks for one', '{first name}', 'all', 'Tools for all.'],
]) {
  test(`no press is taken for a name, nor a name for a press, in a build that ${change}`, async (t) => {
    const build = (name) =>
      DRAFT.replace('Tools', `Tools for ${name}`).replace('side.', 'side, and snow on the floor.');
    const { page, revisit } = await visit(t, build(before));
    const send = (text) =>
      page.locator('triptych-player').evaluate((it, one) => it.send(one), text);
    for (const text of [...(before ? ['North'] : []), 'North', 'East']) await send(text);
    assert.match(await revisit(build(after)), /Moves replayed: \d\.$/);
    assert.equal((await page.locator('.prose').innerText()).trim(), greeting);
  });
}

test('a reader who comes back by a link to the new build has their own game too', async (t) => {
  const friend = await visit(t, MENDED);
  await button(friend.page, 'North').click();
  const link = await linkTo(friend.page);
  const { page } = await walkToShed(t);
  await dumpDatabase(page);
  rig.site.set('/game', MENDED);
  await page.goto('about:blank');
  await page.goto(link);
  await page.getByText('Moves replayed: 2. This is the moment that the link').waitFor();
  await button(page, 'Back to my own game').click();
  await page.locator('.leaf h2', { hasText: 'The shed' }).waitFor();
});

for (const method of ['put', 'getAll']) {
  test(`a first visit at which \`${method}\` fails does not lose the earlier game`, async (t) => {
    const { page, revisit } = await walkToShed(t);
    for (const label of ['West', 'East']) await button(page, label).click();
    await page.addInitScript((name) => {
      if (sessionStorage.hasFailed) return;
      sessionStorage.hasFailed = true;
      const works = IDBObjectStore.prototype[name];
      IDBObjectStore.prototype[name] = () => {
        throw new DOMException('Connection lost', 'UnknownError');
      };
      window.mend = () => (IDBObjectStore.prototype[name] = works);
    }, method);
    await revisit(MENDED);
    if (method === 'put') return assert.match(await revisit(MENDED), /Moves replayed: 4/);
    await page.evaluate('mend()');
    await button(page, 'North').click();
    await button(page, 'Replay my moves on it').click();
    await page.getByText('Moves replayed: 4').waitFor();
  });
}

test('a fault on the way is told, and leaves the reader just before it', async (t) => {
  const { page, revisit } = await walkToShed(t);
  const loop = 'counter a\ncounter b\nwhen a > 0: add 1 to b\nwhen b > 0: add 1 to a\nroom hall';
  const faulty = DRAFT.replace('room hall', loop).replace('exit east', 'on east: add 1 to a\n$&');
  assert.match(await revisit(faulty), /set each other off/);
  assert.equal(await page.locator('.leaf h2').textContent(), 'The yard');
});

test('a game with another title at the same address is another game', async (t) => {
  const { page, revisit } = await walkToShed(t);
  assert.equal(await revisit(DRAFT.replace('Draft', 'Sequel')), '');
  assert.equal(await page.locator('.leaf h2').textContent(), 'The hall');
});

test('a player that keeps nothing starts at the beginning', async (t) => {
  const { page, revisit } = await walkToShed(t);
  rig.site.set(
    '/host.html',
    '<script src="triptych.js" data-story="game" data-storage="none"></script>',
  );
  assert.equal(await revisit(DRAFT.replace('Grass', 'Mud')), '');
  assert.equal(await page.locator('.leaf h2').textContent(), 'The hall');
});
