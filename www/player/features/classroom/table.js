// A class's readings as rows of cells, and as CSV.

import { language } from '../../../i18n/language.js';
import { words } from '../../../i18n/results.js';
import { compareNames, isSameResult } from './names.js';

/** @import { StoredReading } from '../../../store/readings.js' */
/** @typedef {string | number} Cell */

/**
 * A pupil's readings come together, under one spelling of their name.
 * @param {StoredReading[]} stored Oldest first.
 */
export function tableOf(stored) {
  const readings = stored.map((it) => it.reading);
  const columns = columnsOf(stored);
  // A capital or an accent is more likely to have been left out than added.
  const care = (/** @type {string} */ name) =>
    2 * name.normalize('NFD').length + Number(/^\p{Lu}\p{Ll}/u.test(name));
  const names = readings.map((it) => it.reader).sort((a, b) => care(b) - care(a));
  const sorted = stored.toSorted((a, b) => compareNames(a.reading.reader, b.reading.reader));
  const rows = sorted.map(({ reading, record }) => ({
    record,
    /** @type {Cell[]} */
    cells: [
      names.find((it) => compareNames(it, reading.reader) === 0) ?? '',
      // Swedish dates are as ISO 8601's, which every spreadsheet reads.
      new Date(reading.startedAt).toLocaleDateString('sv'),
      reading.wonAt ? words.yes : words.no,
      Math.round(reading.seconds / 6) / 10,
      reading.losses,
      ...columns.map((column) => reading.results.find((it) => column.includes(it))?.[1] ?? ''),
    ],
  }));
  const heads = [
    words.name,
    words.date,
    words.won,
    words.minutes,
    words.losses,
    ...columns.map(([[label]]) => label),
  ];
  return { heads, rows };
}

/**
 * The results that belong in each column, newest first. A correction may change a counter's label or
 * its name, so either one keeps it in its column.
 * @param {StoredReading[]} stored
 */
function columnsOf(stored) {
  const byTime = stored.toSorted((a, b) => a.record.versions[0].time - b.record.versions[0].time);
  /** @type {import('../../../store/readings.js').Results[]} */
  const columns = [];
  for (const { results } of byTime.map((it) => it.reading))
    for (const result of results) {
      const isFree = (/** @type {typeof results} */ column) => !results.includes(column[0]);
      const own = columns.find((all) => isFree(all) && all.some((it) => isSameResult(it, result)));
      if (own) own.unshift(result);
      else columns.push([result]);
    }
  return columns;
}

/** @param {Cell} cell */
export const shown = (cell) => cell.toLocaleString(language, { useGrouping: false });

/** @param {ReturnType<typeof tableOf>} table */
export function asCsv({ heads, rows }) {
  // A spreadsheet that has a comma in its numbers wants semicolons between them.
  const separator = shown(0.5).includes(',') ? ';' : ',';
  const body = rows.map(({ cells: [name, ...rest] }) => [asText(`${name}`), ...rest.map(shown)]);
  return `\ufeff${[heads.map(asText), ...body].map((it) => `${it.join(separator)}\n`).join('')}`;
}

/**
 * A spreadsheet takes a cell that does not start with a letter for a formula, a number or a date.
 * One that expects another separator may ignore the quotes, and start a cell after any of them.
 * @param {string} text
 */
function asText(text) {
  const safe = text.replace(/(?<=^|[,;\t\r\n])(?! *\p{L})/gu, "'");
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
