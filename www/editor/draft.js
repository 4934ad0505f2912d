// What is being written, kept in the browser at each key.

import { zipSync } from 'fflate';
import { words } from '../i18n/editor.js';
import { HANDED_OVER, draftFiles, storeDraft, storedDrafts } from '../store/drafts.js';
import { download } from '../ui/dom.js';
import { starter } from './starters.js';

/** @import { Files } from '../store/shelf.js' */
/** @import { StoredDraft } from '../store/drafts.js' */

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

export class Draft {
  /** @type {(state: 'saved' | 'unsaved' | 'copied') => void} */
  onState = () => {};
  #id;
  /** When this tab last read or wrote it. */
  #savedAt;
  #isChanged = false;
  /** More has changed than the title, which only follows the text. */
  #isEdited = false;
  #areFilesChanged;
  #isWriting = false;

  /**
   * @param {Pick<StoredDraft, 'kind' | 'name' | 'text'> & Partial<StoredDraft>} draft
   * @param {Files} files All but the one whose text is being edited.
   */
  constructor({ id = newId(), kind, name, title = '', text, savedAt }, files) {
    this.#id = id;
    this.#savedAt = savedAt;
    this.#areFilesChanged = !savedAt;
    this.kind = kind;
    this.name = name;
    this.title = title;
    this.text = text;
    this.files = files;
  }

  /**
   * A new one is stored only once it has been changed.
   * @param {URLSearchParams} address `draft=ID`, `open` for files that were handed over, or `new=KIND`.
   * @param {import('./module.js').Module} module
   */
  static async open(address, module) {
    const id = address.get('draft');
    const stored = id && (await storedDrafts()).find((it) => it.id === id);
    if (stored) return new Draft(stored, (await draftFiles(id)) ?? []);
    if (id) throw new Error(words.noDraft);
    const handed = address.has('open') && (await draftFiles(HANDED_OVER));
    const {
      kind,
      files: [main, ...others],
    } = module.forEditing(handed || starter(address.get('new')));
    return new Draft({ kind, name: main.name, text: textOf(main) }, others);
  }

  get isSaved() {
    return !this.#isChanged && !this.#isWriting;
  }

  /**
   * The one being edited comes first.
   * @param {string[]} [used] Any other is left out.
   */
  allFiles(used) {
    const others = this.files.filter(({ name }) => used?.includes(name) ?? true);
    return [{ name: this.name, bytes: new TextEncoder().encode(this.text) }, ...others];
  }

  /** @param {Partial<Pick<Draft, 'text' | 'name' | 'files'>>} news */
  change(news) {
    Object.assign(this, news);
    this.#isChanged = this.#isEdited = true;
    this.#areFilesChanged ||= 'files' in news;
    this.#save();
  }

  /** @param {string} title */
  retitle(title) {
    if (title === this.title) return;
    this.title = title;
    if (!this.#savedAt && this.isSaved) return;
    this.#isChanged = true;
    this.#save();
  }

  /** In place of any of the same name. @param {Files[0]} file */
  addFile(file) {
    this.change({
      files: [
        ...this.files.filter(({ name }) => name.toLowerCase() !== file.name.toLowerCase()),
        file,
      ],
    });
  }

  /** Makes another of its files the one being edited. @param {Files[0]} file */
  turnTo(file) {
    this.change({
      files: this.allFiles().filter((it) => it !== file),
      name: file.name,
      text: textOf(file),
    });
  }

  async #save() {
    if (this.#isWriting) return;
    this.#isWriting = true;
    try {
      while (this.#isChanged) await this.#write();
      this.onState('saved');
    } catch {
      this.#isChanged = this.#isEdited = this.#areFilesChanged = true;
      this.onState('unsaved');
    }
    this.#isWriting = false;
  }

  async #write() {
    const [{ kind, name, title, text }, files] = [
      this,
      this.#areFilesChanged ? this.files : undefined,
    ];
    // A title alone must not look to other tabs like an edit.
    const [isEdited, since] = [this.#isEdited, this.#savedAt ?? 0];
    const savedAt = isEdited ? Math.max(Date.now(), since + 1) : since;
    const draft = { id: this.#id, kind, name, title, text, savedAt };
    this.#isChanged = this.#isEdited = this.#areFilesChanged = false;
    if (await storeDraft(draft, this.#savedAt, files)) {
      if (!this.#savedAt) history.replaceState(null, '', `#draft=${this.#id}`);
      this.#savedAt = savedAt;
      return;
    }
    if (!isEdited) return;
    // Neither tab's work may be lost.
    this.#id = newId();
    this.#savedAt = undefined;
    this.#isChanged = this.#isEdited = this.#areFilesChanged = true;
    this.onState('copied');
  }
}

/** With its lines ending as they do in the editor. @param {Files[0]} file */
const textOf = ({ bytes }) => new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');

/**
 * As its text, or with other files as a zip.
 * @param {Draft} draft
 * @param {string[]} [used]
 */
export function downloadDraft(draft, used) {
  const files = draft.allFiles(used);
  if (files.length === 1) return download(draft.name.replace(/.*\//, ''), draft.text);
  const entries = files.map(({ name, bytes }) => [name, new Uint8Array(bytes)]);
  download(
    `${draft.title || words.untitled}.zip`,
    /** @type {BlobPart} */ (zipSync(Object.fromEntries(entries), { level: 0 })),
  );
}
