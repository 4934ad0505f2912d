// Each way that the game has been played, to name or to go back to.

import { button, element, timeElement } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';

/** @import { Branch } from '../../../../pkg/triptych.js' */

/**
 * Newest first.
 * @param {Branch[]} branches
 * @param {Pick<import('../context.js').Context, 'game' | 'autosave' | 'goTo'>} context
 */
export function listBranches(branches, { game, autosave, goTo }) {
  const items = branches.map(({ tip, name, sharedMoves, sharedCount, isCurrent }, index) => {
    const field = element('input', {
      type: 'text',
      value: name,
      maxlength: 80,
      placeholder: fill(words.branch, { number: index + 1 }),
      'aria-label': `${words.branchName} ${index + 1}`,
    });
    field.onchange = () => (game.nameBranch(tip.id, field.value.trim()), autosave.save());
    const last = `${fill(words.move, { moves: tip.count })}, ${fill(words.quoted, { text: tip.label })}`;
    const origin = sharedMoves
      ? fill(words.branchesOff, { moves: sharedCount })
      : words.fromBeginning;
    const facts = [tip.moves ? last : words.beginning, tip.place, origin]
      .filter(Boolean)
      .join(' · ');
    const about = element(
      'small',
      { id: `branch-${tip.id}` },
      `${facts} · `,
      timeElement(tip.time),
    );
    const action = isCurrent
      ? element('em', {}, words.current)
      : button(words.go, () => goTo(tip.id));
    action.setAttribute('aria-describedby', about.id);
    return element('li', {}, element('header', {}, field, action), about);
  });
  return element('div', { class: 'listing' }, element('ol', { class: 'ways' }, ...items.reverse()));
}
