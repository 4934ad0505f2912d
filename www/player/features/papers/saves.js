// A story's named saves and its own data files, to restore, download, add or delete.

import { fill, words } from '../../../i18n/index.js';
import { readOrigin } from '../../../sources.js';
import { watch } from '../../../store/changes.js';
import { addDataFiles, fileIn, fileNameOf } from '../../../store/saves.js';
import { button, download, element, filePicker, timeElement } from '../../../ui/dom.js';

/**
 * @param {Pick<import('../context.js').Context, 'autosave' | 'engine' | 'info' | 'notice' | 'loadSave'>} context
 * @param {AbortSignal} signal
 */
export async function savesOf({ autosave: { work }, engine, info, notice, loadSave }, signal) {
  const list = element('div', { tabindex: -1 });
  const tell = (/** @type {unknown} */ error) => notice.show(error);
  /** @param {import('../../../store/records.js').StoredRecord} record */
  const item = (record) => {
    const file = fileIn(record);
    // A sandboxed frame may not ask with `confirm`.
    const ask = () => {
      const keep = button(words.cancel, () => draw());
      buttons.replaceChildren(
        element('p', { role: 'alert' }, fill(words.confirmDelete, file)),
        button(words.delete, () => work.commit(record.removal()).catch(tell), 'primary'),
        keep,
      );
      keep.focus();
    };
    const buttons = element(
      'div',
      { class: 'controls', role: 'group', 'aria-label': file.name },
      // Only the story itself can read a save in a format of its own.
      engine.isSavedPosition(file.bytes.subarray(0, 12)) &&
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
  const picker = filePicker((files) =>
    readOrigin(files).then((it) => addDataFiles(work, it), tell),
  );
  picker.multiple = true;
  const parts = async () => {
    const [saves, data] = await Promise.all([work.list('position'), work.list('data')]);
    return [
      saves.length > 0
        ? element('ul', {}, ...saves.map(item))
        : element('p', {}, `${words.noSaves} ${words.howToSave}`),
      element('h3', {}, words.dataFiles),
      data.length > 0 ? element('ul', {}, ...data.map(item)) : element('p', {}, words.noDataFiles),
      button(words.addDataFile, () => picker.click()),
      picker,
    ];
  };
  /** @returns {Promise<void>} */
  const draw = async () => {
    const all = await parts().catch(() => [
      element('p', { role: 'alert' }, words.filesUnread),
      button(words.tryAgain, draw),
    ]);
    // The button that has the focus is about to go.
    if (list.matches(':focus-within')) list.focus();
    list.replaceChildren(...all);
  };
  await watch(['position', 'data'], signal, draw);
  return list;
}
