// The foot of the library: the space that it takes, how safe it is, and backing it up.

import { fill, language } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { button, element } from '../ui/dom.js';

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

/**
 * @param {object} library
 * @param {import('./shelf.js').Game[]} library.games
 * @param {number} [library.backedUpAt]
 * @param {{ backUp(): void, restore(): void }} actions
 */
export function upkeep({ games, backedUpAt }, { backUp, restore }) {
  const space = element('p');
  const show = (/** @type {number} */ size) =>
    (space.textContent = fill(words.space, { count: games.length, size: sizeInWords(size) }));
  const own = games.reduce((sum, it) => sum + it.size, 0);
  show(own);
  navigator.storage?.estimate?.().then(
    ({ usage = 0 }) => show(Math.max(own, usage)),
    () => {},
  );
  const last = backedUpAt
    ? fill(words.lastBackup, {
        date: new Date(backedUpAt).toLocaleDateString(language, { dateStyle: 'long' }),
      })
    : words.noBackup;
  const safety = element('p', { class: 'safety', hidden: '' }, `${words.notPersistent} ${last}`);
  // A page that is not served securely cannot ask at all.
  (navigator.storage?.persisted?.() ?? Promise.resolve(false)).then(
    (isGranted) => (safety.hidden = isGranted),
    () => (safety.hidden = false),
  );
  const buttons = element(
    'div',
    { class: 'row' },
    button(words.backUp, backUp),
    button(words.restore, restore),
  );
  return element('div', { class: 'upkeep' }, space, buttons, safety);
}
