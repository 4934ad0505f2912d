// The inside of a player, around whatever game it holds: its look, its notice, and what the
// element's attributes ask for.

import { messageOf } from '../../api/errors.js';
import { language } from '../i18n/language.js';
import { during, onAbort } from '../lifetime.js';
import { CHOICES, settings } from '../store/settings.js';
import { element, playerHasFocus } from '../ui/dom.js';
import { guardDoubleTaps } from '../ui/double-taps.js';
import { Notice } from '../ui/notice.js';
import { Emitter } from './events.js';
import { EMBED } from './host.js';
import styles from './player.css';
import { screenSize } from './screen-size.js';

/** @import { BasicContext, Events, Place } from './features/context.js' */

/** The names for the `controls` attribute, and those that show without it. */
const USUAL = ['undo', 'history', 'restart', 'map', 'settings', 'help', 'shortcuts'];
const CONTROLS = [...USUAL, 'options', 'editor', 'inspector'];
/** Below these heights, the controls give way to the text. */
const HEIGHTS = { short: 440, shortest: 280 };
/** Above this height, as on an upright tablet, an adventure has room to spare. */
const TALL = 880;

const sheet = new CSSStyleSheet();
// The layer is what `stylesheet/` falls back to, where an author's rules are not to apply.
sheet.replaceSync(`@layer player{${styles}}`);

export class Frame {
  host = EMBED;
  /** The controls that the game in play does without, whatever the page asks for. @type {string[]} */
  withheld = [];
  notice = new Notice(() => this.player.focus());
  /** The element's own children show until there is a game. */
  stage = element('div', { class: 'stage' }, element('slot'));
  panes = element('div', { class: 'panes' }, this.stage);
  element = element('div', { class: 'frame', lang: language }, this.panes, this.notice.element);
  /** Settles once the author's style sheets apply. @type {Promise<unknown> | undefined} */
  styled;
  /** @type {Promise<import('./stylesheet/stylesheet.js').Stylesheets> | undefined} */
  #stylesheets;
  /** The `stylesheet` attribute, as it was last acted on. @type {string | null} */
  #wanted = null;
  #internals;
  #box;

  /** @param {import('./box.js').Box} box */
  constructor(box) {
    this.#box = box;
    this.player = box.player;
    this.#internals = box.player.attachInternals();
    box.fill(this.element, sheet);
    guardDoubleTaps(this.element);
  }

  /** A value that is not a whole number is left for `load` to refuse. */
  seed = () => {
    const seed = this.player.getAttribute('seed');
    return seed ? Number(seed) : undefined;
  };

  /** @param {string} control */
  offers = (control) => this.asksFor(control) && !this.withheld.includes(control);

  /** Whether the `controls` attribute has this name. `notes` come with `history`. @param {string} control */
  asksFor = (control) => {
    const names = this.player.getAttribute('controls')?.trim().toLowerCase();
    const offered = names === undefined ? USUAL : names ? names.split(/[\s,]+/) : CONTROLS;
    return offered.includes(control === 'notes' ? 'history' : control);
  };

  showsMistakes = () => this.host.showsMistakes || this.offers('editor');

  /**
   * A listener may call back into the player, so the event waits until the caller has finished.
   * @param {keyof import('../../api/element.js').PlayerEventMap} type
   * @param {object} detail
   */
  tell(type, detail) {
    queueMicrotask(() => this.player.dispatchEvent(new CustomEvent(type, { detail })));
  }

  /** @param {any} error */
  reportError = (error) => {
    const code = typeof error?.code === 'string' ? error.code : 'unreadable';
    this.tell('error', { code, message: messageOf(error) });
  };

  /**
   * Gives the form around the player its fields, which are named as in `van[options][wheels]`.
   * @param {() => Record<string, object>} chosen Asked only if the player has a name.
   */
  fillForm(chosen) {
    const [name, fields] = [this.player.getAttribute('name'), new FormData()];
    for (const [group, all] of Object.entries(name ? chosen() : {}))
      for (const [id, value] of Object.entries(all))
        fields.append(`${name}[${group}][${id}]`, value);
    this.#internals.setFormValue(fields);
  }

