// The language at a glance.

import { words } from '../i18n/editor.js';
import { element, scrollable } from '../ui/dom.js';

/** @param {import('../store/drafts.js').DraftKind} kind */
export function cribSheet(kind) {
  const { crib, manual } = words[kind];
  const rows = crib.map(([code, meaning]) =>
    element('div', {}, element('dt', {}, element('code', {}, code)), element('dd', {}, meaning)),
  );
  const sheet = scrollable('crib', words.help);
  sheet.append(
    element('dl', {}, ...rows),
    element('a', { href: `manual/${manual}.html`, target: '_blank' }, words.manual),
  );
  return sheet;
}
