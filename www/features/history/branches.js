// Each way that the game has been played, to name or to go back to.

import { button, element, timeElement } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';

/** @import { Branch } from '../../../pkg/triptych.js' */

/**
 * Newest first.
 * @param {Branch[]} branches
 * @param {{ go(id: string): void, name(id: string, name: string): void }} actions
 */
export function listBranches(branches, { go, name }) {
  const items = branches.map(({ tip, name: given, sharedMoves, isCurrent }, index) => {
    const field = element('input', {
      type: 'text',
      value: given,
      maxlength: '80',
      placeholder: words.branch(index + 1),
      'aria-label': `${words.branchName} ${index + 1}`,
    });
    field.addEventListener('change', () => name(tip.id, field.value.trim()));
    const last = tip.moves
      ? `${words.move(tip.moves)}, ${words.quoted(tip.label)}`
      : words.beginning;
    const facts = [last, tip.place, words.parts(sharedMoves)].filter(Boolean).join(' · ');
    const about = element(
      'small',
      { id: `branch-${tip.id}` },
      `${facts} · `,
      timeElement(tip.time),
    );
    const action = isCurrent
      ? element('em', {}, words.current)
      : button(words.go, () => go(tip.id));
    action.setAttribute('aria-describedby', about.id);
    return element('li', {}, element('header', {}, field, action), about);
  });
  return element('div', { class: 'listing' }, element('ol', { class: 'ways' }, ...items.reverse()));
}
