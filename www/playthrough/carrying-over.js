// A history belongs to one build. When a game is corrected, its readers' moves are played again.

import { engine } from '../../api/engine.js';
import { commandsIn, isAlike, turnsIn } from '../replay/builds.js';
import { drive, stopIn } from '../replay/driver.js';
import { words } from '../words/index.js';

/**
 * Gives what to tell the reader, if there were any moves to play.
 * @param {import('../../pkg/triptych.js').Playthrough} game It has not been played.
 * @param {Uint8Array} log That of another game with its title.
 * @param {() => boolean} isWanted Asked now and then.
 */
export async function carryOver(game, log, isWanted) {
  const past = (await engine()).pastIn(log);
  const left = past?.passages.at(-1)?.moment;
  if (!past || !left?.moves) return undefined;
  const turns = turnsIn(past);
  try {
    const [own] = await drive(game, [], isWanted);
    if (!own.id) return undefined;
    // An opening may be chosen at random.
    game.startOver(past.seed);
    const [opening] = await drive(game, [], isWanted);
    if (!opening.id || !isAlike(opening.reply, turns[0].reply)) return void game.goTo(own.id);
    game.startOver(past.seed);
    const commands = commandsIn(turns);
    const played = await drive(game, commands, isWanted);
    const isAstray = left.place && left.place !== game.standing()?.here.place;
    const sentences = [words.carriedOver(played.length - 1), stopIn(commands, played)];
    return [...sentences, isAstray && words.leftAt(left.place)].filter(Boolean).join(' ');
  } finally {
    // No screen has seen any of that.
    const here = game.standing()?.here;
    if (here) game.goTo(here.id);
    else game.startOver();
  }
}
