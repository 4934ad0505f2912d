// The one game that a player holds at a time, with its inspector.

import { engine } from '../../api/engine.js';
import { onCrash } from '../../api/guard.js';
import { words } from '../i18n/index.js';
import { playerHasFocus } from '../ui/dom.js';
import { offer } from '../ui/notice.js';

/** @import { Source } from './game/launcher.js' */
/** @import { Play } from './game/story.js' */
/** @import { Picture } from './features/picture/picture.js' */

export class CurrentGame {
  /** @type {Play | undefined} */
  play;
  /** @type {Picture | undefined} */
  picture;
  /** That of the last game to start. @type {Source | undefined} */
  source;
  /** @type {import('./features/inspector/inspector.js').Inspector | undefined} */
  inspector;
  /** What is left of one that was let go. @type {import('./game/opening.js').Handover | undefined} */
  #left;
  #listeners;

  /**
   * @param {import('./frame.js').Frame} frame
   * @param {{ onChange(): void, reopen(source: Source): void, onCrash(source: Source, error: Error): void }} listeners
   */
  constructor(frame, listeners) {
    this.frame = frame;
    this.#listeners = listeners;
  }

  get active() {
    return this.play ?? this.picture;
  }

  get handover() {
    return this.play?.handOver() ?? this.#left;
  }

  get files() {
    return this.source?.files ?? [];
  }

  /**
   * Its files with the dropped ones among them, if they are a revision. Otherwise those alone.
   * @param {Source['files']} dropped
   */
  async revised(dropped) {
    if (!this.source) return dropped;
    const [own, hasPicture] = [
      this.files,
      this.play?.info.kind !== 'story' || Boolean(this.play.info.illustration),
    ];
    const [ownNames, newNames] = [own, dropped].map((files) => files.map(({ name }) => name));
    const names = (await engine(this.source.module)).revise(ownNames, newNames, hasPicture);
    const news = names?.map((name, at) => ({ ...dropped[at], name }));
    return news ? [...own.filter(({ name }) => !names?.includes(name)), ...news] : dropped;
  }

  /**
   * @param {Source} source
   * @param {() => Play | Picture} make
   */
  start(source, make) {
    const { stage, player, pictureSettings } = this.frame;
    const hadFocus = playerHasFocus(stage);
    const isRevision =
      Boolean(this.picture) &&
      source.files.some((it) => this.files.some(({ name }) => name === it.name));
    this.#close();
    if (this.frame.isPage && !isRevision) pictureSettings.reset();
    this.source = source;
    this.#left = undefined;
    const made = make();
    if ('defaults' in made)
      pictureSettings.follow(
        made.defaults,
        this.frame.isPreview || (this.frame.isPage && isRevision),
      );
    onCrash(made.game, (error) => {
      if (source !== this.source) return;
      this.#close(error);
      this.#listeners.onChange();
      this.#listeners.onCrash(source, error);
    });
    if ('session' in made) stage.replaceChildren(...(this.play = made).session.elements);
    else stage.replaceChildren((this.picture = made).element);
    this.#listeners.onChange();
    if (hadFocus) player.focus();
    const { title, kind } = made.info;
    this.frame.tell('ready', { title, kind, key: this.play?.game.key() });
  }

  /**
   * A visitor has used one of a picture's controls.
   * @param {(settings: import('./picture-settings.js').PictureSettings) => void} change
   */
  choose(change) {
    const settings = this.frame.pictureSettings;
    change(settings);
    this.#listeners.onChange();
    this.frame.tell('change', { options: settings.options, colors: settings.allColors });
  }

  drawn() {
    this.frame.tell('draw', {});
  }

  /** @param {unknown} error A picture has refused a setting. */
  refuse(error) {
    this.frame.tellError(error);
  }

  /** Only our own pages offer this. */
  async publish() {
    const { publish } = await this.frame.notice.fetchPart(
      () => import('./features/publishing/publish.js'),
    );
    await publish(this);
  }

  /** On a shared device, this asks again who is reading. */
  reopen() {
    if (this.source) this.#listeners.reopen(this.source);
  }

  /** Frees the game, if there is one, and gives what it would take to carry on. */
  letGo() {
    if (!this.active) return undefined;
    const handover = this.play?.handOver();
    const unsaved = handover?.unsaved() ?? [];
    this.#left = handover && { ...handover, route: undefined, unsaved: () => unsaved };
    this.#close();
    return this.source;
  }

  /** @param {Error} [reason] */
  #close(reason) {
    this.inspector?.close(false);
    this.play?.close(reason);
    this.picture?.close();
    this.inspector = this.play = this.picture = undefined;
    this.frame.stage.replaceChildren();
    this.frame.panes.classList.toggle('crashed', Boolean(reason));
    this.frame.notice.hide();
  }

  /** @param {unknown} error */
  fault(error) {
    const { frame } = this;
    frame.tellError(error);
    // A script that is being typed faults at every other key.
    const isTyping = frame.stage.querySelector('textarea:focus');
    if (!this.inspector && !isTyping && frame.offers('inspector'))
      frame.notice.add(
        offer(words.inspector.offer, words.inspector.open, () => this.inspect(true)),
      );
  }

  /** @param {boolean} isWanted */
  async inspect(isWanted = !this.inspector) {
    const [{ notice, player }, subject] = [this.frame, this.active];
    const { Inspector } = await notice.fetchPart(
      () => import('./features/inspector/inspector.js'),
    );
    if (!subject || subject !== this.active) return;
    this.inspector?.close(true);
    this.inspector = isWanted ? new Inspector(subject, () => this.inspect(false)) : undefined;
    if (!this.inspector) return player.focus();
    notice.hide();
    notice.element.before(this.inspector.element);
    this.inspector.element.querySelector('button')?.focus();
  }
}
