// What a replay takes from an earlier build, and how it knows one.

/** @param {string} text */
export const wordsIn = (text) => text.split(/\s+/);

/**
 * Whether two openings are of one game. Unrelated stories are often both called story.z5, and share
 * many single words.
 * @param {string} text
 * @param {string} other
 */
export function isAlike(text, other) {
  const [ours, theirs] = [pairsIn(text), new Set(pairsIn(other))];
  return 2 * ours.filter((pair) => theirs.has(pair)).length >= ours.length;
}

/** @param {string} text */
const pairsIn = (text) => wordsIn(text).map((word, at, all) => `${all[at - 1]} ${word}`);

/**
 * The opening, and then each move.
 * @param {import('../../pkg/triptych.js').Past} past
 */
export function turnsIn({ passages }) {
  return passages.map(({ moment, reply }) => ({ command: moment.label, reply }));
}

/**
 * An empty line was a move, and not a spare one in a list.
 * @param {{ command: string }[]} turns
 */
export const commandsIn = (turns) => turns.slice(1).map(({ command }) => command || ' ');
