// A player's shadow root. It keeps the player's place on the page until the player's code has come.

import { language } from '../i18n/language.js';
import { words } from '../i18n/start.js';
import { element } from '../ui/dom.js';
import styles from './box.css';

/** A sentence in the place of a game. @type {(text: string, ...more: HTMLElement[]) => HTMLElement} */
export function sentence(text, ...more) {
  const made = element('p', { lang: language, role: 'alert' }, `${text} `, ...more);
  made.style.cssText = 'padding: 1em; text-align: center';
  return made;
}

export class Box {
  #root;
  /** The element's own children show meanwhile. */
  #standIn = element('div', {}, element('slot'));
  /** Holds the height, which the host page's own rules may still override. */
  #sheet = new CSSStyleSheet();

  /** @param {HTMLElement} player */
  constructor(player) {
    this.player = player;
    this.#sheet.replaceSync(styles);
    this.#sheet.insertRule(':host(*:not(#_)) {}');
    this.#root = player.attachShadow({ mode: 'open' });
    this.#root.adoptedStyleSheets = [this.#sheet];
    this.#root.append(this.#standIn);
  }

  /**
   * @param {HTMLElement} contents
   * @param {CSSStyleSheet} sheet
   */
  fill(contents, sheet) {
    this.#root.adoptedStyleSheets = [this.#sheet, sheet];
    this.#standIn.replaceWith(contents);
  }

  /** Applies the `height` attribute. Without one, a picture is as high as it needs. */
  fitHeight(isPicture = false) {
    const { style } = /** @type {CSSStyleRule} */ (this.#sheet.cssRules[0]);
    const height = this.player.getAttribute('height')?.trim() ?? '';
    style.height = isPicture ? 'auto' : '';
    if (height) style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  }

  /** Says that the code could not be fetched. @param {(() => void) | undefined} retry None takes that back. */
  offerRetry(retry) {
    const offer =
      retry &&
      sentence(
        words.partFailed,
        element('button', { class: 'retry', onclick: retry }, words.tryAgain),
      );
    this.#standIn.replaceChildren(offer ?? '', element('slot'));
  }
}
