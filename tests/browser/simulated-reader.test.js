// The simulated reader, on fixed seeds. `npm run soak` runs it for longer, on fresh ones.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { GAMES, missingStories } from '../reader/games.js';
import { describe, startReader } from '../reader/visit.js';

const VISITS = 14;
const ACTIONS_IN_A_VISIT = 25;
const STRIDE = 13;

const reader = await startReader();
after(reader.stop);
const total = { actions: 0, compared: 0 };

test('third-party games are among those played', { skip: missingStories }, () => {});

// Each round of seeds has another host or device. The stride spreads the visits over the folders.
for (let round = 0; round < VISITS; round++) {
  const seed = round * GAMES.length + ((1 + STRIDE * round) % GAMES.length);
  test(describe(seed), async () => {
    const { actions, compared, failure } = await reader.visit(seed, ACTIONS_IN_A_VISIT);
    total.actions += actions;
    total.compared += compared;
    if (failure) assert.fail(failure.report);
  });
}

test('most actions had their text compared with the API’s', (t) => {
  t.diagnostic(`${total.compared} of ${total.actions}`);
  assert.ok(total.compared > 0.6 * total.actions);
});
