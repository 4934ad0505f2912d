// How a player looks: as its attributes ask, unless the reader has chosen otherwise.

import styles from './player.css';
import { CHOICES, settings } from '../store/settings.js';
import { CONTROLS } from './frame.js';

/** Below these heights, the controls give way to the text. */
const HEIGHTS = { short: 440, shortest: 280 };

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Appearance {
  #frame;
  #states;
  /** For the height, which the host page's own rules may still override. */
  #own = new CSSStyleSheet();

  /**
   * @param {import('./frame.js').Frame} frame
   * @param {ShadowRoot} root
   */
  constructor(frame, root) {
    this.#frame = frame;
    this.#states = frame.player.attachInternals().states;
    this.#own.replaceSync(':host(*:not(#_)) {}');
    root.adoptedStyleSheets = [sheet, this.#own];
  }

  /**
   * Style sheets go by classes, since `:state()` came only in Safari 17.4.
   * @param {string} name
   * @param {boolean} isOn
   */
  setState(name, isOn) {
    const { element, isPage } = this.#frame;
    for (const it of isPage ? [element, document.documentElement] : [element])
      it.classList.toggle(`is-${name}`, isOn);
    if (CSS.supports('selector(:state(a))')) this.#states?.[isOn ? 'add' : 'delete'](name);
  }

  /** A container query would need a fixed height, which a picture's player has not. */
  fit() {
    const { player, element, screenSize } = this.#frame;
    const height = Math.min(player.clientHeight, innerHeight);
    for (const [name, limit] of Object.entries(HEIGHTS))
      element.classList.toggle(name, height < limit);
    element.style.setProperty('--screen-columns', String(screenSize.columns));
  }

  /** @param {boolean} isPicture It shows a picture alone. */
  update(isPicture) {
    const [{ typeface, width, spacing, size }, { player, element }] = [settings, this.#frame];
    const isChosen = settings.theme !== 'auto';
    const theme = isChosen ? settings.theme : player.getAttribute('theme')?.toLowerCase();
    for (const it of CHOICES.theme) this.setState(it, it === theme);
    this.setState('picture', isPicture);
    const without = CONTROLS.filter((it) => !this.#frame.offers(it)).join(' ');
    Object.assign(element.dataset, { typeface, width, spacing, without });
    element.classList.toggle('own-theme', isChosen);
    element.style.setProperty('--size', String(size / 100));

    const { style } = /** @type {CSSStyleRule} */ (this.#own.cssRules[0]);
    const height = player.getAttribute('height')?.trim() ?? '';
    style.height = isPicture ? 'auto' : '';
    if (height) style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  }
}
