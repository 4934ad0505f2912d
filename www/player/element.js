// <triptych-player>: its attributes, methods and events, and its life on a page. They are
// documented in api/element.d.ts.

import { failure } from '../../api/errors.js';
import { readStatuses } from '../../api/statuses.js';
import { onAbort } from '../lifetime.js';
import { hasLinkInAddress } from '../store/moment-link.js';
import { Box } from './box.js';
import { preload, supply, withCode } from './code.js';
import { SUPPLY } from './names.js';
import { PictureSettings, readColors } from './picture-settings.js';

/** @import { Origin, PlayerMembers } from '../../api/element.js' */
/** @import { Launcher } from './game/launcher.js' */

/** A player this near to being seen starts to load. */
const NEARLY_SEEN = '600px';

/** A server that renders a page may import the player, and has no elements. */
const Base = globalThis.HTMLElement ?? Object;

/** @implements {PlayerMembers} */
export class TriptychPlayer extends Base {
  static observedAttributes =
    'src resources pick loading theme stylesheet height controls statuses color colors alt name'.split(
      ' ',
    );
  static formAssociated = true;

  #box = new Box(this);
  #settings = new PictureSettings(this);
  /** Absent until the player's code has come. @type {import('./main.js').Inside | undefined} */
  #inside;
  /** @type {Promise<Launcher>} */
  #arrival;
  /** Ends when the player is taken off its page. */
  #onPage = new AbortController();
  #sightings = new IntersectionObserver(
    (entries) => entries.some((it) => it.isIntersecting) && this.#wake(),
    { rootMargin: NEARLY_SEEN },
  );
  /** What is to be opened once the player is wanted. @type {(() => Promise<boolean>) | undefined} */
  #pending;
  /** The last call of `send` or `restart`. @type {Promise<unknown>} */
  #lastCall = Promise.resolve();

  /** @param {import('./main.js').MakeInside} make */
  static [SUPPLY] = (make) => {
    Reflect.deleteProperty(this, SUPPLY);
    supply(make);
  };

  constructor() {
    super();
    this.#onPage.abort();
    this.#arrival = new Promise((resolve) =>
      withCode(this.#box, (make) => {
        this.#inside = make(this.#box, this.#settings);
        if (!this.#onPage.signal.aborted) this.#inside.followPage(this.#onPage.signal);
        resolve(this.#inside.launcher);
      }),
    );
  }

  connectedCallback() {
    // A page may have set these before this script defined them.
    for (const name of /** @type {const} */ (['src', 'statuses', 'options', 'color', 'colors'])) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    const { signal } = (this.#onPage = new AbortController());
    onAbort(signal, () => this.#sightings.disconnect());
    addEventListener('hashchange', () => this.#followLink(), { signal });
    this.#inside?.followPage(signal);
    this.#wakeWhenWanted();
  }

  disconnectedCallback() {
    this.#onPage.abort();
    this.#refresh();
    // A player that is only being moved is back by then.
    setTimeout(async () => {
      const launcher = await this.#arrival;
      await launcher.opened;
      const source = !this.isConnected && launcher.putAway();
      if (source) this.#pending ??= () => launcher.reopen(source);
    });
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
      this.#pending = () => (preload(src), this.#open(src, { resources, pick }));
    }
    this.#refresh();
    this.#wakeWhenWanted();
  }

  /** A picture goes back to what its attributes say. */
  formResetCallback() {
    for (const name of ['statuses', 'colors'])
      this.attributeChangedCallback(name, null, this.getAttribute(name));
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
    this.#refresh();
  }

  get options() {
    return this.#settings.options;
  }

  set options(options) {
    this.#settings.options = options;
    this.#refresh();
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
    this.#refresh();
  }

  /**
   * @param {string} [type]
   * @param {number} [quality]
   */
  async toBlob(type, quality) {
    await this.#wake();
    const blob = await this.#inside?.launcher.picture?.toBlob(type, quality);
    if (!blob) throw failure('unexpected-input', 'The player has no picture that is up to date.');
    return blob;
  }

  /**
   * @param {Origin} origin
   * @param {{ pick?: string }} [options]
   */
  load(origin, { pick } = {}) {
    this.#pending = undefined;
    return this.#open(origin, { pick });
  }

  /** @param {string} text */
  async send(text) {
    if (typeof text !== 'string' || /[\r\n]/.test(text))
      throw failure('bad-argument', 'What is sent must be one line of text.');
    return this.#inTurn((story) => story.send(text));
  }

  restart() {
    return this.#inTurn((story) => story.restart());
  }

  /** @override */
  focus() {
    this.#inside?.launcher.story?.focus();
  }

  #refresh() {
    if (this.#inside) this.#inside.launcher.refresh();
    else this.#box.fitHeight();
  }

  /**
   * Calls `use` at once if it can, since a drop can be read only during its event.
   * @param {(launcher: Launcher) => Promise<boolean>} use
   */
  #withLauncher(use) {
    return this.#inside ? use(this.#inside.launcher) : this.#arrival.then(use);
  }

  /** @type {Launcher['open']} */
  #open = (origin, options) => this.#withLauncher((it) => it.open(origin, options));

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
    return open?.() ?? this.#withLauncher((it) => it.opened);
  }

  /**
   * A call is for the game that had been asked for when it was made. It waits for that to open, and
   * for the turn that the call before it leads to.
   * @template T
   * @param {(story: import('./game/run-story.js').RunningStory) => Promise<T>} act
   */
  #inTurn(act) {
    const opened = this.#wake().then(() => this.#inside?.launcher.story);
    const done = this.#lastCall.then(async () => {
      const story = await opened;
      if (story && this.isConnected) return act(story);
      throw failure('unexpected-input', 'No story or adventure is in play on the page.');
    });
    this.#lastCall = done.catch(() => {});
    return done;
  }

  /** The page's address may have become a link into the game. A host that owns it sees to that. */
  #followLink() {
    if (this.#inside?.launcher.frame.host.ownsAddress || !hasLinkInAddress()) return;
    this.#wakeWhenWanted();
    this.#inside?.launcher.story?.followLink();
  }
}
