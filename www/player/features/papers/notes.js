// The reader's notes on a game, kept at each key.

import { words } from '../../../i18n/index.js';
import { watch } from '../../../store/changes.js';
import { fileNameOf, readFiles, storeFile } from '../../../store/saves.js';
import { button, download, element } from '../../../ui/dom.js';

/**
 * @param {Pick<import('../context.js').Context, 'autosave' | 'info'>} context
 * @param {AbortSignal} signal
 */
export async function notesFor({ autosave, info }, signal) {
  const file = /** @type {const} */ ({ story: autosave.savesKey, kind: 'notes', name: 'notes' });
  // Until the stored notes have been read, typing would write over them.
  const attributes = { 'aria-label': words.notes, placeholder: words.notesHint, readonly: '' };
  const field = element('textarea', attributes);
  const problem = element('p', { role: 'alert' });
  /** How many edits there have been, and how many of them have been kept. */
  let [edits, kept] = [0, 0];
  const read = async () => {
    const before = kept;
    const files = await readFiles(file.story, 'notes').catch(() => undefined);
    if (!files && field.readOnly)
      problem.replaceChildren(`${words.notesUnread} `, button(words.tryAgain, read));
    // What is in the field may be newer than what has been read.
    if (!files || edits !== before) return;
    const text = new TextDecoder().decode(files[0]?.bytes);
    if (field.value !== text) field.value = text;
    if (problem.matches(':focus-within')) field.focus();
    [field.readOnly, problem.textContent] = [false, ''];
  };
  field.oninput = () => {
    const edit = ++edits;
    storeFile({ ...file, bytes: new TextEncoder().encode(field.value) }).then(
      () => ([kept, problem.textContent] = [edit, '']),
      () => (problem.textContent = words.wouldNotKeep),
    );
  };
  await watch(['files'], signal, read);
  const save = button(words.downloadFile, () => download(fileNameOf(file, info), field.value));
  return element('div', { class: 'notes' }, field, problem, save);
}
