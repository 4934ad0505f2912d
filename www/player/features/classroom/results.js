// The readings of one adventure on this device, for the teacher.

import { dsvFormat } from 'd3-dsv';
import { fill } from '../../../i18n/language.js';
import { write } from '../../../store/queue.js';
import { button, download, element, scrollable, signButton } from '../../../ui/dom.js';

/** @import { Reading } from '../../../store/readings.js' */
/** @import { Words } from '../../../i18n/adventure.js' */

/**
 * The table starts folded away.
 * @param {import('../../../store/readings.js').StoredReading[]} stored
 * @param {Words} words
 * @param {string} [language]
 */
export function resultsTable(stored, words, language) {
  const readings = stored.map((it) => it.reading);
  const kept = new Set(readings);
  const labels = [...new Set(readings.flatMap((it) => it.results.map(([label]) => label)))];
  const heads = [words.name, words.date, words.won, words.minutes, words.losses, ...labels];
  /** @param {Reading} reading */
  const cellsOf = ({ reader, startedAt, wonAt, seconds, losses, results }) => [
    reader,
    // Swedish dates are as ISO 8601's, which every spreadsheet reads.
    new Date(startedAt).toLocaleDateString('sv'),
    wonAt ? words.yes : words.no,
    Math.round(seconds / 6) / 10,
    losses,
    ...labels.map((label) => new Map(results).get(label) ?? ''),
  ];
  const shown = (/** @type {string | number} */ it) =>
    it.toLocaleString(language, { useGrouping: false });
  const rows = stored.map(({ reading, record }) => {
    const remove = async () => {
      if (!confirm(fill(words.confirmRemove, reading))) return;
      await write(record.address.owner, record.removal());
      kept.delete(reading);
      row.remove();
      area.focus();
    };
    const removal = signButton('×', fill(words.remove, reading), remove, 'remove');
    /** @type {HTMLElement} */
    const row = element(
      'tr',
      {},
      ...[...cellsOf(reading).map(shown), removal].map((it) => element('td', {}, it)),
    );
    return row;
  });
  const head = element(
    'tr',
    {},
    ...heads.map((it) => element('th', { scope: 'col' }, it)),
    element('td'),
  );
  const area = scrollable('table', words.results);
  area.append(element('table', {}, element('thead', {}, head), element('tbody', {}, ...rows)));

  const save = () => {
    const body = [...kept]
      .map(cellsOf)
      .map(([name, ...rest]) => [asText(`${name}`), ...rest.map(shown)]);
    // A spreadsheet that has a comma in its numbers wants semicolons between them.
    const table = dsvFormat(shown(0.5).includes(',') ? ';' : ',').formatRows([
      heads.map(asText),
      ...body,
    ]);
    download(`${readings[0].title} - ${words.results}.csv`, `\ufeff${table}\n`);
  };
  return element(
    'details',
    { class: 'results' },
    element('summary', {}, words.results),
    area,
    button(words.downloadResults, save),
  );
}

/** A spreadsheet would take other beginnings for a formula, a number or a date. @param {string} text */
const asText = (text) => (/^\p{L}/u.test(text) ? text : `'${text}`);
