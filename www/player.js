// <triptych-player>: opens games, and holds the session of the one that is playing.

import { load } from '../api/index.js';
import { readStatuses } from '../api/statuses.js';
import { AdventureSession } from './adventure/session.js';
import { element, messageOf, playerHasFocus } from './dom.js';
import { PictureSession } from './picture/session.js';
import styles from './player.css';
import { Session } from './session.js';
import { fetchBeside, readOrigin } from './sources.js';
import { Notice } from './views/notice.js';
import { screenSize } from './views/top.js';

/** @import { TriptychError } from '../api/index.js' */
/** @typedef {Parameters<typeof readOrigin>[0]} Origin */
/** @typedef {Awaited<ReturnType<typeof readOrigin>>} Files */

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class TriptychPlayer extends HTMLElement {
  static observedAttributes = ['src', 'statuses', 'color', 'alt', 'controls'];

  #notice = new Notice(() => this.focus());
  /** The element's own children show until there is a game. */
  #stage = element('div', { class: 'stage' }, element('slot'));
  #states = this.attachInternals().states;
  #resizes = new ResizeObserver(() => this.#story?.resize(screenSize(this)));
  /** @type {Session | AdventureSession | PictureSession | undefined} */
  #session;
  /** Counts requests, so that a slow one cannot replace the game asked for after it. */
  #requests = 0;
  /** Those of the game in play. @type {Files} */
  #files = [];
  /** Pictures and sounds that are waiting for their story. @type {Files} */
  #resources = [];
  /** @type {Readonly<Record<string, boolean>>} */
  #statuses = Object.freeze({});

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(element('div', { class: 'frame' }, this.#stage, this.#notice.element));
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
    this.#game?.run();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#game?.pause();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (name === 'statuses') this.statuses = readStatuses(value?.match(/\S+/g) ?? []);
    else if (name !== 'src') this.#configure();
    else if (value && value !== before) this.load(value);
  }

  /** A picture's statuses. Those left out are as its descriptor has them. */
  get statuses() {
    return this.#statuses;
  }

  set statuses(statuses) {
    this.#statuses = Object.freeze({ ...statuses });
    this.#configure();
  }

  /** A picture's colour, as `#rrggbb`. With null it is as its descriptor has it. */
  get color() {
    return this.getAttribute('color');
  }

  set color(color) {
    if (color) this.setAttribute('color', color);
    else this.removeAttribute('color');
  }

  /**
   * Plays the game at an address, in a drop or among picked files. If there is none, the player
   * says why, any game in play carries on, and the result is false.
   * @param {Origin} origin
   */
  load(origin) {
    return this.#open(readOrigin(origin), origin);
  }

  /**
   * Gives the keyboard to the story or adventure.
   * @override
   */
  focus() {
    this.#game?.focus();
  }

  get #game() {
    return this.#session instanceof PictureSession ? undefined : this.#session;
  }

  get #story() {
    return this.#session instanceof Session ? this.#session : undefined;
  }

  /**
   * @param {Files | Promise<Files>} reading
   * @param {Origin} [origin]
   * @param {string} [pick]
   * @returns {Promise<boolean>}
   */
  async #open(reading, origin, pick) {
    const request = ++this.#requests;
    this.#notice.showLater('Opening…');
    /** @type {Files} */
    let files = [];
    const resources = this.#resources;
    try {
      files = await reading;
      const game = await load([...files, ...resources], {
        ...screenSize(this),
        pick,
        forEditing: this.hasAttribute('controls'),
      });
      if (request !== this.#requests) return false;
      const all = (this.#files = [...files, ...resources]);
      this.#resources = [];
      this.#start(game, () => this.#open(all, undefined, pick));
      return true;
    } catch (error) {
      if (request !== this.#requests) return false;
      const { code, games, missing } = /** @type {TriptychError} */ (error);
      if (missing && (typeof origin === 'string' || origin instanceof URL)) {
        return this.#open(fetchBeside(origin, missing).then((more) => [...files, ...more]));
      }
      if (code === 'no-story') return this.#takeResources(files, messageOf(error));
      const choices = games?.map((label) => ({
        label,
        action: () => this.#open(files, undefined, label),
      }));
      if (choices) this.#notice.show('Which one would you like?', choices);
      else if (this.#story?.offerFiles(files)) this.#notice.hide();
      else this.#notice.show(messageOf(error));
      return false;
    }
  }

  /**
   * Pictures and sounds may come before their story or after it. One that has been played is not
   * started again unasked.
   * @param {Files} files
   * @param {string} message
   */
  async #takeResources(files, message) {
    this.#resources = files;
    const story = this.#story;
    const action = () => this.#open(this.#files);
    if (story && !story.hasMoved && isNamedAlike(files, this.#files)) return action();
    this.#notice.show(
      message,
      story ? [{ label: 'Start this story again with them', action }] : [],
    );
    return false;
  }

  /**
   * @param {import('../api/index.js').Game} game
   * @param {() => unknown} startAgain
   */
  #start(game, startAgain) {
    const hadFocus = playerHasFocus(this.#stage);
    const { title, kind } = game.info;
    try {
      this.#session?.close();
    } catch {
      // A game that panicked cannot be freed, and must not keep the next from starting.
    }
    const Kind = { story: Session, adventure: AdventureSession, picture: PictureSession }[kind];
    this.#session = new Kind(game, startAgain, () => this.#notice.hide());
    this.#stage.replaceChildren(this.#session.element);
    this.#notice.hide();
    this.#configure();
    if (hadFocus) this.focus();
    if (this.isConnected) this.#game?.run();
    this.dispatchEvent(new CustomEvent('ready', { detail: { title } }));
  }

  #configure() {
    const picture = this.#session instanceof PictureSession ? this.#session : undefined;
    const hasControls = this.hasAttribute('controls');
    if (this.#session instanceof AdventureSession) this.#session.showWarnings(hasControls);
    this.#states[picture && !hasControls ? 'add' : 'delete']('picture');
    picture?.configure({
      statuses: this.statuses,
      color: this.color,
      alt: this.getAttribute('alt'),
      hasControls,
    });
  }
}

/**
 * @param {Files} some
 * @param {Files} others
 */
function isNamedAlike(some, others) {
  const stem = (/** @type {Files[0]} */ { name }) =>
    name.replace(/^.*\/|\.[^.]*$/g, '').toLowerCase();
  return some.some((file) => others.map(stem).includes(stem(file)));
}
