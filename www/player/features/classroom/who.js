// Asks who is reading.

import { wordsFor } from '../../../i18n/adventure.js';
import { storageOf, storedReadings } from '../../../store/readings.js';
import {
  VERBATIM,
  button,
  element,
  isTouchScreen,
  onKey,
  playerHasFocus,
} from '../../../ui/dom.js';
import { Reader } from './reader.js';
import { resultsTable } from './results.js';

const LONGEST_NAME = 40;

/**
 * Takes the stage's place until it is answered. Gives nothing if `signal` ends it first.
 * @param {import('../../../../pkg/triptych.js').Playthrough} game
 * @param {HTMLElement} stage
 * @param {boolean} hasAttention The question is then the page's main heading, and takes the focus.
 * @param {AbortSignal} signal
 */
export async function askWho(game, stage, hasAttention, signal) {
  const panes = /** @type {HTMLElement} */ (stage.parentElement);
  const [{ title, language }, stored] = [game.info, await storedReadings().catch(() => undefined)];
  const readings = stored ?? [];
  if (signal.aborted) return undefined;
  const words = wordsFor(language);
  const names = [...new Set(readings.map((it) => it.reading.reader))].sort(
    new Intl.Collator(language).compare,
  );
  const ours = readings.filter((it) => it.reading.title === title);
  const heading = element(hasAttention ? 'h1' : 'h2', { id: 'who', tabindex: -1 }, words.who);
  const card = element('section', { class: 'who', lang: language, 'aria-labelledby': 'who' });
  const hadFocus = hasAttention || playerHasFocus(panes);

  /** @type {string | undefined} */
  const typed = await new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve(undefined));
    const rules = {
      maxlength: LONGEST_NAME,
      required: '',
      pattern: '.*\\S.*',
      autocapitalize: 'words',
    };
    const field = element('input', { type: 'text', ...VERBATIM, ...rules });
    const submit = () =>
      field.reportValidity() && resolve(field.value.trim().replace(/\s+/g, ' ').normalize());
    field.onkeydown = onKey('Enter', submit);
    const label = element('label', {}, names.length > 0 ? words.otherName : words.yourName, field);
    card.append(
      element('p', { class: 'byline' }, words.typeset(title)),
      heading,
      element(
        'div',
        { class: 'controls names' },
        ...names.map((it) => button(it, () => resolve(it))),
      ),
      element('div', { class: 'controls ask' }, label, button(words.begin, submit, 'primary')),
    );
    if (!stored) card.append(element('p', { role: 'alert' }, words.resultsUnread));
    if (ours.length > 0) card.append(resultsTable(ours, words, language));
    panes.classList.add('asking');
    stage.after(card);
    if (hadFocus)
      (names.length > 0 || isTouchScreen() ? heading : field).focus({ preventScroll: true });
  });
  panes.classList.remove('asking');
  card.remove();
  if (!typed) return undefined;
  const name = names.find((it) => storageOf(it) === storageOf(typed)) ?? typed;
  // The teacher may have removed some meanwhile.
  const last = ours.findLast(({ reading, record }) => reading.reader === name && record.newest);
  return new Reader(game, name, last);
}
