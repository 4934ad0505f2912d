// The menu of what a reader seldom wants. Each feature adds its own items.

import { words } from '../../../i18n/index.js';
import { button, element } from '../../../ui/dom.js';

/** @import { MenuItem } from '../context.js' */

/** @type {MenuItem['group'][]} */
const GROUPS = ['papers', 'sharing', 'authoring', 'game'];

/**
 * @param {MenuItem[]} items
 * @param {(control: string) => boolean} offers
 * @param {() => void} close
 */
export async function menuOf(items, offers, close) {
  /** @param {MenuItem} item */
  const buttonFor = async ({ label, action }) =>
    button(typeof label === 'string' ? label : await label(), () => (close(), action()));
  const groups = GROUPS.map(async (group) => {
    const shown = items.filter((it) => it.group === group && (!it.control || offers(it.control)));
    const buttons = await Promise.all(shown.map(buttonFor));
    return group === 'authoring' && buttons.length > 0 ? folded(buttons) : buttons;
  });
  return (await Promise.all(groups)).flat();
}

/** One entry that unfolds to these buttons. @param {HTMLElement[]} buttons */
function folded(buttons) {
  const group = element('div', { class: 'folded', hidden: '' }, ...buttons);
  const entry = button(words.forAuthors, () => {
    group.hidden = !group.hidden;
    entry.ariaExpanded = String(!group.hidden);
  });
  entry.ariaExpanded = 'false';
  return [entry, group];
}
