// The foot of the library: the space that it takes, and backing it up.

import { fill, language } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { button, download, element, filePicker } from '../ui/dom.js';
import { makeBackup, readBackup, restore } from './backup.js';
import { Report } from './report.js';

/** @param {number} bytes */
export function sizeInWords(bytes) {
  const [unit, scale] =
    bytes >= 1e9 ? ['gigabyte', 1e9] : bytes >= 1e6 ? ['megabyte', 1e6] : ['kilobyte', 1e3];
  return (bytes / scale).toLocaleString(language, {
    style: 'unit',
    unit,
    maximumSignificantDigits: 2,
  });
}

/** @param {import('../store/shelf.js').ShelfEntry[]} entries */
export function upkeep(entries) {
  const space = element('p');
  const show = (/** @type {number} */ size) =>
    (space.textContent = fill(words.space, { count: entries.length, size: sizeInWords(size) }));
  const own = entries.reduce((sum, it) => sum + it.size, 0);
  show(own);
  navigator.storage?.estimate?.().then(
    ({ usage = 0 }) => show(Math.max(own, usage)),
    () => {},
  );
  const picker = filePicker(([file]) => restoreWithReport([{ blob: async () => file }]));
  return element(
    'div',
    { class: 'upkeep' },
    space,
    button(words.backUp, backUp),
    button(words.restore, () => picker.click()),
    picker,
  );
}

async function backUp() {
  const report = new Report(words.backUp);
  try {
    // Swedish dates are as ISO 8601's.
    download(`Triptych library ${new Date().toLocaleDateString('sv')}.zip`, await makeBackup());
    report.finish(words.backedUp);
  } catch {
    report.finish(words.notBackedUp);
  }
}

/**
 * @param {Pick<import('../sources.js').Entry, 'blob'>[]} entries
 * @param {() => void} [onDone]
 */
export async function restoreWithReport([first], onDone) {
  const report = new Report(words.restoring, onDone);
  try {
    const stores = readBackup(new Uint8Array(await (await first.blob()).arrayBuffer()));
    const added = await restore(stores, (part) => report.progress(part, ''));
    report.finish(fill(words.restored, { added, known: stores.shelf.length - added }));
  } catch (error) {
    report.finish(error instanceof DOMException ? words.noRoom : words.badBackup);
  }
}
