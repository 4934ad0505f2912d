// Guesses which module some files are for, by their names. It only saves a download: each machine
// knows every kind of file by its contents, and says if it is for another.

/** @import { ModuleName } from './engine.js' */

/** @type {[ModuleName, RegExp][]} */
const CLUES = [
  ['common', /\.z6/i],
  ['glulx', /\.(ulx|gblorb|glb)/i],
  ['story', /\.(z[1-8]|zblorb|zlb|triptych)|triptych-playthrough/i],
  ['adventure', /\.adv|condsal/i],
  ['picture', /\.(bvm|json)/i],
];
/** A zip ends with a list of its files, each entry of which starts so. */
const [ZIP_ENTRY, ZIP_END] = ['PK\x01\x02', 16 << 10];

/** @param {string} names */
export function moduleNamedIn(names) {
  return CLUES.find(([, clue]) => clue.test(names))?.[0];
}

/**
 * @param {unknown} files They have yet to be checked.
 * @param {unknown} [pick]
 * @returns {ModuleName}
 */
export function guessModule(files, pick) {
  const all = Array.isArray(files) ? files : [{ bytes: files }];
  const names = all.map((file) => `${file?.name} ${namesInZip(file?.bytes)}`).join();
  return moduleNamedIn(typeof pick === 'string' ? pick : '') ?? moduleNamedIn(names) ?? 'story';
}

/** @param {unknown} contents */
function namesInZip(contents) {
  const bytes = contents instanceof ArrayBuffer ? new Uint8Array(contents) : contents;
  if (!(bytes instanceof Uint8Array) || String.fromCharCode(bytes[0], bytes[1]) !== 'PK') return '';
  const end = String.fromCharCode(...bytes.subarray(-ZIP_END));
  return end.slice(end.indexOf(ZIP_ENTRY));
}
