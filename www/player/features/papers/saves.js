// A story's named saves, to restore, download or delete.

import { fill, words } from '../../../i18n/index.js';
import { watch } from '../../../store/changes.js';
import { deleteFile, fileNameOf, storedFiles } from '../../../store/saves.js';
import { button, download, element, timeElement } from '../../../ui/dom.js';

/**
 * @param {Pick<import('../context.js').Context, 'autosave' | 'info' | 'notice' | 'loadSave'>} context
 * @param {AbortSignal} signal
 */
export async function savesOf({ autosave, info, notice, loadSave }, signal) {
  const list = element('div', { tabindex: -1 });
  /** @param {import('../../../store/saves.js').StoredFile} file */
  const item = (file) => {
    // A sandboxed frame may not ask with `confirm`.
    const ask = () => {
      const keep = button(words.cancel, () => draw());
      const remove = () => deleteFile(file).catch((error) => notice.show(error));
      buttons.replaceChildren(
        element('p', { role: 'alert' }, fill(words.confirmDelete, file)),
        button(words.delete, remove, 'primary'),
        keep,
      );
      keep.focus();
    };
    const buttons = element(
      'div',
      { class: 'controls', role: 'group', 'aria-label': file.name },
      button(words.restore, () => loadSave(file.bytes)),
      button(words.downloadFile, () => download(fileNameOf(file, info), file.bytes)),
      button(words.delete, ask),
    );
    return element(
      'li',
      {},
      element('b', {}, file.name),
      element('small', {}, file.place && `${file.place} · `, timeElement(file.savedAt)),
      buttons,
    );
  };
  const draw = async () => {
    const files = await storedFiles(autosave.savesKey, 'position');
    // The button that has the focus is about to go.
    if (list.matches(':focus-within')) list.focus();
    list.replaceChildren(
      files.length > 0
        ? element('ul', {}, ...files.map(item))
        : element('p', {}, `${words.noSaves} ${words.howToSave}`),
    );
  };
  await watch(['files'], signal, draw);
  return list;
}
