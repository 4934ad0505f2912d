// Whether a game is a new build of another. Unrelated stories are often both called story.z5.

import { codeOf } from '../../api/errors.js';
import { movesIn, wordsIn } from './builds.js';
import { drive } from './driver.js';

/** @import { Run, Turn } from './builds.js' */

/** Fewer words than this tell nothing: many a story opens by asking for a key. */
const TELLING = 12;
const LONGEST_OPENING = 5;

/**
 * @param {import('../../pkg/triptych.js').Playthrough} copy Of the game, so that its own history
 *   gets no moves of another's. It is freed.
 * @param {Run} earlier
 * @param {() => boolean} isWanted Asked now and then.
 */
export async function opensAlike(copy, { seed, turns }, isWanted) {
  try {
    // An opening may be chosen at random.
    copy.startOver(seed);
    const opening = openingIn(turns);
    const tried = await drive(copy, movesIn(opening), isWanted);
    return Boolean(tried[0].id) && isAlike(tried, opening);
  } catch (error) {
    // The replay itself will tell of it.
    if (codeOf(error) === 'fault') return true;
    throw error;
  } finally {
    copy.free();
  }
}

/**
 * The first turns, as many as it takes to say something. The first move is always among them, to
 * lead past any pause or question that a build puts before the opening.
 * @param {Turn[]} turns
 */
function openingIn(turns) {
  const first = turns.slice(0, LONGEST_OPENING);
  return first.filter((_, at) => at < 2 || pairsIn(first.slice(0, at)).length < TELLING);
}

/**
 * By pairs of words, since any two stories share many single ones.
 * @param {Turn[]} opening
 * @param {Turn[]} earlier
 */
function isAlike(opening, earlier) {
  const [ours, theirs] = [pairsIn(opening), new Set(pairsIn(earlier))];
  const shared = ours.filter((pair) => theirs.has(pair)).length;
  return 2 * shared >= Math.max(1, ours.length, Math.min(theirs.size, TELLING));
}

/** @param {Turn[]} turns */
function pairsIn(turns) {
  const all = turns.flatMap(({ reply }) => wordsIn(reply)).filter(Boolean);
  return all.map((word, at) => `${all[at - 1]} ${word}`);
}
