// A picture beside a story or an adventure, whose statuses are facts about the game.

import { engine } from '../../api/engine.js';
import { onCrash } from '../../api/guard.js';
import { element } from '../dom.js';
import { PictureSession } from './session.js';

export class Illustration {
  element = element('div', { class: 'illustration', hidden: '' });
  #playthrough;
  #warn;
  /** @type {PictureSession | undefined} */
  #picture;
  #title = '';
  #shown = '';
  #isClosed = false;
  /** The ids that the author has been warned of. */
  #unknown = new Set();

  /**
   * @param {import('../../pkg/triptych.js').Playthrough} playthrough
   * @param {(message: string) => void} warn
   */
  constructor(playthrough, warn) {
    this.#warn = warn;
    this.#playthrough = playthrough;
  }

  /**
   * Rejects if the picture cannot be loaded.
   * @param {import('../storage.js').Files} files
   * @param {string} pick
   * @param {(error: unknown) => void} onFault
   */
  async open(files, pick, onFault) {
    const game = (await engine()).load(files, { pick });
    if (this.#isClosed) return game.free();
    onCrash(game, (error) => {
      this.close();
      onFault(error);
    });
    this.#title = game.info.title;
    this.#picture = new PictureSession(game, { fault: onFault });
    this.element.append(this.#picture.element);
    this.element.hidden = false;
    this.update();
  }

  close() {
    this.#isClosed = true;
    this.element.remove();
    this.#picture?.close();
    this.#picture = undefined;
  }

  /** Statuses that name no fact stay as the descriptor has them. */
  update() {
    const ids = this.#picture?.statusIds.filter((id) => id.includes(':'));
    if (!ids) return;
    const statuses = Object.fromEntries(ids.map((id) => [id, this.#holds(id)]));
    if (this.#shown === (this.#shown = JSON.stringify(statuses))) return;
    // The statuses' ids would give the game away.
    this.#picture?.configure({ statuses, color: null, alt: this.#title, hasControls: false });
  }

  /** @param {string} id */
  #holds(id) {
    const holds = this.#playthrough.holds(id);
    if (holds === undefined && this.#unknown.size < this.#unknown.add(id).size)
      this.#warn(`The picture asks about “${id}”, and the game has no such thing.`);
    return holds ?? false;
  }
}
