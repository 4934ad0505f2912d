// The menu of what a reader seldom wants. Each feature adds its own items.

import { button } from '../../../ui/dom.js';

/** @import { MenuItem } from '../context.js' */

/** @type {MenuItem['group'][]} */
const GROUPS = ['papers', 'sharing', 'authoring', 'game'];

/**
 * @param {MenuItem[]} items
 * @param {(control: string) => boolean} offers
 * @param {() => void} close
 */
export function menuOf(items, offers, close) {
  const shown = GROUPS.flatMap((group) =>
    items.filter((it) => it.group === group && (!it.control || offers(it.control))),
  );
  const buttons = shown.map(async ({ label, action }) =>
    button(typeof label === 'string' ? label : await label(), () => (close(), action())),
  );
  return Promise.all(buttons);
}
