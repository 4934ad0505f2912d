// A class's results as a spreadsheet reads them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeFor } from '../../www/player/features/classroom/code.js';
import { asCsv, tableOf } from '../../www/player/features/classroom/table.js';

test('no cell starts a formula, whichever separator a spreadsheet expects', () => {
  const texts = [
    'Bo;=1+1',
    'Bo, @A1',
    'Bo;"=1+1"',
    '=1+1',
    ' -2',
    'a\t+1',
    '12',
    'Anne, Marie',
    'Éa',
  ];
  const csv = asCsv({ heads: texts, rows: texts.map((it) => ({ cells: [it] })) });
  for (const separator of ',;\t')
    for (const cell of csv.slice(1).split(new RegExp(`[${separator}\n]`)))
      assert.match(cell, /^$|^["\s]*['\p{L}]/u);
  assert.deepEqual(csv.split('\n').slice(-4), ["'12", '"Anne, Marie"', 'Éa', '']);
});

test('a counter keeps one column when its label or its name is corrected', () => {
  const stored = [
    ['Ereurs', 1],
    ['Ereurs', 2, 'e'],
    ['Erreurs', 3, 'e'],
    ['Erreurs', 4, 'fautes'],
  ].map((result, time) => ({
    reading: { reader: 'Léa', startedAt: time, seconds: 0, losses: 0, results: [result] },
    record: { versions: [{ time }] },
  }));
  const { heads, rows } = tableOf(stored);
  assert.deepEqual(
    [heads.slice(5), rows.flatMap((it) => it.cells.slice(5))],
    [['Erreurs'], [1, 2, 3, 4]],
  );
});

test('a teacher’s code never changes', () => {
  // ((7 × 131 + 97) × 131 + 98) mod 8999, plus 1001.
  assert.equal(codeFor({ classroom: true, identity: { id: 'ab' } }), '7947');
  assert.equal(codeFor({ classroom: true }), '2718');
});
