// Version 1 of the export, the log and its snapshots. The fixtures hold their own games.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { unwrap } from '../../www/playthrough/parcel.js';
import { fixture } from '../support/files.js';
import { advance, startPlaythrough } from '../support/play.js';

const key = { type: 'key', key: 'a' };

for (const [name, moves, input, reply] of [
  ['screen', 21, key, /Key 97\./],
  ['canvas', 14, key, /Key 97 at 10,10/],
  ['sound', 3, 'bleep', /bleep/],
  ['status', 3, 'n', /Count 3, roll/],
  ['adventure', 7, undefined, /Trop tard/],
]) {
  test(`the ${name} playthrough opens where it was, and at every earlier turn`, async () => {
    const bytes = readFileSync(fixture(`../formats/history-1/${name}.triptych`));
    const { files, log } = await unwrap([{ name, bytes }]);
    const { game, send, opening } = await startPlaythrough(files, {}, (it) => it.import(log));
    const ways = game.ways();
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
