// <triptych-player>: its attributes, methods and events, and its life on a page. They are
// documented in api/element.d.ts.

import { failure } from '../../api/errors.js';
import { readStatuses } from '../../api/statuses.js';
import { hasLinkInAddress } from '../store/moment-link.js';
import { changes } from '../store/settings.js';
import { isTyping } from '../ui/dom.js';
import { Appearance } from './appearance.js';
import { CurrentGame } from './current-game.js';
import { Frame } from './frame.js';
import { internalsOf } from './internals.js';
import { KeyboardWatch } from './keyboard.js';
import { Opener } from './game/launcher.js';
import { readColors } from './picture-settings.js';

/** @import { Origin, PlayerMembers } from '../../api/element.js' */
/** @import { Play } from './game/story.js' */

/** A player this near to being seen starts to load. */
const NEARLY_SEEN = '600px';

/** @implements {PlayerMembers} */
export class TriptychPlayer extends HTMLElement {
  static observedAttributes =
    'src resources pick loading theme height controls statuses color colors alt'.split(' ');

  /** @type {Frame} */
  #frame = new Frame(this);
  #root = this.attachShadow({ mode: 'open' });
  #appearance = new Appearance(this.#frame, this.#root);
  #keyboard = new KeyboardWatch(this.#frame.element, (isUp) =>
    this.#appearance.setState('keyboard', isUp),
  );
  #resizes = new ResizeObserver(() => {
    this.#appearance.fit();
    const { play } = this.#current;
    play?.session.layOut(this.#frame.screenSizeFor(play.info.format));
  });
  #sightings = new IntersectionObserver(
    (entries) => entries.some((it) => it.isIntersecting) && this.#wake(),
    { rootMargin: NEARLY_SEEN },
  );
  /** @type {CurrentGame} */
  #current = new CurrentGame(this.#frame, {
    onChange: () => this.#configure(),
    reopen: (source) => this.#opener.reopen(source),
    onCrash: (source, error) => this.#opener.offerRecovery(source, error),
  });
  #opener = new Opener(this.#current, this.#frame);
  /** What is to be opened once the player is wanted. @type {(() => Promise<boolean>) | undefined} */
  #pending;
  /** The opening that is under way. @type {Promise<boolean> | undefined} */
  #opening;
  /** The last call of `send` or `restart`. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #settings = this.#frame.pictureSettings;

  constructor() {
    super();
    const root = this.#root;
    root.append(this.#frame.element);
    // After selecting some text or moving the map, typing should still go to the story.
    this.#frame.panes.addEventListener('keydown', (event) => {
      const isFree = !event.defaultPrevented && !root.activeElement?.matches('input, select');
      if (isFree && isTyping(event) && this.#current.play?.session.takesTyping) this.focus();
    });
    // What has been opened takes Escape for itself.
    const dismiss = () =>
      !root.activeElement?.closest('.popup, .panel, .history, .map, .papers, .inspector') &&
      this.#frame.dismissNotice();
    this.#frame.element.addEventListener(
      'keydown',
      (event) => {
        if (event.key !== 'Escape' || !dismiss()) return;
        event.preventDefault();
        event.stopPropagation();
      },
      true,
    );
    // The host page's own shortcuts see only the player, not that a field is being typed in.
    for (const type of ['keydown', 'keypress', 'keyup']) {
      root.addEventListener(type, (event) => {
        if (root.activeElement?.matches('input, textarea')) event.stopPropagation();
      });
    }
  }

  connectedCallback() {
    // A page may have set these before this script defined them.
    for (const name of /** @type {const} */ (['src', 'statuses', 'options', 'color', 'colors'])) {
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
    if (name === 'colors') this.colors = readColors(value ?? '');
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
    return this.#settings.statuses;
  }

  set statuses(statuses) {
    this.#settings.statuses = Object.freeze({ ...statuses });
    this.#configure();
  }

  get options() {
    return this.#settings.options;
  }

  set options(options) {
    this.#settings.options = options;
    this.#configure();
  }

  get color() {
    return this.#settings.color;
  }

  set color(color) {
    this.#settings.color = color;
  }

  get colors() {
    return this.#settings.allColors;
  }

  set colors(colors) {
    this.#settings.colors = Object.freeze({ ...colors });
    this.#configure();
  }

  /**
   * @param {string} [type]
   * @param {number} [quality]
   */
  async toBlob(type, quality) {
    await this.#wake();
    const blob = await this.#current.picture?.toBlob(type, quality);
    if (!blob) throw failure('unexpected-input', 'The player has no picture that is up to date.');
    return blob;
  }

  /**
   * @param {Origin} origin
   * @param {Pick<import('./game/launcher.js').How, 'pick' | 'address' | 'isAdventure'>} [options] The last two are for our own page.
   */
  load(origin, { pick, address, isAdventure } = {}) {
    this.#pending = undefined;
    return (this.#opening = this.#opener.open(origin, { pick, address, isAdventure }));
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
    return internalsOf(this.#current);
  }

  #wakeWhenWanted() {
    if (!this.isConnected || !this.#pending) return;
    this.#sightings.disconnect();
    // A link may be to any player on the page. The other attributes may be about to be set.
    if (this.getAttribute('loading') === 'eager' || hasLinkInAddress())
      queueMicrotask(() => this.#wake());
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

  /** The page's address may have become a link into the game in play. Our own page reloads for that. */
  #followLink = () => {
    if (this.#frame.isPage || !hasLinkInAddress()) return;
    this.#wakeWhenWanted();
    this.#current.play?.followLink();
  };

  #configure = () => {
    const tools = this.#frame.pictureTools;
    this.#appearance.update(Boolean(this.#current.picture) && (!tools || tools === 'options'));
    this.#current.play?.session.layOut();
    const [{ statuses, color, colors }, alt] = [this.#settings, this.getAttribute('alt')];
    this.#current.picture?.configure({ statuses, color, colors, alt, tools });
  };
}
