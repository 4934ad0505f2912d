// <triptych-player>: its attributes, methods and events, and its life on a page. They are
// documented in api/element.d.ts.

/* global triptychParts */

import { failure, messageOf } from '../../api/errors.js';
import { readStatuses } from '../../api/statuses.js';
import { Appearance, screenSize } from './appearance.js';
import { element, isTyping } from '../ui/dom.js';
import { KeyboardWatch } from './keyboard.js';
import { Notice } from '../ui/notice.js';
import { Opener } from './opener.js';
import { Bookmark } from '../storage/bookmark.js';
import { changes } from '../storage/settings.js';
import { CurrentGame } from './current-game.js';
import { language } from '../i18n/language.js';

/** @import { Origin, PlayerMembers } from '../../api/element.js' */
/** @import { Play } from './play.js' */

/** A player this near to being seen starts to load. */
const NEARLY_SEEN = '600px';

/** @implements {PlayerMembers} */
export class TriptychPlayer extends HTMLElement {
  static observedAttributes =
    'src resources pick loading theme height controls statuses color alt'.split(' ');

  #notice = new Notice(() => this.focus());
  /** The element's own children show until there is a game. */
  #stage = element('div', { class: 'stage' }, element('slot'));
  #panes = element('div', { class: 'panes' }, this.#stage);
  #frame = element('div', { class: 'frame', lang: language }, this.#panes, this.#notice.element);
  #root = this.attachShadow({ mode: 'open' });
  #appearance = new Appearance(this, this.#root, this.#frame);
  #keyboard = new KeyboardWatch(this.#frame, (isUp) => this.#appearance.setState('keyboard', isUp));
  #resizes = new ResizeObserver(() => {
    this.#appearance.fit();
    const size = screenSize(this);
    this.#frame.style.setProperty('--screen-columns', String(size.columns));
    this.#current.play?.session.layOut(size);
  });
  #sightings = new IntersectionObserver(
    (entries) => entries.some((it) => it.isIntersecting) && this.#wake(),
    { rootMargin: NEARLY_SEEN },
  );
  #bookmark = new Bookmark();
  /** @type {CurrentGame} */
  #current = new CurrentGame({
    stage: this.#stage,
    panes: this.#panes,
    notice: this.#notice,
    bookmark: this.#bookmark,
    isPage: () => this.#isPage,
    isConnected: () => this.isConnected,
    offers: (control) => this.#appearance.controls.includes(control),
    seed: () => this.#seed,
    load: (files) => this.load(files),
    focus: () => this.focus(),
    onChange: () => this.#configure(),
    tell: (type, detail) => this.#tell(type, detail),
    fault: (error) => this.#tellError(error),
    crash: (source, error) => this.#opener.offerRecovery(source, error),
  });
  #opener = new Opener(this.#current, {
    notice: this.#notice,
    options: () => ({ ...screenSize(this), seed: this.#seed, forEditing: this.#hasEditor }),
    isPage: () => this.#isPage,
    storage: () => this.getAttribute('storage') ?? undefined,
    bookmark: this.#bookmark,
    fail: (error) => this.#tellError(error),
  });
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
      if (isFree && isTyping(event) && this.#current.play?.session.takesTyping) this.focus();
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
    for (const name of /** @type {const} */ (['src', 'statuses', 'color'])) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#resizes.observe(this);
    this.#keyboard.start();
    changes.addEventListener('change', this.#configure);
    addEventListener('hashchange', this.#followLink);
    this.#configure();
    this.#current.play?.run();
    this.#wakeWhenWanted();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.#keyboard.stop();
    changes.removeEventListener('change', this.#configure);
    removeEventListener('hashchange', this.#followLink);
    this.#current.play?.session.pause();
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
    const { src } = this;
    if (['src', 'resources', 'pick'].includes(name) && src && value !== before) {
      const resources = this.getAttribute('resources')?.match(/\S+/g) ?? [];
      const pick = this.getAttribute('pick') || undefined;
      this.#pending = () => this.#opener.open(src, { resources, pick });
    }
    this.#configure();
    this.#wakeWhenWanted();
  }

  get src() {
    return this.getAttribute('src') ?? '';
  }

  set src(src) {
    this.setAttribute('src', src);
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
   * @param {Pick<import('./opener.js').How, 'pick' | 'address'>} [options] The last is for our own page.
   */
  load(origin, { pick, address } = {}) {
    this.#pending = undefined;
    return (this.#opening = this.#opener.open(origin, { pick, address }));
  }

  /** @param {string} text */
  async send(text) {
    if (typeof text !== 'string' || /[\r\n]/.test(text))
      throw failure('bad-argument', 'What is sent must be one line of text.');
    return this.#inTurn((play) => play.send(text));
  }

  restart() {
    return this.#inTurn((play) => play.restart());
  }

  /** @override */
  focus() {
    this.#current.play?.session.focus();
  }

  /** For Triptych's own page. */
  get [Symbol.for('triptych.internals')]() {
    return { current: this.#current, notice: this.#notice, parts: triptychParts };
  }

  get #isPage() {
    return this.hasAttribute('triptych-page');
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
      if (this.#current.play && this.isConnected) return act(this.#current.play);
      throw failure('unexpected-input', 'No story or adventure is in play on the page.');
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #letGo() {
    await this.#opening;
    const source = !this.isConnected && this.#current.letGo();
    if (source) this.#pending ??= () => this.#opener.reopen(source);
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

  /** The page's address may have become a link into the game in play. Our own page reloads for that. */
  #followLink = () =>
    this.#isPage || (location.hash.includes('moment=') && this.#current.play?.followLink());

  #configure = () => {
    const hasControls = this.#hasEditor;
    this.#appearance.update();
    this.#appearance.setState('picture', Boolean(this.#current.picture) && !hasControls);
    this.#current.play?.session.layOut();
    const { statuses, color } = this;
    this.#current.picture?.configure({
      statuses,
      color,
      alt: this.getAttribute('alt'),
      hasControls,
    });
  };
}
