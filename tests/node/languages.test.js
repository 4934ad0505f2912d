import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';

const read = (name) => JSON.parse(readFileSync(`www/i18n/${name}.json`, 'utf8'));

/** The same tree, with each sentence reduced to its places for values. */
const shape = (words) =>
  typeof words === 'string'
    ? (words.match(/\{\w+\}/g) ?? []).sort()
    : Object.fromEntries(Object.entries(words).map(([name, it]) => [name, shape(it)]));

for (const language of ['fr', 'ru']) {
  test(`${language} has every sentence that English has, with the same values`, () => {
    assert.deepEqual(shape(read(language)), shape(read('en')));
    const { en, [language]: other } = read('page');
    assert.deepEqual(shape({ ...other, page: {} }), shape(en));
    const names = readFileSync('www/library/index.html', 'utf8').match(/(?<=data-word=")\w+/g);
    assert.deepEqual(Object.keys(other.page).sort(), [...new Set(names)].sort());
  });
}

test('an adventure has the same words in French and in English', () => {
  assert.deepEqual(shape(read('adventure').fr), shape(read('adventure').en));
});

test('the editor has the same words in each language', () => {
  const all = Object.values(read('editor')).map((words) =>
    JSON.parse(JSON.stringify(words, (name, it) => (name === 'crib' ? `${it.length}` : it))),
  );
  for (const words of all) assert.deepEqual(shape(words), shape(all[0]));
});

test('so have the library, the results and the tests', () => {
  for (const all of ['library', 'collection', 'results', 'testing'].map(read))
    for (const words of Object.values(all)) assert.deepEqual(shape(words), shape(all.en));
});

test('nothing that a child may be told says “vous”, since an adventure says “tu”', () => {
  const forAdults =
    'whichOne tryZip fromFile pressKey checkDownload wouldNotKeep story dataAdded confirmReplace';
  const told = JSON.stringify([read('fr'), read('adventure').fr], (name, it) =>
    forAdults.split(' ').includes(name) ? undefined : it,
  );
  assert.equal(told.match(/\b(vous|votre|vos|faites|\w+ez)\b/gi), null);
});

test('each thing that an author can be told has been translated, with the same values', () => {
  const folder = 'crates/rooms/src';
  const code = readdirSync(folder, { recursive: true })
    .filter((it) => it.endsWith('.rs'))
    .map((it) => readFileSync(`${folder}/${it}`, 'utf8'));
  const templates = new Set(code.join().match(/(?<=say!\(\s*")[^"]+/g));
  assert.deepEqual(Object.keys(read('mistakes')).sort(), [...templates].sort());
  const values = (sentence) => sentence.match(/%\d/g)?.sort();
  for (const [template, { fr, ru }] of Object.entries(read('mistakes')))
    assert.deepEqual([fr, ru].map(values), [template, template].map(values));
});
