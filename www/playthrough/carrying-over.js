// A history belongs to one build. When a game is corrected, its readers' moves are played again.

import { engine } from '../../api/engine.js';
import { commandsIn, isAlike, openingIn, turnsIn } from '../replay/builds.js';
import { drive, stopIn } from '../replay/driver.js';
import { words } from '../words/index.js';

/**
 * Gives what to tell the reader, if there were any moves to play.
 * @param {import('../../pkg/triptych.js').Playthrough} game
 * @param {Uint8Array} log That of another game with its title.
 * @param {() => boolean} isWanted Asked now and then.
 */
export async function carryOver(game, log, isWanted) {
  const past = (await engine()).pastIn(log);
  const left = past?.passages.at(-1)?.moment;
  if (!past || !left?.moves) return undefined;
  const turns = turnsIn(past);
  const [commands, opening] = [commandsIn(turns), openingIn(turns)];
  // A game that has been played on this build is only carried further, never put aside.
  const made = commandsIn(turnsIn(game.past() ?? { passages: [] }));
  if (made.length >= commands.length || made.some((it, at) => it !== commands[at]))
    return undefined;
  try {
    const [own] = await drive(game, [], isWanted);
    if (!own.id) return undefined;
    // An opening may be chosen at random.
    game.startOver(past.seed);
    const tried = await drive(game, commandsIn(opening), isWanted);
    if (!tried[0].id || !isAlike(tried, opening)) return void game.goTo(own.id);
    game.startOver(past.seed);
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
