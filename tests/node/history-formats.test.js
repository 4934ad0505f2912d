// Version 1 of the export, the log and its snapshots. The fixtures hold their own games.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { unwrap } from '../../www/playthrough/parcel.js';
import { fixture } from '../support/files.js';
import { advance, startPlaythrough } from '../support/play.js';

const key = { type: 'key', key: 'a' };

for (const [name, storedUnder, moves, input, reply] of [
  ['screen', 'zcode-1-261225-3f3f-6abe1ffb', 21, key, /Key 97\./],
  ['canvas', 'zcode-1-261225-4508-a5b9c038', 14, key, /Key 97 at 10,10/],
  ['sound', 'zcode-1-261225-cf03-03f8d7d7', 3, 'bleep', /bleep/],
  ['status', 'zcode-1-261225-c0b7-37643ec0', 3, 'n', /Count 3, roll/],
  ['adventure', 'adventure-df7e5c74-00000000', 7, undefined, /Trop tard/],
]) {
  test(`the ${name} playthrough opens where it was, and at every earlier turn`, async () => {
    const bytes = readFileSync(fixture(`../formats/history-1/${name}.triptych`));
    const { files, log } = await unwrap([{ name, bytes }]);
    const { game, send, opening } = await startPlaythrough(files, {}, (it) => it.import(log));
    const ways = game.ways();
    assert.equal(game.key(), storedUnder);
    assert.equal(game.standing().here.moves, moves);
    assert.equal(ways.at(-1).name, 'Kept');
    assert.match((input ? send(input) : opening).text, reply);

    // A snapshot must mean what its inputs do.
    for (const { tip } of ways) {
      game.goTo(tip.id);
      for (const { moment } of game.transcript()) {
        game.goTo(moment.id);
        const replayed = await startPlaythrough(files, {}, (it) => {
          it.follow(game.link());
          while (!it.replay());
        });
        const { updates, wait } = advance(game);
        assert.deepEqual([updates, wait], [replayed.opening.updates, replayed.opening.wait]);
        assert.equal(replayed.game.standing().here.id, moment.id);
      }
    }
  });
}
