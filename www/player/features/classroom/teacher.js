// What only the teacher sees on a pupil's device: the results, a pupil's history, and the editor.

import { within } from '../../../lifetime.js';
import { classOf } from '../../../store/readings.js';
import { VERBATIM, button, element, onKey } from '../../../ui/dom.js';
import { codeFor } from './code.js';
import { resultsView } from './results.js';

/**
 * The corner starts folded away, and folding it locks it again.
 * @param {import('../../../../pkg/triptych.js').Info} info
 * @param {import('../../../i18n/adventure.js').Words} words
 * @param {AbortSignal} signal
 * @param {() => unknown} [edit]
 * @returns {{ element: HTMLElement, wantsHistory(): boolean }}
 */
export function teachersCorner(info, words, signal, edit) {
  const inside = element('div');
  const corner = element('details', { class: 'teacher' });
  corner.append(element('summary', {}, words.forTeacher), inside);
  const history = element('input', { type: 'checkbox' });
  let whileOpen = within(signal);

  function askForCode() {
    const field = element('input', { type: 'text', inputmode: 'numeric', ...VERBATIM });
    const refusal = element('p', { role: 'alert' });
    const submit = () => {
      if (field.value.trim() === codeFor(info)) return unlock();
      [field.value, refusal.textContent] = ['', words.wrongCode];
    };
    field.onkeydown = onKey('Enter', submit);
    const label = element('label', {}, words.code, field);
    inside.append(
      element('p', {}, info.classroom && info.identity ? words.codeInShare : words.codeInManual),
      element('div', { class: 'controls ask' }, label, button(words.unlock, submit)),
      refusal,
    );
    field.focus();
  }

  function unlock() {
    const results = resultsView(classOf(info), whileOpen.signal);
    const label = element('label', { class: 'switch' }, history, words.withHistory);
    inside.replaceChildren(results, ...(info.classroom ? [label] : []));
    if (edit) inside.append(button(words.edit, edit));
    results.focus();
  }

  corner.ontoggle = () => {
    whileOpen.abort();
    whileOpen = within(signal);
    inside.replaceChildren();
    history.checked = false;
    if (corner.open) askForCode();
  };
  return { element: corner, wantsHistory: () => history.checked };
}
