// The one game that a player holds at a time, with its inspector.

import { onCrash } from '../../api/guard.js';
import { playerHasFocus } from '../ui/dom.js';
import { Inspector } from '../features/inspector/inspector.js';
import { PictureSession } from '../features/picture/picture.js';
import { Play } from './play.js';
import { withEdit } from './revision.js';
import { unshelve } from '../storage/database.js';
import { words } from '../i18n/index.js';

/** @import { Source } from './opener.js' */
/** @import { History } from '../features/history/opening.js' */

/**
 * What it needs of the player.
 * @typedef {Omit<import('./play.js').Host, 'inspect' | 'onStep'> & Own} Host
 * @typedef {object} Own
 * @property {HTMLElement} stage
 * @property {() => void} focus
 * @property {() => void} onChange Another game has come, or the last has gone.
 * @property {() => boolean} isConnected
 * @property {(source: Source, error: Error) => void} crash
 */

export class Slot {
  /** @type {Play | undefined} */
  play;
  /** @type {PictureSession | undefined} */
  picture;
  /** That of the last game to start. @type {Source | undefined} */
  source;
  /** @type {Inspector | undefined} */
  #inspector;
  /** What the game's history is kept under. */
  #key = '';
  /** The history of one that was let go. @type {History | undefined} */
  #left;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * The moves that have been made here under that key, which the browser may not have kept.
   * @param {string} key
   */
  history(key) {
    if (key !== this.#key) return undefined;
    const game = this.play?.playthrough;
    const moment = game?.standing()?.here.id;
    return moment ? { log: game.log(), moment } : this.#left;
  }

  get hasPicture() {
    return Boolean(this.picture ?? this.play?.playthrough.info.illustration);
  }

  /** With a picture's script as it stands in the editor. */
  async sourceAsEdited() {
    const [source, edit] = [this.source, this.picture?.edit];
    return source && edit ? { ...source, files: await withEdit(source.files, edit) } : source;
  }

  /**
   * @param {Source} source
   * @param {import('../../pkg/triptych.js').Game} game
   * @param {import('../features/history/opening.js').Opening} [opening] It has taken the game over.
   */
  start(source, game, opening) {
    const { stage, tell } = this.#host;
    const hadFocus = playerHasFocus(stage);
    const running = opening?.playthrough ?? game;
    const { title, kind } = running.info;
    const isPlain = opening?.isRevision && [undefined, 'resumed'].includes(opening.how);
    const earlier = isPlain && this.play?.replayer.handOver(opening.playthrough);
    this.#close();
    [this.source, this.#left] = [source, undefined];
    onCrash(running, (error) => this.#crash(source, error));
    const host = {
      ...this.#host,
      fault: (/** @type {unknown} */ error) => this.#fault(error),
      inspect: () => this.#inspect(),
      onStep: () => this.#inspector?.update(),
    };
    if (opening) {
      this.#key = opening.keeper.key;
      this.play = new Play(opening, source, host);
      stage.replaceChildren(...this.play.session.elements);
    } else {
      this.picture = new PictureSession(game, host);
      stage.replaceChildren(this.picture.element);
    }
    host.onChange();
    if (hadFocus) host.focus();
    tell('ready', { title, kind, key: opening?.playthrough.key() });
    if (host.isConnected()) this.play?.run();
    if (!earlier) return;
    this.play?.replayer.compare(earlier.run);
    // Or the shelf would fill with an author's drafts. Unrelated stories often share a name, and
    // another tab may have played this one since.
    if (earlier.isUnplayed && kind === 'adventure' && host.isPage())
      unshelve(earlier.key, { keepsHistory: true }).catch(() => {});
  }

  /** Frees the game, if there is one, and gives what it would take to carry on. */
  letGo() {
    if (!this.play && !this.picture) return undefined;
    this.#left = this.history(this.#key);
    this.#close();
    this.#host.stage.replaceChildren();
    return this.source;
  }

  /** @param {Error} [reason] */
  #close(reason) {
    this.#inspector?.close(false);
    this.play?.close(reason);
    this.picture?.close();
    this.#inspector = this.play = this.picture = undefined;
    this.#host.panes.classList.toggle('crashed', Boolean(reason));
    this.#host.notice.hide();
  }

  /**
   * @param {Source} source
   * @param {Error} error
   */
  #crash(source, error) {
    if (source !== this.source) return;
    this.#close(error);
    this.#host.stage.replaceChildren();
    this.#host.onChange();
    this.#host.crash(source, error);
  }

  /** @param {unknown} error */
  #fault(error) {
    this.#host.fault(error);
    const offer = { label: words.inspector.open, action: () => this.#inspect(true) };
    // A script that is being typed faults at every other key.
    const isTyping = this.#host.stage.querySelector('textarea:focus');
    if (!this.#inspector && !isTyping && this.#host.offers('inspector'))
      this.#host.notice.show(words.inspector.offer, [offer]);
  }

  /** @param {boolean} isWanted */
  #inspect(isWanted = !this.#inspector) {
    const { notice, focus } = this.#host;
    const subject = (this.play ?? this.picture)?.subject;
    this.#inspector?.close(true);
    this.#inspector =
      isWanted && subject ? new Inspector(subject, () => this.#inspect(false)) : undefined;
    if (!this.#inspector) return focus();
    notice.hide();
    notice.element.before(this.#inspector.element);
    this.#inspector.element.querySelector('button')?.focus();
  }
}
