// What a reader is told about their game once they have won.

import { fill } from '../../../i18n/language.js';
import { element } from '../../../ui/dom.js';

/**
 * @param {import('../../../i18n/adventure.js').Words} words
 * @param {import('../../../store/readings.js').Reading | undefined} reading Only on a shared device.
 * @param {import('../../../store/readings.js').Results} results
 */
export function endCard(words, reading, results) {
  const seconds = Math.round(reading?.seconds ?? 0);
  const time = fill(seconds < 60 ? words.shortTime : words.longTime, {
    minutes: Math.floor(seconds / 60),
    seconds: seconds % 60,
  });
  const facts = reading?.wonAt
    ? [[words.time, time], [words.losses, reading.losses], ...reading.results]
    : results;
  const rows = facts.map(([label, value]) =>
    element('div', {}, element('dt', {}, `${label}`), element('dd', {}, `${value}`)),
  );
  const name = reading?.wonAt ? [element('p', {}, reading.reader)] : [];
  return rows.length > 0 ? [...name, element('dl', {}, ...rows)] : [];
}
