// How to play, for a first-time reader.

import { element, isTouchScreen } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';

/** @type {(aids: import('../../../../pkg/triptych.js').Aids, isStory: boolean, hasUndo: boolean) => HTMLElement[]} */
export function helpFor(aids, isStory, hasUndo) {
  // The last piece of advice is that any move can be undone.
  const advice = words.advice[isStory ? 'story' : 'adventure'].slice(0, hasUndo ? undefined : -1);
  /** @type {HTMLElement[]} */
  const parts = [element('ul', {}, ...advice.map((it) => element('li', {}, it)))];
  const { language, directions, commands, verbs } = aids.shortcuts();
  const examples = [
    ...directions.slice(0, 2).map(({ word }) => word),
    ...commands.slice(0, 2),
    ...verbs.slice(0, 4).map((verb) => `${verb}\u00a0…`),
  ].flatMap((it) => [' ', element('kbd', { lang: language ?? '' }, it)]);
  if (examples.length > 0) parts.push(element('p', {}, words.examples, ...examples));
  if (isStory && !isTouchScreen()) parts.push(element('p', { class: 'keys' }, words.keyAdvice));
  return parts;
}
