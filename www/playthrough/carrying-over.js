// A history belongs to one build. When a game is corrected, its readers' moves are played again.

import { engine } from '../../api/engine.js';
import { goesBeyond, isAlike, movesIn, openingIn, turnsIn } from '../replay/builds.js';
import { drive, stopIn } from '../replay/driver.js';
import { words } from '../words/index.js';

/** @import { Playthrough } from '../../pkg/triptych.js' */
/** @import { Run } from '../replay/builds.js' */
/** @import { EarlierBuilds, Role } from './earlier-builds.js' */

/**
 * @typedef {object} CarriedOver
 * @property {string} news For the reader.
 * @property {Run} [offer] Moves that are played only if the reader wants.
 */

/**
 * Undefined if there is nothing to tell.
 * @param {Playthrough} game
 * @param {EarlierBuilds} builds
 * @param {{ isOwnGame?: boolean, isReplayWanted: () => boolean }} circumstances
 * @returns {Promise<CarriedOver | undefined>}
 */
export async function carryOver(game, builds, { isOwnGame, isReplayWanted }) {
  const latest = await runOf(builds, 'latest');
  if (!latest) return undefined;
  const stranded = await runOf(builds, 'stranded');
  const run = stranded && goesBeyond(stranded.turns, latest.turns) ? stranded : latest;
  // A game that has been played on this build is only carried further, never put aside.
  const made = turnsIn(game.past() ?? { passages: [] });
  if (!goesBeyond(run.turns, made)) return undefined;
  const offer = stranded && stranded.turns.length > run.turns.length ? stranded : undefined;
  try {
    // One who drops a file knows whether it is another game with that title.
    if (!(await opensAlike(game, run, isReplayWanted)))
      return isOwnGame ? { news: words.mayBeBuild, offer: run } : undefined;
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
      offer && words.stranded(offer.turns.length - 1),
    ];
    return { news: sentences.filter(Boolean).join(' '), offer };
  } finally {
    // No screen has seen any of that.
    const here = game.standing()?.here;
    if (here) game.goTo(here.id);
    else game.startOver();
  }
}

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

/**
 * If not, it leaves the game where it was.
 * @param {Playthrough} game
 * @param {Run} run
 * @param {() => boolean} isWanted
 */
async function opensAlike(game, { seed, turns }, isWanted) {
  const [own] = await drive(game, [], isWanted);
  if (!own.id) return false;
  // An opening may be chosen at random.
  game.startOver(seed);
  const opening = openingIn(turns);
  const tried = await drive(game, movesIn(opening), isWanted);
  if (tried[0].id && isAlike(tried, opening)) return true;
  game.goTo(own.id);
  return false;
}
