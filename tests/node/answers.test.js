import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vocabulary } from '../../www/aids/vocabulary.js';

const KNOWN = ['restart', 'restore', 'quit', 'west', 'house'];

for (const [reply, expected] of [
  ['Are you sure? ', ['yes', 'no']],
  ['Do you wish to leave? (Y is affirmative): >', ['yes', 'no']],
  [
    'You have died.\n\nWould you like to RESTART, RESTORE a game, DANCE or QUIT?\n> ',
    KNOWN.slice(0, 3),
  ],
  ['Why not? Well, you cannot.\n\n>', []],
  ['WEST OF HOUSE\nAn open field.\n\n>', []],
]) {
  test(`the answers offered to ${JSON.stringify(reply)}`, () => {
    const vocabulary = new Vocabulary({ knows: (word) => KNOWN.includes(word) }, []);
    vocabulary.read([
      { text: 'Really?\n' },
      { text: 'y', style: { input: true } },
      { text: reply },
    ]);
    assert.deepEqual(vocabulary.answers(['yes', 'no']), expected);
  });
}
