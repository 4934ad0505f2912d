// An author's style sheets, inside a player. The browser applies them as they are, and
// `stylesheet.css` keeps them to the story's windows.

import { onAbort } from '../../lifetime.js';
import { element } from '../../ui/dom.js';
import { makeProbe, matchColours } from './colours.js';
import { addFonts } from './fonts.js';
import styles from './stylesheet.css';

const PAGE_SHEETS = 'link[rel~="stylesheet" i], style';
/** A sheet that has not come by then is not waited for. */
const PATIENCE_MS = 3000;

const limits = new CSSStyleSheet();
limits.replaceSync(styles);

export class Stylesheets {
  /** The `link` and `style` elements in the player. @type {Element[]} */
  #sheets = [];
  /** From the innermost. @type {HTMLElement[]} */
  #around = [];
  #probe = makeProbe();
  #following = new AbortController();
  #player;
  #frame;
  #root;

  /**
   * @param {HTMLElement} player
   * @param {HTMLElement} frame What its shadow root holds.
   */
  constructor(player, frame) {
    this.#player = player;
    this.#frame = frame;
    this.#root = /** @type {ShadowRoot} */ (player.shadowRoot);
    this.#root.adoptedStyleSheets = [...this.#root.adoptedStyleSheets, limits];
  }

  /**
   * Settles when they apply.
   * @param {string | null} attribute Addresses. If it is empty, the page's own sheets are meant.
   */
  use(attribute) {
    this.#following.abort();
    const { signal } = (this.#following = new AbortController());
    if (attribute?.trim() === '') return this.#followPage(signal);
    const addresses = attribute?.match(/\S+/g) ?? [];
    const links = addresses.map((href) => element('link', { rel: 'stylesheet', href }));
    for (const link of links) {
      addFonts(link.href);
      link.addEventListener('error', () =>
        console.warn(`The style sheet ${link.href} did not load.`),
      );
    }
    this.#surround([element('body'), element('html', { class: 'apart' })]);
    return this.#replaceSheets(links);
  }

  /** A media query, or the theme, may have changed. */
  refresh = () => {
    if (this.#player.isConnected) matchColours(this.#frame, this.#probe, this.#around);
  };

  /** A page may change its theme by a class, or by another sheet. @param {AbortSignal} signal */
  #followPage(signal) {
    let copied = '';
    const copy = () => {
      const ancestors = [];
      for (let it = this.#player.parentElement; it; it = it.parentElement) ancestors.push(it);
      for (const it of ancestors) watcher.observe(it, { attributes: true });
      if (ancestors.length > 0) this.#surround(ancestors);
      const sheets = [...document.querySelectorAll(PAGE_SHEETS)];
      const text = sheets.map((it) => it.outerHTML).join();
      if (text === copied) return this.refresh();
      copied = text;
      return this.#replaceSheets(sheets.map((it) => /** @type {Element} */ (it.cloneNode(true))));
    };
    const watcher = new MutationObserver(copy);
    watcher.observe(document.head, { subtree: true, childList: true, attributes: true });
    onAbort(signal, () => watcher.disconnect());
    return copy();
  }

  /**
   * Puts the frame in elements like these. It is moved only if it has to be, since that drops its focus.
   * @param {HTMLElement[]} ancestors From the innermost. GlkOte's two ports are added if they are absent.
   */
  #surround(ancestors) {
    const absent = ['windowport', 'gameport'].filter((id) => !ancestors.some((it) => it.id === id));
    const models = [...absent.map((id) => element('div', { id })), ...ancestors];
    // A copy of any other element might have a meaning, or come to life.
    const tags = models.map((it) => (it.matches('html, body') ? it.localName : 'div'));
    if (`${tags}` !== `${this.#around.map((it) => it.localName)}`) {
      const [old, hadFocus] = [this.#around.at(-1), this.#root.activeElement];
      this.#around = tags.map((it) => document.createElement(it));
      this.#around[0].append(this.#frame, this.#probe);
      this.#root.append(this.#around.reduce((inner, outer) => (outer.append(inner), outer)));
      old?.remove();
      if (hadFocus) this.#player.focus();
    }
    for (const [index, it] of this.#around.entries()) {
      const { id, className, dataset } = models[index];
      for (const name of Object.keys(it.dataset)) delete it.dataset[name];
      Object.assign(it, { id, className: `${className} around` });
      Object.assign(it.dataset, dataset);
    }
  }

  /** The old ones go once the new have come, so that nothing flashes. @param {Element[]} sheets */
  async #replaceSheets(sheets) {
    const old = this.#sheets;
    this.#sheets = sheets;
    const loads = sheets.map((sheet) => {
      for (const type of ['load', 'error']) sheet.addEventListener(type, this.refresh);
      const isAwaited = sheet.matches('link[href]:not([disabled])');
      return (
        isAwaited &&
        new Promise((resolve) => Object.assign(sheet, { onload: resolve, onerror: resolve }))
      );
    });
    this.#root.append(...sheets);
    await Promise.race([Promise.all(loads), new Promise((it) => setTimeout(it, PATIENCE_MS))]);
    for (const it of old) it.remove();
    this.refresh();
  }
}
