// The reader's notes on a game, kept at each key.

import { words } from '../../../i18n/index.js';
import { fileNameOf, storeFile, storedFiles } from '../../../store/saves.js';
import { button, download, element } from '../../../ui/dom.js';

/**
 * @param {import('../../game/story.js').Play} play
 * @param {AbortSignal} signal
 */
export async function notesFor({ autosave, info }, signal) {
  const file = /** @type {const} */ ({ story: autosave.savesKey, kind: 'notes', name: 'notes' });
  const field = element('textarea', { 'aria-label': words.notes, placeholder: words.notesHint });
  const problem = element('p', { role: 'alert' });
  const read = async () => {
    const [before, [stored]] = [field.value, await storedFiles(file.story, 'notes')];
    if (stored && field.value === before && !problem.textContent)
      field.value = new TextDecoder().decode(stored.bytes);
  };
  field.oninput = () =>
    storeFile({ ...file, bytes: new TextEncoder().encode(field.value) }).then(
      () => (problem.textContent = ''),
      () => (problem.textContent = words.wouldNotKeep),
    );
  // Another tab may have added to them.
  addEventListener('focus', read, { signal });
  await read();
  const save = button(words.downloadFile, () => download(fileNameOf(file, info), field.value));
  return element('div', { class: 'notes' }, field, problem, save);
}
