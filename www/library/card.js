// One game of the library, and the dialog that tells more of it.

import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { documentNames } from '../store/documents.js';
import { contentsOf, rename, unshelve } from '../store/shelf.js';
import { showDialog } from '../ui/dialog.js';
import { button, element, onKey, signButton, timeElement } from '../ui/dom.js';
import { titlesOf, withoutArticle } from './titles.js';
import { sizeInWords } from './upkeep.js';

/** @import { ShelfEntry } from '../store/shelf.js' */
/** @typedef {(entry: ShelfEntry) => void} Open */

/**
 * @param {ShelfEntry} entry
 * @param {Open} open
 * @param {boolean} hasNamesake
 */
export function cardOf(entry, open, hasNamesake) {
  const [{ title, author }, { key, place, moves, count = moves, playedAt }] = [
    titlesOf(entry),
    entry,
  ];
  const where = [
    hasNamesake && entry.fileName,
    place,
    moves ? fill(words.move, { moves: count }) : words.notBegun,
  ]
    .filter(Boolean)
    .join('\u00a0· ');
  const card = button(coverOf(key, title), () => open(entry), 'card');
  card.append(
    element('strong', {}, title),
    author && element('span', { class: 'author' }, author),
    element('small', {}, where),
    playedAt > 0 ? timeElement(playedAt) : '',
  );
  const remove = async () => {
    if (!confirm(fill(words.confirm, { title }))) return;
    await unshelve(key);
  };
  const about = signButton(
    '⋯',
    fill(words.about, { title }),
    () => showDetails(entry, open),
    'about',
  );
  return element(
    'li',
    {},
    card,
    signButton('×', fill(words.remove, { title }), remove, 'remove'),
    about,
  );
}

/** @type {(key: string, title: string) => HTMLElement} */
function coverOf(key, title) {
  const [initial = ''] = withoutArticle(title);
  const frame = element('span', { class: 'cover', 'aria-hidden': 'true' }, initial);
  const show = async () => {
    const cover = await contentsOf(key, 'cover');
    if (!cover) return;
    const src = URL.createObjectURL(new Blob([cover.bytes], { type: cover.type }));
    const image = element('img', { alt: '', src });
    await image.decode().finally(() => URL.revokeObjectURL(src));
    frame.replaceChildren(image);
  };
  show().catch(() => {});
  return frame;
}

/** @type {(entry: ShelfEntry, open: Open) => Promise<void>} */
async function showDetails(entry, open) {
  const [{ own, title, author }, names] = [titlesOf(entry), await documentNames(entry.key)];
  const field = element('input', {
    type: 'text',
    value: title,
    placeholder: own,
    maxlength: 200,
    'aria-label': words.title,
  });
  const save = async () => {
    await rename(entry.key, field.value.trim());
    dialog.close();
  };
  field.onkeydown = onKey('Enter', save);
  const documents =
    names.length > 0 &&
    fill(words.comesWith, { names: names.map((it) => /** @type {string[]} */ (it)[2]).join(', ') });
  const facts = [
    author,
    entry.blurb,
    entry.fileName,
    documents,
    fill(words.size, { size: sizeInWords(entry.size) }),
  ];
  const dialog = showDialog(
    title,
    words.close,
    element(
      'div',
      { class: 'details' },
      coverOf(entry.key, title),
      ...facts.map((it) => it && element('p', {}, `${it}`)),
    ),
    element(
      'div',
      { class: 'row' },
      field,
      button(words.rename, save),
      button(words.play, () => (dialog.close(), open(entry)), 'primary'),
    ),
  );
}
