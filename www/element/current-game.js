// The one game that a player holds at a time, with its inspector.

import { onCrash } from '../../api/guard.js';
import { words } from '../i18n/index.js';
import { playerHasFocus } from '../ui/dom.js';
import { withEdit } from './revision.js';

/** @import { Source } from './opener.js' */
/** @import { Play } from './play.js' */
/** @import { Picture } from '../features/picture/player.js' */

/**
 * What it needs of the player.
 * @typedef {Omit<import('./play.js').Host, 'inspect' | 'onStep'> & Own} Host
 * @typedef {object} Own
 * @property {HTMLElement} stage
 * @property {() => void} focus
 * @property {() => void} onChange Another game has come, or the last has gone.
 * @property {(source: Source, error: Error) => void} crash
 */

export class CurrentGame {
  /** @type {Play | undefined} */
  play;
  /** @type {Picture | undefined} */
  picture;
  /** That of the last game to start. @type {Source | undefined} */
  source;
  /** @type {import('../features/inspector/inspector.js').Inspector | undefined} */
  #inspector;
  /** What is left of one that was let go. @type {import('./opening.js').Handover | undefined} */
  #left;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  get active() {
    return this.play ?? this.picture;
  }

  get handover() {
    return this.play?.handOver() ?? this.#left;
  }

  get hasPicture() {
    return Boolean(this.picture ?? this.play?.game.info.illustration);
  }

  /** With a picture's script as it stands in the editor. */
  async sourceAsEdited() {
    const [source, edit] = [this.source, this.picture?.edit];
    return source && edit ? { ...source, files: await withEdit(source.files, edit) } : source;
  }

  /**
   * @param {Source} source
   * @param {(host: import('./play.js').Host) => Play | Picture} make
   */
  start(source, make) {
    const { stage, tell, onChange, focus } = this.#host;
    const hadFocus = playerHasFocus(stage);
    this.#close();
    this.source = source;
    this.#left = undefined;
    const made = make({
      ...this.#host,
      fault: (error) => this.#fault(error),
      inspect: () => this.#inspect(),
      onStep: () => this.#inspector?.update(),
    });
    onCrash(made.game, (error) => this.#crash(source, error));
    if ('session' in made) stage.replaceChildren(...(this.play = made).session.elements);
    else stage.replaceChildren((this.picture = made).element);
    onChange();
    if (hadFocus) focus();
    const { title, kind } = made.game.info;
    tell('ready', { title, kind, key: this.play?.game.key() });
  }

  /** Frees the game, if there is one, and gives what it would take to carry on. */
  letGo() {
    if (!this.active) return undefined;
    const handover = this.play?.handOver();
    const unsaved = handover?.unsaved() ?? [];
    this.#left = handover && { ...handover, route: undefined, unsaved: () => unsaved };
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
      this.#host.notice.add({ text: words.inspector.offer, actions: [offer] });
  }

  /** @param {boolean} isWanted */
  async #inspect(isWanted = !this.#inspector) {
    const [{ notice, focus }, subject] = [this.#host, this.active];
    const { Inspector } = await notice.fetchPart(
      () => import('../features/inspector/inspector.js'),
    );
    if (!subject || subject !== this.active) return;
    this.#inspector?.close(true);
    this.#inspector = isWanted
      ? new Inspector({ game: subject.game, run: () => subject.run() }, () => this.#inspect(false))
      : undefined;
    if (!this.#inspector) return focus();
    notice.hide();
    notice.element.before(this.#inspector.element);
    this.#inspector.element.querySelector('button')?.focus();
  }
}
