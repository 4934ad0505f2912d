// <triptych-player>: opens games, and holds the session of the one that is playing.

import { load } from '../api/index.js';
import { readStatuses } from '../api/statuses.js';
import { AdventureSession } from './adventure/session.js';
import { Aids } from './aids/aids.js';
import { element, isTyping, playerHasFocus } from './dom.js';
import { KeyboardWatch } from './keyboard.js';
import { PictureSession } from './picture/session.js';
import styles from './player.css';
import { Bookmark } from './playthrough/bookmark.js';
import { pendingLink } from './playthrough/link.js';
import { openPlaythrough } from './playthrough/opening.js';
import { unwrap } from './playthrough/parcel.js';
import { Timeline } from './playthrough/timeline.js';
import { Session } from './session.js';
import { CHOICES, changes, settings } from './settings.js';
import { fetchBeside, isSavedPosition, readOrigin } from './sources.js';
import { Notice } from './views/notice.js';
import { screenSize } from './views/top.js';
import { words } from './words/index.js';

/** @import { TriptychError } from '../api/index.js' */
/** @typedef {Parameters<typeof readOrigin>[0]} Origin */
/** @typedef {Awaited<ReturnType<typeof readOrigin>>} Files */
/** @typedef {{ files: Files, pick?: string, address?: string }} Source */

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class TriptychPlayer extends HTMLElement {
  static observedAttributes = ['src', 'statuses', 'color', 'alt', 'controls'];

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
  #states = this.attachInternals().states;
  #keyboard = new KeyboardWatch(this.#frame, (isUp) => this.#setState('keyboard', isUp));
  #resizes = new ResizeObserver(() => this.#story?.resize(screenSize(this)));
  /** @type {Session | AdventureSession | PictureSession | undefined} */
  #session;
  /** That of the story or adventure in play. @type {Timeline | undefined} */
  #timeline;
  /** @type {Aids | undefined} */
  #aids;
  #bookmark = new Bookmark();
  /** Counts requests, so that a slow one cannot replace the game asked for after it. */
  #requests = 0;
  /** That of the game in play. @type {Source} */
  #source = { files: [] };
  /** Pictures and sounds that are waiting for their story. @type {Files} */
  #resources = [];
  /** @type {Readonly<Record<string, boolean>>} */
  #statuses = Object.freeze({});

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);
    // After selecting some text or moving the map, typing should still go to the story.
    this.#panes.addEventListener('keydown', (event) => {
      const isFree = !event.defaultPrevented && !root.activeElement?.matches('input, select');
      if (isFree && isTyping(event)) this.#story?.focus();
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
    changes.addEventListener('change', this.#restyle);
    this.#restyle();
    if (!this.#timeline?.isOpen) this.#game?.run();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#keyboard.stop();
    changes.removeEventListener('change', this.#restyle);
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
   * @param {{ pick?: string }} [options] Which game, where there are several.
   */
  load(origin, { pick } = {}) {
    const isAddress = typeof origin === 'string' || origin instanceof URL;
    return this.#open(readOrigin(origin), { pick, address: isAddress ? `${origin}` : undefined });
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
   * @param {{ pick?: string, address?: string, startsOver?: boolean, isComplete?: boolean }} how
   * @returns {Promise<boolean>}
   */
  async #open(reading, { pick, address, startsOver, isComplete }) {
    const request = ++this.#requests;
    this.#notice.showLater(words.opening);
    /** @type {Files} */
    let files = [];
    const resources = this.#resources;
    try {
      files = await reading;
      const parcel = await unwrap(files);
      const source = parcel ?? { files: [...files, ...resources], pick, address };
      const forEditing = this.hasAttribute('controls');
      const game = await load(source.files, { ...screenSize(this), pick: source.pick, forEditing });
      const opening =
        game.info.kind === 'picture'
          ? undefined
          : await openPlaythrough(game, {
              parcel,
              startsOver,
              previous: this.#timeline?.playthrough,
              bookmark: (key) => this.#bookmark.take(key),
              isReplayWanted: this.#watchReplay(request),
            });
      if (request !== this.#requests) return false;
      [this.#source, this.#resources] = [source, []];
      this.#start(game, opening);
      return true;
    } catch (error) {
      if (request !== this.#requests) return false;
      const { code, games, missing } = /** @type {TriptychError} */ (error);
      if (missing && address && !isComplete) {
        const all = fetchBeside(address, missing).then((more) => [...files, ...more]);
        return this.#open(all, { address, isComplete: true });
      }
      if (code === 'no-story') return this.#takeResources(files, error);
      const choices = games?.map((label) => ({
        label,
        action: () => this.#open(files, { pick: label, address }),
      }));
      if (choices) this.#notice.show(words.whichOne, choices);
      else if (!this.#takeFile(files)) this.#notice.show(error);
      return false;
    }
  }

  /**
   * A link may be long, or lead into an endless loop.
   * @param {number} request
   */
  #watchReplay(request) {
    let [isWanted, slices] = [true, 0];
    return () => {
      const stop = { label: words.stop, action: () => (isWanted = false) };
      if (++slices === 10) this.#notice.insist(words.replaying, [stop]);
      return isWanted && request === this.#requests;
    };
  }

  /**
   * Gives the game a file that it is asking for, or a saved position. Says whether this was one.
   * @param {Files} files
   */
  #takeFile(files) {
    if (files.length !== 1 || !this.#timeline) return false;
    const bytes = new Uint8Array(files[0].bytes);
    if (this.#story?.offerFile(bytes)) this.#notice.hide();
    else if (isSavedPosition(files[0])) this.#timeline.restore(bytes);
    else return false;
    return true;
  }

  /**
   * Pictures and sounds may come before their story or after it. One that has been played is not
   * started again unasked.
   * @param {Files} files
   * @param {unknown} message
   */
  async #takeResources(files, message) {
    this.#resources = files;
    const [story, { files: own, pick }] = [this.#story, this.#source];
    const action = () => this.#open(own, { pick, startsOver: true });
    const hasMoved = this.#timeline?.playthrough.standing()?.canUndo;
    if (story && !hasMoved && isNamedAlike(files, own)) return action();
    this.#notice.show(message, story ? [{ label: words.startWithThem, action }] : []);
    return false;
  }

  /**
   * @param {import('../api/index.js').Game} game
   * @param {import('./playthrough/opening.js').Opening} [opening] It has taken the game over.
   */
  #start(game, opening) {
    const hadFocus = playerHasFocus(this.#stage);
    const { title } = (opening?.playthrough ?? game).info;
    this.#timeline?.close();
    this.#aids?.close();
    try {
      this.#session?.close();
    } catch {
      // A game that panicked cannot be freed, and must not keep the next from starting.
    }
    this.#timeline = this.#aids = undefined;
    this.#notice.hide();
    this.#session = opening ? this.#sessionFor(opening) : new PictureSession(game);
    this.#stage.replaceChildren(...(this.#story?.elements ?? [this.#session.element]));
    this.#configure();
    if (hadFocus) this.focus();
    if (this.isConnected) this.#game?.run();
    const detail = { title, key: opening?.playthrough.key() };
    this.dispatchEvent(new CustomEvent('ready', { detail }));
  }

  /** @param {import('./playthrough/opening.js').Opening} opening */
  #sessionFor(opening) {
    const timeline = (this.#timeline = new Timeline(opening, this.#source, {
      notice: this.#notice,
      bookmark: this.#bookmark,
      session: () => this.#game,
      load: (files) => this.load(files),
    }));
    const aids = (this.#aids = new Aids(opening.playthrough, () => this.focus()));
    this.#panes.append(...aids.elements);
    this.#panes.after(...timeline.elements);
    timeline.greet(opening);
    // Only the whole player has a shelf, and is surely the one that a link was meant for.
    if (this.hasAttribute('controls')) {
      timeline.shelve();
      const link = pendingLink();
      if (link) this.#notice.show(words.otherLink(link.title));
    }
    const { playthrough } = opening;
    return new (playthrough.info.kind === 'story' ? Session : AdventureSession)(playthrough, {
      controls: [timeline.bar, aids.bar],
      welcome: aids.welcome,
      isAlone: this.hasAttribute('controls'),
      startAgain: () => timeline.startOver(),
      onMove: () => {
        this.#notice.hide();
        aids.noteMove();
      },
      onStep: () => {
        timeline.update();
        aids.update();
      },
    });
  }

  /**
   * @param {string} name
   * @param {boolean} isOn
   */
  #setState(name, isOn) {
    this.#states[isOn ? 'add' : 'delete'](name);
  }

  /** The theme is a state, so that the page around can take it too. */
  #restyle = () => {
    const { theme, typeface, width, size } = settings;
    for (const it of CHOICES.theme) this.#setState(it, it === theme);
    Object.assign(this.#frame.dataset, { typeface, width });
    this.#frame.style.setProperty('--size', String(size / 100));
    this.#story?.restyle();
  };

  #configure() {
    const picture = this.#session instanceof PictureSession ? this.#session : undefined;
    const hasControls = this.hasAttribute('controls');
    if (this.#session instanceof AdventureSession) this.#session.showWarnings(hasControls);
    this.#setState('picture', Boolean(picture) && !hasControls);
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
