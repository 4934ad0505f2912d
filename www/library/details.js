// The dialog that tells more of a game: its title and author to change, its older builds, and its backup.

import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { write } from '../store/queue.js';
import { readRecords } from '../store/records.js';
import { showDialog } from '../ui/dialog.js';
import { button, element, onKey, signButton, timeElement } from '../ui/dom.js';
import { coverOf, placeIn } from './card.js';
import { recordOf, unshelve } from './shelf.js';
import { sizeInWords } from './upkeep.js';

/** @import { Game, ShelvedBuild } from './shelf.js' */

/**
 * @param {Game} game
 * @param {{ open(build: ShelvedBuild): void, backUp(): void, fail(error: unknown): void }} actions
 */
export async function showDetails(game, { open, backUp, fail }) {
  const [newest, ...older] = game.builds;
  const [documents, name, author] = await Promise.all([
    readRecords('document', game.releases),
    recordOf(game, 'name'),
    recordOf(game, 'author'),
  ]);
  const fields = /** @type {const} */ (['title', 'author']).map((part) => {
    const [value, placeholder, record] = [
      game[part],
      game.own[part],
      { title: name, author }[part],
    ];
    const input = element('input', { type: 'text', value, placeholder, maxlength: 200 });
    input.onkeydown = onKey('Enter', () => save());
    const change = () =>
      input.value.trim() !== value || record.versions.length > 1
        ? record.change({ facts: input.value.trim() })
        : [];
    return { label: element('label', {}, words[part], input), change };
  });
  const save = async () => {
    const writes = (await Promise.all(fields.map((it) => it.change()))).flat();
    dialog.close();
    await write(newest.owner, writes);
  };
  /** @type {(action: () => unknown) => () => unknown} */
  const closing = (action) => () => (dialog.close(), action());
  const facts = [
    newest.blurb,
    newest.fileName,
    documents.length > 0 &&
      fill(words.comesWith, { names: documents.map((it) => it.address.name).join(', ') }),
    game.others.length > 0 && fill(words.otherNames, { names: game.others.join(', ') }),
    fill(words.size, { size: sizeInWords(game.size) }),
  ];
  /** @param {ShelvedBuild} build */
  const item = (build) => {
    const title = `${build.fileName || build.title} (${timeElement(build.addedAt).textContent})`;
    const remove = () =>
      confirm(fill(words.confirmBuild, { title })) &&
      closing(() => unshelve(game, [build]).catch(fail))();
    const opener = button(
      element('span', {}, placeIn(build, true)),
      closing(() => open(build)),
    );
    opener.append(' ', timeElement(build.addedAt));
    return element(
      'li',
      {},
      opener,
      signButton('×', fill(words.remove, { title }), remove, 'remove'),
    );
  };
  const dialog = showDialog(
    game.title,
    words.close,
    element(
      'div',
      { class: 'details' },
      coverOf(game),
      ...facts.map((it) => it && element('p', {}, `${it}`)),
    ),
    element('div', { class: 'names' }, ...fields.map((it) => it.label), button(words.rename, save)),
    ...(older.length > 0
      ? [
          element('h3', {}, words.olderBuilds),
          element('ul', { class: 'builds' }, ...older.map(item)),
        ]
      : []),
    element(
      'div',
      { class: 'row' },
      button(words.backUpGame, closing(backUp)),
      button(
        words.play,
        closing(() => open(newest)),
        'primary',
      ),
    ),
  );
}
