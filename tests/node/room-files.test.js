// Finding an adventure among files, and reading its chunks.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { load } from 'triptych-player';
import { root } from '../../tools/commands.js';
import { begin, chunk, dats, hex, list } from '../support/adventures.js';
import { SAMPLE } from '../support/files.js';
import { advance } from '../support/play.js';

const saying = (text, more) => dats({ rooms: [{ screens: [text] }], ...more });
const renamed = (files, rename) => files.map(({ name, bytes }) => ({ name: rename(name), bytes }));
const inFolder = (folder, files) => renamed(files, (name) => `${folder}/${name}`);
const zip = (name, files) => ({
  name,
  bytes: zipSync(Object.fromEntries(files.map((it) => [it.name, it.bytes]))),
});
const extra = (name, text) => ({ name, bytes: Buffer.from(text) });

const HELLO = saying('hello');
for (const [name, files, title] of [
  ['loose', HELLO, ''],
  ['in lower case', renamed(HELLO, (it) => it.toLowerCase()), ''],
  [
    'in a folder, with others',
    inFolder('jeux/Zoo', [...HELLO, extra('COWBOY.DAT', '\x01\x02'), extra('LISEZ.MOI', 'x')]),
    'Zoo',
  ],
  ['beside backups', [extra('MSG.BAK', 'old'), ...HELLO, extra('CONDSAL.OLD', 'old')], ''],
  ['with an added extension', renamed(HELLO, (it) => `${it}.txt`), ''],
  ['downloaded twice', renamed(HELLO, (it) => it.replace('.', ' (1).')), ''],
  ['at the top of a zip', [zip('Lunettes.zip', HELLO)], 'Lunettes'],
  [
    'in a Mac’s zip',
    [
      zip('a.zip', [
        ...inFolder('Zoo', HELLO),
        ...inFolder(
          '__MACOSX/Zoo',
          renamed(saying('no'), (it) => `._${it}`),
        ),
      ]),
    ],
    'Zoo',
  ],
  [
    'with labels that have a BOM',
    [...HELLO, extra('labels.json', '\ufeff{"title":"Le zoo"}\r\n')],
    'Le zoo',
  ],
]) {
  test(`the six files play ${name}`, async () => {
    const { text, game } = await begin(files);
    assert.deepEqual(
      [text, game.info.kind, game.info.title, game.info.language],
      ['hello', 'adventure', title, 'fr'],
    );
    // Other labels are another release.
    assert.equal(game.info.id === (await load(HELLO)).info.id, title !== 'Le zoo');
  });
}

test('a missing file is named', async () => {
  for (const { name } of HELLO) {
    const files = inFolder(
      'Zoo',
      HELLO.filter((it) => it.name !== name),
    );
    const message = `The adventure “Zoo” needs files that did not come with it: ${name}.`;
    await assert.rejects(load(files), { code: 'missing-files', missing: [name], message });
  }
  await assert.rejects(load([extra('msg.dat', '')]), {
    message: /msggen.dat, condsal.dat, condgale.dat, condulti.dat, init.dat/,
  });
});

test('several adventures offer a choice', async () => {
  const files = [
    zip('all.zip', [
      ...inFolder('A', saying('a')),
      ...inFolder('B', saying('b')),
      ...inFolder('C', HELLO.slice(1)),
    ]),
  ];
  await assert.rejects(load(files), { code: 'several-games', games: ['A', 'B', 'C'] });
  assert.equal((await begin(files, { pick: 'B' })).text, 'b');
  await assert.rejects(load(files, { pick: 'C' }), { missing: ['MSG.DAT'] });
  const zips = [zip('a.zip', saying('a')), zip('b.zip', saying('b'))];
  const { games } = await load(zips).catch((error) => error);
  assert.equal((await begin(zips, { pick: games[1] })).text, 'b');
});

test('a story is not taken for an adventure by its name', async () => {
  assert.equal(
    (await load([{ name: 'INIT.DAT', bytes: readFileSync(SAMPLE) }, extra('msg.txt', 'x')])).info
      .kind,
    'story',
  );
});

test('no INIT.DAT is refused, the two known headers included', async () => {
  const shared =
    '0000 0003 0000 0005 000D 0046 000B 0000 0007 0000 0001 0003 0000 0002 0000 0001 0001 0007 0000 0002 0000 0001 0005 0000 0001 0007';
  const a = `0006 0001 0003 0002 0049 0013 ${shared} ${'0000'.repeat(8)}`;
  const b = `0100 0020 0001 0002 004C 000F ${shared} 0007 0013 0012 0014 0012 0016 0012 0015`;
  for (const init of [hex(a).swap16(), hex(b).swap16(), hex(''), hex('ff'), readFileSync(SAMPLE)]) {
    assert.equal((await begin(saying('hello', { 'INIT.DAT': init }))).text, 'hello');
  }
});

// Two rooms. The first has a message of two parts, "%m1" and "a", and then the message "b".
const SCRIPTS = [{ lines: ['0d 01 00 90 02', '0d 02 00 8f 02'] }, {}];
const [PARTS, B, C] = ['0600 256d3100 0400 6100', '0400 6200', '0400 6300'];
for (const [name, bytes] of [
  ['inside their parents', `1600 0e00 ${PARTS} 0000 ${B} 0000  0800 ${C} 0000  0000`],
  ['left out', `1200 0c00 ${PARTS} ${B}  0600 ${C}`],
  ['just after their parents', `1400 0c00 ${PARTS} 0000 ${B} 0000  0600 ${C} 0000  0000`],
  ['followed by padding', `1600 0e00 ${PARTS} 0000 ${B} 0000  0800 ${C} 0000  0000 00 1a1a`],
]) {
  test(`terminators may be ${name}`, async () => {
    const reader = await begin(dats({ rooms: SCRIPTS, 'MSG.DAT': hex(bytes) }));
    assert.deepEqual([reader.text, reader.press(1).text, reader.press(2).text], ['a', 'b', 'c']);
  });
}

