// The language that adventures are written in. room-property.test.js tries its rules at large.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { load } from 'triptych-player';
import { root } from '../../tools/commands.js';
import { LIGHTHOUSE_WALKTHROUGH, begin, sourceFile } from '../support/adventures.js';
import { LIGHTHOUSE } from '../support/files.js';

const HEAD = 'adventure: Test\nlanguage: en\n';
const play = (text) => begin(sourceFile(HEAD + text));
const ENGLISH = readFileSync(join(LIGHTHOUSE, 'en.adv'), 'utf8');

for (const [name, text, file] of [
  ['as it is', ENGLISH],
  ['with a BOM and CRLF', `\ufeff${ENGLISH.replaceAll('\n', '\r\n')}`],
  ['with lone CRs', ENGLISH.replaceAll('\n', '\r')],
  ['with blank lines, tabs and spaces', ENGLISH.replace(/\n */g, ' \n\n\t')],
  [
    'with keywords and names in capitals',
    ENGLISH.replace(/^ *(exit.*|room \w+|flag.*|when.*)/gm, (it) => it.toUpperCase()),
  ],
  [
    'with French spaces before colons',
    ENGLISH.replace(/^( *(?:exit|on|room|adventure)[^:\n]*):/gm, '$1\u00a0:'),
  ],
  ['under another extension', ENGLISH, 'phare.TXT'],
]) {
  test(`the sample is won ${name}`, async () => {
    const reader = (await begin(sourceFile(text, file))).type('Ada');
    for (const [label, until = ''] of LIGHTHOUSE_WALKTHROUGH.map((it) => [it].flat())) {
      for (let tries = 0; !reader.press(label).text.includes(until); tries++) assert.ok(tries < 50);
    }
    assert.deepEqual([reader.milestone, reader.warnings], ['won', []]);
    assert.match(reader.text, /“From tonight, Ada, this island has two keepers.”$/);
    assert.equal(reader.game.info.id, (await load(sourceFile(ENGLISH))).info.id);
  });
}

test('the manual’s example can be won and lost', async () => {
  const [, example] = readFileSync(join(root, 'docs/adventures.md'), 'utf8').match(
    /```\n(adventure:.*?)```/s,
  );
  const reader = (await begin(sourceFile(example))).type('Ada');
  assert.equal(
    reader.press('North', 'Knock', 'Ok', 'Knock', 'Ok', 'Knock', 'Ok').milestone,
    'lost',
  );
  reader.press('Start again', 'flowerpot', 'North', 'Try the brass key');
  assert.deepEqual([reader.milestone, reader.warnings], ['won', []]);
});

test('accents may come apart from their letters', async () => {
  const reader = await play('object cle\u0301\nroom a\n> [e\u0301te\u0301]\non [ÉTÉ]: take clé');
  assert.deepEqual(reader.press('été').objects, ['clé']);
});

test('text that looks like markup stays text', async () => {
  const text = '100%p \\o %m1 a|b~c [[1x]] {{%f1|a}} {n}2 %{n} [3 %n |pears} \\] # > <b>';
  const shown = '100%p \\o %m1 a|b~c [1x] {%f1|a} 72 %7 3 %n |pears} \\ # > <b>';
  const reader = await play(
    `counter n: 7\nroom a\n> ${text}\nif n = 7 > ${text}\non [3 %n |pears} \\]`,
  );
  assert.deepEqual([reader.text, reader.warnings], [`${shown}\n\n${shown}`, []]);
});

test('every character is shown as it was written', async () => {
  const text = 'À l’œuf… “Ёж” 🦔\u202f!';
  const reader = await play(
    `room a\n> ${text} [x]\non [x]: show b\nscreen b\n> cœur [y]\non [y]: show c\nscreen c\n> coeur [y]`,
  );
  assert.deepEqual(
    [reader.text, reader.press('x').text, reader.press('y').text],
    [`${text} x`, 'cœur y', 'coeur y'],
  );
});

test('the first “>” of a paragraph may be a comparison', async () => {
  const { text } = await play(
    'flag f\ncounter n: 4\nroom a\nif not f > 3 bats.\nif n > 3 > More.\nif n > 3 and not f > 1 or 2.\nif n>=5>No.',
  );
  assert.equal(text, '3 bats.\n\nMore.\n\n1 or 2.');
});

test('one time in 4 is about one time in 4', async () => {
  const reader = await play(
    'counter n\nroom a\n> {n}\nbutton [Roll]\non [Roll], one time in 4: add 1 to n',
  );
  reader.press(...Array(2000).fill('Roll'));
  // Five standard deviations.
  assert.ok(Math.abs(Number(reader.text) - 500) < 97, reader.text);
});

