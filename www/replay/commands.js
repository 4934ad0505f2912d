// Reads a dropped list of commands.

/** Longer than any parser's line. */
const LONGEST_LINE = 255;
/** Lines of prose have more. */
const MOST_WORDS_ON_AVERAGE = 6;

/**
 * Undefined if the file is something else, such as prose or a program's source.
 * @param {ArrayBuffer | Uint8Array} bytes
 */
export function readCommands(bytes) {
  const lines = new TextDecoder()
    .decode(bytes)
    .trim()
    .split(/\r\n?|\n/);
  const commands = lines
    .filter((it) => !/^\s*[#!]/.test(it))
    .map((it) => it.replace(/^\s*>/, '').trim());
  const isCommand = (/** @type {string} */ it) =>
    it.length <= LONGEST_LINE && !/[;{}<\ufffd]|[^\P{Cc}\t]/u.test(it);
  const given = commands.filter(Boolean);
  const isTerse = given.join(' ').split(/\s+/).length <= MOST_WORDS_ON_AVERAGE * given.length;
  return isTerse && given.every(isCommand) ? commands : undefined;
}
