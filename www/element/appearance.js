// How a player looks: as its attributes ask, unless the reader has chosen otherwise.

import styles from './player.css';
import { CHOICES, settings } from '../storage/settings.js';

/** The names for the `controls` attribute, and those that show without it. */
const USUAL = ['undo', 'history', 'restart', 'map', 'settings', 'help', 'shortcuts'];
const CONTROLS = [...USUAL, 'editor', 'inspector'];

/** Below these heights, the controls give way to the text. */
const HEIGHTS = { short: 440, shortest: 280 };

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Appearance {
  #player;
  #frame;
  #states;
  /** For the height, which the host page's own rules may still override. */
  #own = new CSSStyleSheet();

  /**
   * @param {HTMLElement} player
   * @param {ShadowRoot} root
   * @param {HTMLElement} frame
   */
  constructor(player, root, frame) {
    this.#player = player;
    this.#frame = frame;
    this.#states = player.attachInternals().states;
    this.#own.replaceSync(':host(*:not(#_)) {}');
    root.adoptedStyleSheets = [sheet, this.#own];
  }

  /** Those that show. */
  get controls() {
    const names = this.#player.getAttribute('controls')?.trim().toLowerCase();
    return names === undefined ? USUAL : names ? names.split(/[\s,]+/) : CONTROLS;
  }

  /**
   * The page around can select on these too.
   * @param {string} name
   * @param {boolean} isOn
   */
  setState(name, isOn) {
    this.#states[isOn ? 'add' : 'delete'](name);
  }

  /** A container query would need a fixed height, which a picture's player has not. */
  fit() {
    const height = Math.min(this.#player.clientHeight, innerHeight);
    for (const [name, limit] of Object.entries(HEIGHTS))
      this.#frame.classList.toggle(name, height < limit);
  }

  update() {
    const { typeface, width, size } = settings;
    const isChosen = settings.theme !== 'auto';
    const theme = isChosen ? settings.theme : this.#player.getAttribute('theme')?.toLowerCase();
    for (const it of CHOICES.theme) this.setState(it, it === theme);
    const without = CONTROLS.filter((it) => !this.controls.includes(it)).join(' ');
    Object.assign(this.#frame.dataset, { typeface, width, without });
    this.#frame.classList.toggle('own-theme', isChosen);
    this.#frame.style.setProperty('--size', String(size / 100));

    const { style } = /** @type {CSSStyleRule} */ (this.#own.cssRules[0]);
    const height = this.#player.getAttribute('height')?.trim() ?? '';
    style.height = '';
    style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  }
}

/**
 * The screen that a story is told it has. Some refuse a small one, or write over their own status
 * line on it, so a small player scales the grid down instead.
 * @param {HTMLElement} player
 */
export function screenSize({ clientWidth, clientHeight }) {
  const isNarrow = clientWidth > 0 && clientWidth < 600;
  return { columns: isNarrow ? 64 : 80, rows: Math.max(24, Math.floor(clientHeight / 22)) };
}
