// Scrolling: shows each reply from its beginning, and pages through what does not fit.

import { button, element } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';
import { hasMoreBelow, turnPage } from '../paging.js';

/** Less than this much below the fold is only the margin under the prompt. */
const SLACK = 32;

export class Scroller {
  #scroller = element('div', { class: 'scroller', role: 'region', tabindex: 0 });
  #more = button(`${words.more} ↓`, () => this.#turnPage(1), 'more');
  /** False once the reader has scrolled by themselves, until their next command. */
  #isFollowing = true;
  #isAtEnd = true;
  #placedAt = 0;
  #text;
  #grids;
  /** The prompt is then part of what there is to read. */
  awaitsLine = false;

  /**
   * @param {import('./pages.js').Pages} text
   * @param {() => import('../grid/view.js').GridView[]} grids More pages these first.
   */
  constructor(text, grids) {
    this.#text = text;
    this.#grids = grids;
    this.#scroller.append(text.element);
    this.#more.hidden = true;
    this.#more.lang = words.language;
    this.element = element('div', { class: 'reader' }, this.#scroller, this.#more);
    this.#scroller.addEventListener('scroll', () => {
      // The browser also scrolls, to keep the position in range when the layout changes.
      const expected = Math.min(this.#placedAt, this.#room());
      if (Math.abs(this.#scroller.scrollTop - expected) > 2) this.#isFollowing = false;
      this.offerMore();
    });
    new ResizeObserver(() => this.bringIntoView()).observe(this.element);
  }

  /** @param {string} label */
  set label(label) {
    this.#scroller.ariaLabel = label;
  }

  follow() {
    this.#isFollowing = true;
    this.#placedAt = this.#scroller.scrollTop;
  }

  /** @param {HTMLElement} line A line of a long menu, to show in place of the reply's start. */
  keepInSight(line) {
    const depth = this.#offsetOf(line) - this.#offsetOf(this.#text.replyStart ?? line);
    if (depth > this.#scroller.clientHeight - 120) this.#text.replyStart = line;
  }

  /** Scrolls to the end, but keeps the reply's start in sight. Never scrolls the host page. */
  bringIntoView() {
    const scroller = this.#scroller;
    const { element: book, replyStart: start, freshPage } = this.#text;
    // A cleared screen should look it, so there is room to scroll the old page away.
    const fullHeight = freshPage && this.#offsetOf(freshPage) + this.element.clientHeight;
    book.style.minHeight = fullHeight ? `${Math.round(fullHeight)}px` : '';
    // Someone who has read to the end stays there, as more comes or a keyboard opens.
    if (this.#isFollowing || this.#isAtEnd) {
      const limit = this.#isFollowing && start?.isConnected ? this.#offsetOf(start) : Infinity;
      scroller.scrollTop = Math.min(limit, this.#room());
      this.#placedAt = scroller.scrollTop;
    }
    this.offerMore();
  }

  offerMore() {
    this.#more.hidden = !this.#hasUnread() && !this.#grids().some((it) => it.hasMore);
    this.#isAtEnd = this.#room() - this.#scroller.scrollTop <= SLACK;
  }

  /**
   * Pages if that is what the key should do now, and says whether it did. A grid takes only the
   * keys for paging, since the story may be asking for something in it.
   * @param {string} key
   */
  turnPageWith(key) {
    if (key === 'PageUp' || key === 'PageDown') this.#turnPage(key === 'PageUp' ? -1 : 1);
    else if (this.#hasUnread()) this.#turnText(1);
    else return false;
    return true;
  }

  /** @param {1 | -1} direction */
  #turnPage(direction) {
    const grid = this.#grids().find((it) =>
      direction > 0 ? it.hasMore : it.element.scrollTop > 0,
    );
    if (grid) grid.turnPage(direction);
    else this.#turnText(direction);
  }

  /** @param {1 | -1} direction */
  #turnText(direction) {
    const covers = [...(this.#more.hidden ? [] : [this.#more]), ...this.#stuckPrompt()];
    this.#isFollowing = false;
    turnPage(
      this.#scroller,
      direction,
      parseFloat(getComputedStyle(this.#text.element).lineHeight),
      covers,
    );
    this.offerMore();
  }

  /** Above a phone's keyboard, it lies over the text. */
  #stuckPrompt() {
    return [this.#text.prompt].filter((it) => getComputedStyle(it).position === 'sticky');
  }

  /** More itself is left out of account, since it goes once the rest would fit in its place. */
  #hasUnread() {
    const [{ lastText, unfinished, commandLine }, [stuck]] = [this.#text, this.#stuckPrompt()];
    const fold = this.element.getBoundingClientRect().bottom - (stuck?.offsetHeight ?? 0);
    const prompt = this.awaitsLine ? commandLine : unfinished.textContent.trim() && unfinished;
    return hasMoreBelow(this.#scroller, (!stuck && prompt) || lastText, fold);
  }

  /** @param {HTMLElement} block */
  #offsetOf(block) {
    const distance = block.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top;
    return this.#scroller.scrollTop + distance - (block.localName === 'div' ? 0 : 12);
  }

  #room() {
    return this.#scroller.scrollHeight - this.#scroller.clientHeight;
  }
}
