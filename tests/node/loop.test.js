// The shell's loop, with a game whose steps are scripted.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { failure } from '../../api/errors.js';
import { SLICE_MS, during, within } from '../../www/lifetime.js';
import { GameLoop } from '../../www/player/game/loop.js';

/** The game takes `steps` steps to answer each input. `events` lists what has been done. */
function start(t, { steps = 1, draw = () => {}, rest = () => {} } = {}) {
  const [events, lifetime] = [[], new AbortController()];
  t.after(() => lifetime.abort());
  let left = steps;
  const game = {
    isBusy: () => left > 0,
    isPaused: () => false,
    state: () => (left > 0 ? { type: 'busy' } : { type: 'waiting', requests: [] }),
    step() {
      if (events.at(-1) !== 'step') events.push('step');
      left--;
      if (events.includes('bad')) throw ((left = 0), failure('fault', 'Broken.'));
      return { updates: [], state: game.state() };
    },
  };
  const loop = new GameLoop(game, lifetime.signal, {
    draw,
    fault: (error) => events.push(error.message),
    rest,
  });
  const give = (name) =>
    loop.add({
      when: ({ type }) => (type === 'waiting' ? 'now' : 'later'),
      run: () => void (events.push(name), (left = steps)),
    });
  const idle = () =>
    loop.add({ when: ({ type }) => (type === 'busy' ? 'later' : 'now'), run: () => {} });
  return { events, lifetime, loop, give, idle };
}

test('inputs that come while the game is busy are given in order, a turn at a time', async (t) => {
  const { events, give, idle } = start(t, { steps: 3 });
  await Promise.all([give('a'), give('b'), idle()]);
  assert.deepEqual(events, ['step', 'a', 'step', 'b', 'step']);
});

test('nothing is given or stepped while a step waits to be drawn', async (t) => {
  const drawings = [];
  const { events, give } = start(t, { draw: () => new Promise((it) => drawings.push(it)) });
  const given = give('a');
  await delay(5);
  assert.deepEqual(events, ['step']);
  drawings[0]();
  await given;
  assert.deepEqual(events.slice(0, 2), ['step', 'a']);
});

test('a task that does not fit lets later ones by, and one that never will is dropped', async (t) => {
  const { events, loop, give } = start(t);
  let verdict = 'later';
  const waiting = loop.add({ when: () => verdict, run: () => events.push('waited') });
  loop.add({ when: () => 'never', run: () => events.push('dropped') });
  await give('a');
  verdict = 'now';
  await Promise.all([waiting, give('b')]);
  assert.deepEqual(
    events.filter((it) => it !== 'step'),
    ['a', 'waited', 'b'],
  );
});

test('the game runs only when nobody holds it, and a release counts once', async (t) => {
  const { events, loop, give } = start(t);
  const [first, second] = [loop.pause(), loop.pause()];
  const given = give('a');
  first();
  first();
  await loop.add({ run: () => events.push('jump'), ignoresPause: true });
  await delay(5);
  assert.deepEqual(events, ['jump']);
  second();
  await given;
  assert.deepEqual(events.slice(0, 3), ['jump', 'step', 'a']);
});

test('a game that never waits leaves time for the page, and stops with its lifetime', async (t) => {
  let drawn = 0;
  const { lifetime } = start(t, { steps: Infinity, draw: () => drawn++ });
  await delay(1);
  lifetime.abort();
  const count = drawn;
  await delay(30);
  assert.ok(count > 0);
  assert.equal(drawn, count);
});

test('after a slow turn the loop is idle at once, unless an input is still queued', async (t) => {
  const rests = [];
  const { give } = start(t, {
    draw: () => delay(2 * SLICE_MS),
    rest: ({ isIdle }) => rests.push(isIdle),
  });
  await give('a');
  assert.deepEqual(rests, [false]);
  while (rests.length < 2) await delay(1);
  assert.deepEqual(rests, [false, true]);
});

test('a refused input and a fault are each told, and the loop goes on', async (t) => {
  const { events, loop, give, idle } = start(t);
  const refuse = () => assert.fail('Refused.');
  await assert.rejects(loop.add({ run: refuse }), /Refused/);
  await Promise.all([give('bad'), idle()]);
  assert.deepEqual(events, ['step', 'bad', 'step', 'Broken.']);
});

test('what follows a wait is not done once an outer lifetime has ended', async () => {
  const [outer, done] = [new AbortController(), []];
  const { signal } = within(outer.signal);
  await during(signal, delay(1)).then(() => done.push('in time'));
  during(signal, delay(1)).then(() => done.push('late'));
  outer.abort();
  await delay(10);
  assert.deepEqual(done, ['in time']);
});
