// Real stories leave the same text and the same state in every tier, turn by turn.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, mock, test } from 'node:test';
import { engine } from '../../api/engine.js';
import { compiled } from '../support/compiled.js';
import { PRIMES } from '../support/compiling.js';
import { fixture, needsStories, thirdParty } from '../support/files.js';
import { advance, blocksOf } from '../support/play.js';

const TIERS = ['plain', 'fast', 'compiled', 'eager'];
const read = (path) => readFileSync(thirdParty(`glulx/${path}`));

// Chance and time are fixed, so that each history gives its blocks the same ids.
mock.method(crypto, 'getRandomValues', (bytes) => bytes.fill(1));
mock.method(Date, 'now', () => 0);
const snapshotsOf = (game) => blocksOf(game).filter((it) => it[8] >> 4 === 1);

/** The story finds no data files, and keeps none. */
function toPrompt(game) {
  const turn = advance(game);
  if (!['save', 'restore'].includes(turn.wait.type)) return turn;
  game.input({ type: 'cancel' });
  const rest = toPrompt(game);
  return { ...rest, text: turn.text + rest.text };
}

/** Gives the text, and the tiers in which compiled code ran. */
async function compare(story, commands, glulxeSeed) {
  const { loadInTier } = await engine('glulx');
  const games = TIERS.map((tier) => loadInTier(story, { glulxeSeed, textOnly: true }, tier));
  const ranCompiled = new Set();
  let text = '';
  for (const command of [...commands, undefined]) {
    const turns = games.map((game, index) => {
      const [before, turn] = [compiled.entries, toPrompt(game)];
      if (compiled.entries > before) ranCompiled.add(TIERS[index]);
      return { ...turn, state: game.inspect() };
    });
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
  return { text, ranCompiled: TIERS.filter((it) => ranCompiled.has(it)) };
}

test('a long calculation is compiled, and gives what the plain interpreter does', async () => {
  const { text, ranCompiled } = await compare(readFileSync(fixture('primes/story.ulx')), [''], 1);
  assert.ok(text.includes(PRIMES[0]));
  assert.deepEqual(ranCompiled, ['compiled', 'eager']);
});

describe('every tier equals the plain interpreter', needsStories, () => {
  test('Glulxercise', async () => {
    const { text, ranCompiled } = await compare(read('conformance/glulxercise.ulx'), ['all'], 1);
    assert.match(text, /All tests passed/);
    assert.ok(ranCompiled.includes('eager'));
  });

  // The shorter plays end before any code is hot enough for the usual tier to compile it.
  for (const [file, seed, compiling] of [
    ['advent.ulx', 21, ['eager']],
    ['alabaster.gblorb', 1, ['compiled', 'eager']],
    ['ghosterington.gblorb', 5, ['eager']],
    ['zork-i7.ulx', 1, ['compiled', 'eager']],
  ]) {
    test(file, async () => {
      const commands = `${read(`walkthroughs/${file.replace(/\..*/, '.txt')}`)}`.split('\n');
      const { ranCompiled } = await compare(read(`games/${file}`), commands.slice(0, -1), seed);
      assert.deepEqual(ranCompiled, compiling);
    });
  }
});
