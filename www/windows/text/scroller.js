// Scrolling: shows each reply from its beginning, and pages through what does not fit.

import { button, element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';

/** Less than this much below the fold is only the margin under the prompt. */
const SLACK = 32;

export class Scroller {
  #scroller = element('div', {
    class: 'scroller',
    role: 'region',
    tabindex: '0',
  });
  #more = button(`${words.more} ↓`, () => this.#turnPage(1), 'more');
  /** False once the reader has scrolled by themselves, until their next command. */
  #isFollowing = true;
  #placedAt = 0;
  #text;

  /**
   * @param {import('./pages.js').Pages} text
   * @param {string} label
   */
  constructor(text, label) {
    this.#scroller.ariaLabel = label;
    this.#text = text;
    this.#scroller.append(text.element);
    this.#more.hidden = true;
    this.#more.lang = words.language;
    this.element = element('div', { class: 'reader' }, this.#scroller, this.#more);
    this.#scroller.addEventListener('scroll', () => {
      // The browser also scrolls, to keep the position in range when the layout changes.
      const expected = Math.min(this.#placedAt, this.#room());
      if (Math.abs(this.#scroller.scrollTop - expected) > 2) this.#isFollowing = false;
      this.#more.hidden = !this.#hasMore();
    });
    const resizes = new ResizeObserver(() => this.bringIntoView());
    resizes.observe(this.#scroller);
  }

  follow() {
    this.#isFollowing = true;
    this.#placedAt = this.#scroller.scrollTop;
  }

  /** @param {HTMLElement} line For a long menu, in place of the reply's start. */
  keepInSight(line) {
    const depth = this.#offsetOf(line) - this.#offsetOf(this.#text.replyStart ?? line);
    if (depth > this.#scroller.clientHeight - 120) this.#text.replyStart = line;
  }

  /** Scrolls to the end, but keeps the reply's start in sight. Never scrolls the host page. */
  bringIntoView() {
    const scroller = this.#scroller;
    const { element: book, replyStart: start, freshPage } = this.#text;
    // Someone who has read to the end stays there, as more comes or a keyboard opens.
    const wasAtEnd = !this.#isFollowing && this.#more.hidden;
    // A cleared screen should look it, so there is room to scroll the old page away.
    const fullHeight = freshPage && this.#offsetOf(freshPage) + scroller.clientHeight;
    book.style.minHeight = fullHeight ? `${Math.round(fullHeight)}px` : '';
    if (this.#isFollowing || wasAtEnd) {
      const limit = this.#isFollowing && start?.isConnected ? this.#offsetOf(start) : Infinity;
      scroller.scrollTop = Math.min(limit, this.#room());
      this.#placedAt = scroller.scrollTop;
    }
    this.#more.hidden = !this.#hasMore();
  }

  /**
   * Pages if that is what the key should do now, and says whether it did.
   * @param {string} key
   */
  turnPageWith(key) {
    if (key === 'PageUp') this.#turnPage(-1);
    else if (key === 'PageDown' || this.#hasMore()) this.#turnPage(1);
    else return false;
    return true;
  }

  /** @param {1 | -1} direction */
  #turnPage(direction) {
    this.#isFollowing = false;
    this.#scroller.scrollTop += direction * 0.85 * this.#scroller.clientHeight;
    this.#more.hidden = !this.#hasMore();
  }

  /** @param {HTMLElement} block */
  #offsetOf(block) {
    const distance = block.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top;
    return this.#scroller.scrollTop + distance - (block.localName === 'div' ? 0 : 12);
  }

  #room() {
    return this.#scroller.scrollHeight - this.#scroller.clientHeight;
  }

  #hasMore() {
    const { clientHeight, scrollTop } = this.#scroller;
    return clientHeight > 0 && this.#room() - scrollTop > SLACK;
  }
}
