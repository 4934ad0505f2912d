// Finding the story among files as people really have them, and saying what the rest are.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { load } from 'triptych-player';
import { blorb, form } from '../support/assemble.js';
import { SAMPLE, fixture } from '../support/files.js';
import { start } from '../support/play.js';

const story = readFileSync(SAMPLE);
const other = readFileSync(fixture('saves/story.z3'));
const bytes = (text) => Buffer.from(text, 'latin1');
const named = (files) =>
  Object.entries(files).map(([name, contents]) => ({ name, bytes: contents }));
const ifiction = (fields) => [
  'IFmd',
  `\ufeff<?xml version="1.0"?>\r\n<ifindex><story><bibliographic>${fields}</bibliographic></story></ifindex>`,
];
const EXECUTABLE = ['Exec', 0, 'ZCOD', story];
const PICTURE = ['Pict', 4, 'PNG ', bytes('\x89PNG.')];
const DESCRIBED = [
  ['Fspc', Buffer.of(0, 0, 0, 4)],
  ifiction(
    '<title>Salt &amp;\n P&#233;pper</title><author><![CDATA[A <B>]]></author><language>fr</language>',
  ),
];

for (const [name, files] of Object.entries({
  'an ArrayBuffer': Uint8Array.from(story).buffer,
  'a wrong extension': named({ 'STORY.TXT': story }),
  'padding that is not zero': Buffer.concat([story, Buffer.alloc(700, 0x1a)]),
  'other files beside it': named({
    'read me': bytes('Hello'),
    empty: bytes(''),
    'a.ulx': bytes('Glul\0'),
    s: story,
  }),
  'a Blorb': blorb([PICTURE, EXECUTABLE]),
  'a Blorb whose description is broken': blorb(
    [EXECUTABLE],
    ['IFmd', '<a><bibliographic><title>&'],
  ),
  'a Blorb whose description nests without end': blorb(
    [EXECUTABLE],
    ['IFmd', '<a>'.repeat(200_000)],
  ),
  'itself twice': named({ 'a.z5': story, 'a.zblorb': blorb([EXECUTABLE]), 'copy.z5': story }),
  'a stored zip': zipSync({ 'a.z5': story }, { level: 0 }),
  'a zip made on a Mac': zipSync({
    Game: { 'A.Z5': story, '.DS_Store': bytes('x') },
    __MACOSX: { Game: { '._A.Z5': other } },
  }),
})) {
  test(`the story is found with ${name}`, async () => {
    const [found, clean] = [await start(files), await start(story)];
    assert.equal(found.opening.text, clean.opening.text);
    assert.equal(found.game.info.id, clean.game.info.id);
  });
}

test('a bare story is named after its file', async () => {
  const { id, title, cover } = (await load(named({ 'games/My Story.v2.z5': story }))).info;
  assert.deepEqual([title, cover], ['My Story.v2', undefined]);
  assert.equal(id, `zcode-1-261225-${story.toString('hex', 0x1c, 0x1e)}`);
});

test('title and cover come from the Blorb around the story, or the one beside it', async () => {
  for (const files of [
    blorb([PICTURE, EXECUTABLE], ...DESCRIBED),
    named({ art: blorb([PICTURE], ...DESCRIBED), story }),
  ]) {
    const { title, author, language, cover } = (await load(files)).info;
    assert.deepEqual(
      [title, author, language, cover.type],
      ['Salt & Pépper', 'A <B>', 'fr', 'image/png'],
    );
    assert.deepEqual(Buffer.from(await cover.arrayBuffer()), PICTURE[3]);
  }
});

test('of several stories, one must be picked', async () => {
  const zip = zipSync({ 'a.z5': story, 'b/c.z3': other });
  await assert.rejects(load(zip), { code: 'several-games', games: ['a.z5', 'b/c.z3'] });
  assert.equal((await load(zip, { pick: 'b/c.z3' })).info.title, 'c');
  const namesakes = [story, other].flatMap((it) => named({ 'story.dat': it }));
  assert.equal(
    (await load(namesakes, { pick: 'story.dat (2)' })).info.id,
    (await load(other)).info.id,
  );
});

const changed = (file, change) => {
  const copy = Buffer.from(file);
  change(copy);
  return copy;
};
const zip = Buffer.from(zipSync({ 'a.z5': story }));
const directory = zip.indexOf('PK\x01\x02');

for (const [name, file, code, message] of [
  ['nothing', bytes(''), 'empty', /is empty/],
  ['half a story', story.subarray(0, 5000), 'truncated', /cut off: it has 5000 of its \d+ bytes/],
  ['half a header', story.subarray(0, 30), 'truncated', /cut off inside its header/],
  [
    'half a Blorb',
    blorb([EXECUTABLE]).subarray(0, 5000),
    'truncated',
    /Blorb that has been cut off/,
  ],
  [
    'a Blorb index that points nowhere',
    changed(blorb([EXECUTABLE]), (it) => it.writeUInt32BE(2e9, 32)),
    'damaged',
    /index/,
  ],
  [
    'a Blorb index that counts too many',
    changed(blorb([EXECUTABLE]), (it) => it.writeUInt32BE(4e9, 20)),
    'damaged',
    /index/,
  ],
  ['half a zip', zip.subarray(0, 500), 'damaged', /zip that is damaged or cut off/],
  [
    'a zip with a wrong checksum',
    changed(zip, (it) => it[directory + 16]++),
    'damaged',
    /zip that is damaged/,
  ],
  [
    'a zip that understates a size',
    changed(zip, (it) => it.writeUInt32LE(99, directory + 24)),
    'damaged',
    /zip that is damaged/,
  ],
  [
    'a zip with a password',
    changed(zip, (it) => (it[directory + 8] |= 1)),
    'unsupported',
    /password/,
  ],
  [
    'TADS in a Blorb',
    blorb([['Exec', 0, 'TAD3', bytes('T3-image\r\n\x1a')]]),
    'unsupported',
    /TADS/,
  ],
  ['TADS 2', bytes('TADS2 bin\n\r\x1a\0'), 'unsupported', /is a TADS 2 story/],
  ['TADS 3', bytes('T3-image\r\n\x1a'), 'unsupported', /is a TADS 3 story/],
  [
    'a web page',
    Buffer.from('\ufeff\r\n<!DOCTYPE HTML>\r\n<title>404</title>'),
    'unsupported',
    /is a web page/,
  ],
  ['text', bytes('ALAN wrote this.\r\n'), 'unsupported', /is a text file/],
  ['gzip', gzipSync(story), 'unsupported', /gzip/],
  ['a saved position', form('IFZS'), 'unsupported', /is a saved position/],
  ['pictures alone', blorb([PICTURE]), 'no-story', /but not the story/],
  ['noise', Buffer.alloc(5000, Buffer.of(5, 200, 7)), 'unrecognised', /is not a story/],
]) {
  test(`${name} gets a sentence that says so`, async () => {
    await assert.rejects(load(named({ 'x.z5': file })), { name: 'TriptychError', code, message });
    await assert.rejects(load(named({ 'x.z5': file })), { message: /^“x\.z5” / });
  });
}

test('files with no story among them are listed', async () => {
  await assert.rejects(load([]), { code: 'empty' });
  const message = 'None of these 2 files is a story, an adventure or a picture’s script: a, b.';
  await assert.rejects(load(named({ a: bytes('a'), b: bytes('b') })), { message });
});
