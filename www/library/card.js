// One game of the library, as it is listed.

import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { codeFor } from '../player/features/classroom/code.js';
import { readRecord } from '../store/records.js';
import { button, element, signButton, timeElement } from '../ui/dom.js';
import { unshelve } from './shelf.js';
import { withoutArticle } from './titles.js';

/** @import { Game, ShelvedBuild } from './shelf.js' */

/**
 * @param {Game} game
 * @param {boolean} hasNamesake
 * @param {{ open(): void, showDetails(): void, fail(error: unknown): void }} actions
 */
export function cardOf(game, hasNamesake, { open, showDetails, fail }) {
  const { title, author, builds, playedAt } = game;
  const card = button(coverOf(game), open, 'card');
  card.append(
    element('strong', {}, title),
    author && element('span', { class: 'author' }, author),
    element('small', {}, placeIn(builds[0], hasNamesake)),
    playedAt > 0 ? timeElement(playedAt) : '',
  );
  // One pupil must not remove the places of all the others.
  const isAllowed = () =>
    game.readerCount < 2 || prompt(words.askCode)?.trim() === codeFor(builds[0]);
  const remove = () =>
    isAllowed() && confirm(fill(words.confirm, { title })) && unshelve(game).catch(fail);
  return element(
    'li',
    {},
    card,
    signButton('×', fill(words.remove, { title }), remove, 'remove'),
    signButton('⋯', fill(words.about, { title }), () => isAllowed() && showDetails(), 'about'),
  );
}

/** @type {(build: ShelvedBuild, hasFileName: boolean) => string} */
export function placeIn({ fileName, at = { moves: 0 } }, hasFileName) {
  const { place, moves, count = moves } = at;
  // An earlier release did not note where the reader of an embedded game was.
  const progress = moves
    ? fill(words.move, { moves: Number(count) })
    : moves === 0 && words.notBegun;
  return [hasFileName && fileName, place, progress].filter(Boolean).join('\u00a0· ');
}

/** The title's first letter stands in for a cover that is missing or cannot be shown. @param {Game} game */
export function coverOf({ title, builds: [{ owner, key }] }) {
  const [initial = ''] = withoutArticle(title);
  const frame = element('span', { class: 'cover', 'aria-hidden': 'true' }, initial);
  const show = async () => {
    const { newest: cover } = await readRecord({ kind: 'cover', owner, name: key });
    if (!cover) return;
    const src = URL.createObjectURL(new Blob([cover.files[0].bytes], cover.facts));
    const image = element('img', { alt: '', src });
    await image.decode().finally(() => URL.revokeObjectURL(src));
    frame.replaceChildren(image);
  };
  show().catch(() => {});
  return frame;
}
