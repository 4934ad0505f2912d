// What a player's picture has been set to, by its page or by a visitor. It outlasts the picture.

import { element } from '../ui/dom.js';
import { resolveColor } from './features/picture/colors.js';

/** @import { Settings } from './features/picture/picture.js' */

export class PictureSettings {
  /** A choice's value is a status too, such as `wheels=sport`. @type {Readonly<Record<string, boolean>>} */
  statuses = Object.freeze({});
  /** @type {Readonly<Record<string, string>>} */
  colors = Object.freeze({});
  /** The settings as the descriptor has them. @type {Settings} */
  #defaults = { statuses: [] };
  #player;
  /** Finds what a colour such as `var(--brand)` is, where the player stands. */
  #probe = element('span', { hidden: '' });
  /** A visitor has made some of the settings. */
  isVisitors = false;

  /** @param {HTMLElement} player The element whose `color` attribute holds the unnamed colour. */
  constructor(player) {
    this.#player = player;
    player.shadowRoot?.append(this.#probe);
  }

  get color() {
    return this.#player.getAttribute('color');
  }

  set color(color) {
    if (color) this.#player.setAttribute('color', color);
    else this.#player.removeAttribute('color');
  }

  /** @returns {Readonly<Record<string, string | boolean>>} */
  get options() {
    const { statuses, choices = [] } = this.#defaults;
    /** @type {Map<string, string | boolean>} */
    const all = new Map(choices.map(({ id, value }) => [id, value]));
    for (const { id, on } of statuses) all.set(id, on);
    for (const [id, on] of Object.entries(this.statuses)) {
      const [, name = id, value] = (!all.has(id) && id.match(/(.*?)=(.*)/)) || [];
      const choice = choices.find((it) => it.id === name);
      // What the picture refuses leaves the default.
      const isTaken = choice
        ? choice.values.some(([it]) => it === (value ?? `${on}`))
        : value === undefined || !statuses.some((it) => it.id === name);
      if (isTaken && (on || value === undefined)) all.set(name, value ?? on);
    }
    return Object.freeze(Object.fromEntries(all));
  }

  set options(options) {
    const statuses = Object.entries({ ...options }).map(([id, it]) =>
      typeof it === 'string' ? [`${id}=${it}`, true] : [id, it],
    );
    this.statuses = Object.freeze(Object.fromEntries(statuses));
  }

  /** With those that are as the descriptor has them. Each is `#rrggbb`, and none is one that is refused. */
  get allColors() {
    const named = this.#defaults.colors ?? [];
    const all = new Map(named.map(({ id, value }) => [id, value]));
    const first = named.length > 0 && this.color ? { [named[0].id]: this.color } : {};
    for (const [id, color] of [first, this.colors].flatMap(Object.entries)) {
      const resolved = resolveColor(color, this.#probe)?.toLowerCase();
      // Before a picture has come, any name may be one of its colours.
      if ((named.length === 0 || all.has(id)) && resolved?.match(/^#[\da-f]{6}$/))
        all.set(id, resolved);
    }
    return Object.freeze(Object.fromEntries(all));
  }

  /** What a page and its form are told. */
  get chosen() {
    return { options: this.options, colors: this.allColors };
  }

  /**
   * @param {string} id
   * @param {string | boolean} [value] Without it, the default.
   */
  choose(id, value) {
    const isChoice = this.#defaults.choices?.some((it) => it.id === id);
    const others = Object.entries(this.statuses).filter(
      ([it]) => it !== id && !(isChoice && it.startsWith(`${id}=`)),
    );
    const own = value === undefined ? [] : [isChoice ? [`${id}=${value}`, true] : [id, value]];
    this.statuses = Object.freeze(Object.fromEntries([...others, ...own]));
  }

  /**
   * @param {string | undefined} id
   * @param {string} [color] Without it, the default.
   */
  paint(id, color) {
    if (id === undefined) return void (this.color = color ?? null);
    const others = Object.entries(this.colors).filter(([it]) => it !== id);
    this.colors = Object.freeze(Object.fromEntries(color ? [...others, [id, color]] : others));
  }

  /**
   * @param {Settings} defaults The defaults of a new picture.
   * @param {boolean} isEdit The picture is the last one, edited. What its author has changed is to show.
   */
  follow(defaults, isEdit) {
    const { statuses, color, choices = [], colors = [] } = this.#defaults;
    /** @type {<T>(old: T[], now?: T[]) => T[]} */
    const changed = (old, now = []) =>
      old.filter((it) => !JSON.stringify(now).includes(JSON.stringify(it)));
    if (isEdit) {
      for (const { id } of [
        ...changed(statuses, defaults.statuses),
        ...changed(choices, defaults.choices),
      ])
        this.choose(id);
      for (const { id } of changed(colors, defaults.colors)) this.paint(id);
      if (color !== defaults.color) this.paint(undefined);
    }
    this.#defaults = defaults;
  }

  reset() {
    this.statuses = this.colors = Object.freeze({});
    this.color = null;
    this.isVisitors = false;
  }
}

/**
 * Reads `body=red; roof=#fff`. Spaces will do in place of the semicolons.
 * @param {string} text
 */
export function readColors(text) {
  const pairs = text.matchAll(/([^\s;=]+)\s*=\s*([^;=]+?)\s*(?=;|$|\s[^\s;=]+\s*=)/g);
  return Object.fromEntries([...pairs].map(([, id, color]) => [id, color]));
}
