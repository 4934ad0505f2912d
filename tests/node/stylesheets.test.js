// Glk's style names, and putting a style sheet's files inside it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { packStylesheet } from '../../api/css.js';
import { fixture } from '../support/files.js';
import { resumed, start, startPlaythrough } from '../support/play.js';

const STYLES = fixture('events/styles.ulx');

function assertNamed({ runs, of }) {
  const named = runs.filter(({ text }) => text.startsWith('In '));
  assert.equal(named.length, 11);
  for (const { text, style } of named) assert.equal(text.trim(), `In ${style?.name ?? 'normal'}.`);
  assert.equal(of('grid')[0].rows[0][0].style.name, 'user2');
}

test('each of Glk’s styles has its name, and keeps it in the history', async () => {
  assertNamed((await start(STYLES)).opening);
  assertNamed((await resumed(STYLES, (await startPlaythrough(STYLES)).game)).opening);
});

test('a log with the names of styles opens', async () => {
  const blocks = JSON.parse(readFileSync(fixture('../formats/state-1/named-styles.json')));
  const adopt = (it) => (
    it.log().adoptBlocks(blocks.map((block) => Buffer.from(block, 'base64'))),
    assert.ok(it.resume())
  );
  assertNamed((await startPlaythrough(STYLES, {}, adopt)).opening);
});

const pack = (files, name = 'main.css') =>
  packStylesheet(name, {
    read: async (path) => (path in files ? Buffer.from(files[path]) : undefined),
    toBase64: (bytes) => Buffer.from(bytes).toString('base64'),
  });
const inside = (text, type = 'application/octet-stream') =>
  `url("data:${type};base64,${btoa(text)}")`;

test('files are found however CSS may name them', async () => {
  const files = { 'a b.png': 'A', 'fonts/é(1).woff': 'F', '../up.svg': 'S' };
  for (const [written, packed] of [
    ['url(a%20b.png)', inside('A')],
    ['URL( "./a b.png?v=2" )', inside('A')],
    ['url(a\\ b.png)', inside('A')],
    ["url('fonts/../fonts/\\e9(1).woff')", inside('F')],
    ['url(../up.svg#arrow)', inside('S', 'image/svg+xml').replace('")', '#arrow")')],
  ])
    assert.equal((await pack({ ...files, 'main.css': `a{b:${written}}` })).css, `a{b:${packed}}`);
});

test('comments, strings and addresses on the web stay as they are, and a missing file is named', async () => {
  const css = `/* url(a.png) */ a{content:"url(a.png)";b:url(https://x.test/a.png) url(//x.test/a.png) url(#a) url(gone.png) url()}`;
  const packed = await pack({ 'main.css': `\ufeff${css}`, 'a.png': 'A' });
  assert.deepEqual(packed, { css, used: ['main.css'], missing: ['gone.png'] });
});

test('an import is packed from its own folder, even in a circle', async () => {
  const files = {
    'main.css': '@import "sub/more.css" print;',
    'sub/more.css': '@import url(../main.css);a{b:url(a.png)}',
    'sub/a.png': 'A',
  };
  const more = `@import url("data:text/css,");a{b:${inside('A')}}`;
  assert.equal((await pack(files)).css, `@import ${inside(more, 'text/css;charset=utf-8')} print;`);
});

test('a sheet that is absent, or is not UTF-8, is refused', async () => {
  await assert.rejects(pack({}), /no style sheet “main.css”/);
  for (const encoding of ['latin1', 'utf16le'])
    await assert.rejects(
      pack({ 'main.css': Buffer.from('a{content:"é"}', encoding) }),
      /not UTF-8/,
    );
});
