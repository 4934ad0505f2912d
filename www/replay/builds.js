// What a replay takes from an earlier build.

/** @import { Move } from './driver.js' */
/** @typedef {Move & { reply: string }} Turn */
/** One way through a game. @typedef {{ seed?: number, turns: Turn[] }} Run */

/** @param {string} text */
export const wordsIn = (text) => text.split(/\s+/);

/**
 * The opening, and then each move.
 * @param {Pick<import('../../pkg/triptych.js').Past, 'passages'>} past
 * @returns {Turn[]}
 */
export function turnsIn({ passages }) {
  return passages.map(({ moment, isTyped, reply }) => ({ command: moment.label, isTyped, reply }));
}

/**
 * An empty line was a move, and not a spare one in a list.
 * @param {Turn[]} turns
 */
export const movesIn = (turns) =>
  turns.slice(1).map(({ command, isTyped }) => ({ command: command || ' ', isTyped }));

/**
 * Whether the one game has only gone on from the other.
 * @param {Turn[]} turns
 * @param {Turn[]} shorter
 */
export const goesBeyond = (turns, shorter) =>
  turns.length > shorter.length && shorter.every((it, at) => it.command === turns[at].command);
