// What is being written, kept in the browser at each key.

import { zipSync } from 'fflate';
import { words } from '../i18n/editor.js';
import { numbered } from '../lists.js';
import { listen } from '../store/changes.js';
import { asText, inMemory } from '../store/files.js';
import { addressOfDraft, handedOver, idOfDraft, ownerOfDraft } from '../store/drafts.js';
import { FAILURES, isFailing, write } from '../store/queue.js';
import { StoredRecord, randomName, readRecord, readRecords } from '../store/records.js';
import { download } from '../ui/dom.js';
import { starter } from './starters.js';
import { Versions } from './versions.js';

/** @import { Files } from '../sources.js' */
/** @import { Module } from './module.js' */
/** A `copy` is another draft's text, made into an adventure of its own. @typedef {'starter' | 'stored' | 'edited' | 'dropped' | 'copy'} Origin */

export class Draft {
  /** @type {(state: 'saved' | 'unsaved' | 'copied') => void} */
  onState = () => {};
  title = '';
  #owner;
  /** The version of the text that this tab is changing. */
  #record;
  /** The record of each file that has been stored, by the file's name. @type {Map<string, { file?: Files[0], record: StoredRecord }>} */
  #stored = new Map();
  /** The record that its files were handed over in. @type {StoredRecord | undefined} */
  #handover;
  /** How many changes have been made here, and how many of them the queue has tried. */
  #changes = 0;
  #tried = 0;
  #hasRival = false;
  /** The line that gives an adventure its id. It follows the text, where the author does not see it. */
  #idLine = '';
  /** Readers may have the text that the draft opened with, and no version says so yet. */
  #cameShared = false;

