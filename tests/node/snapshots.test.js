// `snapshot` and `restore`, in the package's API.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { load } from 'triptych-player';
import { CAR, LIGHTHOUSE, SAMPLE, fixture, reissued } from '../support/files.js';
import { advance, start } from '../support/play.js';
import { zipOf } from '../../tools/bundle.js';

for (const kind of ['z5', 'ulx']) {
  const story = fixture(`cellar/story.${kind}`);

  test(`${kind}: a snapshot has the luck and the story's own undo, in this game or a new one`, async () => {
    const { game, send } = await start(story);
    send('take lamp');
    const snapshot = game.snapshot();
    const play = (own) => ['undo', 'i', 'push die', 'push die', 'n'].map((it) => own(it).text);
    const first = play(send);
    assert.match(first.join(), /undone.*carrying nothing.*It shows \d+.*Kitchen/is);
    game.restore(snapshot);
    assert.deepEqual(game.snapshot(), snapshot);
    assert.deepEqual(play(send), first);

    const other = await load(readFileSync(story));
    other.restore(snapshot.buffer);
    const { updates, wait } = other.step();
    assert.deepEqual([updates, wait.type], [[], 'line']);
    assert.deepEqual(
      play((text) => (other.input({ type: 'line', text }), advance(other))),
      first,
    );
  });

  test(`${kind}: there is none within a turn, but a game is restored from there or from its end`, async () => {
    const { game, send } = await start(story);
    const snapshot = game.snapshot();
    assert.equal(send('save').wait.type, 'save');
    assert.throws(() => game.snapshot(), { code: 'unexpected-input', message: /between turns/ });
    game.restore(snapshot);
    send('quit');
    assert.equal(send('y').wait.type, 'ended');
    const end = game.snapshot();
    game.restore(snapshot);
    assert.match(send('n').text, /Kitchen/);
    game.restore(end);
    assert.equal(game.step().wait.type, 'ended');
  });

  test(`${kind}: version 1 of a snapshot file opens`, async () => {
    const { game, send } = await start(story);
    game.restore(readFileSync(fixture(`../formats/state-1/cellar-${kind}.snapshot`)));
    assert.match(send('i').text, /brass lamp/);
  });
}

test('what is not a snapshot of this build is refused, and changes nothing', async () => {
  const snapshot = (await start(SAMPLE)).game.snapshot();
  const { game, send } = await start(SAMPLE);
  send('west');
  const others = await Promise.all(
    [fixture('cellar/story.ulx'), reissued(readFileSync(SAMPLE))].map((it) => start(it)),
  );
  for (const [bytes, message] of [
    ...others.map((it) => [it.game.snapshot(), /another game, or of another build/]),
    [snapshot.slice(0, -1), /damaged/],
    [snapshot.with(-1, snapshot.at(-1) ^ 1), /damaged/],
    [snapshot.with(4, 2), /newer Triptych/],
    [new Uint8Array(), /not a snapshot/],
  ])
    assert.throws(() => game.restore(bytes), { code: 'bad-save', message });
  assert.throws(() => game.restore('text'), { code: 'bad-argument' });
  assert.match(send('look').text, /The Orchard/);
});

test('an adventure has snapshots, and a picture has none', async () => {
  const { game, opening, send } = await start(join(LIGHTHOUSE, 'en.adv'), { seed: 1 });
  const snapshot = game.snapshot();
  const input =
    opening.wait.type === 'line' ? 'Ada' : { type: 'choice', id: opening.wait.choices[0].id };
  const { text } = send(input);
  game.restore(snapshot);
  assert.deepEqual([game.step().wait, send(input).text], [opening.wait, text]);
  const picture = await load(zipOf(CAR));
  assert.throws(() => picture.snapshot(), { code: 'unsupported' });
  assert.throws(() => picture.restore(snapshot), { code: 'unsupported' });
});
