// The history, shown in place of the game: its transcript, its branches, and ways to take it away.

import { button, download, element, filePicker, isTyping } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { listBranches } from './branches.js';
import { addressOf } from './link.js';
import { Passages, asText } from './transcript.js';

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
  #actions;
  #passages;
  #tabs;

  /**
   * @param {import('../../../pkg/triptych.js').Playthrough} playthrough
   * @param {Actions} actions
   */
  constructor(playthrough, actions) {
    this.#playthrough = playthrough;
    this.#actions = actions;
    this.#passages = new Passages(actions.go);
    this.#tabs = [words.turns, words.branches].map((label, at) =>
      button(label, () => this.#show(at)),
    );
    const picker = filePicker(actions.import);
    this.element = element(
      'section',
      { class: 'history', hidden: '', 'aria-label': words.history },
      element('header', {}, ...this.#tabs, button(words.close, actions.close, 'close')),
      this.#passages.element,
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
        this.#passages.focusSearch();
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
  #show(chosen) {
    for (const [index, view] of [this.#passages.element, this.#branches].entries()) {
      view.hidden = index !== chosen;
      this.#tabs[index].ariaPressed = String(index === chosen);
    }
    const playthrough = this.#playthrough;
    if (chosen === 0) this.#passages.show(playthrough.transcript(), this.#moves());
    else this.#branches.replaceChildren(listBranches(playthrough.ways(), this.#actions));
  }

  #moves() {
    return this.#playthrough.standing()?.here.moves ?? 0;
  }

  /** The link is shown too, since a frame may not be allowed the clipboard. */
  async #copyLink() {
    const playthrough = this.#playthrough;
    const inputs = playthrough.link();
    if (!inputs) return this.#message.replaceChildren(words.noLink);
    const value = addressOf(playthrough.key(), playthrough.info.title, inputs);
    const field = element('input', { type: 'text', readonly: '', value });
    field.addEventListener('focus', () => field.select());
    const copy = async () => navigator.clipboard.writeText(value);
    const sentence = await copy().then(
      () => words.copied,
      () => words.copyThis,
    );
    this.#message.replaceChildren(element('label', {}, sentence, field));
  }

  #downloadTranscript() {
    const { title, kind } = this.#playthrough.info;
    const moves = this.#moves();
    const played = this.#playthrough.transcript().filter(({ moment }) => moment.moves <= moves);
    download(`${title} - transcript.txt`, asText(played, kind));
  }
}
