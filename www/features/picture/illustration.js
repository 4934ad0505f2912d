// A picture beside a story or an adventure, whose statuses are facts about the game.

import { engine } from '../../../api/engine.js';
import { messageOf } from '../../../api/errors.js';
import { onCrash } from '../../../api/guard.js';
import { Picture } from './player.js';

/** More would push the game out of sight. The console has them all. */
const MAX_TOLD = 4;

export class Illustration {
  #playthrough;
  #host;
  /** @type {Picture | undefined} */
  #picture;
  #title = '';
  #shown = '';
  #isClosed = false;
  /** @type {Set<string>} */
  #problems = new Set();

  /**
   * @param {import('../../../pkg/triptych.js').Playthrough} playthrough
   * @param {{ notice: import('../../ui/notice.js').Notice, isPage(): boolean }} host
   * @param {HTMLElement} element Its place, which is kept from the start so that the text does not move.
   */
  constructor(playthrough, host, element) {
    this.element = element;
    this.#host = host;
    this.#playthrough = playthrough;
  }

  /**
   * @param {import('../../storage/shelf.js').Files} files
   * @param {string} pick
   */
  async open(files, pick) {
    const fault = (/** @type {unknown} */ error) => this.#tell(messageOf(error), true);
    const game = await this.#host.notice
      .fetchPart(() => engine('picture'))
      .then(({ load }) => load(files, { pick }, 'picture'))
      .catch(fault);
    if (!game) return this.close();
    if (this.#isClosed) return game.free();
    onCrash(game, (error) => {
      this.close();
      fault(error);
    });
    this.#title = game.info.title;
    this.#picture = new Picture(game, {
      notice: this.#host.notice,
      fault,
      warn: (message) => this.#tell(message),
    });
    this.element.append(this.#picture.element);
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
    if (holds === undefined)
      this.#tell(`The picture asks about “${id}”, and the game has no such thing.`);
    return holds ?? false;
  }

  /**
   * Each problem is told once, after those before it, which may be its cause.
   * @param {string} problem
   * @param {boolean} [isForReaders]
   */
  #tell(problem, isForReaders) {
    if (this.#problems.has(problem)) return;
    this.#problems.add(problem);
    console.warn(problem);
    const { notice, isPage } = this.#host;
    if (isPage()) notice.show([...this.#problems].slice(0, MAX_TOLD).join(' '));
    else if (isForReaders) notice.show(problem);
  }
}
