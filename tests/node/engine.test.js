// What the shell relies on besides the package's API: a game's state, its handles and the modules.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { engine, instantiate } from '../../api/engine.js';
import { onCrash } from '../../api/guard.js';
import { MODULE_NAMES } from '../../api/machines.js';
import { assemble } from '../support/assemble.js';
import { LIGHTHOUSE, SAMPLE, fixture } from '../support/files.js';
import { advance, blocksOf, startPlaythrough } from '../support/play.js';

const [BUSY, ENDED] = [{ type: 'busy' }, { type: 'ended' }];
const GAMES = {
  story: readFileSync(SAMPLE),
  version6: readFileSync(fixture('canvas/story.z6')),
  glulx: readFileSync(fixture('cellar/story.ulx')),
  adventure: readFileSync(`${LIGHTHOUSE}/en.adv`),
  picture: Buffer.from('DEFINE_BITMAP a 1 1\nRETURN_BITMAP a'),
};

test('calls that come together share one instance, which is made asynchronously', async (t) => {
  const synchronous = t.mock.method(WebAssembly, 'Instance');
  const [one, other] = await Promise.all([engine('version6'), engine('version6')]);
  await instantiate(await import('../../pkg/editor.js'));
  assert.equal(one, other);
  assert.equal(synchronous.mock.callCount(), 0);
});

test('each module plays its own kind of game, and names the module for any other', async () => {
  for (const name of MODULE_NAMES) {
    const { load } = await engine(name);
    for (const [machine, bytes] of Object.entries(GAMES)) {
      if (machine === name || `${machine} ${name}` === 'story version6') load(bytes).free();
      else assert.throws(() => load(bytes), { machine }, `${machine} in ${name}`);
    }
  }
});

test('the module that has every machine plays each kind of game', async () => {
  const { load } = await instantiate(await import('../../pkg/all.js'));
  assert.deepEqual(
    Object.entries(GAMES).map(([name, bytes]) => load(bytes, {}, name).info.kind),
    ['story', 'story', 'story', 'adventure', 'picture'],
  );
});

for (const [name, path] of Object.entries({
  story: fixture('cellar/story.z5'),
  glulx: fixture('cellar/story.ulx'),
})) {
  test(`reading the banner in the module ${name} changes no step`, async () => {
    const { load } = await engine(name);
    const resize = { type: 'resize', columns: 41, rows: 17 };
    for (const inputs of [[], [resize]]) {
      const [read, unread] = [true, false].map((readsBanner) => {
        const game = load(readFileSync(path), { seed: 3, readsBanner });
        inputs.forEach((it) => game.input(it));
        const opening = game.step();
        game.input({ type: 'line', text: 'north' });
        return { title: game.info.title, steps: [opening, game.step()] };
      });
      assert.deepEqual([Boolean(read.title), unread.title], [true, '']);
      assert.deepEqual(read.steps, unread.steps);
    }
  });
}

test('info says what a machine needs of the shell', async () => {
  const { load } = await instantiate(await import('../../pkg/all.js'));
  const needs = (machine) => {
    const { cell, extensions } = load(GAMES[machine], {}, machine).info;
    return [cell, extensions];
  };
  assert.deepEqual(['story', 'glulx', 'adventure'].map(needs), [
    [undefined, { position: '.qzl', data: '.aux' }],
    [
      { width: 8, height: 20 },
      { position: '.glksave', data: '.glkdata' },
    ],
    [undefined, undefined],
  ]);
});

for (const method of ['load', 'loadWithHistory']) {
  test(`after ${method}, the state is the last step’s until that is answered`, async () => {
    const { [method]: load, isSavedPosition } = await engine('story');
    const game = load(GAMES.story);
    assert.deepEqual([game.state(), game.isBusy()], [BUSY, true]);
    const { state } = game.step();
    assert.throws(() => game.input({ type: 'tick' }), { code: 'unexpected-input' });
    assert.deepEqual([game.state(), game.isBusy()], [state, false]);
    game.input({ type: 'line', text: 'save' });
    assert.deepEqual([game.state(), game.isBusy()], [BUSY, true]);
    const saving = game.step().state;
    assert.deepEqual(game.state(), saving);
    assert.ok(isSavedPosition(game.state().requests[0].bytes) && !isSavedPosition(GAMES.story));
  });
}

/** Saves at once, and after that divides by zero at each key. A restore asks for a key again. */
const FAULTY = assemble({ code: 'be 00 ff 10  f6 7f 01 10  17 01 00 10' });

for (const [name, recover] of Object.entries({
  undo: (game) => game.undo(),
  startOver: (game) => (game.startOver(), advance(game), game.input({ type: 'saved' })),
  loadSave: (game, file) => game.loadSave(file),
})) {
  test(`a fault ends a playthrough until ${name}`, async () => {
    const { game, send, opening } = await startPlaythrough(FAULTY);
    send({ type: 'saved' });
    assert.throws(() => send({ type: 'key', key: 'a' }), { code: 'fault' });
    assert.throws(() => game.input({ type: 'key', key: 'a' }), { message: /has ended/ });
    assert.throws(() => game.loadSave(new Uint8Array(9)), { code: 'bad-save' });
    assert.deepEqual([game.state(), game.isBusy()], [ENDED, false]);
    recover(game, opening.wait.bytes);
    assert.deepEqual(game.state(), BUSY);
    assert.equal(advance(game).wait.type, 'key');
  });
}

