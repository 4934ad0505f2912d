// Running text: pages of finished lines, then the unfinished line with the command line in it.

import { element } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';
import { paint, renderCells, renderRun, textOf, typeset } from '../runs.js';
import { imageOf, pictureOf } from './pictures.js';

/** @import { Info, Picture, Run } from '../../../../api/index.js' */
/** @import { Piece } from '../runs.js' */

/** How much text stays in the document. Each line and run counts as some more characters. */
const KEPT_WEIGHT = 300_000;
const NODE_WEIGHT = 40;
/** A line that goes on without end is broken here, so that it too can be let go. */
const HEAVIEST_LINE = 20_000;
/** Lines are grouped, so that laying out a new one does not visit every old one. */
const GROUP_WEIGHT = 5000;
const FIGURE_WEIGHT = 500;
const PICTURE_WEIGHT = 1000;
const LONGEST_MENU = 60;
const MAX_COMPARED = 50;

export class Pages {
  #log = element('div', { class: 'pages' });
  #page = this.#log.appendChild(element('div', { class: 'page' }));
  unfinished = element('span', { class: 'unfinished' });
  /** @type {Piece[]} */
  #runs = [];
  /** The groups of finished lines, oldest first. @type {Map<Element, number>} */
  #weights = new Map();
  #weight = 0;
  #isReplyBlank = true;
  /** This page's first fixed-pitch lines, which may be a menu. @type {{ runs: Run[][], shown: Element[] }} */
  rows = { runs: [], shown: [] };
  /** Where the reader should start; undefined until the reply has a finished line. @type {HTMLElement | undefined} */
  replyStart;
  /** The last finished line that is not blank. @type {HTMLElement | undefined} */
  lastText;

  /**
   * @param {Info | undefined} info The game's details, for a title page.
   * @param {HTMLElement} commandLine
   */
  constructor(info, commandLine) {
    this.commandLine = commandLine;
    this.prompt = element(
      'div',
      { class: 'prompt BufferLine', part: 'prompt' },
      this.unfinished,
      commandLine,
    );
    const title = info && titlePage(info);
    this.element = element(
      'div',
      { class: 'book BufferWindowInner', part: 'text' },
      title,
      this.#log,
      this.prompt,
    );
    this.replyStart = this.element;
  }

  /** The page in use, if the story has cleared the screen for it. */
  get freshPage() {
    return this.#page.previousElementSibling ? this.#page : undefined;
  }

