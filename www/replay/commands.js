// Reads a dropped list of commands.

/** Longer than any parser's line. */
const LONGEST_LINE = 255;

/**
 * Undefined if the file is something else, such as a program's source.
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
  return commands.some(Boolean) && commands.every(isCommand) ? commands : undefined;
}
