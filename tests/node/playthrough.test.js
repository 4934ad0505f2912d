// Histories through the WebAssembly. Their logic is tested in crates/history.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  SAMPLE,
  SAMPLE_WALKTHROUGH,
  SAMPLE_WIN,
  fixture,
  lines,
  needsStories,
  thirdParty,
} from '../support/files.js';
import { blocksOf, resumed, start, startPlaythrough } from '../support/play.js';

const SCREEN = fixture('screen/story.z5');

async function walkThrough(story, commands, options) {
  const { game, send } = await startPlaythrough(story, options);
  const replies = commands.map((command) => send(command).text);
  return { game, replies };
}

for (const file of ['story.z5', 'story.ulx']) {
  test(`a late banner is given for the turn that prints it, in ${file}`, async () => {
    const { game, send } = await startPlaythrough(fixture(`late-banner/${file}`));
    const described = () => [game.info, game.build('key')];
    const before = described();
    assert.deepEqual([game.info.title, game.lateBanner()], ['', undefined]);
    send('version');
    assert.equal(game.lateBanner(), undefined);
    send('wake');
    assert.deepEqual(game.lateBanner(), ['The Late Train', 'Ada Byron']);
    assert.deepEqual(described(), before);
    send('look');
    assert.equal(game.lateBanner(), undefined);
  });
}

test('a drawing at the top of the screen is not taken for a place', async () => {
  const { game, send } = await startPlaythrough(SCREEN);
  const placeAfter = (command) => (send(command), game.current().moment.place);
  assert.deepEqual(['lines', 'status'].map(placeAfter), ['', 'Hall']);
});

test('two stories with one release, serial and checksum have different keys', async () => {
  const patched = readFileSync(SAMPLE);
  const unusedGlobal = patched.readUInt16BE(0x0c) + 400;
  const original = Buffer.from(patched);
  original[unusedGlobal]++;
  patched[unusedGlobal + 1]++;
  const [one, other] = await Promise.all([original, patched].map((it) => startPlaythrough(it)));
  assert.equal(one.game.info.id, other.game.info.id);
  assert.notEqual(one.game.key(), other.game.key());
});

for (const [story, frotzSeed] of [
  ['zork1.z3', 12],
  ['advent.z5', 1],
  ['snacktime.z8', 1],
]) {
  test(`${story} plays the same when resumed every few moves`, needsStories, async () => {
    const path = thirdParty(`games/${story}`);
    const straight = await start(path, { frotzSeed });
    let expected = straight.opening;
    let kept = await startPlaythrough(path, { frotzSeed });
    const commands = lines(thirdParty(`walkthroughs/${story.split('.')[0]}.txt`));
    for (const [move, command] of commands.entries()) {
      const input = expected.wait.type === 'key' ? { type: 'key', key: 'Enter' } : command;
      expected = straight.send(input);
      assert.deepEqual(kept.send(input).updates, expected.updates);
      if (move % 7 > 0) continue;
      const { game } = kept;
      kept = await resumed(path, game);
      game.free();
    }
  });
}

test('Zork I’s walkthrough is kept in under 1 MB', needsStories, async () => {
  const commands = lines(thirdParty('walkthroughs/zork1.txt'));
  const { game, replies } = await walkThrough(thirdParty('games/zork1.z3'), commands, {
    frotzSeed: 12,
  });
  assert.match(replies.at(-1), /Your score is 350/);
  const size = Buffer.concat(blocksOf(game)).length;
  assert.ok(size < 1e6, `${size} bytes`);
});

test('a story that is watched for a breakpoint plays as one that is not', async () => {
  const texts = [];
  for (const breakpoints of [[], [0]]) {
    const watch = (game) => game.setBreakpoints(Uint32Array.from(breakpoints));
    const { send, opening } = await startPlaythrough(SAMPLE, { seed: 1 }, watch);
    texts.push([opening, ...SAMPLE_WALKTHROUGH.map(send)].map(({ text }) => text).join(''));
  }
  assert.ok(texts[0].includes(SAMPLE_WIN));
  assert.equal(texts[1], texts[0]);
});

test('in a transcript, a quotation comes before the prompt, as on the screen', async () => {
  const { game } = await walkThrough(SCREEN, ['epigraph', 'n']);
  const text = game
    .transcript()
    .map((it) => it.text)
    .join('');
  assert.match(text, /^>epigraph\n[^>]*Last\s*\n>n\nEh\?/);
});
