// The history, shown in place of the game: its transcript, branches and remarks, and ways to take it away.

import { messageOf } from '../../../../api/errors.js';
import {
  button,
  download,
  element,
  filePicker,
  isField,
  isTyping,
  scrollable,
} from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';
import { words as testing } from '../../../i18n/testing.js';
import { onAbort, within } from '../../../lifetime.js';
import { watch } from '../../../store/changes.js';
import { addRemark, readRemarks } from '../../../store/remarks.js';
import { listBranches } from './branches.js';
import { copyLink, downloadExport } from './export.js';
import { playedText } from './played.js';
import { watchRemarks } from './remarks.js';
import { Transcript } from './transcript.js';

export class HistoryPanel {
  #branches = element('div', { class: 'view' });
  #remarks = scrollable('listing', testing.remarks);
  #message = element('p', { class: 'message', role: 'status' });
  /** Ends when the panel closes. @type {AbortController | undefined} */
  #opened;
  /** Ends when another tab is chosen. @type {AbortController | undefined} */
  #shown;
  #context;
  #transcript;
  #tabs;

  /**
   * @param {import('../context.js').Context} context
   * @param {() => void} giveBackFocus
   */
  constructor(context, giveBackFocus) {
    this.#context = context;
    const close = () => {
      if (this.element.hidden) return;
      this.element.hidden = true;
      this.#opened?.abort();
      giveBackFocus();
    };
    context.on('jump', close);
    context.on('cover', (other) => other === this.element || close());
    this.#transcript = new Transcript(context.goTo, (moment, text) =>
      addRemark(context, moment, text),
    );
    this.#tabs = [words.turns, words.branches, testing.remarks].map((it, at) =>
      button(it, () => this.#show(at)),
    );
    const picker = filePicker(context.open);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === 'Escape') close();
      else if (isTyping(event) && !isField(event.target)) this.#transcript.focusSearch();
    };
    this.element = element(
      'section',
      { class: 'history', hidden: '', 'aria-label': words.history, onkeydown },
      element('header', {}, ...this.#tabs, button(words.close, close, 'close')),
      this.#transcript.element,
      this.#branches,
      this.#remarks,
      this.#message,
      element(
        'footer',
        { class: 'quiet' },
        button(words.link, () => this.#copyLink()),
        button(words.transcript, () => this.#download('transcript', playedText(context))),
        button(testing.branchText, () => {
          const text = context.autosave.withBlocks(() => context.game.transcriptText());
          return this.#download('branch', text);
        }),
        button(words.export, () => downloadExport(context)),
        button(words.import, () => picker.click()),
        picker,
      ),
    );
    context.place('instead', this.element);
  }

  /** No time passes for the game meanwhile. */
  open() {
    this.#opened?.abort();
    const { signal } = (this.#opened = within(this.#context.signal));
    onAbort(signal, this.#context.pause());
    // Another tab may add branches. One that is being named is not drawn again.
    watch(['blocks'], signal, async () => {
      if (!this.element.hidden && !this.#branches.matches('[hidden], :focus-within'))
        await this.#drawBranches();
    });
    this.#context.emit('cover', this.element);
    this.element.hidden = false;
    this.#message.replaceChildren();
    this.#show(0);
    this.focus();
  }

  focus() {
    this.#tabs.find((tab) => tab.ariaPressed === 'true')?.focus({ preventScroll: true });
  }

  /** @param {number} chosen */
  async #show(chosen) {
    for (const [index, view] of [
      this.#transcript.element,
      this.#branches,
      this.#remarks,
    ].entries()) {
      view.hidden = index !== chosen;
      this.#tabs[index].ariaPressed = String(index === chosen);
    }
    this.#shown?.abort();
    this.#shown = this.#opened && within(this.#opened.signal);
    if (chosen === 1) return this.#drawBranches();
    const { game, autosave } = this.#context;
    if (chosen === 2 && this.#shown)
      return watchRemarks(this.#context, this.#remarks, this.#shown.signal);
    // The list of remarks says so if they cannot be read.
    const remarks = readRemarks(autosave).then(
      (all) => all.map((it) => it[0]),
      () => [],
    );
    const entries = await this.#read(() => game.transcript());
    this.#transcript.show(entries ?? [], (entries && game.current()?.moment.moves) ?? 0);
    this.#transcript.addRemarks(await remarks);
  }

  async #drawBranches() {
    const { game, autosave } = this.#context;
    // The branches that are in memory can be listed all the same.
    await autosave.readIndex().catch(() => {});
    const branches = await this.#read(() => game.branches());
    if (this.#branches.matches(':focus-within')) return;
    this.#branches.replaceChildren(listBranches(branches ?? [], this.#context));
  }

  /**
   * @template T
   * @param {() => T} call
   */
  #read(call) {
    const tell = (/** @type {unknown} */ error) =>
      void this.#message.replaceChildren(messageOf(error));
    return this.#context.autosave.withBlocks(call).catch(tell);
  }

  async #copyLink() {
    const { sentence, link } = await copyLink(this.#context);
    const field = element('input', { type: 'text', readonly: '', value: link });
    field.addEventListener('focus', () => field.select());
    this.#message.replaceChildren(link ? element('label', {}, sentence, field) : sentence);
  }

  /** @type {(name: string, text: Promise<string>) => Promise<void>} */
  #download = (name, text) =>
    text.then(
      (it) => download(`${this.#context.info.title} - ${name}.txt`, it),
      (error) => this.#message.replaceChildren(messageOf(error)),
    );
}
