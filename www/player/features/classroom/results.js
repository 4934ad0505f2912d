// A class's results, for the teacher: on a pupil's device, in the editor, or on the landing page.

import { fill, language } from '../../../i18n/language.js';
import { words } from '../../../i18n/results.js';
import { groupBy } from '../../../lists.js';
import { list } from '../../../sources.js';
import { watch } from '../../../store/changes.js';
import { write } from '../../../store/queue.js';
import { inClass, storedReadings } from '../../../store/readings.js';
import { showDialog } from '../../../ui/dialog.js';
import { button, download, element, filePicker, scrollable, signButton } from '../../../ui/dom.js';
import { downloadResults, gather } from './results-file.js';
import { asCsv, shown, tableOf } from './table.js';

/** @import { Class, StoredReading } from '../../../store/readings.js' */
/** @import { Entry } from '../../../sources.js' */

/**
 * Follows the store until `signal` ends. Other devices' files may be dropped on it.
 * @param {Class} own
 * @param {AbortSignal} signal
 */
export function resultsView(own, signal) {
  const area = scrollable('table', words.results);
  const status = element('p', { role: 'status' });
  /** @type {StoredReading[]} */
  let stored = [];

  /** @param {Promise<Entry[]>} entries */
  async function add(entries) {
    const { classes, news } = await entries.then(gather).catch(failure);
    const other = classes.find((it) => !it.owners.some((one) => own.owners.includes(one)));
    status.textContent = other ? `${news} ${fill(words.otherClass, other)}` : news;
  }
  const picker = Object.assign(
    filePicker((files) => add(list(files))),
    { multiple: true },
  );
  const saveCsv = () => download(`${own.title} - ${words.results}.csv`, asCsv(tableOf(stored)));
  const downloads = [
    button(words.downloadCsv, saveCsv),
    button(words.downloadFile, () => downloadResults(own, stored)),
  ];
  const adder = button(words.addFiles, () => picker.click());
  const view = element(
    'div',
    { class: 'results', lang: language, tabindex: -1 },
    area,
    status,
    element('div', { class: 'buttons' }, ...downloads, adder, picker),
    element('p', { class: 'advice' }, words.howToGather),
  );
  view.ondragover = (event) => event.preventDefault();
  view.ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer) add(list(event.dataTransfer));
  };

  watch(['reading'], signal, async () => {
    const all = await storedReadings().catch(() => undefined);
    stored = inClass(all ?? [], own);
    for (const it of downloads) it.hidden = stored.length === 0;
    const excuse = element('p', {}, all ? words.none : words.unread);
    area.replaceChildren(stored.length > 0 ? drawTable(stored, area) : excuse);
  });
  return view;
}

const failure = () => ({ classes: /** @type {Class[]} */ ([]), news: words.notKept });

/**
 * @param {StoredReading[]} stored
 * @param {HTMLElement} area Takes the focus from a row that is removed.
 */
function drawTable(stored, area) {
  const { heads, rows } = tableOf(stored);
  const drawn = rows.map(({ cells, record }) => {
    const reader = cells[0];
    const remove = () => {
      if (!confirm(fill(words.confirmRemove, { reader }))) return;
      area.focus();
      write(record.address.owner, record.removal());
    };
    const removal = signButton('×', fill(words.remove, { reader }), remove, 'remove');
    return element('tr', {}, ...[...cells.map(shown), removal].map((it) => element('td', {}, it)));
  });
  const head = heads.map((it) => element('th', { scope: 'col' }, it));
  return element(
    'table',
    {},
    element('thead', {}, element('tr', {}, ...head, element('td'))),
    element('tbody', {}, ...drawn),
  );
}

/** Gathers files that were dropped on one of our pages, and shows their table. @param {Entry[]} entries */
export async function showGathered(entries) {
  const [{ classes, news }, whileOpen] = [
    await gather(entries).catch(failure),
    new AbortController(),
  ];
  // A tablet that has only an earlier link knows the class by fewer names.
  const widest = classes.sort((a, b) => b.owners.length - a.owners.length);
  const firstWith = (/** @type {Class} */ { owners }) =>
    String(widest.findIndex((it) => it.owners.includes(owners[0])));
  const parts = groupBy(widest, firstWith).flatMap(([it]) => [
    element('h3', {}, it.title),
    resultsView(it, whileOpen.signal),
  ]);
  const dialog = showDialog(words.results, words.close, element('p', {}, news), ...parts);
  dialog.classList.add('wide');
  dialog.addEventListener('close', () => whileOpen.abort());
}