  get pageLines() {
    return [...this.#page.querySelectorAll('.BufferLine')].map((line) => line.textContent);
  }

  /** Clears the pages for another moment of the game. */
  reset() {
    this.#page = element('div', { class: 'page' });
    this.#log.replaceChildren(this.#page);
    this.unfinished.replaceChildren();
    this.#weights.clear();
    this.rows = { runs: [], shown: [] };
    [this.#runs, this.#weight, this.#isReplyBlank] = [[], 0, true];
    this.replyStart = this.element;
  }

  /** Someone who comes back wants the prompt, unless they have yet to read the opening. */
  findReply() {
    const hasBegun = this.#log.querySelector('.command') !== null;
    this.replyStart = hasBegun ? undefined : (this.freshPage ?? this.replyStart);
  }

  startReply() {
    this.replyStart = undefined;
    this.#isReplyBlank = true;
  }

  /** @param {Piece[]} runs */
  print(runs) {
    this.#isReplyBlank &&= runs.every((it) => it.style?.input || !(it.picture || it.text.trim()));
    /** @type {Piece[][]} */
    const lines = [this.#runs];
    for (const { text, ...look } of runs) {
      text.split('\n').forEach((part, index) => {
        if (index > 0) lines.push([]);
        if (part || look.picture) lines[lines.length - 1].push({ text: part, ...look });
      });
    }
    this.#runs = weigh(lines[lines.length - 1]) < HEAVIEST_LINE ? (lines.pop() ?? []) : [];
    for (const line of lines.slice(-KEPT_WEIGHT / NODE_WEIGHT)) this.#addLine(line);
    this.unfinished.replaceChildren(...this.#runs.map(renderRun));
    // An unfinished line that is centred belongs with the lines above it. A prompt stays easy to read.
    const isCentred = isAllFixed(this.#runs) && this.#runs[0].text.startsWith(' ');
    this.unfinished.classList.toggle('fixed-line', isCentred);
  }

  /**
   * Goes above the unfinished line, which by now is usually the next prompt.
   * @param {Run[][]} rows
   */
  addBox(rows) {
    this.#isReplyBlank = false;
    this.#add(element('blockquote', { class: 'box' }, renderCells(rows)), weigh(rows.flat()));
  }

  /** A remark goes above the prompt that it was typed at. @param {string} text */
  addRemark(text) {
    this.#add(element('p', { class: 'remark' }, `* ${text}`), text.length + NODE_WEIGHT);
  }

  /**
   * The old page stays above the new one, so that clearing the screen loses nothing.
   * @param {{ foreground?: string, background?: string }} colours
   */
  newPage(colours) {
    if (this.#runs.length > 0) this.print([{ text: '\n' }]);
    if (hasContents(this.#page)) {
      this.#page = this.#log.appendChild(element('div', { class: 'page' }));
      if (this.#isReplyBlank) this.replyStart = this.#page;
    }
    paint(this.#page, colours);
    this.rows = { runs: [], shown: [] };
  }

  /**
   * A menu is drawn on a new page at every key, and must not crowd out the story. The same rule is
   * in `crates/history/src/scrollback.rs`.
   */
  dropRedrawn() {
    const gist = (/** @type {Element} */ page) => page.textContent.replace(/[\s>*→]/g, '');
    const pages = [...this.#log.children].slice(-MAX_COMPARED, -1);
    const since = pages.slice(pages.findLastIndex((it) => it.querySelector('.command')) + 1);
    const newest = since.length > 0 && !this.#page.querySelector('.command') && gist(this.#page);
    for (const old of since.filter((it) => newest && newest.startsWith(gist(it)))) {
      for (const group of old.children) this.#forget(group);
      old.remove();
    }
    if (this.replyStart && !this.replyStart.isConnected) this.replyStart = this.#page;
  }

  /**
   * Goes beside the unfinished line.
   * @param {Blob | undefined} file
   * @param {{ width: number, height: number, description: string }} figure
   */
  addFigure(file, { width, height, description }) {
    const image = imageOf(() => file, description);
    Object.assign(image, { className: 'figure', width, height });
    image.style.setProperty('--lines', String(height / 16));
    this.#add(image, FIGURE_WEIGHT);
  }

  /**
   * @param {Picture} picture
   * @param {() => Blob | undefined} read
   */
  addPicture(picture, read) {
    const piece = { text: '', choice: picture.choice, picture: pictureOf(picture, read) };
    if (!['left', 'right'].includes(picture.placement)) return this.print([piece]);
    const margin = element('div', { class: `margin ${picture.placement}` }, renderRun(piece));
    this.#add(margin, weigh([piece]));
  }

  breakFlow() {
    if (this.#runs.length > 0 && this.#page.lastElementChild?.querySelector('.margin'))
      this.print([{ text: '\n' }]);
    this.#page.lastElementChild?.append(element('div', { class: 'flow-break' }));
  }

  /** GlkOte's lines are `div`s, so an author's rules for `p` are meant for the page around them. */
  #newLine() {
    const hasStylesheet = this.element.closest('.around');
    return hasStylesheet
      ? element('div', { class: 'BufferLine', role: 'paragraph' })
      : element('p', { class: 'BufferLine' });
  }

  /** @param {Piece[]} runs */
  #addLine(runs) {
    // Stories start with blank lines to get clear of a terminal's top edge.
    if (runs.length === 0 && !this.#page.hasChildNodes()) return;
    const isFixed = isAllFixed(runs);
    const line = this.#newLine();
    line.append(...runs.map(renderRun));
    if (isFixed) line.classList.add('fixed-line');
    if (runs[0]?.style) typeset(line, runs);
    if (runs.some(({ style }) => style?.input)) line.classList.add('command');
    if (runs.some(({ style }) => style?.reverse)) line.classList.add('reversed');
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
    // Text flows round a picture only within its group.
    const isBeside = Boolean(last?.querySelector('.margin:nth-last-child(-n + 8)'));
    const hasRoom = last && (this.#weights.get(last) ?? 0) < GROUP_WEIGHT * (isBeside ? 4 : 1);
    const group = hasRoom ? last : this.#page.appendChild(element('div', { class: 'lines' }));
    group.append(block);
    this.replyStart ??= block;
    if (hasContents(block)) this.lastText = block;
    this.#weights.set(group, (this.#weights.get(group) ?? 0) + weight);
    this.#weight += weight;
    if (this.#weight > 1.2 * KEPT_WEIGHT) this.#forgetOldest();
  }

  #forgetOldest() {
    for (const group of this.#weights.keys()) {
      if (this.#weight <= KEPT_WEIGHT) return;
      const page = group.parentElement;
      group.remove();
      if (page !== this.#page && !page?.hasChildNodes()) page?.remove();
      this.#forget(group);
    }
  }

  /** @param {Element} group */
  #forget(group) {
    this.#weight -= this.#weights.get(group) ?? 0;
    this.#weights.delete(group);
  }
}

/** @param {Run[]} runs */
const isAllFixed = (runs) => runs.length > 0 && runs.every(({ style }) => style?.fixed);

/** @param {Element} block */
const hasContents = (block) => Boolean(block.textContent.trim() || block.querySelector('.inset'));

/** @param {Piece[]} runs */
function weigh(runs) {
  const pictures = runs.filter((it) => it.picture).length;
  return textOf(runs).length + NODE_WEIGHT * (1 + runs.length) + PICTURE_WEIGHT * pictures;
}

/**
 * Only for a story that came with more than a file name.
 * @param {Info} info
 */
function titlePage({ title, author, cover }) {
  if (!cover && !author) return undefined;
  const image = cover && imageOf(() => cover, fill(words.cover, { title }));
  const lines = [element('h2', {}, title), author && element('p', {}, author)];
  return element('div', { class: 'title-page' }, image, ...lines);
}