  /**
   * @param {{ kind: import('../store/drafts.js').DraftKind, files: Files }} contents The first file
   *   is the one whose text is being edited.
   * @param {Origin} origin
   * @param {Module} module
   * @param {StoredRecord} [record]
   */
  constructor({ kind, files: [main, ...others] }, origin, module, record) {
    this.#owner = record?.address.owner ?? ownerOfDraft(randomName());
    this.#record = record ?? new StoredRecord({ kind: 'draft', owner: this.#owner, name: '' });
    this.kind = kind;
    this.name = main.name;
    this.text = textOf(main);
    this.files = others;
    this.origin = origin;
    const mayBeShared = origin !== 'starter' && origin !== 'copy';
    this.versions = new Versions(this.#owner, mayBeShared);
    if (kind === 'adventure') {
      const [id, hadId] = [idOfDraft(this.#owner) ?? '', Boolean(module.identityIn(this.text))];
      [this.text, this.#idLine] = module.splitIdentity(this.text, id, mayBeShared);
      const hadReaders = hadId || Boolean(module.identityIn(this.#idLine)?.formerTitle);
      this.#cameShared = hadReaders && !(origin === 'stored' && hadId);
    }
    listen(FAILURES, undefined, () => this.#changes > 0 && this.#tellState());
  }

  /**
   * A new one is stored only once it has been changed, or `keep` is called.
   * @param {URLSearchParams} address `draft=ID`, `open=ORIGIN` for files that were handed over, or `new=KIND`.
   * @param {Module} module
   */
  static async open(address, module) {
    const id = address.get('draft');
    if (id) return Draft.#read(id, address.get('writer'), module);
    const handed = address.has('open') ? await handedOver() : undefined;
    if (!handed?.files.length)
      return new Draft(module.forEditing(starter(address.get('new'))), 'starter', module);
    const origin = /** @type {Origin} */ (address.get('open') || 'edited');
    const draft = new Draft(module.forEditing(handed.files), origin, module);
    draft.#handover = handed.record;
    return draft;
  }

  /**
   * @param {string} id
   * @param {string | null} writer Tells which text, if the draft has several.
   * @param {Module} module
   */
  static async #read(id, writer, module) {
    const owner = ownerOfDraft(id);
    const { rivals } = await readRecord({ kind: 'draft', owner, name: '' });
    const record = rivals.find((it) => it.newest?.writer === writer) ?? rivals[0];
    if (!record.newest) throw new Error(words.noDraft);
    const { facts, files } = record.newest;
    const draft = new Draft({ kind: facts.kind, files }, 'stored', module, record);
    [draft.title, draft.#hasRival] = [facts.title, rivals.length > 1];
    // Each text keeps its own image, where one was replaced apart in two places. Any that no text
    // has is there with a number.
    const isOf = (/** @type {StoredRecord} */ text, /** @type {StoredRecord} */ file) =>
      text.versions[0].facts.digests?.includes(file.versions[0].digest);
    const images = (await readRecords('draft-file', [owner])).flatMap(({ rivals: all }) => {
      const own = all.find((it) => isOf(record, it)) ?? all[0];
      return [own, ...all.filter((it) => it !== own && !rivals.some((text) => isOf(text, it)))];
    });
    for (const it of images) {
      const name = numbered(it.address.name, [...draft.#stored.keys()]);
      const [{ bytes }] = await inMemory(it.versions[0].files);
      const file = name === draft.name ? undefined : { name, bytes };
      draft.#stored.set(name, { file, record: it });
      if (file) draft.files.push(file);
    }
    return draft;
  }

  get isSaved() {
    return this.#tried === this.#changes && !isFailing(this.#owner);
  }

  /** The text as it is stored, shared and downloaded. */
  get source() {
    const { text } = this;
    return this.#idLine ? `${text}${text.endsWith('\n') ? '' : '\n'}${this.#idLine}\n` : text;
  }

  /**
   * The one being edited comes first.
   * @param {string[]} [used] Any other is left out.
   */
  allFiles(used) {
    const others = this.files.filter(({ name }) => used?.includes(name) ?? true);
    return [{ name: this.name, bytes: new TextEncoder().encode(this.source) }, ...others];
  }

  /** @param {Partial<Pick<Draft, 'text' | 'name' | 'files' | 'title'>>} news */
  change(news) {
    const { text = this.text, files = this.files, name } = news;
    const lost = this.files.filter((it) => !files.includes(it));
    const isDue = !this.#cameShared && this.versions.isDue(this.text, text);
    if (this.#cameShared) this.keepVersion({ isShared: true });
    this.#cameShared = false;
    // Turning to another of its files loses nothing.
    if (!name && (isDue || lost.length > 0)) this.keepVersion({}, lost);
    Object.assign(this, news);
    this.#save();
  }

  /** Stores the draft with its id, though it has not been changed. */
  keep() {
    if (this.#cameShared || !this.#record.newest) this.change({});
  }

  /** @type {(facts?: { isShared?: boolean }, images?: Files) => Promise<unknown>} */
  keepVersion = (facts, images = []) =>
    this.versions.keep([this.allFiles()[0], ...images], { title: this.title, ...facts });

  /** A title only follows the text, and must not look to other tabs like an edit. @param {string} title */
  retitle(title) {
    if (title !== this.title && this.#changes > 0) this.change({ title });
    this.title = title;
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

  /** Settles when the last change has been handed to the queue. @type {Promise<unknown>} */
  #queueing = Promise.resolve();

  async #save() {
    const change = ++this.#changes;
    const { kind, title, source, name, files } = this;
    const queue = async () => {
      const writes = await this.#changeFiles(files);
      const digests = [...this.#stored.values()].map((it) => it.record.newest?.digest).sort();
      const facts = { kind, title, digests };
      writes.push(...(await this.#record.change({ facts, ...asText(source, name) })));
      return { writing: write(this.#owner, [...writes, ...(this.#handover?.removal() ?? [])]) };
    };
    const queued = this.#queueing.then(queue);
    this.#queueing = queued.catch(() => {});
    const { writing } = await queued;
    await writing;
    this.#tried = Math.max(this.#tried, change);
    if (change !== this.#changes) return;
    const address = addressOfDraft(this.#record);
    if (location.hash !== address) history.replaceState(null, '', address);
    this.#tellState();
    await this.#lookForRival();
  }

  /** The writes that make these the stored files. @param {Files} files */
  async #changeFiles(files) {
    const writes = [];
    for (const [name, { record }] of this.#stored)
      if (!files.some((it) => it.name === name) && this.#stored.delete(name))
        writes.push(...record.removal());
    for (const file of files) {
      const { name, bytes } = file;
      const known = this.#stored.get(name);
      if (known?.file === file) continue;
      const record =
        known?.record ?? new StoredRecord({ kind: 'draft-file', owner: this.#owner, name });
      this.#stored.set(name, { file, record });
      writes.push(...(await record.change({ files: [{ name: '', bytes }] })));
    }
    return writes;
  }

  #tellState = () => this.onState(isFailing(this.#owner) ? 'unsaved' : 'saved');

  /** If another tab has changed the draft too, both texts are kept. */
  async #lookForRival() {
    const stored = await readRecord(this.#record.address).catch(() => undefined);
    const hadRival = this.#hasRival;
    this.#hasRival = stored ? stored.rivals.length > 1 : hadRival;
    if (this.#hasRival && !hadRival) this.onState('copied');
  }
}

/** With its lines ending as they do in the editor. @param {Files[0]} file */
export const textOf = ({ bytes }) => new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');

/**
 * Downloads a draft as its text, or as a zip if it has other files.
 * @param {Draft} draft
 * @param {Module} module
 * @param {string[]} [used]
 */
export function downloadDraft(draft, module, used) {
  const [files, title] = [draft.allFiles(used), draft.title || words.untitled];
  const extension = draft.kind === 'adventure' ? '.adv' : (draft.name.match(/\.\w+$/) ?? '');
  draft.keep();
  if (files.length === 1) return download(title + extension, draft.source);
  const entries = files.map(({ name, bytes }) => [name, module.cleanPhoto(new Uint8Array(bytes))]);
  const zip = zipSync(Object.fromEntries(entries), { level: 0 });
  download(`${title}.zip`, /** @type {BlobPart} */ (zip));
}

/** A file's name without its folders, to compare. @param {string} path */
export const plainName = (path) => path.replace(/.*[/\\]/, '').toLowerCase();
