// Timers, polls and resizes, and a story that never stops calling Glk.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { engine } from '../../api/engine.js';
import { assemble } from '../support/assemble.js';
import { fixture } from '../support/files.js';
import { advance, start, startPlaythrough } from '../support/play.js';

const story = (name) => fixture(`events/${name}.ulx`);
const timerOf = (game) => game.state().requests.find((it) => it.type === 'timer');
const [KEY, TICK] = [{ type: 'key', key: 'a' }, { type: 'tick' }];

test('a Glk timer keeps its serial through keys, resizes and ticks (Glk §4.4)', async () => {
  const { game, send } = await startPlaythrough(story('timer'));
  const timer = timerOf(game);
  assert.equal(timer.milliseconds, 1000);
  for (const [input, text] of [
    [KEY, 'key '],
    [{ type: 'resize', columns: 50, rows: 20 }, 'ARRANGE '],
    [TICK, 'TICK '],
  ])
    assert.deepEqual([send(input).text, timerOf(game)], [text, timer]);
});

test('starting over and going back each give a timer a new serial', async () => {
  const { game, send } = await startPlaythrough(story('timer'));
  const serials = new Set([timerOf(game).serial]);
  for (const jump of [() => game.startOver(), () => game.undo(), () => game.undo()]) {
    send(KEY);
    jump();
    advance(game);
    serials.add(timerOf(game).serial);
  }
  assert.equal(serials.size, 4);
});

test('each timed read of the Z-machine has a serial of its own', async () => {
  // `read_char 1 10 routine -> g0`, and a jump back to it. The routine, at 0x510, is `rfalse`.
  const code = 'f6 53 01 0a 0144 10 8c fff8 0000 0000 0000 00 b1';
  const { game, send } = await startPlaythrough(assemble({ code }));
  const first = timerOf(game);
  assert.equal(first.milliseconds, 1000);
  for (const input of [TICK, { type: 'resize', columns: 50, rows: 20 }]) {
    send(input);
    assert.deepEqual(timerOf(game), first);
  }
  send(KEY);
  assert.notEqual(timerOf(game).serial, first.serial);
});

test('the documented wait has a timeout, and neither a serial nor a window', async () => {
  assert.deepEqual((await start(story('timer'))).opening.wait, { type: 'key', timeout: 1000 });
});

test('a story that asks only for a tick waits for an event', async () => {
  const { opening, send } = await start(story('sleep'));
  assert.deepEqual(opening.wait, { type: 'event', timeout: 50 });
  assert.equal(send(TICK).text, 'Awake.\n');
});

test('a story that polls until its timer of 50 ms gets the tick, and no sooner', async () => {
  for (const begin of [start, startPlaythrough]) {
    const { send } = await begin(fixture('glk/story.ulx'));
    const before = Date.now();
    assert.match(send('pause').text, /Done/);
    assert.ok(Date.now() - before >= 50);
  }
});

test('glk_select_poll returns at once, however often it is called (Glk §4)', async () => {
  for (const { opening } of [
    await start(story('poll')),
    await start(story('poll'), { seed: 1 }),
    await startPlaythrough(story('poll')),
  ])
    assert.deepEqual([opening.text, opening.wait.type], ['done, with 0 ticks\n', 'ended']);
});

test('a replay gives the ticks of a story that polls at the same polls', async (t) => {
  // The story's timer is a minute, and each reading of this clock is forty seconds later.
  let now = 0;
  const clock = t.mock.method(Date, 'now', () => (now += 40_000));
  const { game, opening } = await startPlaythrough(story('poll'));
  assert.match(opening.text, /with [1-9]\d* ticks/);
  clock.mock.restore();
  const other = await startPlaythrough(story('poll'), {}, (it) => {
    const replay = it.replay();
    replay.start(game.replay().route(), 'new-build');
    while (!replay.playSome());
    replay.finish(false);
  });
  assert.equal(other.opening.text, opening.text);
});

test('a change of height alone is an arrangement event (Glk §4.5)', async () => {
  for (const begin of [start, startPlaythrough]) {
    const { send, opening } = await begin(story('arrange'), { columns: 80, rows: 20 });
    const { text } = send({ type: 'resize', columns: 80, rows: 30 });
    // The window has half the height, and a cell is 8 by 20 pixels.
    assert.deepEqual([opening.text, text], ['size 640x200;\n', 'size 640x300;\n']);
  }
});

test('a story with a graphics window takes lines on both sides of a resize', async () => {
  const { game, send } = await startPlaythrough(story('stuck'));
  assert.match(send('one').text, /Heard/);
  game.input({ type: 'resize', columns: 40, rows: 30 });
  assert.equal(advance(game).wait.type, 'line');
  assert.match(send('two').text, /Heard/);
});

test('opening and closing windows for ever takes short steps and no more memory', async () => {
  const { loadWithHistory, memory } = await engine('glulx');
  const game = loadWithHistory(readFileSync(story('window-loop')));
  advance(game);
  game.input({ type: 'line', text: 'go' });
  const timeSteps = (length) =>
    Array.from({ length }, () => {
      const before = performance.now();
      assert.equal(game.step().state.type, 'busy');
      return performance.now() - before;
    });
  timeSteps(50);
  const size = memory.buffer.byteLength;
  // The quickest is the one that other processes have disturbed least.
  const quickest = Math.min(...timeSteps(500).slice(-100));
  assert.ok(quickest < 10, `${quickest} ms`);
  assert.equal(memory.buffer.byteLength, size);
});
