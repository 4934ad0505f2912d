// The built scripts, wherever they may be put.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';

const read = (name) => readFileSync(`dist/${name}`, 'utf8');
const built = readdirSync('dist', { recursive: true }).filter((it) => /\.(js|css)$/.test(it));

/** The rest are modules, which are always UTF-8, and which an old browser never gets to. */
const classic = built.filter((it) => !/^parts.(?!whole-)/.test(it));

test('classic scripts are ASCII, so that a page in any encoding reads them alike', () => {
  assert.deepEqual(
    classic.filter((it) => /[^\0-\x7f]/.test(read(it))),
    [],
  );
});

test('a server that renders a page can import them', async () => {
  await assert.doesNotReject(import('triptych-player/triptych.js'));
  await assert.doesNotReject(import('../../dist/loader.js'));
});

test('they have no styles that Safari 16.4 lacks, and the classic ones no syntax that Safari 12 does', () => {
  const found = (files, tooNew) => files.flatMap((it) => read(it).match(tooNew) ?? []);
  assert.deepEqual(found(built, /light-dark\(|:popover-open|:state\((?!a\))|[;{]&[ .:[]/), []);
  assert.deepEqual(found(classic, /this\.#|\w\?\.[a-z]/), []);
});
