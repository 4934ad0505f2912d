// Finds the moment that a game opens at: an import's, a link's, or where it or an earlier build was left.

import { codeOf, messageOf } from '../../../api/errors.js';
import { Slices } from '../../element/runner.js';
import { words } from '../../i18n/index.js';
import { carryOver } from '../../playthrough/carrying-over.js';
import { Keeper } from '../../storage/autosave.js';
import { forgetLink, inputsOf, pendingLink } from './link.js';
import { adoptSaves } from './export.js';

/** @import { Playthrough } from '../../../pkg/triptych.js' */

/** @typedef {{ log: Uint8Array, moment: string }} History */

/**
 * @typedef {object} Opening
 * @property {Playthrough} playthrough
 * @property {Keeper} keeper
 * @property {Circumstances['copy']} copy
 * @property {import('../../storage/database.js').Row[]} damaged
 * @property {'resumed' | 'imported' | 'linked'} [how]
 * @property {boolean} [isRevision] As it was given.
 * @property {import('../../playthrough/carrying-over.js').CarriedOver} [carriedOver] What became of the moves made in an earlier build.
 * @property {{ news: string, action?: import('../../ui/notice.js').Action }} [otherLink] For a link that is not to this game.
 * @property {string} [problem] Why the link or the import could not be followed.
 * @property {string} [own] The moment where the reader's own game had been left.
 */

/**
 * @typedef {object} Circumstances
 * @property {import('./export.js').Parcel} [parcel]
 * @property {() => Playthrough} copy Loads the game once more, with no history.
 * @property {string} [storage] The name that keeps this player's games apart.
 * @property {boolean} [isOwnGame] The page opens it at each visit, and the reader did not ask to.
 * @property {(key: string) => History | undefined} [previous] That of the game in play if it has this key, which the browser may not have kept.
 * @property {boolean} [startsOver]
 * @property {boolean} [isRevision] It replaces a build in play, whose moves the author will be shown.
 * @property {import('../../storage/bookmark.js').Bookmark} bookmark
 * @property {() => boolean} isReplayWanted Asked now and then during a long one.
 */

/**
 * @param {import('../../../pkg/triptych.js').Game} game
 * @param {Circumstances} circumstances
 */
export async function openPlaythrough(game, circumstances) {
  const { parcel, startsOver, isRevision, bookmark, copy, isReplayWanted } = circumstances;
  const playthrough = game.intoPlaythrough();
  const [key, keeper] = [playthrough.key(), new Keeper(playthrough, circumstances.storage)];
  /** @type {Opening} */
  const opening = { playthrough, keeper, copy, isRevision, damaged: await keeper.read() };
  const previous = circumstances.previous?.(keeper.key);
  if (previous) {
    playthrough.import(previous.log);
    playthrough.resume(previous.moment);
  } else if (!startsOver) playthrough.resume(bookmark.take(key));
  let own = playthrough.standing()?.here;
  if (startsOver) playthrough.startOver();
  else if (own?.moves) opening.how = 'resumed';

  // A playthrough that the reader has asked for comes before all else.
  const isImport = parcel && !circumstances.isOwnGame;
  const link = pendingLink();
  try {
    if ((parcel?.key ?? key) !== key) throw new Error(words.badParcel);
    if (!isImport && !startsOver && !isRevision && keeper.builds)
      opening.carriedOver = await carryOver(playthrough, keeper.builds, circumstances);
    const isLinked = !isImport && link?.key === key;
    if (parcel || isLinked) own = playthrough.standing()?.here;
    if (parcel) {
      playthrough.import(parcel.log);
      if (own?.moves && !isImport) playthrough.goTo(own.id);
      else opening.how = 'imported';
      // If the browser keeps nothing, the keeper says so.
      await adoptSaves(keeper.savesKey, parcel.saves).catch(() => {});
    }
    if (isLinked) {
      forgetLink();
      playthrough.follow(await inputsOf(link));
      opening.how = 'linked';
      if (!(await replay(playthrough, isReplayWanted))) {
        opening.how = undefined;
        if (own) playthrough.goTo(own.id);
        else playthrough.startOver();
      }
    }
  } catch (error) {
    if (codeOf(error) === 'internal') throw error;
    opening.problem = messageOf(error);
  }
  if (own?.moves && own.id !== playthrough.standing()?.here.id && !startsOver) opening.own = own.id;
  return opening;
}

/**
 * Says whether it got to the end.
 * @param {Playthrough} playthrough
 * @param {() => boolean} isWanted
 */
async function replay(playthrough, isWanted) {
  const slices = new Slices();
  do {
    while (!slices.isOver) if (playthrough.replay()) return true;
    await slices.next();
  } while (isWanted());
  return false;
}
