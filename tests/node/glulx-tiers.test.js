// Real stories leave the same text and the same state in every tier, turn by turn.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, mock, test } from 'node:test';
import { engine } from '../../api/engine.js';
import { needsStories, thirdParty } from '../support/files.js';
import { advance, blocksOf } from '../support/play.js';

const TIERS = ['plain', 'fast', 'compiled', 'eager'];
const read = (path) => readFileSync(thirdParty(`glulx/${path}`));

// So that each history gives its blocks the same ids.
mock.method(crypto, 'getRandomValues', (bytes) => bytes.fill(1));
mock.method(Date, 'now', () => 0);
const snapshotsOf = (game) => blocksOf(game).filter((it) => it[8] >> 4 === 1);

/** It finds no data files, and keeps none. */
function toPrompt(game) {
  const turn = advance(game);
  if (!['save', 'restore'].includes(turn.wait.type)) return turn;
  game.input({ type: 'cancel' });
  const rest = toPrompt(game);
  return { ...rest, text: turn.text + rest.text };
}

async function compare(path, commands, glulxeSeed) {
  const { loadWithHistory } = await engine('glulx');
  const games = TIERS.map((tier) =>
    loadWithHistory(read(path), { glulxeSeed, textOnly: true, tier }),
  );
  let text = '';
  for (const command of [...commands, undefined]) {
    const turns = games.map((game) => ({ ...toPrompt(game), state: game.inspect() }));
    for (const [index, turn] of turns.entries()) {
      assert.equal(turn.text, turns[0].text, `${TIERS[index]}, before ${command}`);
      assert.deepEqual(turn.state, turns[0].state, `${TIERS[index]}, before ${command}`);
    }
    text += turns[0].text;
    if (command === undefined) break;
    const isKey = turns[0].wait.type === 'key';
    for (const game of games)
      game.input(
        isKey ? { type: 'key', key: command[0] ?? 'Enter' } : { type: 'line', text: command },
      );
  }
  const [expected, ...others] = games.map(snapshotsOf);
  assert.ok(expected.length > 0);
  for (const found of others) assert.deepEqual(found, expected);
  games.forEach((it) => it.free());
  return text;
}

describe('every tier equals the plain interpreter', needsStories, () => {
  test('Glulxercise', async () => {
    assert.match(await compare('conformance/glulxercise.ulx', ['all'], 1), /All tests passed/);
  });

  for (const [file, seed] of [
    ['advent.ulx', 21],
    ['alabaster.gblorb', 1],
    ['ghosterington.gblorb', 5],
    ['zork-i7.ulx', 1],
  ]) {
    test(file, () => {
      const commands = `${read(`walkthroughs/${file.replace(/\..*/, '.txt')}`)}`.split('\n');
      return compare(`games/${file}`, commands.slice(0, -1), seed);
    });
  }
});
