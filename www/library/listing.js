// The library on the landing page: its games, to search and sort, and the author's drafts.

import { fill, language } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { watch } from '../store/changes.js';
import { addressOfDraft, removeDraft, storedDrafts } from '../store/drafts.js';
import { FAILURES, isAnyFailing, keysIn } from '../store/queue.js';
import { readRecords } from '../store/records.js';
import { button, element, signButton, timeElement } from '../ui/dom.js';
import { cardOf } from './card.js';
import { showDetails } from './details.js';
import { CARD_KINDS, shelved } from './shelf.js';
import { plain, withoutArticle } from './titles.js';
import { upkeep } from './upkeep.js';

/** @typedef {import('./shelf.js').Game & { text: string, card?: HTMLElement }} Game */

/**
 * @typedef {object} Actions
 * @property {(build: import('./shelf.js').ShelvedBuild, isNewest: boolean) => void} open
 * @property {(release?: string) => void} backUp
 * @property {() => void} restore Asks for a backup.
 * @property {(error: unknown) => void} fail
 */

/** More would push the ways in out of sight. */
const SHOWN_AT_FIRST = 4;
/** How many more games are drawn each time that the end of the list comes near. */
const PAGE = 30;

const { compare } = new Intl.Collator(language, { numeric: true });
/** @type {(a: Game, b: Game) => number} */
const byTitle = (a, b) => compare(withoutArticle(a.title), withoutArticle(b.title));
/** @type {Record<keyof typeof words.orders, (a: Game, b: Game) => number>} */
const ORDERS = {
  played: (a, b) => b.playedAt - a.playedAt || byTitle(a, b),
  title: byTitle,
  author: (a, b) =>
    Number(!a.author) - Number(!b.author) || compare(a.author, b.author) || byTitle(a, b),
  added: (a, b) => b.builds[0].addedAt - a.builds[0].addedAt,
  size: (a, b) => b.size - a.size,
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
  /** What was last drawn. */
  #drawn = '';
  #actions;

  /**
   * @param {HTMLElement} section
   * @param {Actions} actions
   * @param {AbortSignal} signal The list follows the store until then.
   */
  constructor(section, actions, signal) {
    this.#section = section;
    this.#actions = actions;
    this.#search.oninput = () => this.#draw();
    this.#order.onchange = () => ((this.#isWhole = true), this.#draw());
    watch([...CARD_KINDS, 'draft', 'reading', 'backup', FAILURES], signal, () => this.#refresh());
  }

  async #refresh() {
    const stored = await Promise.all([
      shelved(),
      storedDrafts(),
      keysIn('records'),
      readRecords('backup'),
    ]).catch(() => undefined);
    if (!stored) {
      [this.#drawn, this.#section.hidden] = ['', false];
      const retry = button(words.tryAgain, () => this.#refresh());
      return this.#section.replaceChildren(element('p', { role: 'alert' }, words.unread), retry);
    }
    const [games, drafts, keys, [backup]] = stored;
    // A removed game's notes, or a class's results, may be all that there is to back up.
    const isEmpty = !keys.some(([, owner]) => owner);
    const library = { games, backedUpAt: backup?.newest?.time };
    const all = [library, drafts.map((it) => it.newest?.id), isEmpty, isAnyFailing()];
    if (this.#drawn === (this.#drawn = JSON.stringify(all))) return;
    const focused = this.#section.querySelector(':focus');
    this.#games = games.map((it) => {
      const names = [it.title, it.own.title, it.author, ...it.others, it.builds[0].fileName];
      return { ...it, text: plain(names.join(' ')) };
    });
    const heading = (/** @type {string} */ text) => element('h2', {}, text);
    const { backUp, restore } = this.#actions;
    this.#section.replaceChildren(
      ...(games.length > 0
        ? [heading(words.library), this.#tools, this.#found, this.#list, this.#showAll]
        : []),
      ...(drafts.length > 0
        ? [heading(words.drafts), element('ul', {}, ...drafts.map((it) => this.#draftCard(it)))]
        : []),
      ...(isAnyFailing() ? [element('p', { role: 'alert' }, words.waitsForRoom)] : []),
      upkeep(library, { backUp: () => backUp(), restore }),
    );
    this.#section.hidden = isEmpty;
    this.#tools.hidden = games.length < 2 && !this.#search.value;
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
    this.#rest = found.slice(0, this.#isWhole || wanted.length > 0 ? undefined : SHOWN_AT_FIRST);
    this.#found.textContent = wanted.length > 0 ? fill(words.found, { count: found.length }) : '';
    Object.assign(this.#showAll, {
      hidden: this.#rest.length === found.length,
      textContent: fill(words.showAll, { count: found.length }),
    });
    this.#list.replaceChildren();
    this.#drawMore();
  }

  #drawMore() {
    const cards = this.#rest.splice(0, PAGE).map((it) => (it.card ??= this.#cardOf(it)));
    this.#list.append(...cards);
    this.#endWatch.disconnect();
    // A jump to the foot of the page may pass any one of them.
    if (this.#rest.length > 0)
      for (const card of cards.slice(PAGE / 2)) this.#endWatch.observe(card);
  }

  /** @param {Game} game */
  #cardOf(game) {
    const [{ title, builds }, { open, backUp, fail }] = [game, this.#actions];
    const hasNamesake = this.#games.some((it) => it !== game && it.title === title);
    /** @type {Parameters<typeof showDetails>[1]} */
    const inDetails = {
      open: (build) => open(build, build === builds[0]),
      backUp: () => backUp(builds[0].owner),
      fail,
    };
    return cardOf(game, hasNamesake, {
      open: () => open(builds[0], true),
      showDetails: () => showDetails(game, inDetails).catch(fail),
      fail,
    });
  }

  /** @param {import('../store/records.js').StoredRecord} draft */
  #draftCard(draft) {
    const [{ facts: own, time: savedAt }] = draft.versions;
    const [title, kind] = [own.title || words.untitledDraft, own.kind];
    const remove = () =>
      confirm(fill(words.confirmDraft, { title })) && removeDraft(draft).catch(this.#actions.fail);
    const facts = [
      element('strong', {}, title),
      element('small', {}, Reflect.get(words.kinds, kind)),
      timeElement(savedAt),
    ];
    const link = element(
      'a',
      { class: 'draft', href: `write.html${addressOfDraft(draft)}` },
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
