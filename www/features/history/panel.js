// The history, shown in place of the game: its transcript, its branches, and ways to take it away.

import { deflateSync, strFromU8 } from 'fflate';
import { messageOf } from '../../../api/errors.js';
import { button, download, element, filePicker, isTyping } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { listBranches } from './branches.js';
import { addressOf } from './link.js';
import { Transcript } from './transcript.js';

/**
 * @typedef {object} Actions
 * @property {(id: string) => void} go
 * @property {(id: string, name: string) => void} name
 * @property {() => void} close
 * @property {() => void} export
 * @property {(files: File[]) => void} import
 */

export class HistoryPanel {
  #branches = element('div', { class: 'view' });
  #message = element('p', { class: 'message', role: 'status' });
  #playthrough;
  #autosave;
  #actions;
  #transcript;
  #tabs;

  /**
   * @param {import('../../../pkg/triptych.js').Playthrough} playthrough
   * @param {import('../../storage/autosave.js').Autosave} autosave
   * @param {Actions} actions
   */
  constructor(playthrough, autosave, actions) {
    this.#autosave = autosave;
    this.#playthrough = playthrough;
    this.#actions = actions;
    this.#transcript = new Transcript(actions.go);
    this.#tabs = [words.turns, words.branches].map((label, at) =>
      button(label, () => this.#show(at)),
    );
    const picker = filePicker(actions.import);
    this.element = element(
      'section',
      { class: 'history', hidden: '', 'aria-label': words.history },
      element('header', {}, ...this.#tabs, button(words.close, actions.close, 'close')),
      this.#transcript.element,
      this.#branches,
      this.#message,
      element(
        'footer',
        { class: 'quiet' },
        button(words.link, () => this.#copyLink()),
        button(words.transcript, () => this.#downloadTranscript()),
        button(words.export, actions.export),
        button(words.import, () => picker.click()),
        picker,
      ),
    );
    this.element.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') actions.close();
      else if (isTyping(event) && !(event.target instanceof HTMLInputElement))
        this.#transcript.focusSearch();
    });
  }

  open() {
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
    for (const [index, view] of [this.#transcript.element, this.#branches].entries()) {
      view.hidden = index !== chosen;
      this.#tabs[index].ariaPressed = String(index === chosen);
    }
    const playthrough = this.#playthrough;
    if (chosen === 0) {
      const entries = await this.#read(() => playthrough.transcript());
      return this.#transcript.show(
        entries ?? [],
        entries ? (playthrough.current()?.moment.moves ?? 0) : 0,
      );
    }
    // Another tab may have added some.
    await this.#autosave.readIndex().catch(() => {});
    const branches = await this.#read(() => playthrough.branches());
    this.#branches.replaceChildren(listBranches(branches ?? [], this.#actions));
  }

  /**
   * @template T
   * @param {() => T} call
   * @param {string} [problem] What to say if it fails.
   */
  #read(call, problem) {
    const tell = (/** @type {unknown} */ error) =>
      void this.#message.replaceChildren(problem ?? messageOf(error));
    return this.#autosave.withBlocks(call).catch(tell);
  }

  /** The link is shown too, since a frame may not be allowed the clipboard. */
  async #copyLink() {
    const playthrough = this.#playthrough;
    const data = await this.#read(() => playthrough.link(), words.noLink);
    if (!data) return;
    const base64 = btoa(strFromU8(deflateSync(data, { level: 9 }), true));
    const value = addressOf(playthrough.key(), playthrough.info.title, base64);
    const field = element('input', { type: 'text', readonly: '', value });
    field.addEventListener('focus', () => field.select());
    const copy = async () => navigator.clipboard.writeText(value);
    const sentence = await copy().then(
      () => words.copied,
      () => words.copyThis,
    );
    this.#message.replaceChildren(element('label', {}, sentence, field));
  }

  async #downloadTranscript() {
    const text = await this.#read(() => this.#playthrough.transcriptText());
    if (text !== undefined) download(`${this.#playthrough.info.title} - transcript.txt`, text);
  }
}
