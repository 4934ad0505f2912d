// Answers a story's SAVE and RESTORE, from this browser's storage or with a file.

import { messageOf } from '../../../../api/errors.js';
import {
  button,
  download,
  element,
  filePicker,
  onKey,
  playerHasFocus,
  timeElement,
} from '../../../ui/dom.js';
import { onAbort } from '../../../lifetime.js';
import { readOrigin } from '../../../sources.js';
import { fileAsContent, fileIn, fileNameOf } from '../../../store/saves.js';
import { fill, words } from '../../../i18n/index.js';

/** @import { Input, Request } from '../../../../pkg/triptych.js' */
/** @import { StoredRecord } from '../../../store/records.js' */

export class FilePanel {
  element = element('div', { class: 'panel', role: 'group', 'aria-labelledby': 'panel-title' });
  #problem = element('p', { class: 'problem', role: 'alert' });
  #context;
  /** Storage answers later, and by then the game may have been rewound. @type {Request | undefined} */
  #request;
  /** The version of each of its own files that the story last read or wrote. @type {Map<string, StoredRecord>} */
  #ownFiles = new Map();
  /** Where the reader has put the file with each handle: in a record, or in a download of this name. @type {Map<number | undefined, StoredRecord | string>} */
  #chosen = new Map();

  /** @param {Pick<import('../context.js').Context, 'game' | 'info' | 'engine' | 'autosave' | 'screen' | 'signal' | 'answer' | 'on'>} context */
  constructor(context) {
    this.#context = context;
    onAbort(context.signal, () => (this.#request = undefined));
    // At another moment, the same handle may be another file's.
    context.on('jump', () => this.#chosen.clear());
    this.element.hidden = true;
    this.element.onkeydown = onKey('Escape', () => this.#answer({ type: 'cancel' }));
  }

  /** @param {Request | undefined} request The story's request for a file, if it wants one. */
  request(request) {
    if (this.element.matches(':focus-within')) this.#context.screen.focus();
    this.#request = request;
    this.element.hidden = true;
    this.#problem.textContent = '';
    if (request?.type === 'save')
      this.#save(request, this.#context.game.current()?.moment.place ?? '');
    if (request?.type === 'restore') this.#restore(request);
  }

  /** Says whether the panel is open to take the focus. */
  focus() {
    const first = this.element.querySelector('input[type=text], button:enabled');
    if (this.element.hidden || !(first instanceof HTMLElement)) return false;
    first.focus({ preventScroll: true });
    if (first instanceof HTMLInputElement) first.select();
    return true;
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    this.#answer({ type: 'file', bytes });
  }

  /** An answer that the story refuses leaves the panel open, for another try. @param {Input} input */
  #answer(input) {
    this.#context.answer(input).catch((error) => (this.#problem.textContent = messageOf(error)));
  }

  /**
   * @param {Extract<Request, { type: 'save' }>} request
   * @param {string} place
   */
  async #save(request, place) {
    const { kind, name, suggestion: own, handle, bytes } = request;
    const { work } = this.#context.autosave;
    const saved = () => request === this.#request && this.#answer({ type: 'saved' });
    /** @param {StoredRecord | string} destination */
    const savedTo = (destination) => {
      if (handle !== undefined) this.#chosen.set(handle, destination);
      saved();
    };
    const known = this.#chosen.get(handle);
    if (typeof known === 'string') {
      download(known, bytes);
      return saved();
    }
    if (known) {
      const content = fileAsContent({ kind, name: known.address.name, place, bytes });
      return work.write(known.change(content)).then(saved);
    }
    if (name) {
      const record =
        this.#ownFiles.get(name) ??
        (await this.#findOwnFile(kind, name).catch(() => work.blank(kind, name)));
      this.#ownFiles.set(name, record);
      const content = fileAsContent({ kind, name, bytes });
      return work.write(request.deletes ? record.removal() : record.change(content)).then(saved);
    }

    const stored = await work.list(kind).catch(() => undefined);
    if (request !== this.#request) return;
    const taken = stored?.map((it) => it.address.name) ?? [];
    if (!stored) this.#problem.textContent = words.filesUnread;
    const suggestion = own ?? unusedName(place || words.savedGame, taken);
    const field = element('input', { type: 'text', value: suggestion, 'aria-label': words.name });
    const chosen = () => field.value.trim() || suggestion;
    const keep = button(
      words.save,
      async () => {
        if (keep.ariaDisabled) return;
        // Really disabling the button would drop the focus out of the player.
        keep.ariaDisabled = 'true';
        const file = { kind, name: chosen(), place, bytes };
        try {
          // Another tab may have saved since the panel opened, and a failed read is no proof.
          const [record] = (await work.record(kind, file.name)).rivals;
          if (!record.newest || keep.textContent !== words.save)
            return await work
              .commit(record.change(fileAsContent(file)))
              .then(() => savedTo(record));
          this.#problem.textContent = fill(words.confirmReplace, file);
          keep.replaceChildren(words.replace);
        } catch {
          this.#problem.textContent = words.wouldNotKeep;
        }
        keep.ariaDisabled = null;
      },
      'primary',
    );
    field.onkeydown = onKey('Enter', () => keep.click());
    field.oninput = () => ([keep.textContent, this.#problem.textContent] = [words.save, '']);
    const asFile = button(words.downloadFile, () => {
      const fileName = own ? chosen() : fileNameOf({ kind, name: chosen() }, this.#context.info);
      download(fileName, bytes);
      // A sandboxed frame may drop a download, and nothing tells us so.
      if (window === top) return savedTo(fileName);
      const confirm = button(words.haveFile, () => savedTo(fileName));
      this.#open(
        words.saving[kind],
        [element('p', { role: 'status' }, words.checkDownload)],
        [field, keep, confirm],
      );
    });
    this.#open(words.saving[kind], [], [field, keep, asFile]);
  }

  /** @param {Extract<Request, { type: 'restore' }>} request */
  async #restore(request) {
    const { kind, name, suggestion, handle } = request;
    const { game, engine, autosave } = this.#context;
    const { work } = autosave;
    const records = await (
      name ? this.#findOwnFile(kind, name).then((it) => (it.newest ? [it] : [])) : work.list(kind)
    ).catch(() => undefined);
    if (request !== this.#request) return;
    const files = records?.map((record) => ({ ...fileIn(record), record })) ?? [];
    if (name && records)
      return this.#answer(files[0] ? { type: 'file', bytes: files[0].bytes } : { type: 'cancel' });

    /** @type {(file: { record: StoredRecord, bytes: Uint8Array }) => void} */
    const choose = ({ record, bytes }) => {
      if (handle !== undefined) this.#chosen.set(handle, record);
      this.send(bytes);
    };
    /** @param {string} chosen */
    const create = (chosen) =>
      choose({ record: work.blank(kind, chosen), bytes: new Uint8Array() });
    files.sort((a, b) => Number(b.name === suggestion) - Number(a.name === suggestion));
    const slots = files.map((file) => {
      const slot = button(element('span', {}, file.name), () => choose(file));
      const when = timeElement(file.savedAt);
      if (file.place && !file.name.includes(file.place)) when.prepend(`${file.place} · `);
      slot.append(' ', when);
      // A save from an earlier build stays in the list, so that it does not seem to have been lost.
      // Only the story can judge one that is in a format of its own.
      const problem =
        engine.isSavedPosition(file.bytes.subarray(0, 12)) && game.problemWithSave(file.bytes);
      slot.disabled = Boolean(problem);
      return element('li', {}, slot, problem ? element('small', { lang: 'en' }, problem) : '');
    });
    const picker = filePicker(async (picked) => {
      try {
        const [{ bytes }] = await readOrigin(picked);
        this.send(new Uint8Array(bytes));
      } catch (error) {
        this.#problem.textContent = messageOf(error);
      }
    });
    const list = slots.length ? element('ul', {}, ...slots) : element('p', {}, words.noSaves);
    this.#problem.textContent = records ? '' : words.filesUnread;
    const mayBeNew = handle !== undefined;
    const title = mayBeNew ? words.updating : words.restoring[kind];
    const taken = files.map((it) => it.name);
    this.#open(title, kind === 'commands' || !records ? [] : [list], [
      ...(mayBeNew ? newFileControls(taken, create) : []),
      ...(records ? [] : [button(words.tryAgain, () => this.request(request), 'primary')]),
      picker,
      button(words.chooseFile, () => picker.click()),
    ]);
  }

  /**
   * The newest file of that name, in any letter case.
   * @param {string} kind
   * @param {string} name
   */
  async #findOwnFile(kind, name) {
    const { work } = this.#context.autosave;
    const isIt = (/** @type {StoredRecord} */ it) =>
      it.address.name.toUpperCase() === name.toUpperCase();
    // If the read fails, the story's next write replaces nothing, and both files are kept.
    this.#ownFiles.set(name, work.blank(kind, name));
    const record = (await work.list(kind)).find(isIt) ?? work.blank(kind, name);
    this.#ownFiles.set(name, record);
    return record;
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} body
   * @param {HTMLElement[]} controls
   */
  #open(title, body, controls) {
    const cancel = button(words.cancel, () => this.#answer({ type: 'cancel' }));
    this.element.replaceChildren(
      element('h2', { id: 'panel-title' }, title),
      ...body,
      element('div', { class: 'controls' }, ...controls, cancel),
      this.#problem,
    );
    this.element.hidden = false;
    if (playerHasFocus(this.element)) this.focus();
  }
}

/**
 * @param {string[]} taken The names that a new file must not have.
 * @param {(name: string) => void} create
 */
function newFileControls(taken, create) {
  const suggestion = unusedName(words.newFileName, taken);
  const field = element('input', { type: 'text', value: suggestion, 'aria-label': words.name });
  const make = () => create(unusedName(field.value.trim() || suggestion, taken));
  field.onkeydown = onKey('Enter', make);
  return [field, button(words.newFile, make, 'primary')];
}

/**
 * @param {string} wanted
 * @param {string[]} taken
 */
function unusedName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  return name;
}
