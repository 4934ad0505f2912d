// The library on the landing page: its games, to search and sort, and the author's drafts.

import { fill, language } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { watch } from '../store/changes.js';
import { removeDraft, storedDrafts } from '../store/drafts.js';
import { shelved } from '../store/shelf.js';
import { button, element, signButton, timeElement } from '../ui/dom.js';
import { cardOf } from './card.js';
import { plain, titlesOf, withoutArticle } from './titles.js';
import { upkeep } from './upkeep.js';

/** @import { ShelfEntry } from '../store/shelf.js' */
/** @typedef {{ entry: ShelfEntry, title: string, author: string, text: string, card?: HTMLElement }} Game */

/** More would push the ways in out of sight. */
const SHOWN_AT_FIRST = 4;
/** So many more are drawn each time that the end of the list comes near. */
const PAGE = 30;

const { compare } = new Intl.Collator(language, { numeric: true });
/** @type {(a: Game, b: Game) => number} */
const byTitle = (a, b) => compare(withoutArticle(a.title), withoutArticle(b.title));
/** @type {Record<keyof typeof words.orders, (a: Game, b: Game) => number>} */
const ORDERS = {
  played: (a, b) => b.entry.playedAt - a.entry.playedAt || byTitle(a, b),
  title: byTitle,
  author: (a, b) =>
    Number(!a.author) - Number(!b.author) || compare(a.author, b.author) || byTitle(a, b),
  added: (a, b) => (b.entry.addedAt ?? 0) - (a.entry.addedAt ?? 0),
  size: (a, b) => b.entry.size - a.entry.size,
};

export class Listing {
  #search = element('input', {
    type: 'search',
    'aria-label': words.search,
    placeholder: words.search,
  });
  #order = element(
    'select',
    { 'aria-label': words.order },
    ...Object.entries(words.orders).map(([value, label]) => element('option', { value }, label)),
  );
  #tools = element('div', { class: 'row', role: 'search' }, this.#search, this.#order);
  #list = element('ul');
  #found = element('p', { role: 'status' });
  #showAll = button('', () => this.#expand(), 'all');
  #endWatch = new IntersectionObserver(
    (all) => all.some((it) => it.isIntersecting) && this.#drawMore(),
    { rootMargin: '600px' },
  );
  /** @type {Game[]} */
  #games = [];
  /** The games that are yet to be drawn. @type {Game[]} */
  #rest = [];
  #isWhole = false;
  #section;
  /** The entries and the drafts that were last drawn. */
  #drawn = '';
  #open;

  /**
   * @param {HTMLElement} section
   * @param {(entry: ShelfEntry) => void} open
   * @param {AbortSignal} signal The list follows the store until then.
   */
  constructor(section, open, signal) {
    this.#section = section;
    this.#open = open;
    this.#search.oninput = () => this.#draw();
    this.#order.onchange = () => ((this.#isWhole = true), this.#draw());
    watch(['shelf', 'drafts'], signal, () => this.#refresh());
  }

  async #refresh() {
    const [entries, drafts] = await Promise.all([shelved(), storedDrafts()]);
    if (this.#drawn === (this.#drawn = JSON.stringify([entries, drafts]))) return;
    const focused = this.#section.querySelector(':focus');
    this.#games = entries.map((entry) => {
      const { own, title, author } = titlesOf(entry);
      return {
        entry,
        title,
        author,
        text: plain(`${title} ${own} ${author} ${entry.fileName ?? ''}`),
      };
    });
    const heading = (/** @type {string} */ text) => element('h2', {}, text);
    this.#section.replaceChildren(
      ...(entries.length > 0
        ? [heading(words.library), this.#tools, this.#found, this.#list, this.#showAll]
        : []),
      ...(drafts.length > 0
        ? [heading(words.drafts), element('ul', {}, ...drafts.map((it) => this.#draftCard(it)))]
        : []),
      upkeep(entries),
    );
    this.#section.hidden = entries.length + drafts.length === 0;
    this.#tools.hidden = entries.length < 2 && !this.#search.value;
    this.#draw();
    // Drawing has dropped the focus, and a card that had it has been made afresh or removed.
    const next = focused?.isConnected
      ? focused
      : focused && document.querySelector('.card, .landing .primary');
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  #expand() {
    const count = this.#list.children.length;
    this.#isWhole = true;
    this.#draw();
    this.#list.children[count]?.querySelector('button')?.focus();
  }

  #draw() {
    const wanted = plain(this.#search.value).match(/\S+/g) ?? [];
    const found = this.#games
      .filter(({ text }) => wanted.every((it) => text.includes(it)))
      .sort(Reflect.get(ORDERS, this.#order.value));
    // An author's builds all have one title, and would hide every other game.
    const titles = new Set();
    const first = () =>
      found.filter(({ title }) => !titles.has(title) && titles.add(title)).slice(0, SHOWN_AT_FIRST);
    this.#rest = this.#isWhole || wanted.length > 0 ? [...found] : first();
    this.#found.textContent = wanted.length > 0 ? fill(words.found, { count: found.length }) : '';
    Object.assign(this.#showAll, {
      hidden: this.#rest.length === found.length,
      textContent: fill(words.showAll, { count: found.length }),
    });
    this.#list.replaceChildren();
    this.#drawMore();
  }

  #drawMore() {
    const hasNamesake = (/** @type {Game} */ game) =>
      this.#games.some((it) => it !== game && it.title === game.title);
    const cards = this.#rest
      .splice(0, PAGE)
      .map((it) => (it.card ??= cardOf(it.entry, this.#open, hasNamesake(it))));
    this.#list.append(...cards);
    this.#endWatch.disconnect();
    // A jump to the foot of the page may pass any one of them.
    if (this.#rest.length > 0)
      for (const card of cards.slice(PAGE / 2)) this.#endWatch.observe(card);
  }

  /** @param {import('../store/drafts.js').StoredDraft} draft */
  #draftCard({ id, kind, title: own, savedAt }) {
    const title = own || words.untitledDraft;
    const remove = () => confirm(fill(words.confirmDraft, { title })) && removeDraft(id);
    const facts = [
      element('strong', {}, title),
      element('small', {}, words.kinds[kind]),
      timeElement(savedAt),
    ];
    const link = element(
      'a',
      { class: 'draft', href: `write.html#${new URLSearchParams({ draft: id })}` },
      element('span', { class: 'cover', 'aria-hidden': true }, '✎'),
      ...facts,
    );
    return element(
      'li',
      {},
      link,
      signButton('×', fill(words.remove, { title }), remove, 'remove'),
    );
  }
}
