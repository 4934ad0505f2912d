// The reader's notes on a game, kept at each key.

import { words } from '../../../i18n/index.js';
import { listen, watch } from '../../../store/changes.js';
import { FAILURES, isFailing } from '../../../store/queue.js';
import { asText, textIn } from '../../../store/files.js';
import { fileNameOf } from '../../../store/saves.js';
import { button, download, element } from '../../../ui/dom.js';

/**
 * @param {Pick<import('../context.js').Context, 'autosave' | 'info'>} context
 * @param {AbortSignal} signal
 */
export async function notesFor({ autosave: { work }, info }, signal) {
  // Until the stored notes have been read, the reader would take them for lost.
  const attributes = { 'aria-label': words.notes, placeholder: words.notesHint, readonly: '' };
  const field = element('textarea', attributes);
  const problem = element('p', { role: 'alert' });
  const sayIfKept = () => (problem.textContent = isFailing(work.owner) ? words.waitsForRoom : '');
  let notes = work.blank('notes');
  /** How many edits there have been, and how many of them the queue has had. */
  let [edits, queued] = [0, 0];
  const read = async () => {
    const before = queued;
    const stored = await work.record('notes').catch(() => undefined);
    if (!stored && field.readOnly)
      problem.replaceChildren(`${words.notesUnread} `, button(words.tryAgain, read));
    // What is in the field may be newer than what has been read.
    if (!stored || edits !== before) return;
    const ids = (/** @type {typeof notes} */ it) => it.versions.map(({ id }) => id).join();
    if (ids(stored) !== ids(notes)) {
      notes = stored;
      field.value = joined(stored.versions.map(textIn));
    }
    if (problem.matches(':focus-within')) field.focus();
    field.readOnly = false;
    sayIfKept();
  };
  field.oninput = () => {
    const edit = ++edits;
    work.write(notes.change(asText(field.value)).finally(() => (queued = edit)));
  };
  listen(FAILURES, signal, () => field.readOnly || sayIfKept());
  await watch(['notes'], signal, read);
  const name = fileNameOf({ kind: 'notes', name: 'notes' }, info);
  const save = button(words.downloadFile, () => download(name, field.value));
  return element('div', { class: 'notes' }, field, problem, save);
}

/**
 * Notes that were changed apart: the newest, and then each other from the line where it first
 * differs. A line that merely occurs in both is kept, since it may be a step of another route. The
 * next edit replaces them all.
 * @param {string[]} texts
 */
function joined([newest = '', ...others]) {
  return others.reduce((text, other) => {
    const [ours, theirs] = [text.split('\n'), other.split('\n')];
    const rest = theirs
      .slice(theirs.findIndex((it, at) => it !== ours[at]))
      .join('\n')
      .trim();
    return text.startsWith(other) ? text : [text, rest].filter(Boolean).join('\n\n');
  }, newest);
}
