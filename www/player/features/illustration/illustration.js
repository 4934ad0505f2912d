// A picture beside a story or an adventure, whose statuses are facts about the game.

import { engine } from '../../../../api/engine.js';
import { messageOf } from '../../../../api/errors.js';
import { onCrash } from '../../../../api/guard.js';
import { Notice } from '../../../ui/notice.js';
import { Picture } from '../picture/picture.js';

/** More would push the game out of sight. The console has them all. */
const MAX_TOLD = 4;

export class Illustration {
  #play;
  /** @type {Picture | undefined} */
  #picture;
  #shown = '';
  /** The player's own is taken for the next piece of news. */
  #notice = new Notice(() => this.#play.session.focus());
  /** @type {Set<string>} */
  #problems = new Set();

  /**
   * @param {import('../../game/story.js').Play} play
   * @param {HTMLElement} element Its place, which is kept from the start so that the text does not move.
   */
  constructor(play, element) {
    this.element = element;
    this.#play = play;
  }

  /** @param {string} pick */
  async open(pick) {
    const [{ files }, { notice }] = [this.#play.source, this.#play.frame];
    const fault = (/** @type {unknown} */ error) => {
      if (this.#tell(messageOf(error))) this.#play.frame.tellError(error);
    };
    const game = await notice
      .fetchPart(() => engine('picture'))
      .then(({ load }) => load(files, { pick }, 'picture'))
      .catch(fault);
    if (!game) return this.close();
    if (this.#play.isClosed) return game.free();
    onCrash(game, (error) => {
      this.close();
      fault(error);
    });
    this.#picture = new Picture(game, { files }, notice, {
      fault,
      warn: (message) => this.#tell(message),
    });
    for (const it of this.#picture.info.warnings ?? []) this.#tell(it);
    this.element.append(this.#picture.element);
    this.update();
  }

  close() {
    if (this.#play.isClosed) this.#notice.element.remove();
    this.element.remove();
    this.#picture?.close();
    this.#picture = undefined;
  }

  /** Statuses that name no fact stay as the descriptor has them. */
  update() {
    const ids = this.#picture?.defaults.statuses
      .map(({ id }) => id)
      .filter((id) => id.includes(':'));
    if (!ids) return;
    const statuses = Object.fromEntries(ids.map((id) => [id, this.#holds(id)]));
    if (this.#shown === (this.#shown = JSON.stringify(statuses))) return;
    // The statuses' ids would give the game away.
    this.#picture?.configure({ statuses, alt: this.#picture.info.title });
  }

  /** @param {string} id */
  #holds(id) {
    const holds = this.#play.game.holds(id);
    if (holds === undefined)
      this.#tell(`The picture asks about “${id}”, and the game has no such thing.`);
    return holds ?? false;
  }

  /**
   * Each problem is told once, after those before it, which may be its cause. Says whether it is new.
   * @param {string} problem
   */
  #tell(problem) {
    if (this.#problems.has(problem)) return false;
    this.#problems.add(problem);
    console.warn(problem);
    const [{ panes, isForAuthors }, notice] = [this.#play.frame, this.#notice];
    panes.after(notice.element);
    if (isForAuthors) notice.show([...this.#problems].slice(0, MAX_TOLD).join(' '));
    return true;
  }
}