  /** Says whether there was a notice that could be dismissed. */
  dismissNotice() {
    const cross = [...this.element.querySelectorAll('button.dismiss')].at(-1);
    /** @type {HTMLElement | undefined} */ (cross)?.click();
    return Boolean(cross);
  }

  /** Makes the game and its panes inert, and gives the function that ends that. */
  disable = () => {
    const hadFocus = playerHasFocus(this.panes);
    this.panes.inert = true;
    return () => {
      this.panes.inert = false;
      if (hadFocus) this.player.focus();
    };
  };

  /**
   * @param {AbortSignal} signal The lifetime of the game that it is for.
   * @returns {BasicContext}
   */
  contextFor(signal) {
    const { panes, stage, notice, offers, showsMistakes, reportError } = this;
    /** @type {Record<Place, (it: HTMLElement) => void>} */
    const places = {
      above: (it) => panes.prepend(it),
      beside: (it) => stage.after(it),
      over: (it) => panes.append(it),
      instead: (it) => panes.after(it),
      below: (it) => notice.element.before(it),
    };
    onAbort(signal, () => {
      stage.replaceChildren();
      panes.inert = false;
      notice.hide();
    });
    return {
      .../** @type {Emitter<Events>} */ (new Emitter()),
      signal,
      notice,
      offers,
      showsMistakes,
      reportError,
      fetchPart: (load) => during(signal, notice.fetchPart(load, signal)),
      place(where, it) {
        places[where](it);
        onAbort(signal, () => it.remove());
      },
      focus: () => this.player.focus(),
    };
  }

  /**
   * Style sheets go by classes, since `:state()` came only in Safari 17.4.
   * @param {string} name
   * @param {boolean} isOn
   */
  setState(name, isOn) {
    this.element.classList.toggle(`is-${name}`, isOn);
    if (CSS.supports('selector(:state(a))'))
      this.#internals.states?.[isOn ? 'add' : 'delete'](name);
    this.host.setState?.(name, isOn);
  }

  /** A container query would need a fixed height, which a picture's player has not. */
  fit() {
    const height = Math.min(this.player.clientHeight, innerHeight);
    for (const [name, limit] of Object.entries(HEIGHTS))
      this.element.classList.toggle(name, height < limit);
    this.element.classList.toggle('tall', height > TALL);
    this.element.style.setProperty('--screen-columns', String(screenSize(this).columns));
    this.#stylesheets?.then((it) => it.refresh());
  }

  /**
   * Looks as the attributes ask, unless the reader has chosen otherwise.
   * @param {boolean} isPicture The player shows a picture alone.
   */
  restyle(isPicture) {
    const { typeface, width, spacing, size } = settings;
    const isChosen = settings.theme !== 'auto';
    const theme = isChosen ? settings.theme : this.player.getAttribute('theme')?.toLowerCase();
    for (const it of CHOICES.theme) this.setState(it, it === theme);
    this.setState('picture', isPicture);
    const without = CONTROLS.filter((it) => !this.offers(it)).join(' ');
    Object.assign(this.element.dataset, { typeface, width, spacing, without });
    this.element.classList.toggle('own-theme', isChosen);
    this.element.style.setProperty('--size', String(size / 100));
    this.element.classList.toggle('own-size', size !== 100);
    this.#box.fitHeight(isPicture);
    this.#applyStylesheets();
  }

  #applyStylesheets() {
    const wanted = this.player.getAttribute('stylesheet');
    if (wanted === this.#wanted || !this.player.isConnected) return;
    this.#wanted = wanted;
    this.#stylesheets ??= this.notice
      .fetchPart(() => import('./stylesheet/stylesheet.js'))
      .then(({ Stylesheets }) => new Stylesheets(this.player, this.element));
    this.styled = this.#stylesheets.then((it) => it.use(wanted));
  }
}
