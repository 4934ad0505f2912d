// The games that have been opened before, each a click away.

import { button, element, timeElement } from '../ui/dom.js';
import { contentsOf, shelved, unshelve } from '../storage/shelf.js';
import { words } from '../i18n/page.js';

/** @import { ShelfEntry } from '../storage/shelf.js' */

/** More would push the way to open a new one out of sight. */
const SHOWN_AT_FIRST = 3;

/**
 * @param {HTMLElement} shelf
 * @param {(entry: ShelfEntry) => void} open
 */
export async function fillShelf(shelf, open, isWhole = false) {
  const entries = await shelved();
  // An author's drafts all have one title, and would hide every other game.
  const newest = entries.filter((it) => it === entries.find(({ title }) => title === it.title));
  const first = newest.slice(0, SHOWN_AT_FIRST);
  const others = entries.filter((it) => !first.includes(it));
  const items = (isWhole ? [...first, ...others] : first).map((entry) => {
    const item = element('li');
    const remove = async () => {
      const question = words.confirm(entry.title);
      if (!confirm(question)) return;
      await unshelve(entry.key);
      await fillShelf(shelf, open, isWhole);
      /** @type {HTMLElement | null} */ (
        document.querySelector('.shelf button, .primary')
      )?.focus();
    };
    const removal = button('×', remove, 'remove');
    removal.title = removal.ariaLabel = words.remove(entry.title);
    item.append(
      card(entry, () => open(entry)),
      removal,
    );
    return item;
  });
  const showAll = async () => {
    await fillShelf(shelf, open, true);
    /** @type {HTMLElement | undefined} */ (shelf.querySelectorAll('.card')[first.length])?.focus();
  };
  if (!isWhole && others.length > 0)
    items.push(element('li', {}, button(words.showAll(entries.length), showAll, 'all')));
  shelf.hidden = entries.length === 0;
  shelf.querySelector('ul')?.replaceChildren(...items);
}

/**
 * @param {ShelfEntry} entry
 * @param {() => void} open
 */
function card({ key, title, place, moves, playedAt }, open) {
  const name = String(title || words.untitled);
  const [initial] = name.replace(/^(the|an?|l[ea]s?) /i, '');
  const cover = element('span', { class: 'cover', 'aria-hidden': 'true' }, initial ?? '');
  showCover(key, cover).catch(() => {});
  const where = [place, moves ? words.move(moves) : words.notBegun]
    .filter(Boolean)
    .join('\u00a0· ');
  const made = button(cover, open, 'card');
  made.append(element('strong', {}, name), element('span', {}, where), timeElement(playedAt));
  return made;
}

/**
 * @param {string} key
 * @param {HTMLElement} frame
 */
async function showCover(key, frame) {
  const cover = await contentsOf(key, 'cover');
  if (!cover) return;
  const src = URL.createObjectURL(new Blob([cover.bytes], { type: cover.type }));
  const image = element('img', { alt: '', src });
  await image.decode().finally(() => URL.revokeObjectURL(src));
  frame.replaceChildren(image);
}
