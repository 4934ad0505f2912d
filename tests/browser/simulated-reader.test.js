// The simulated reader, on fixed seeds. `npm run soak` runs it for longer, on fresh ones.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { GAMES, missingStories } from '../reader/games.js';
import { describe, startReader } from '../reader/visit.js';

const LONG_VISITS = 8;
const ACTIONS_IN_A_LONG_VISIT = 25;

const reader = await startReader();
after(reader.stop);
const total = { actions: 0, compared: 0 };

async function visit(seed, count) {
  const { actions, compared, failure } = await reader.visit(seed, count);
  total.actions += actions;
  total.compared += compared;
  if (failure) assert.fail(failure.report);
}

test('third-party games are among those played', { skip: missingStories }, () => {});

// The first two rounds of seeds drop each game on the page, wide and on a phone.
for (let seed = 0; seed < 2 * GAMES.length; seed++)
  test(`a short visit, ${describe(seed)}`, () => visit(seed, 1));

// Each round has another host or device.
for (let round = 0; round < LONG_VISITS; round++) {
  const seed = (LONG_VISITS + round) * GAMES.length + ((1 + 11 * round) % GAMES.length);
  test(`a long visit, ${describe(seed)}`, () => visit(seed, ACTIONS_IN_A_LONG_VISIT));
}

test('most actions had their text compared with the API’s', (t) => {
  t.diagnostic(`${total.compared} of ${total.actions}`);
  assert.ok(total.compared > 0.6 * total.actions);
});
