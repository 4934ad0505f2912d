// The history, shown in place of the game: its transcript, its branches, and ways to take it away.

import { messageOf } from '../../../../api/errors.js';
import { button, download, element, filePicker, isTyping } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';
import { listBranches } from './branches.js';
import { copyLink } from './export.js';
import { Transcript } from './transcript.js';

export class HistoryPanel {
  #branches = element('div', { class: 'view' });
  #message = element('p', { class: 'message', role: 'status' });
  #play;
  #transcript;
  #tabs;

  /**
   * @param {import('../../game/story.js').Play} play
   * @param {() => void} close
   */
  constructor(play, close) {
    const { controls, frame } = (this.#play = play);
    this.#transcript = new Transcript((id) => controls.goTo(id));
    this.#tabs = [words.turns, words.branches].map((it, at) => button(it, () => this.#show(at)));
    const picker = filePicker((files) => frame.player.load(files));
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === 'Escape') close();
      else if (isTyping(event) && !(event.target instanceof HTMLInputElement))
        this.#transcript.focusSearch();
    };
    this.element = element(
      'section',
      { class: 'history', hidden: '', 'aria-label': words.history, onkeydown },
      element('header', {}, ...this.#tabs, button(words.close, close, 'close')),
      this.#transcript.element,
      this.#branches,
      this.#message,
      element(
        'footer',
        { class: 'quiet' },
        button(words.link, () => this.#copyLink()),
        button(words.transcript, () => this.#downloadTranscript()),
        button(words.export, () => controls.export()),
        button(words.import, () => picker.click()),
        picker,
      ),
    );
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
    const { game, autosave } = this.#play;
    if (chosen === 0) {
      const entries = await this.#read(() => game.transcript());
      return this.#transcript.show(entries ?? [], (entries && game.current()?.moment.moves) ?? 0);
    }
    // Another tab may have added some.
    await autosave.readIndex().catch(() => {});
    const branches = await this.#read(() => game.branches());
    this.#branches.replaceChildren(listBranches(branches ?? [], this.#play));
  }

  /**
   * @template T
   * @param {() => T} call
   */
  #read(call) {
    const tell = (/** @type {unknown} */ error) =>
      void this.#message.replaceChildren(messageOf(error));
    return this.#play.autosave.withBlocks(call).catch(tell);
  }

  async #copyLink() {
    const { sentence, link } = await copyLink(this.#play);
    const field = element('input', { type: 'text', readonly: '', value: link });
    field.addEventListener('focus', () => field.select());
    this.#message.replaceChildren(link ? element('label', {}, sentence, field) : sentence);
  }

  async #downloadTranscript() {
    const text = await this.#read(() => this.#play.game.transcriptText());
    if (text !== undefined) download(`${this.#play.info.title} - transcript.txt`, text);
  }
}
