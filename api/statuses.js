/**
 * Reads statuses as the command and the element take them: `door` is on, and `door=false` off.
 * @param {string[]} words
 * @returns {Record<string, boolean>}
 */
export function readStatuses(words) {
  const read = (/** @type {string} */ word) => [
    word.replace(/=(true|false)$/i, ''),
    !/=false$/i.test(word),
  ];
  return Object.fromEntries(words.map(read));
}
