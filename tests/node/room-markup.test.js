// Each form of markup, on bytes written out by hand.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { begin, dats } from '../support/adventures.js';

/** Shows a message, after `setUp` has run. */
const show = (message, setUp = '', more = {}) =>
  begin(
    dats({
      rooms: [{ screens: [message], lines: [`0e 00 ${setUp}`, '0d 01 00 95 06 00'] }],
      ...more,
    }),
  );

const PARTS = ['one', 'two', 'three', 'four', 'five', 'six'];

for (const [markup, setUp, expected] of [
  ['{%f3|%m2~%m3}', '', 'two'],
  ['{%f3|%m2~%m3}', '95 03 09', 'three'],
  ['{%c1|%m1|%m2|%m3~%m4}', '', 'one'],
  ['{%c1|%m1|%m2|%m3~%m4}', '87 01 01 00', 'two'],
  ['{%c1|%m1|%m2|%m3~%m4}', '87 01 02 00', 'three'],
  ['{%c1|%m1|%m2|%m3~%m4}', '87 01 00 01', 'four'],
  ['{%f6|%m6~\\o1}', '', 'six'],
  ['<{%f1|zero}>', '95 01 01', '<>'],
  ['<{%f1||one~more}>', '', '<>'],
  ['{%f1|{%c2|a|b}~c}d', '87 02 01 00', 'bd'],
  ['%f12, %c255', '95 0c 07 87 ff 10 27', '7, 10000'],
  ['a|b~c} 50 % {x} [y] \\ 100%', '', 'a|b~c} 50 % {x} [y] \\ 100%'],
  ['a\r\nb\rc\nd\r\n\r\ne', '', 'a\nb\nc\nd\n\ne'],
  ['\x80\x81\x82\x83\x85\x87\x88\x89\x8a\x8b\x8c\x90\x93\x96\x97\xae\xaf', '', 'ÇüéâàçêëèïîÉôûù«»'],
  ['\x1b[A <b>', '', '\ufffd[A <b>'],
]) {
  test(`${JSON.stringify(markup)} after “${setUp}”`, async () => {
    const { text, warnings } = await show([markup, ...PARTS], setUp);
    assert.deepEqual([text, warnings], [expected, []]);
  });
}

test('a numbered Ok sends its event', async () => {
  const reader = await show(['{%f6|%m6~\\o1}', ...PARTS], '95 06 01');
  assert.deepEqual([reader.text, reader.choices], ['', [{ id: 1, label: 'Ok', kind: 'ok' }]]);
  assert.equal(reader.press('Ok').text, 'six');
});

test('a link’s number is all its digits, and its label may hold markup', async () => {
  const { runs, choices } = await show(['Go [12to %m1|two].', 'part']);
  assert.deepEqual(runs, [{ text: 'Go ' }, { text: 'to part|two', choice: 12 }, { text: '.' }]);
  assert.deepEqual(choices[0], { id: 12, label: 'to part|two', kind: 'link' });
});

test('a button in the text shows its label, or else its number', async () => {
  const labels = { buttons: [{ event: 8, label: 'Oui' }] };
  const { text, choices } = await show('%b7 %b8', '', { labels });
  assert.deepEqual(
    [text, choices[0], choices[1].label],
    ['7 Oui', { id: 7, label: '7', kind: 'inline' }, 'Oui'],
  );
});

test('code page 850 is an option', async () => {
  assert.equal((await show('\xb7')).text, '╖');
  assert.equal((await show('\xb7', '', { labels: { codePage: 850 } })).text, 'À');
});

test('only the names that a text uses are asked for, and they stay text', async () => {
  const both = await show('%p %n!');
  assert.deepEqual([both.text, both.wait.type], ['Quel est ton prénom ? ', 'line']);
  assert.equal(both.type(' [1%n] ').text, 'Quel est ton nom de famille ? ');
  assert.deepEqual(both.type('L’Œuf\n').runs, [{ text: '[1%n] L’Œuf!' }]);
  assert.match((await show('x', '', { global: [['y', '{%f1~%n}']] })).text, /nom de famille/);
  assert.equal((await show('x')).wait.type, 'choice');
});

for (const [markup, expected, problem] of [
  ['a %z9 b', 'a %z9 b', 'unknown markup, “%z9”'],
  ['\\x', '\\x', 'unknown markup, “\\x”'],
  ['%c256', '%c256', 'unknown markup, “%c256”'],
  ['[300far]', '[300far]', 'unknown markup, “[300”'],
  ['<%m1>', '<>', 'no part 1'],
  ['{%f1|open', 'open', 'markup with no closing “}”'],
  ['[2open', 'open', 'markup with no closing “]”'],
]) {
  test(`${markup} is shown and reported`, async () => {
    const { text, warnings } = await show(markup);
    assert.deepEqual(
      [text, warnings],
      [expected, [`MSG.DAT, room 1, screen 1: the text has ${problem}.`]],
    );
  });
}

test('a message that includes itself ends with a sentence', async () => {
  for (const parts of [['%m0'], ['%m1', 'a%m2', '[1%m1]']]) {
    await assert.rejects(show(parts), {
      code: 'fault',
      message: /^MSG.DAT, room 1, screen 1: the text includes itself/,
    });
  }
});

test('a message that doubles at each part ends with a sentence', async () => {
  const parts = Array.from({ length: 60 }, (_, part) => `%m${part + 1}`.repeat(2));
  await assert.rejects(show([...parts, '']), { code: 'fault', message: /grows past 100,000/ });
});
