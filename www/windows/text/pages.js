// Running text: pages of finished lines, then the unfinished line with the command line in it.

import { element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { paint, renderCells, renderRun, textOf } from '../runs.js';

/** @import { Info, Run } from '../../../api/index.js' */

/** How much text stays in the document. Each line and run counts as some more characters. */
const KEPT_WEIGHT = 300_000;
const NODE_WEIGHT = 40;
/** A line that goes on without end is broken here, so that it too can be let go. */
const HEAVIEST_LINE = 20_000;
/** Lines are grouped, so that laying out a new one does not visit every old one. */
const GROUP_WEIGHT = 5000;
const LONGEST_MENU = 60;

export class Pages {
  #log = element('div', { class: 'pages' });
  #page = this.#log.appendChild(element('div', { class: 'page' }));
  #unfinished = element('span', { class: 'unfinished' });
  /** @type {Run[]} */
  #runs = [];
  /** The groups of finished lines, oldest first. @type {Map<Element, number>} */
  #weights = new Map();
  #weight = 0;
  #isReplyBlank = true;
  /** This page's first fixed-pitch lines, which may be a menu. @type {{ runs: Run[][], shown: Element[] }} */
  rows = { runs: [], shown: [] };
  /** Where the reader should start; undefined until the reply has a finished line. @type {HTMLElement | undefined} */
  replyStart;

  /**
   * @param {Info | undefined} info For a title page.
   * @param {HTMLElement} commandLine
   */
  constructor(info, commandLine) {
    const prompt = element(
      'div',
      { class: 'prompt', part: 'prompt' },
      this.#unfinished,
      commandLine,
    );
    this.element = element(
      'div',
      { class: 'book', part: 'text' },
      ...(info ? titlePage(info) : []),
      this.#log,
      prompt,
    );
    this.replyStart = this.element;
  }

  /** The page in use, if the story has cleared the screen for it. */
  get freshPage() {
    return this.#page.previousElementSibling ? this.#page : undefined;
  }

  get pageLines() {
    return [...this.#page.querySelectorAll('p')].map((line) => line.textContent);
  }

  /** For another moment of the game. */
  reset() {
    this.#page = element('div', { class: 'page' });
    this.#log.replaceChildren(this.#page);
    this.#unfinished.replaceChildren();
    this.#weights.clear();
    this.rows = { runs: [], shown: [] };
    [this.#runs, this.#weight, this.#isReplyBlank] = [[], 0, true];
    this.replyStart = this.element;
  }

  /** Someone who comes back wants the prompt, unless they have yet to read the opening. */
  findReply() {
    const hasBegun = this.#log.querySelector('p.command') !== null;
    this.replyStart = hasBegun ? undefined : (this.freshPage ?? this.replyStart);
  }

  startReply() {
    this.replyStart = undefined;
    this.#isReplyBlank = true;
  }

  /** @param {Run[]} runs */
  print(runs) {
    this.#isReplyBlank &&= runs.every(({ text, style }) => style?.input || text.trim() === '');
    /** @type {Run[][]} */
    const lines = [this.#runs];
    for (const { text, ...look } of runs) {
      text.split('\n').forEach((part, index) => {
        if (index > 0) lines.push([]);
        if (part) lines[lines.length - 1].push({ text: part, ...look });
      });
    }
    this.#runs = weigh(lines[lines.length - 1]) < HEAVIEST_LINE ? (lines.pop() ?? []) : [];
    for (const line of lines.slice(-KEPT_WEIGHT / NODE_WEIGHT)) this.#addLine(line);
    this.#unfinished.replaceChildren(...this.#runs.map(renderRun));
    // One that is centred belongs with the lines above it. A prompt stays easy to read.
    const isCentred = isAllFixed(this.#runs) && this.#runs[0].text.startsWith(' ');
    this.#unfinished.classList.toggle('fixed-line', isCentred);
  }

  /**
   * Goes above the unfinished line, which by now is usually the next prompt.
   * @param {Run[][]} rows
   */
  addBox(rows) {
    this.#isReplyBlank = false;
    this.#add(element('blockquote', { class: 'box' }, renderCells(rows)), weigh(rows.flat()));
  }

  /**
   * The old page stays above the new one, so that clearing the screen loses nothing.
   * @param {{ foreground?: string, background?: string }} colours
   */
  newPage(colours) {
    if (this.#runs.length > 0) this.print([{ text: '\n' }]);
    if (this.#page.textContent?.trim()) {
      this.#page = this.#log.appendChild(element('div', { class: 'page' }));
      if (this.#isReplyBlank) this.replyStart = this.#page;
    }
    paint(this.#page, colours);
    this.rows = { runs: [], shown: [] };
  }

  /** A menu is drawn on a new page at every key, and one copy is enough. */
  dropRedrawn() {
    const gist = (/** @type {Element} */ page) => page.textContent.replace(/[\s>*→]/g, '');
    const page = this.#page;
    for (let old; (old = page.previousElementSibling) && gist(old).startsWith(gist(page));)
      old.remove();
    if (!this.replyStart?.isConnected) this.replyStart = page;
  }

  /** @param {Run[]} runs */
  #addLine(runs) {
    // Stories start with blank lines to get clear of a terminal's top edge.
    if (runs.length === 0 && !this.#page.hasChildNodes()) return;
    const isFixed = isAllFixed(runs);
    const line = element('p', isFixed ? { class: 'fixed-line' } : {}, ...runs.map(renderRun));
    if (runs.some(({ style }) => style?.input)) line.classList.add('command');
    this.#add(line, weigh(runs));
    const { runs: rows, shown } = this.rows;
    // Text that goes on after a menu has left it behind.
    if (line.matches('.command')) rows.length = shown.length = 0;
    else if (isFixed && rows.length < LONGEST_MENU) shown[rows.push(runs) - 1] = line;
  }

  /**
   * @param {HTMLElement} block
   * @param {number} weight
   */
  #add(block, weight) {
    const last = this.#page.lastElementChild;
    const hasRoom = last && (this.#weights.get(last) ?? 0) < GROUP_WEIGHT;
    const group = hasRoom ? last : this.#page.appendChild(element('div', { class: 'lines' }));
    group.append(block);
    this.replyStart ??= block;
    this.#weights.set(group, (this.#weights.get(group) ?? 0) + weight);
    this.#weight += weight;
    if (this.#weight > 1.2 * KEPT_WEIGHT) this.#forgetOldest();
  }

  #forgetOldest() {
    for (const [group, weight] of this.#weights) {
      if (this.#weight <= KEPT_WEIGHT) return;
      const page = group.parentElement;
      group.remove();
      if (page !== this.#page && !page?.hasChildNodes()) page?.remove();
      this.#weights.delete(group);
      this.#weight -= weight;
    }
  }
}

/** @param {Run[]} runs */
const isAllFixed = (runs) => runs.length > 0 && runs.every(({ style }) => style?.fixed);

/** @param {Run[]} runs */
function weigh(runs) {
  return textOf(runs).length + NODE_WEIGHT * (1 + runs.length);
}

/**
 * Only for a story that came with more than a file name.
 * @param {Info} info
 */
function titlePage({ title, author, cover }) {
  if (!cover && !author) return [];
  const page = element('div', { class: 'title-page' }, element('h2', {}, title));
  if (author) page.append(element('p', {}, author));
  if (cover) {
    // An image element would need a site's content security policy to allow `blob:`.
    const image = element('canvas', { role: 'img', 'aria-label': words.cover(title) });
    createImageBitmap(cover).then(
      (bitmap) => {
        Object.assign(image, { width: bitmap.width, height: bitmap.height });
        image.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
      },
      () => image.remove(),
    );
    page.prepend(image);
  }
  return [page];
}
