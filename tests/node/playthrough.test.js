// What a history keeps, and what it makes of a damaged one.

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
import { advance, start, startPlaythrough } from '../support/play.js';

const SCREEN = fixture('screen/story.z5');
const movesOf = (game) => game.standing().here.moves;

async function walkThrough(story, commands, options) {
  const { game, send } = await startPlaythrough(story, options);
  const replies = commands.map((command) => send(command).text);
  return { game, replies };
}

test('ticks are no moves, and an hour of them is kept as little as two a minute', async () => {
  const { game, send } = await startPlaythrough(SCREEN);
  send('clock');
  const before = game.log().length;
  let moments = 0;
  for (let ticks = 0, last = game.standing().here.id; ticks < 36_000; ticks++) {
    send({ type: 'tick' });
    if (last !== (last = game.standing().here.id)) moments++;
  }
  assert.deepEqual([moments, movesOf(game), game.transcript().length], [120, 1, 2]);
  assert.ok(game.log().length - before < 50_000);
  assert.ok(game.link().length < 100);
  game.undo();
  assert.equal(advance(game).wait.type, 'line');
});

test('a game that was only looked at has nothing to keep', async () => {
  const { game, send } = await startPlaythrough(SAMPLE);
  assert.equal(game.takeUnsaved().length, 0);
  send('w');
  assert.deepEqual(game.takeUnsaved(), game.log());
});

test('a drawing at the top of the screen is not taken for a place', async () => {
  const { game, send } = await startPlaythrough(SCREEN);
  const placeAfter = (command) => (send(command), game.standing().here.place);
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

test('a log that is cut or spoilt anywhere resumes at a turn that was played', async () => {
  const commands = SAMPLE_WALKTHROUGH.slice(0, 5);
  const { game: original, replies } = await walkThrough(SAMPLE, commands);
  const log = original.log();
  const reached = new Set();
  for (let at = 0; at < log.length; at += 23) {
    const spoilt = log.with(at, log[at] ^ 0x10);
    for (const damaged of [log.subarray(0, at), spoilt]) {
      const { game, send } = await startPlaythrough(SAMPLE, {}, (it) => {
        const isWhole = it.read(damaged);
        assert.ok(damaged !== spoilt || !isWhole, `a change at ${at} went unnoticed`);
        it.resume();
      });
      const moves = movesOf(game);
      reached.add(moves);
      if (moves < commands.length) assert.equal(send(commands[moves]).text, replies[moves]);
      game.free();
    }
  }
  assert.deepEqual([...reached].sort(), [0, 1, 2, 3, 4, 5]);
});

test('a link that the game no longer follows stops where they part, and says so', async () => {
  const { game } = await walkThrough(SCREEN, ['n', 'q', 'n', 'n']);
  const { game: other } = await startPlaythrough(fixture('saves/story.z5'));
  other.follow(game.link());
  assert.throws(() => {
    while (!other.replay());
  }, /does not fit this game after move 2/);
  other.undo();
  assert.equal(advance(other).wait.type, 'line');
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
    let resumed = await startPlaythrough(path, { frotzSeed });
    const commands = lines(thirdParty(`walkthroughs/${story.split('.')[0]}.txt`));
    for (const [move, command] of commands.entries()) {
      const input = expected.wait.type === 'key' ? { type: 'key', key: 'Enter' } : command;
      expected = straight.send(input);
      assert.deepEqual(resumed.send(input).updates, expected.updates);
      if (move % 7 > 0) continue;
      const log = resumed.game.log();
      resumed.game.free();
      resumed = await startPlaythrough(path, {}, (it) => it.read(log) && it.resume());
    }
  });
}

test('Zork I’s walkthrough is kept in under 1 MB', needsStories, async () => {
  const commands = lines(thirdParty('walkthroughs/zork1.txt'));
  const { game, replies } = await walkThrough(thirdParty('games/zork1.z3'), commands, {
    frotzSeed: 12,
  });
  assert.match(replies.at(-1), /Your score is 350/);
  assert.ok(game.log().length < 1e6, `${game.log().length} bytes`);
});

test('a story that is watched for a breakpoint plays as one that is not', async () => {
  const texts = [];
  for (const breakpoints of [[], [0]]) {
    const watch = (game) => game.watch(Uint32Array.from(breakpoints));
    const { send, opening } = await startPlaythrough(SAMPLE, { seed: 1 }, watch);
    texts.push([opening, ...SAMPLE_WALKTHROUGH.map(send)].map(({ text }) => text).join(''));
  }
  assert.ok(texts[0].includes(SAMPLE_WIN));
  assert.equal(texts[1], texts[0]);
});

test('a history that only a link has made can be imported', async () => {
  const { game } = await walkThrough(SAMPLE, SAMPLE_WALKTHROUGH.slice(0, 2));
  const followed = await startPlaythrough(SAMPLE, {}, (it) => {
    it.follow(game.link());
    while (!it.replay());
  });
  const imported = await startPlaythrough(SAMPLE, {}, (it) => it.import(followed.game.log()));
  assert.equal(imported.game.standing().here.id, game.standing().here.id);
});

test('a history that is refused leaves nothing of itself behind', async () => {
  const { game: foreign } = await walkThrough(SCREEN, ['n', 'n']);
  const { game, send } = await startPlaythrough(SAMPLE);
  send('w');
  const own = game.log();
  assert.throws(() => game.import(foreign.log()), { code: 'damaged' });
  assert.deepEqual(game.log(), own);
  assert.match(send('take pear').text, /Taken|pear/);
  assert.equal(game.ways().length, 1);
});

test('in a transcript, a quotation comes before the prompt, as on the screen', async () => {
  const { game } = await walkThrough(SCREEN, ['epigraph', 'n']);
  const text = game
    .transcript()
    .map((it) => it.text)
    .join('');
  assert.match(text, /^>epigraph\n[^>]*Last\s*\n>n\nEh\?/);
});
