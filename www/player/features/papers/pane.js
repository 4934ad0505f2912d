// The pane beside the story for its notes, its saves, and what it came with.

import { words } from '../../../i18n/index.js';
import { element, onKey } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { notesFor } from './notes.js';
import { savesOf } from './saves.js';

/** @typedef {'notes' | 'saves' | 'documents'} Paper */

export class PaperPane {
  #heading = element('h2', { tabindex: -1 });
  #body = element('div', { class: 'paper' });
  /** Ends what the paper on show is listening for. */
  #shown = new AbortController();
  #play;

  /**
   * @param {import('../../game/story.js').Play} play
   * @param {() => void} giveBackFocus
   */
  constructor(play, giveBackFocus) {
    this.#play = play;
    const close = () => (this.close(), giveBackFocus());
    const heading = element(
      'div',
      { class: 'heading quiet' },
      this.#heading,
      iconButton('close', words.close, close),
    );
    this.element = element(
      'section',
      { class: 'papers', onkeydown: onKey('Escape', close) },
      heading,
      this.#body,
    );
  }

  /** @param {Paper} paper */
  async show(paper) {
    this.#shown.abort();
    const [play, { signal }] = [this.#play, (this.#shown = new AbortController())];
    this.#heading.textContent = this.element.ariaLabel = words[paper];
    const documents = async () =>
      (await play.frame.notice.fetchPart(() => import('../../../library/documents.js'))).documentsFor(
        play,
        signal,
      );
    const content = await { notes: notesFor, saves: savesOf, documents }[paper](play, signal);
    if (signal.aborted) return;
    this.#body.replaceChildren(content);
    (this.#body.querySelector('textarea') ?? this.#heading).focus({ preventScroll: true });
  }

  close() {
    this.#shown.abort();
    this.#body.replaceChildren();
    this.element.remove();
  }
}