test('a rule’s text is read before its move, and before a “when”', async () => {
  const reader = await play(`counter n\ncounter m
    when n > 0: add 1 to m\n> n is {n}.\nwhen m = 1: go a\n> m is {m}.
    room a\n> A\non north: add 2 to n, go b\n> Leaving.\nroom b\n> B`);
  const texts = ['North', 'Ok', 'Ok', 'Ok'].map((label) => reader.press(label).text);
  assert.deepEqual(texts, ['Leaving.', 'n is 2.', 'm is 1.', 'A']);
});

test('“when” rules that set each other off end with a sentence', async () => {
  const text =
    'counter a\ncounter b\non start: add 1 to a\nwhen a > 0: add 1 to b\nwhen b > 0: add 1 to a\nroom r';
  await assert.rejects(play(text), { code: 'fault', message: /set each other off/ });
});

test('what can have no effect is a warning, with its place, in the order of the lines', async () => {
  const { warnings, text } = await play(
    'button [Help]\nroom a\n> A [link].\n  button [Idle]\non north\nexit north: a\nscreen spare\nroom island\nexit south: a\non [help]',
  );
  assert.equal(text, 'A link.');
  assert.deepEqual(warnings, [
    'Line 5, column 6: “link” does nothing. Add a rule “on [link]”.',
    'Line 6, column 11: “Idle” does nothing. Add a rule “on [Idle]”.',
    'Line 8, column 1: this rule never runs, because the one on line 7 always answers first.',
    'Line 9, column 8: “spare” is a screen that no rule shows.',
    'Line 10, column 6: “island” is a room that no exit or rule reaches from the first.',
    'Line 10, column 6: “island” has no text. That goes straight after the “room” line.',
  ]);
});

test('so are idle things, a second start, and braces that stay braces', async () => {
  const { warnings } = await play(
    'flag f\nobject o: {n} coins\ncounter n\non start\non start\nroom a\n> A',
  );
  assert.deepEqual(warnings, [
    'Line 3, column 6: “f” is a flag that no rule sets.',
    'Line 4, column 8: “o” is an object that no rule takes.',
    'Line 4, column 8: “{…}” is not filled in within a title, a name or a label.',
    'Line 7, column 1: this rule never runs, because the one on line 6 always answers first.',
  ]);
});

test('a word processor’s typography makes no other name', async () => {
  const reader = await play('room a\n> [Un œuf…\u00a0?]\non [un oeuf...?]: go b‑c\nroom b-c\n> B');
  assert.deepEqual([reader.press('Un œuf…\u00a0?').text, reader.warnings], ['B', []]);
});

test('comparisons may be written with their own signs', async () => {
  const { text } = await play(
    'counter n: 2\nroom a\nif n ≥ 2 and n ≤ 2 and n != 3 > Yes.\nif n ≠ 2 > No.',
  );
  assert.equal(text, 'Yes.');
});

test('a source with no heading is known by its rooms and exits', async () => {
  const { text } = await begin(sourceFile('room a\n> A\nexit north: a', 'story.txt'));
  assert.equal(text, 'A');
});

test('a word processor’s document is told how to be saved', async () => {
  const bytes = zipSync({
    '_rels/x.rels': Buffer.from('<a/>'),
    'word/document.xml': Buffer.from('<b/>'),
  });
  await assert.rejects(load([{ name: 'a.docx', bytes }]), { message: /as plain text/ });
});

const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

