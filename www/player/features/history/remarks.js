// A remark as an item of a list, with the way to its moment.

import { fill, words } from '../../../i18n/index.js';
import { words as testing } from '../../../i18n/testing.js';
import { watch } from '../../../store/changes.js';
import { readRemarks } from '../../../store/remarks.js';
import { button, element } from '../../../ui/dom.js';

/** @import { Remark } from '../../../../pkg/triptych.js' */
/** @import { Context } from '../context.js' */

let ids = 0;

/**
 * The heading of an item about a turn, with its buttons.
 * @param {{ label: string, count: number, place: string, source?: string }} turn
 * @param {(HTMLElement | false | undefined)[]} actions
 */
export function headerOf({ label, count, place, source }, ...actions) {
  const [id, isMove] = [`about-${++ids}`, Boolean(label || count)];
  const facts = [isMove && fill(words.move, { moves: count }), place, source].filter(Boolean);
  const title = element('b', {}, isMove ? label || '↵' : words.beginning);
  for (const action of actions) if (action) action.setAttribute('aria-describedby', id);
  const about = element('span', { id }, title, ' ', element('small', {}, facts.join(' · ')));
  return element('header', {}, about, ...actions);
}

/** @param {string} text */
export const remarkText = (text) => element('p', { class: 'remark' }, `* ${text}`);

/**
 * @param {Pick<Context, 'follow'>} context
 * @param {Parameters<typeof headerOf>[0] & { text: string }} remark
 * @param {(() => Uint8Array) | false} route
 * @param {HTMLElement} [more] Another button.
 */
export function remarkItem({ follow }, remark, route, more) {
  const text = fill(words.quoted, remark);
  const go = route && button(words.goHere, () => follow(route, { text }));
  return element('li', {}, headerOf(remark, more, go), remarkText(remark.text));
}

/**
 * The reader's own remarks, on every branch and build.
 * @param {Pick<Context, 'autosave' | 'engine' | 'follow' | 'notice'>} context
 * @param {() => unknown} [onDelete] Without it, they cannot be deleted.
 */
export async function ownRemarks(context, onDelete) {
  const { autosave, engine, notice } = context;
  return (await readRemarks(autosave)).map(([remark, remove]) => {
    const erase = () => Promise.resolve(remove()).then(onDelete, (error) => notice.show(error));
    // The first press only asks, since a deleted remark cannot be brought back.
    const ask = button(words.delete, () => {
      if (ask.matches('.primary')) erase();
      Object.assign(ask, { className: 'primary', textContent: testing.reallyDelete });
    });
    const route = Boolean(remark.link) && (() => engine.routeInLink(remark.link));
    return remarkItem(context, remark, route, onDelete && ask);
  });
}

/**
 * Keeps History's list of remarks up to date.
 * @param {Parameters<typeof ownRemarks>[0] & Pick<Context, 'info'>} context
 * @param {HTMLElement} listing
 * @param {AbortSignal} signal
 */
export function watchRemarks(context, listing, signal) {
  const hint = context.info.kind === 'story' ? testing.typeRemark : testing.noRemarks;
  const draw = async () => {
    const items = await ownRemarks(context, draw).catch(() => undefined);
    // The button that has the focus is about to go.
    if (listing.matches(':focus-within')) listing.focus();
    listing.replaceChildren(
      items?.length
        ? element('ol', {}, ...items)
        : element('p', { role: 'status' }, items ? hint : testing.remarksUnread),
    );
  };
  return watch(['remark'], signal, draw);
}
