// Versions 1 and 2, whose text has rules of its own (Standard 3.2.2, 3.5 and 3.7.1).

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DICTIONARY, assemble, zchars } from '../support/assemble.js';
import { scratch } from '../support/files.js';
import { dfrotz, start } from '../support/play.js';

const [a, b, c] = [6, 7, 8];

for (const [name, version, characters, expected] of [
  ['2 and 3 shift one character', 1, [2, a, a, 3, 7, a], 'Aa0a'],
  ['4 and 5 lock', 1, [4, a, b, 4, 7, 8, 4, a, 5, 9, 5, c], 'AB01a2C'],
  ['a shift is relative to the lock', 2, [4, a, 2, 8, b, 3, c, c], 'A0BcC'],
  ['1 is a newline', 1, [a, 1, b], 'a\nb'],
  ['the third alphabet has <', 1, [3, 27], '<'],
  ['1 is an abbreviation, and the third alphabet has a newline', 2, [1, 0, 3, 7, a], 'cab\na'],
  ['6 in the third alphabet is an escape', 2, [3, 6, 2, 0], '@'],
  ['4 and 5 do not lock', 3, [4, a, a, 5, 8, a], 'Aa0a'],
]) {
  test(`in version ${version}, ${name}`, async (t) => {
    const code = `b2 ${zchars(...characters)} bb ba`; // print; new_line; quit
    const story = assemble({ version, code, abbreviation: zchars(c, a, b) });
    assert.equal((await start(story)).opening.text, `${expected}\n`);

    const path = join(scratch(t), 'story.dat');
    writeFileSync(path, story);
    assert.equal(dfrotz([path]).trim(), expected);
  });
}

for (const [version, typed, characters] of [
  [1, 'a1b', [a, 3, 8, b, 5, 5]],
  [1, 'a12', [a, 5, 8, 9, 5, 5]],
  [2, 'a12', [a, 5, 9, 10, 5, 5]],
  [2, '12a', [5, 9, 10, 2, a, 5]],
  [2, '12ab', [5, 9, 10, 4, a, b]],
  [2, 'abc@', [a, b, c, 3, 6, 2]],
  [3, 'a12', [a, 5, 9, 5, 10, 5]],
]) {
  test(`version ${version} looks up “${typed}” as ${characters.join(' ')}`, async () => {
    // sread 0300 0340; loadw 0340 01 ->sp; print_num sp; quit
    const code = 'e4 0f 0300 0340 cf 1f 0340 01 00 e6 bf 00 ba';
    const words = [zchars(c, c, c, 5, 5, 5), zchars(...characters)];
    const { send } = await start(assemble({ version, code, words }));
    assert.equal(send(typed).text, `${typed}\n${DICTIONARY + 8}`);
  });
}

test('a routine starts with the locals that its header gives', async () => {
  // call 0508 09 ->sp; quit | two locals, 5 and 7; print_num local0; print_num local1; rtrue
  const code = 'e0 1f 0284 09 00 ba 00  02 0005 0007 e6 bf 01 e6 bf 02 b0';
  assert.equal((await start(assemble({ version: 1, code }))).opening.text, '97');
});

test('version 2 keeps score whatever its header says', async () => {
  const story = assemble({ version: 2, code: '0d 11 07 e4 0f 0300 0340' }); // store g01 07; sread
  story[1] = 2;
  const { opening } = await start(story);
  assert.deepEqual(opening.of('status'), [{ type: 'status', location: '', score: 7, moves: 0 }]);
});