// The mistake is where the ^ stands.
for (const [text, problem] of [
  ['room a\n^Il était une fois', /this line reads as text/],
  ['room a\n^title: Mine', /expected “>” for text, or one of room, .* but found “title”/],
  ['room é\nexit north: ^ê', /“ê” is not a room/],
  ['room a\nexit ^norht: a', /expected north, south/],
  ['room a\nexit north ^a', /expected “:”/],
  ['room a\nexit north: a ^if f', /a condition goes before the colon/],
  ['room a\non north: win ^> Hello', /text goes on the next line/],
  ['room a\non north: ^> Hello', /rule’s text goes on the next line/],
  ['room a\non north: win ^# at last', /A comment needs a line of its own/],
  ['flag f\nroom a\non north if f: win\n> Yes\n^else > No', /write another below it/],
  ['object k\nroom a\non north if ^has k: win', /write “carrying”/],
  ['counter c\nroom a\non north if c == 1: go to ^b', /“b” is not a room/],
  ['room x ^b', /expected “:” after the name, which is one word/],
  ['room forêt\nexit north: ^foret', /like “forêt”, from line 3/],
  ['flag searched\nroom a\non north: set ^serached', /like “searched”, from line 3/],
  ['room a\n> [flowerpot]\non [^flower pot]', /like “flowerpot”, from line 4/],
  ['room a\non north if ^one time in 3', /after a comma/],
  ['room a\n> {^last name}', /not “first name”, “surname”/],
  ['room a\nroom ^A', /another room/],
  ['room a\nscreen s\nscreen ^s', /another screen/],
  ['flag x\nobject ^x\nroom a', /another object, flag or counter/],
  ['flag ^not\nroom a', /is a keyword/],
  ['room a\non [^Dig]: win', /not a link or button in this room.*“button \[Dig\]”/],
  ['on [^x]: win\nroom a\n> [x]', /not a link or button that is everywhere/],
  ['room a\non north: take ^key', /not declared. Add the line “object key”/],
  ['object key\nroom a\non north if ^key: win', /is an object, and a flag is needed/],
  ['room a\n> Hello {^name}', /Add the line “counter name”. The reader’s name is {first name}/],
  ['room a\non north: show ^s\nroom b\nscreen s', /not a screen of “a”/],
  ['room a\non north: ^jump', /expected take, drop/],
  ['room a\non north: go b ^win', /expected “,”/],
  ['room a\non north: win, ^lose', /at most one/],
  ['counter n: ^10000\nroom a', /a number from 0 to 9999/],
  ['counter n\nroom a\non north if n < ^0', /a number from 1 to 9999/],
  ['room a\non north, one time in ^1', /a number from 2 to 255/],
  ['room a\n> 🦔 ^[open', /has no “\]”/],
  ['room a\n> ^[ ]', /nothing between/],
  ['room a\n> x\n^else > y', /follows no “if”/],
  ['room a\nbutton [x]\n^> late', /straight after its room/],
  ['room a\n^on start', /for the whole adventure/],
  ['room a\non north: go a\n> [^x]', /could never be pressed/],
  ['room a\n> a^\0b', /control character/],
  ['language: ^français\nroom a', /short code of a language/],
  ['version: ^3\nroom a', /version/],
  [`${many(255, (n) => `room r${n}`)}\nroom ^last`, /255 rooms/],
  [`${many(255, (n) => `object o${n}`)}\nobject ^last\nroom a`, /255 objects/],
  [`room a\n${many(99, (n) => `> [l${n}]`)} [^last]`, /99 links and buttons/],
  [`room a\n${many(254, (n) => `screen s${n}`)}\n^screen last`, /one text too many/],
  [`room ^a\n> ${'x'.repeat(66_000)}`, /over 64 KiB of texts/],
  [`flag f\nroom a\nif ${'f and '.repeat(30)}^f > x`, /30 tests/],
]) {
  test(`a mistake is placed: ${problem.source}`, async () => {
    const before = (HEAD + text).split('^')[0].split('\n');
    const [line, column] = [before.length, [...before.at(-1)].length + 1];
    const error = await play(text.replace('^', '')).catch((it) => it);
    assert.deepEqual([error.code, error.line, error.column], ['syntax', line, column]);
    assert.ok(
      error.message.startsWith(`“test.adv” has a mistake. Line ${line}, column ${column}: `),
    );
    assert.match(error.message, problem);
  });
}

// Each ^ marks where a mistake must be reported.
for (const [name, text] of [
  ['of wording', 'room a\nexit ^norht: a\n> Fine.\non north: ^jump\nroom b ^c'],
  [
    'of naming, in the order of the source',
    'when ^n = 0: win\nroom a\nif ^lit > x\nexit north: ^b\non south if not ^f\nroom c\n> {^m}',
  ],
  ['but not what follows from them', '^rom a\n> [x]\nelse > y\non [x]: take k\nobject k ^l'],
]) {
  test(`several mistakes are told at once: ${name}`, async () => {
    const places = (HEAD + text).split('\n').flatMap((line, index) => {
      return line.includes('^') ? [`Line ${index + 1}, column ${line.indexOf('^') + 1}`] : [];
    });
    const { message, line, column } = await play(text.replaceAll('^', '')).catch((it) => it);
    const told = message.split('\n').map((it) => it.split(':')[0]);
    assert.deepEqual(told, ['“test.adv” has mistakes.', ...places]);
    assert.equal(`Line ${line}, column ${column}`, places[0]);
  });
}

test('no more than ten mistakes are told', async () => {
  for (const line of ['prose', 'exit north: b']) {
    const { message } = await play(`room a\n${many(11, () => line)}`).catch((it) => it);
    assert.equal(message.match(/^Line /gm).length, 10);
  }
});

test('a paragraph with the most tests can be shown', async () => {
  const text = `counter n\nroom a\nif ${'n = 0 and '.repeat(29)}n = 0 > [1%]\non [1%]`;
  assert.equal((await play(text)).text, '1%');
});

test('a source that is not UTF-8, or has no room, is told so', async () => {
  const bytes = Buffer.from(`${HEAD}room a\n> été`, 'latin1');
  await assert.rejects(load([{ name: 'a.txt', bytes }]), {
    message: /not UTF-8 text, from line 4/,
  });
  await assert.rejects(play(''), { message: /at least one “room”/ });
});
