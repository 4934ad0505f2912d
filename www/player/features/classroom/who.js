// Asks who is reading.

import { wordsFor } from '../../../i18n/adventure.js';
import { within } from '../../../lifetime.js';
import { classOf, inClass, storedReadings } from '../../../store/readings.js';
import {
  VERBATIM,
  button,
  element,
  isTouchScreen,
  onKey,
  playerHasFocus,
} from '../../../ui/dom.js';
import { compareNames } from './names.js';
import { Reader } from './reader.js';
import { teachersCorner } from './teacher.js';

const LONGEST_NAME = 40;
/** The controls that would show a pupil the answers, or let them take one back. */
const NOT_FOR_PUPILS = ['history', 'inspector', 'editor'];

/**
 * Takes the stage's place until it is answered. Gives nothing if `signal` ends it first.
 * @param {import('../../../../pkg/triptych.js').Playthrough} game
 * @param {object} page
 * @param {HTMLElement} page.stage
 * @param {boolean} [page.hasAttention] The question is then the page's main heading, and takes the focus.
 * @param {() => unknown} [page.edit]
 * @param {AbortSignal} signal
 */
export async function askWho(game, { stage, hasAttention, edit }, signal) {
  const panes = /** @type {HTMLElement} */ (stage.parentElement);
  const [{ info }, stored] = [game, await storedReadings().catch(() => undefined)];
  const [{ title, language }, readings, whileAsking] = [info, stored ?? [], within(signal)];
  if (signal.aborted) return undefined;
  const words = wordsFor(language);
  const names = [...new Set(readings.map((it) => it.reading.reader))].sort(compareNames);
  const heading = element(hasAttention ? 'h1' : 'h2', { id: 'who', tabindex: -1 }, words.who);
  const card = element('section', { class: 'who', lang: language, 'aria-labelledby': 'who' });
  const corner = teachersCorner(info, words, whileAsking.signal, edit);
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
    card.append(corner.element);
    panes.classList.add('asking');
    stage.after(card);
    if (hadFocus)
      (names.length > 0 || isTouchScreen() ? heading : field).focus({ preventScroll: true });
  });
  panes.classList.remove('asking');
  card.remove();
  whileAsking.abort();
  if (!typed) return undefined;
  // An earlier release may have kept one pupil under two spellings, each with its own place.
  const name = names.includes(typed)
    ? typed
    : (names.find((it) => !compareNames(it, typed)) ?? typed);
  // The teacher may have removed or added some meanwhile.
  const ours = inClass(await storedReadings().catch(() => readings), classOf(info));
  const last = ours.findLast(({ reading }) => reading.reader === name);
  const withheld = [...NOT_FOR_PUPILS, ...(info.allowsUndo ? [] : ['undo'])];
  return new Reader(game, name, last, info.classroom && !corner.wantsHistory() ? withheld : []);
}
