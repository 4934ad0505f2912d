// The games that have been opened before, each a click away.

import { button, element, timeElement } from '../dom.js';
import { contentsOf, shelved, unshelve } from '../storage.js';
import { words } from './words.js';

/** @import { ShelfEntry } from '../storage.js' */

/** More would push the way to open a new one out of sight. */
const SHOWN_AT_FIRST = 3;

/**
 * @param {HTMLElement} shelf
 * @param {(entry: ShelfEntry) => void} open
 */
export async function fillShelf(shelf, open, count = SHOWN_AT_FIRST) {
  const entries = await shelved();
  const items = entries.slice(0, count).map((entry) => {
    const item = element('li');
    const remove = async () => {
      const question = words.confirm(entry.title);
      if (!confirm(question)) return;
      await unshelve(entry.key);
      await fillShelf(shelf, open, count);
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
    await fillShelf(shelf, open, Infinity);
    /** @type {HTMLElement | undefined} */ (shelf.querySelectorAll('.card')[count])?.focus();
  };
  if (entries.length > count)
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
