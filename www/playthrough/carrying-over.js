// A history belongs to one build. When a game is corrected, its readers' moves are played again.

import { engine } from '../../api/engine.js';
import { goesBeyond, movesIn, turnsIn } from '../replay/builds.js';
import { drive, stopIn } from '../replay/driver.js';
import { opensAlike } from '../replay/likeness.js';
import { words } from '../i18n/index.js';

/** @import { Playthrough } from '../../pkg/triptych.js' */
/** @import { Run } from '../replay/builds.js' */
/** @import { EarlierBuilds, Role } from '../storage/builds.js' */

/**
 * @typedef {object} CarriedOver
 * @property {string} news For the reader.
 * @property {Run} [offer] Moves that are played only if the reader wants.
 */

/**
 * Undefined if there is nothing to tell.
 * @param {Playthrough} game
 * @param {EarlierBuilds} builds
 * @param {import('../features/history/opening.js').Circumstances} circumstances
 * @returns {Promise<CarriedOver | undefined>}
 */
export async function carryOver(game, builds, { isOwnGame, copy, isReplayWanted }) {
  const latest = await runOf(builds, 'latest');
  if (!latest) return undefined;
  const stranded = await runOf(builds, 'stranded');
  const run = stranded && goesBeyond(stranded.turns, latest.turns) ? stranded : latest;
  const made = turnsIn(game.past() ?? { passages: [] });
  const isPlayed = made.length > 1;
  // A reader who chooses a game knows whether it is another with that title, or an earlier build.
  if (isPlayed && (!isOwnGame || made.length >= run.turns.length)) return undefined;
  if (!(await opensAlike(copy(), run, isReplayWanted)))
    return isOwnGame && !isPlayed ? { news: words.mayBeBuild, offer: run } : undefined;
  // A game that has been played on this build is only carried further, never put aside.
  if (!goesBeyond(run.turns, made)) return { news: wentFurther(run), offer: run };

  const offer = stranded && stranded.turns.length > run.turns.length ? stranded : undefined;
  try {
    // Beforehand, since the replay may end in a fault.
    if (!offer) builds.note('stranded', run.key);
    game.startOver(run.seed);
    const moves = movesIn(run.turns);
    const played = await drive(game, moves, isReplayWanted);
    const stop = stopIn(moves, played);
    if (!offer && !stop) builds.note('stranded');
    const sentences = [
      words.carriedOver(played.length - 1),
      stop,
      run.place && run.place !== game.standing()?.here.place && words.leftAt(run.place),
      offer && wentFurther(offer),
    ];
    return { news: sentences.filter(Boolean).join(' '), offer };
  } finally {
    // No screen has seen any of that.
    const here = game.standing()?.here;
    if (here) game.goTo(here.id);
    else game.startOver();
  }
}

/** @param {Run} run */
const wentFurther = ({ turns }) => words.stranded(turns.length - 1);

/**
 * The way to where that build was left, if it has any moves.
 * @param {EarlierBuilds} builds
 * @param {Role} role
 */
async function runOf(builds, role) {
  const build = await builds.read(role);
  const past = build && (await engine()).pastIn(build.log);
  const left = past?.passages.at(-1)?.moment;
  if (!build || !past || !left?.moves) return undefined;
  return { key: build.key, seed: past.seed, turns: turnsIn(past), place: left.place };
}
