// <triptych-player>: opens stories, and holds the session of the one that is playing.

import { load } from '../api/index.js';
import { element, messageOf, playerHasFocus } from './dom.js';
import styles from './player.css';
import { Session } from './session.js';
import { readOrigin } from './sources.js';
import { Notice } from './views/notice.js';
import { screenSize } from './views/top.js';

/** @import { TriptychError } from '../api/index.js' */
/** @typedef {Awaited<ReturnType<typeof readOrigin>>} Files */

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class TriptychPlayer extends HTMLElement {
  static observedAttributes = ['src'];

  #notice = new Notice(() => this.focus());
  /** The element's own children show until there is a story. */
  #stage = element('div', { class: 'stage' }, element('slot'));
  #resizes = new ResizeObserver(() => this.#session?.resize(screenSize(this)));
  /** @type {Session | undefined} */
  #session;
  /** Counts requests, so that a slow one cannot replace the story asked for after it. */
  #requests = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(element('div', { class: 'frame' }, this.#stage, this.#notice.element));
  }

  connectedCallback() {
    this.#resizes.observe(this);
    this.#session?.run();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#session?.pause();
  }

  /**
   * @param {string} _name
   * @param {string | null} before
   * @param {string | null} address
   */
  attributeChangedCallback(_name, before, address) {
    if (address && address !== before) this.load(address);
  }

  /**
   * Plays the story at an address, in a drop or among picked files. If there is none, the player
   * says why, any story in play carries on, and the result is false.
   * @param {Parameters<typeof readOrigin>[0]} origin
   */
  async load(origin) {
    const request = ++this.#requests;
    this.#notice.showLater('Opening the story…');
    try {
      const files = await readOrigin(origin);
      if (request !== this.#requests) return false;
      this.#notice.hide();
      return this.#session?.offerFiles(files) ? false : await this.#start(files);
    } catch (error) {
      if (request === this.#requests) this.#notice.show(messageOf(error));
      return false;
    }
  }

  /**
   * Gives the keyboard to the story.
   * @override
   */
  focus() {
    this.#session?.focus();
  }

  /**
   * @param {Files} files
   * @param {string} [pick]
   */
  async #start(files, pick) {
    let game;
    try {
      game = await load(files, { ...screenSize(this), pick });
    } catch (error) {
      const { games } = /** @type {TriptychError} */ (error);
      const choices = games?.map((label) => ({ label, action: () => this.#start(files, label) }));
      this.#notice.show(games ? 'Which story would you like to play?' : messageOf(error), choices);
      return false;
    }
    const hadFocus = playerHasFocus(this.#stage);
    const { title } = game.info;
    this.#session?.close();
    this.#session = new Session(game, this.#notice, () => this.#start(files, pick));
    this.#stage.replaceChildren(this.#session.element);
    this.#notice.hide();
    if (hadFocus) this.focus();
    if (this.isConnected) this.#session.run();
    this.dispatchEvent(new CustomEvent('ready', { detail: { title } }));
    return true;
  }
}
