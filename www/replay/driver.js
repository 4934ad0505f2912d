// Plays a list of commands with no screen, forgiving the pauses that come and go between builds.

import { choose } from '../../api/choices.js';
import { Slices } from '../element/runner.js';
import { words } from '../i18n/index.js';

/** @import { Input, Wait } from '../../api/index.js' */
/** @import { Playthrough } from '../../pkg/triptych.js' */

/**
 * @typedef {object} Move
 * @property {string} command A key is its name in brackets, as the history has it, or nothing for Enter.
 * @property {boolean} [isTyped] Where it is known, it tells an adventure's reader's name from a press.
 */

/** `id` is the moment that it led to. @typedef {{ command: string, reply: string, id: string }} Played */

/** A story that wants more keys than this in a row is in a menu, and not pausing. */
const MOST_PAUSES = 20;

/**
 * Gives the opening, and then a turn for each command until one does not fit.
 * @param {Playthrough} game It has just been started over.
 * @param {Move[]} moves
 * @param {() => boolean} isWanted Asked now and then. Once it says no, the game is not touched.
 */
export async function drive(game, moves, isWanted) {
  /** @type {Played[]} */
  const played = [];
  const slices = new Slices();

  /** Adds what the game says to the last turn. Gives no wait if it was stopped. */
  async function settle() {
    for (;;) {
      if (slices.isOver) {
        await slices.next();
        if (!isWanted()) return undefined;
      }
      const { wait } = game.step();
      if (wait.type === 'save' || wait.type === 'restore') game.input({ type: 'cancel' });
      else if (wait.type !== 'busy') {
        const [standing, turn] = [game.standing(), played[played.length - 1]];
        Object.assign(turn, {
          id: standing?.here.id,
          reply: `${turn.reply}\n${standing?.reply}`.trim(),
        });
        return wait;
      }
    }
  }

  played.push({ command: '', reply: '', id: '' });
  let wait = await settle();
  const isAdventure = game.info.kind === 'adventure';
  for (const { command, isTyped } of moves) {
    const move = isAdventure ? { command, isTyped } : { command };
    for (let count = 0; wait && !inputFor(move, wait) && count < MOST_PAUSES; count++) {
      const onward = isSpare(move, wait) ? undefined : pastPause(wait);
      if (!onward) break;
      game.input(onward);
      wait = await settle();
    }
    if (!wait) break;
    const input = inputFor(move, wait);
    if (!input && !isSpare(move, wait)) break;
    played.push({ command, reply: '', id: played[played.length - 1].id });
    if (!input || isSpare(move, wait)) continue;
    game.input(input);
    wait = await settle();
  }
  return played;
}

/**
 * A sentence on the command that did not fit, if any.
 * @param {Move[]} moves
 * @param {Played[]} played
 */
export function stopIn(moves, played) {
  const next = moves[played.length - 1];
  return next ? words.stoppedAt(next.command, moves.length - played.length + 1) : '';
}

/**
 * Whether it was for a pause, or for a name, that is no longer asked for.
 * @param {Move} move
 * @param {Wait} wait
 */
function isSpare({ command, isTyped }, wait) {
  if (wait.type === 'choice')
    return isTyped || (/^(\[?ok\]?)?$/i.test(command) && !inputFor({ command }, wait));
  return wait.type !== 'key' && /^(\[.+\])?$/.test(command);
}

/**
 * @param {Wait} wait
 * @returns {Input | undefined}
 */
function pastPause(wait) {
  if (wait.type === 'key') return { type: 'key', key: ' ' };
  // A name that the earlier build did not ask for.
  if (wait.type === 'line') return { type: 'line', text: '' };
  const ok = wait.type === 'choice' ? wait.choices.find(({ kind }) => kind === 'ok') : undefined;
  return ok && { type: 'choice', id: ok.id };
}

/** @param {string} command */
function keyOf(command) {
  const [, key] =
    command.match(/^\[(Enter|Space|Escape|Backspace|Delete|Arrow\w+|F\d+|.)\]$/u) ?? [];
  return key === 'Space' ? ' ' : command === '' ? 'Enter' : key;
}

/**
 * @param {Move} move
 * @param {Wait} wait
 * @returns {Input | undefined}
 */
function inputFor({ command, isTyped }, wait) {
  if (wait.type === 'line') return isTyped === false ? undefined : { type: 'line', text: command };
  const key = wait.type === 'key' && keyOf(command);
  if (key) return { type: 'key', key };
  const choice = wait.type === 'choice' ? choose(wait.choices, command) : undefined;
  return choice && { type: 'choice', id: choice.id };
}
