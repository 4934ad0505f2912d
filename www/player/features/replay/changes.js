// The replies that a new build has changed, old beside new, in place of the game.

import { button, element, onKey, playerHasFocus, scrollable } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';

/**
 * @param {Pick<import('../context.js').Context, 'screen' | 'notice' | 'on' | 'place' | 'pause' | 'goTo' | 'focus'>} context
 * @param {import('../../../../pkg/triptych.js').Change[]} changes
 * @param {import('../../../ui/notice.js').News} news Sums them up, and is told once they are closed.
 */
export function showChanges({ screen, notice, on, place, pause, goTo, focus }, changes, news) {
  const [summary, release] = [news.text ?? '', pause()];
  const remove = () => (panel.remove(), release());
  /** @param {string} [moment] Without it, the game stays where it is. */
  const leave = async (moment) => {
    if (moment) await goTo(moment);
    remove();
    focus();
    notice.tell(news);
  };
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
  const attributes = { 'aria-label': words.changes, onkeydown: onKey('Escape', () => leave()) };
  const panel = element('section', { class: 'history changes', ...attributes }, header, listing);
  const hadFocus = playerHasFocus(screen.element);
  on('jump', remove);
  notice.hide();
  place('instead', panel);
  if (hadFocus) listing.focus();
}
