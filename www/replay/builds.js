// What a replay takes from an earlier build, and how it knows one.

/** @import { Move } from './driver.js' */
/** @typedef {Move & { reply: string }} Turn */
/** One way through a game. @typedef {{ seed?: number, turns: Turn[] }} Run */

/** Fewer words than this tell nothing: many a story opens by asking for a key. */
const TELLING = 12;
const LONGEST_OPENING = 5;

/** @param {string} text */
export const wordsIn = (text) => text.split(/\s+/);

/**
 * The first turns, as many as it takes to say something. The first move is always among them, to
 * lead past any pause or question that a build puts before the opening.
 * @param {Turn[]} turns
 */
export function openingIn(turns) {
  const first = turns.slice(0, LONGEST_OPENING);
  return first.filter((_, at) => at < 2 || pairsIn(first.slice(0, at)).length < TELLING);
}

/**
 * Whether two openings are of one game. Unrelated stories are often both called story.z5, and share
 * many single words.
 * @param {Turn[]} opening
 * @param {Turn[]} earlier
 */
export function isAlike(opening, earlier) {
  const [ours, theirs] = [pairsIn(opening), new Set(pairsIn(earlier))];
  const shared = ours.filter((pair) => theirs.has(pair)).length;
  return 2 * shared >= Math.max(1, ours.length, Math.min(theirs.size, TELLING));
}

/** @param {Turn[]} turns */
function pairsIn(turns) {
  const all = turns.flatMap(({ reply }) => wordsIn(reply)).filter(Boolean);
  return all.map((word, at) => `${all[at - 1]} ${word}`);
}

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