test('a fault ends a picture until it accepts an input', async () => {
  const game = (await engine('picture')).load(
    Buffer.from('DEFINE_BITMAP a 1 1\nSTATUS on\nSKIP_FALSE\nRETURN_BITMAP a'),
  );
  assert.throws(() => [game.step(), game.step()], { code: 'fault' });
  assert.throws(() => game.input({ type: 'script', text: '?' }), { code: 'syntax' });
  assert.deepEqual(game.state(), ENDED);
  game.input({ type: 'script', text: `${GAMES.picture}` });
  assert.deepEqual(game.state(), BUSY);
  assert.deepEqual(game.step().state, { type: 'waiting', requests: [] });
});

test('a resize before the first step is the same as loading with that size', async (t) => {
  t.mock.method(crypto, 'getRandomValues', (bytes) => bytes.fill(1));
  t.mock.method(Date, 'now', () => 0);
  const size = { columns: 41, rows: 17 };
  const resize = (game) => game.input({ type: 'resize', ...size });
  for (const path of [SAMPLE, fixture('events/arrange.ulx')]) {
    const loaded = await startPlaythrough(path, { seed: 1, ...size });
    const resized = await startPlaythrough(path, { seed: 1 }, resize);
    assert.deepEqual(resized.opening.updates, loaded.opening.updates);
    assert.deepEqual(blocksOf(resized.game), blocksOf(loaded.game));
  }
});

test('a resumed story hears only of the size that the screen really has', async () => {
  const path = fixture('events/timer.ulx');
  const { game, send } = await startPlaythrough(path, { columns: 41, rows: 17 });
  send({ type: 'key', key: 'a' });
  const resume = (it) => (it.log().adoptBlocks(blocksOf(game)), it.resume());
  for (const [rows, expected] of [
    [17, 'ready\nkey '],
    [30, 'ready\nkey ARRANGE '],
  ]) {
    const resize = (it) => it.input({ type: 'resize', columns: 41, rows });
    for (const steps of [
      [resize, resume],
      [resume, resize],
    ]) {
      const { opening } = await startPlaythrough(path, {}, (it) =>
        steps.forEach((step) => step(it)),
      );
      assert.equal(opening.text, expected);
    }
  }
});

test('the aids follow the text, and forget what has been undone', async () => {
  const { game, send } = await startPlaythrough(SAMPLE);
  const aids = game.aids();
  send('north');
  assert.match(aids.narrate([], false, []).join(), /The Harbour/);
  const suggested = () => JSON.stringify(aids.strip('examine fis', false, true));
  assert.match(suggested(), /fisherman/);
  game.undo();
  advance(game);
  assert.doesNotMatch(suggested(), /fisherman/);
});

test('freeing a playthrough frees its memory, and its handles then refuse', async () => {
  const { loadWithHistory, memory } = await engine('glulx');
  const handles = [];
  const sizes = Array.from({ length: 40 }, () => {
    const game = loadWithHistory(GAMES.glulx);
    handles.push([game.aids(), game.log(), game.replay()]);
    game.free();
    return memory.buffer.byteLength;
  });
  assert.ok(sizes[39] - sizes[4] < 5 * GAMES.glulx.length, `${sizes}`);
  const [aids, log, replay] = handles[0];
  for (const call of [() => aids.shortcuts(), () => log.trim(), () => replay.route()])
    assert.throws(call, { code: 'bad-argument', message: /freed/ });
});

test('a crash in a handle is a crash of its playthrough', async (t) => {
  const [{ game }, bystander] = [await startPlaythrough(SAMPLE), await startPlaythrough(SAMPLE)];
  const [aids, log, before] = [game.aids(), game.log(), await engine('story')];
  const heard = new Promise((resolve) => onCrash(game, resolve));
  // The crate does not expect this to throw, so the call is cut short as by a trap.
  const parse = t.mock.method(JSON, 'parse', () => assert.fail());
  assert.throws(() => aids.shortcuts(), { code: 'internal' });
  parse.mock.restore();
  assert.equal((await heard).code, 'internal');
  for (const call of [() => game.step(), () => aids.knows('a'), () => log.trim()])
    assert.throws(call, { code: 'internal' });
  assert.match(bystander.send('north').text, /The Harbour/);
  assert.notEqual(await engine('story'), before);
});

test('the plan for opening passes over what is not a build', async () => {
  const { planOpening, loadWithHistory } = await engine('story');
  const game = loadWithHistory([{ name: 'story.z5', bytes: GAMES.story }]);
  const [build, old] = ['new', 'old'].map((key) => game.build(key, '/story.z5'));
  const plan = planOpening({
    ...{ build, key: 'new', startsOver: false, isPlayed: false, replaced: null },
    ...{ hasExport: true, isFetched: true, isFirst: true },
    stored: [null, 7, { key: 'broken' }, { ...old, playedAt: 1 }],
    link: { key: 'other', title: 'Another' },
  });
  assert.deepEqual(plan, {
    resumes: true,
    export: 'stay',
    earlier: { key: 'old', isSure: true },
    link: 'other-game',
    succeeds: false,
  });
});
