// <triptych-player>: its attributes, methods and events, and its life on a page. They are
// documented in api/element.d.ts.

import { readStatuses } from '../api/statuses.js';
import { Appearance } from './appearance.js';
import { element, failure, isTyping, messageOf, playerHasFocus } from './dom.js';
import { Inspector } from './inspector/inspector.js';
import { KeyboardWatch } from './keyboard.js';
import { Opener } from './opener.js';
import { PictureSession } from './picture/session.js';
import { Play } from './play.js';
import { Bookmark } from './playthrough/bookmark.js';
import { earlierBuild } from './replay/replayer.js';
import { changes } from './settings.js';
import { Notice } from './views/notice.js';
import { screenSize } from './views/top.js';
import { words } from './words/index.js';

/** @import { Origin, PlayerMembers } from '../api/element.js' */
/** @import { Source } from './opener.js' */

/** A player this near to being seen starts to load. */
const NEARLY_SEEN = '600px';

/** @implements {PlayerMembers} */
export class TriptychPlayer extends HTMLElement {
  static observedAttributes =
    'src resources loading theme height controls statuses color alt'.split(' ');

  #notice = new Notice(() => this.focus());
  /** The element's own children show until there is a game. */
  #stage = element('div', { class: 'stage' }, element('slot'));
  #panes = element('div', { class: 'panes' }, this.#stage);
  #frame = element(
    'div',
    { class: 'frame', lang: words.language },
    this.#panes,
    this.#notice.element,
  );
  #root = this.attachShadow({ mode: 'open' });
  #appearance = new Appearance(this, this.#root, this.#frame);
  #keyboard = new KeyboardWatch(this.#frame, (isUp) => this.#appearance.setState('keyboard', isUp));
  #resizes = new ResizeObserver(() => this.#play?.story?.resize(screenSize(this)));
  #sightings = new IntersectionObserver(
    (entries) => entries.some((it) => it.isIntersecting) && this.#wake(),
    { rootMargin: NEARLY_SEEN },
  );
  #bookmark = new Bookmark();
  #opener = new Opener({
    notice: this.#notice,
    options: () => ({ ...screenSize(this), seed: this.#seed, forEditing: this.#hasEditor }),
    circumstances: () => ({
      previous: this.#play?.playthrough.standing() ? this.#play.playthrough : this.#left,
      bookmark: (key) => this.#bookmark.take(key),
      storage: this.getAttribute('storage') ?? undefined,
    }),
    play: () => this.#play,
    start: (...game) => this.#start(...game),
    fail: (error) => {
      this.#notice.show(error);
      this.#tellError(error);
    },
  });
  /** @type {Play | undefined} */
  #play;
  /** @type {PictureSession | undefined} */
  #picture;
  /** @type {Inspector | undefined} */
  #inspector;
  /** That of the last game to start. @type {Source | undefined} */
  #source;
  /** The history of one that was let go. @type {import('./playthrough/opening.js').Circumstances['previous']} */
  #left;
  /** What is to be opened once the player is wanted. @type {(() => Promise<boolean>) | undefined} */
  #pending;
  /** The opening that is under way. @type {Promise<boolean> | undefined} */
  #opening;
  /** The last call of `send` or `restart`. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Readonly<Record<string, boolean>>} */
  #statuses = Object.freeze({});

  constructor() {
    super();
    const root = this.#root;
    root.append(this.#frame);
    // After selecting some text or moving the map, typing should still go to the story.
    this.#panes.addEventListener('keydown', (event) => {
      const isFree = !event.defaultPrevented && !root.activeElement?.matches('input, select');
      if (isFree && isTyping(event)) this.#play?.story?.focus();
    });
    // The host page's own shortcuts see only the player, not that a field is being typed in.
    for (const type of ['keydown', 'keypress', 'keyup']) {
      root.addEventListener(type, (event) => {
        if (root.activeElement?.matches('input, textarea')) event.stopPropagation();
      });
    }
  }

  connectedCallback() {
    // A page may have set these before this script defined them.
    for (const name of /** @type {const} */ (['statuses', 'color'])) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#resizes.observe(this);
    this.#keyboard.start();
    changes.addEventListener('change', this.#configure);
    this.#configure();
    this.#play?.run();
    this.#wakeWhenWanted();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#keyboard.stop();
    changes.removeEventListener('change', this.#configure);
    this.#play?.session.pause();
    // One that is only being moved is back by then.
    setTimeout(() => this.isConnected || this.#letGo());
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (name === 'statuses') this.statuses = readStatuses(value?.match(/\S+/g) ?? []);
    const src = this.getAttribute('src');
    if ((name === 'src' || name === 'resources') && src && value !== before) {
      const resources = () => this.getAttribute('resources')?.match(/\S+/g) ?? [];
      this.#pending = () => this.#opener.open(src, { resources: resources() });
    }
    this.#configure();
    this.#wakeWhenWanted();
  }

  get statuses() {
    return this.#statuses;
  }

  set statuses(statuses) {
    this.#statuses = Object.freeze({ ...statuses });
    this.#configure();
  }

  get color() {
    return this.getAttribute('color');
  }

  set color(color) {
    if (color) this.setAttribute('color', color);
    else this.removeAttribute('color');
  }

  /**
   * @param {Origin} origin
   * @param {{ pick?: string }} [options]
   */
  load(origin, { pick } = {}) {
    this.#pending = undefined;
    return (this.#opening = this.#opener.open(origin, { pick }));
  }

  /** @param {string} text */
  send(text) {
    return this.#inTurn((play) => play.send(String(text)));
  }

  restart() {
    return this.#inTurn((play) => play.restart());
  }

  /** @override */
  focus() {
    this.#play?.session.focus();
  }

  /** For Triptych's own page, to publish. */
  get [Symbol.for('triptych.source')]() {
    return this.#source;
  }

  get #hasEditor() {
    return this.#appearance.controls.includes('editor');
  }

  /** What is not a whole number is left for `load` to refuse. */
  get #seed() {
    const seed = this.getAttribute('seed');
    return seed ? Number(seed) : undefined;
  }

  #wakeWhenWanted() {
    if (!this.isConnected || !this.#pending) return;
    this.#sightings.disconnect();
    // The other attributes may be about to be set.
    if (this.getAttribute('loading') === 'eager') queueMicrotask(() => this.#wake());
    else this.#sightings.observe(this);
  }

  #wake() {
    this.#sightings.disconnect();
    const open = this.#pending;
    this.#pending = undefined;
    if (open) this.#opening = open();
    return this.#opening;
  }

  /**
   * @template T
   * @param {(play: Play) => Promise<T>} act
   */
  #inTurn(act) {
    const done = this.#queue.then(async () => {
      await this.#wake();
      if (this.#play && this.isConnected) return act(this.#play);
      throw failure('unexpected-input', 'No story or adventure is in play on the page.');
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Frees the game, but keeps what it would take to carry on. */
  async #letGo() {
    await this.#opening;
    const [source, playthrough] = [this.#source, this.#play?.playthrough];
    if (this.isConnected || !source || !(playthrough || this.#picture)) return;
    const [key, log] = [playthrough?.key() ?? '', playthrough?.standing() && playthrough.log()];
    this.#left = log ? { key: () => key, log: () => log } : undefined;
    this.#close();
    this.#stage.replaceChildren();
    this.#pending ??= () => this.#opener.reopen(source);
  }

  /** @param {boolean} isWanted */
  #inspect(isWanted = !this.#inspector) {
    const subject = (this.#play ?? this.#picture)?.subject;
    this.#inspector?.close(true);
    this.#inspector =
      isWanted && subject ? new Inspector(subject, () => this.#inspect(false)) : undefined;
    if (!this.#inspector) return this.focus();
    this.#notice.hide();
    this.#notice.element.before(this.#inspector.element);
    this.#inspector.element.querySelector('button')?.focus();
  }

  /** @param {unknown} error */
  #fault(error) {
    this.#tellError(error);
    // A script that is being typed faults at every other key.
    const isFree = !this.#inspector && !this.#root.activeElement?.matches('textarea');
    const offer = { label: words.inspector.open, action: () => this.#inspect(true) };
    if (isFree && this.#appearance.controls.includes('inspector'))
      this.#notice.show(words.inspector.offer, [offer]);
  }

  #close() {
    this.#inspector?.close(false);
    this.#inspector = undefined;
    try {
      (this.#play ?? this.#picture)?.close();
    } catch {
      // A game that panicked cannot be freed, and must not keep the next from starting.
    }
    this.#play = this.#picture = undefined;
    this.#notice.hide();
  }

  /**
   * @param {Source} source
   * @param {import('../api/index.js').Game} game
   * @param {import('./playthrough/opening.js').Opening} [opening] It has taken the game over.
   */
  #start(source, game, opening) {
    const hadFocus = playerHasFocus(this.#stage);
    const { title, kind } = (opening?.playthrough ?? game).info;
    const isPlain = opening && !source.address && [undefined, 'resumed'].includes(opening.how);
    const earlier = isPlain && earlierBuild(this.#play?.playthrough, opening.playthrough);
    this.#close();
    [this.#source, this.#left] = [source, undefined];
    const host = {
      fault: (/** @type {unknown} */ error) => this.#fault(error),
      inspect: () => this.#inspect(),
      onStep: () => this.#inspector?.update(),
    };
    if (opening) {
      this.#play = new Play(opening, source, {
        panes: this.#panes,
        notice: this.#notice,
        bookmark: this.#bookmark,
        isPage: this.hasAttribute('data-page'),
        seed: () => this.#seed,
        load: (files) => this.load(files),
        tell: (type, turn) => this.#tell(type, turn),
        ...host,
      });
      this.#stage.replaceChildren(...this.#play.session.elements);
    } else {
      this.#picture = new PictureSession(game, host);
      this.#stage.replaceChildren(this.#picture.element);
    }
    this.#configure();
    if (hadFocus) this.focus();
    this.#tell('ready', { title, kind, key: opening?.playthrough.key() });
    if (this.isConnected) this.#play?.run();
    if (earlier) this.#play?.replayer.compare(earlier);
  }

  /**
   * A listener may call back into the player, so it waits until this has finished.
   * @param {string} type
   * @param {object} detail
   */
  #tell(type, detail) {
    queueMicrotask(() => this.dispatchEvent(new CustomEvent(type, { detail })));
  }

  /** @param {any} error */
  #tellError(error) {
    const code = typeof error?.code === 'string' ? error.code : 'unreadable';
    this.#tell('error', { code, message: messageOf(error) });
  }

  #configure = () => {
    const hasControls = this.#hasEditor;
    this.#appearance.update();
    this.#appearance.setState('picture', Boolean(this.#picture) && !hasControls);
    this.#play?.story?.restyle();
    const { statuses, color } = this;
    this.#picture?.configure({ statuses, color, alt: this.getAttribute('alt'), hasControls });
  };
}
