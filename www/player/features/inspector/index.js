// Opens and closes the inspector, for any machine, and offers it after a fault.

import { words } from '../../../i18n/index.js';
import { offer } from '../../../ui/notice.js';

/** @import { BasicContext, Feature } from '../context.js' */

/**
 * Gives the function that opens it, or closes it if it is open.
 * @param {BasicContext & import('./inspector.js').Subject} context
 */
export function addInspector({
  game,
  proceed,
  notice,
  signal,
  on,
  fetchPart,
  place,
  offers,
  focus,
}) {
  /** @type {import('./inspector.js').Inspector | undefined} */
  let inspector;
  const close = () => {
    inspector = void inspector?.close();
    focus();
  };
  const open = async () => {
    const { Inspector } = await fetchPart(() => import('./inspector.js'));
    inspector ??= new Inspector({ game, proceed }, signal, close);
    notice.hide();
    place('below', inspector.element);
    inspector.element.querySelector('button')?.focus();
  };
  on('rest', () => inspector?.update());
  on('fault', () => {
    // A script that is being typed faults at every other key.
    const isTyping = notice.element.parentElement?.querySelector('.stage textarea:focus');
    if (!inspector && !isTyping && offers('inspector'))
      notice.add(offer(words.inspector.offer, words.inspector.open, open));
  });
  return () => (inspector ? close() : open());
}

/** @type {Feature} */
export function addInspectorToMenu(context) {
  const [label, action] = [words.inspector.open, addInspector(context)];
  context.menu.push({ group: 'authoring', label, control: 'inspector', action });
}
