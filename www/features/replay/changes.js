// The replies that a new build has changed, old beside new. It is shown in place of the game.

import { button, element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';

/** @import { Change } from '../../../pkg/triptych.js' */

/** More characters of one reply are of no use to read. */
const LONGEST = 20_000;

/**
 * @param {Change[]} changes
 * @param {string} summary
 * @param {{ go(id: string): void, close(): void }} actions
 */
export function showChanges(changes, summary, { go, close }) {
  const items = changes.map(({ number: move, label, before, after, moment }) => {
    const title = element('b', {}, move ? label : words.beginning);
    const heading = element(
      'span',
      {},
      title,
      ' ',
      element('small', {}, move ? words.move(move) : ''),
    );
    const sides = [
      side(words.before, 'del', before, after),
      side(words.after, 'ins', after, before),
    ];
    return element(
      'li',
      {},
      element(
        'header',
        {},
        heading,
        button(words.goHere, () => go(moment)),
      ),
      element('div', { class: 'sides' }, ...sides),
    );
  });
  const attributes = {
    class: 'listing',
    role: 'group',
    tabindex: '0',
    'aria-labelledby': 'summary',
  };
  const listing = element('div', attributes, element('ol', {}, ...items));
  const panel = element(
    'section',
    { class: 'history changes', 'aria-label': words.changes },
    element(
      'header',
      {},
      element('p', { id: 'summary' }, summary),
      button(words.close, close, 'close'),
    ),
    listing,
  );
  panel.addEventListener('keydown', ({ key }) => key === 'Escape' && close());
  return { panel, listing };
}

/**
 * Marks the words between the start and the end that the two have in common.
 * @param {string} name
 * @param {'del' | 'ins'} tag
 * @param {string} text
 * @param {string} other
 */
function side(name, tag, text, other) {
  const [ours, theirs] = [text, other].map((it) => it.slice(0, LONGEST).split(/(\s+)/));
  const most = Math.min(ours.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < most && ours[start] === theirs[start]) start++;
  while (start + end < most && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const [same, changed, rest] = [[0, start], [start, ours.length - end], [ours.length - end]].map(
    (range) => ours.slice(...range).join(''),
  );
  const marked = changed ? element(tag, {}, changed) : '';
  return element('div', {}, element('small', {}, name), element('p', {}, same, marked, rest));
}