test('an empty chunk takes a number, and game-wide groups are joined', async () => {
  const rooms = list([Buffer.concat([chunk(hex('')), chunk(hex('6100'))])]);
  const general = list([list([hex('0e 00 95 01 01')]), list([hex('01 01 90 02')])]);
  assert.equal((await begin(saying('', { 'MSG.DAT': rooms, 'CONDGALE.DAT': general }))).text, 'a');
});

for (const [more, code, message] of [
  [
    { 'MSG.DAT': hex('0900 0400 61') },
    'truncated',
    /MSG.DAT is cut off: the chunk at offset 0000 takes 9 bytes, and 5 are left\.$/,
  ],
  [
    { 'CONDULTI.DAT': hex('0200 07') },
    'truncated',
    /CONDULTI.DAT is cut off: the chunk at offset 0002 has no room for its size/,
  ],
  [
    { 'CONDSAL.DAT': hex('0600 0900 fafa 0000') },
    'damaged',
    /CONDSAL.DAT is damaged: the chunk at offset 0002 takes 9/,
  ],
  [{ 'MSGGEN.DAT': hex('0100 0000') }, 'damaged', /MSGGEN.DAT is damaged: .* a size of 1/],
  [{ 'CONDSAL.DAT': hex('0200 0200') }, 'damaged', /same number of rooms, but have 1 and 2/],
  [{ 'MSG.DAT': hex('') }, 'empty', /MSG.DAT has no rooms/],
  [{ 'MSG.DAT': hex('0200'.repeat(257)) }, 'too-large', /257 rooms/],
  [{ 'INIT.DAT': Buffer.alloc(2 ** 22 + 1) }, 'too-large', /“INIT.DAT” is over 4 MiB/],
  [{ labels: { version: 4 } }, 'unsupported', /“LABELS.JSON” is of version 4/],
  [{ labels: { codePage: 1252 } }, 'unsupported', /code page 1252/],
  [{ labels: { language: 'fr_FR' } }, 'syntax', /“language” must be the short code/],
  [
    { 'LABELS.JSON': Buffer.from('{\n"title": "x",\n}') },
    'syntax',
    /line 3.*no comma after the last/,
  ],
  [{ 'LABELS.JSON': Buffer.from('{\\rtf1 x}') }, 'syntax', /rich text. Save it as plain text/],
  [{ labels: { objects: 3 } }, 'syntax', /“LABELS.JSON” has a mistake: “objects” must be a list/],
]) {
  test(`refused: ${message.source}`, () =>
    assert.rejects(load(saying('x', more)), { code, message }));
}

const FIXTURE = join(root, 'tests/formats/adventure-1');
const read = (folder, names) =>
  names.map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
const PACKED = read(join(FIXTURE, 'packed'), readdirSync(join(FIXTURE, 'packed')));

for (const [name, files] of [
  ['source', read(FIXTURE, ['source.adv'])],
  ['packed adventure', PACKED],
]) {
  test(`a version 1 ${name} opens whole`, async () => {
    const reader = (await begin(files)).type('Zoé');
    const { id, title, author } = reader.game.info;
    // Autosaves and links are found by it.
    assert.equal(id, 'adventure-df7e5c74');
    assert.deepEqual([title, author, reader.text], ['L’œuf', 'Triptych', 'À cœur vaillant, Zoé !']);
    assert.deepEqual(reader.press('Ok').labels, ['clé', 'Sonner', 'Nord', 'Aide']);
    assert.equal(reader.press('Aide').text, 'Il te reste 2 pas.');
    assert.equal(reader.press('Ok', 'clé').text, 'Plus rien.');
    assert.equal(reader.press('Nord', 'Sauvegarder', 'Sud').text, 'Trop tard.');
    reader.press('Reprendre à la sauvegarde', 'Ouvrir avec la clé');
    assert.deepEqual(
      [reader.location, reader.text, reader.milestone, reader.warnings],
      ['La porte', 'Elle s’ouvre.', 'won', []],
    );
  });
}

test('a file that is cut off or changed anywhere plays or is refused with a sentence', async () => {
  const outcomes = new Set();
  for (const file of PACKED.filter(({ name }) => /^(MSG|COND)/.test(name))) {
    for (let at = 0; at < file.bytes.length; at++) {
      for (const bytes of [
        file.bytes.subarray(0, at),
        file.bytes.map((byte, index) => (index === at ? byte ^ (1 << (at % 8)) : byte)),
      ]) {
        try {
          const game = await load(PACKED.map((it) => (it === file ? { ...file, bytes } : it)));
          for (
            let move = 0, wait;
            move < 8 && ({ wait } = advance(game)).wait.type !== 'ended';
            move++
          ) {
            const id = wait.choices?.[move % wait.choices.length].id;
            game.input(wait.type === 'line' ? { type: 'line', text: 'A' } : { type: 'choice', id });
          }
          outcomes.add('played');
        } catch (error) {
          assert.match(error.message, /\.DAT.*\.$/);
          outcomes.add(error.code);
        }
      }
    }
  }
  assert.ok(['played', 'truncated', 'damaged'].every((outcome) => outcomes.has(outcome)));
});
