// The replies that a new build has changed, old beside new. It is shown in place of the game.

import { button, element, onKey, scrollable } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';

/**
 * @param {import('../../../../pkg/triptych.js').Change[]} changes
 * @param {string} summary
 * @param {(id?: string) => void} leave For a moment, or for where the game is.
 */
export function showChanges(changes, summary, leave) {
  /** @type {(name: string, tag: 'del' | 'ins', parts: string[]) => HTMLElement} */
  const side = (name, tag, [start, changed, end]) => {
    const text = element('p', {}, start, changed && element(tag, {}, changed), end);
    return element('div', {}, element('small', {}, name), text);
  };
  const items = changes.map(({ number: moves, label, before, after, moment }) => {
    const title = element('b', {}, moves ? label : words.beginning);
    const move = element('small', {}, moves > 0 && fill(words.move, { moves }));
    const go = button(words.goHere, () => leave(moment));
    const header = element('header', {}, element('span', {}, title, ' ', move), go);
    const sides = [side(words.before, 'del', before), side(words.after, 'ins', after)];
    return element('li', {}, header, element('div', { class: 'sides' }, ...sides));
  });
  const listing = scrollable('listing', summary);
  listing.append(element('ol', {}, ...items));
  const close = button(words.close, () => leave(), 'close');
  const header = element('header', {}, element('p', { id: 'summary' }, summary), close);
  const attributes = { 'aria-label': words.changes, onkeydown: onKey('Escape', leave) };
  const panel = element('section', { class: 'history changes', ...attributes }, header, listing);
  return { panel, listing };
}
